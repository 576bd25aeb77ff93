//! The cel ramp: the tones from facing away from the light to facing it, with borders that can be dragged.

use glam::{FloatExt, Vec2, Vec4};
use imgui::{MouseCursor, Ui};

use super::widgets::{self, item_rect};
use crate::{
    rig::{
        Scope, declarations,
        keys::{Cel, Param, Value},
    },
    srgb,
    viewer::{desk::Desk, theme},
};

const HEIGHT: f32 = 30.0;
const HANDLE: f32 = 12.0;

pub fn show(ui: &Ui, desk: &mut Desk, scope: &Scope) {
    let cel = cel(desk, scope);
    let (corner, width) = (Vec2::from(ui.cursor_screen_pos()), ui.content_region_avail()[0].max(1.0));
    paint(ui, &cel, corner, width);
    let borders = borders(&cel);
    for (index, &facing) in borders.iter().enumerate() {
        ui.set_cursor_screen_pos([corner.x + (facing + 1.0) / 2.0 * width - HANDLE / 2.0, corner.y]);
        ui.invisible_button(format!("border {index}"), [HANDLE, HEIGHT + 6.0]);
        let is_lit = ui.is_item_hovered() || ui.is_item_active();
        let [min, max] = item_rect(ui);
        widgets::diamond(
            ui,
            Vec2::new((min.x + max.x) / 2.0, max.y - 5.0),
            if is_lit { theme::TEXT } else { theme::ACCENT },
        );
        widgets::tip(ui, if index == 0 { "Drag to move the edge of the shade" } else { "Drag to spread the tones" });
        if is_lit {
            ui.set_mouse_cursor(Some(MouseCursor::ResizeEW));
        }
        if ui.is_item_active() && ui.io().mouse_delta[0] != 0.0 {
            let facing = 2.0 * (ui.io().mouse_pos[0] - corner.x) / width - 1.0;
            match index {
                0 => put(desk, scope, "threshold", facing),
                _ => put(desk, scope, "spread", cel.spread * (facing - borders[0]) / (borders[index] - borders[0])),
            }
        }
    }
    ui.set_cursor_screen_pos(corner.to_array());
    ui.dummy([width, HEIGHT + 6.0]);
}

fn cel(desk: &Desk, scope: &Scope) -> Cel {
    let mut cel = Cel::default();
    for key in cel.keys("", None) {
        desk.get(scope, &[&["cel"], &key.path[..]].concat()).and_then(|value| cel.set(&key.path, &value));
    }
    cel
}

fn put(desk: &mut Desk, scope: &Scope, name: &str, number: f32) {
    let path = ["cel", name];
    let range = declarations().iter().find(|declared| declared.key.path == path).and_then(|d| d.key.range.as_ref());
    let number = range.map_or(number, |range| ((number * 100.0).round() / 100.0).clamp(*range.start(), *range.end()));
    desk.set(scope, &path, Value::Number(number));
}

/// The cosines of the angles to the light at which one tone gives way to the next, as `cel_tone` places them.
fn borders(cel: &Cel) -> Vec<f32> {
    let spacing = cel.spread * (1.0 - cel.threshold) / (cel.levels as f32 - 1.0).max(1.0);
    (1..cel.levels).map(|level| cel.threshold + (level - 1) as f32 * spacing).collect()
}

/// The ramp as it falls on a white surface.
fn paint(ui: &Ui, cel: &Cel, corner: Vec2, width: f32) {
    let (list, borders) = (ui.get_window_draw_list(), borders(cel));
    for x in 0..width as u32 {
        let facing = 2.0 * (x as f32 + 0.5) / width - 1.0;
        let past = |border: &f32| ((facing - border) / cel.softness.max(1e-3) + 0.5).clamp(0.0, 1.0);
        let tone = if borders.is_empty() { 1.0 } else { borders.iter().map(past).sum::<f32>() / borders.len() as f32 };
        let color = srgb::encode_rgba(cel.shade.linear().map(|shade| shade.lerp(1.0, tone)).max(Vec4::W));
        let left = corner + Vec2::X * x as f32;
        list.add_rect(left.to_array(), [left.x + 1.0, left.y + HEIGHT], color.to_array()).filled(true).build();
    }
}
