//! Ramps as strips, from facing away from the light to facing it, with handles to drag.

use glam::{Vec2, Vec3, Vec4Swizzles};
use imgui::{MouseCursor, Ui};

use super::widgets::{self, item_rect};
use crate::{
    rig::{
        Scope, declarations,
        keys::{Cel, Color, Param, Style, Value},
        within_range,
    },
    srgb,
    viewer::{desk::Desk, theme},
};

const HEIGHT: f32 = 28.0;
/// How far a handle reaches below the strip, and to each side.
const HANDLE: f32 = 7.0;

/// The cel tones as they fall on white, with a handle at each border.
pub fn tones(ui: &Ui, desk: &mut Desk, scope: &Scope) {
    let cel = style(desk, scope, "cel").cel;
    let (borders, strip) = (borders(&cel), Strip::new(ui));
    strip.paint(|at| tone(&cel, 2.0 * at - 1.0));
    for (index, &border) in borders.iter().enumerate() {
        let help = if index == 0 { "Drag to move the edge of the shade" } else { "Drag to spread the tones" };
        let Some(at) = strip.handle(&index.to_string(), (border + 1.0) / 2.0, false, help) else { continue };
        let facing = 2.0 * at - 1.0;
        match index {
            0 => put(desk, scope, "threshold", facing),
            _ => put(desk, scope, "spread", cel.spread * (facing - borders[0]) / (border - borders[0])),
        }
    }
    strip.end();
}

/// The ramp of colours, with a handle for each stop. A click on the strip adds one.
pub fn stops(ui: &Ui, desk: &mut Desk, scope: &Scope, chosen: &mut String) {
    let (mut ramp, strip) = (style(desk, scope, "ramp").ramp, Strip::new(ui));
    let removed: Vec<_> = ramp.stops.extract_if(.., |_, stop| !stop.enabled).map(|(name, _)| name).collect();
    let cel = style(desk, scope, "cel").cel;
    let color = |at: f32| if ramp.stops.is_empty() { tone(&cel, 2.0 * at - 1.0) } else { ramp.colors()(at) };
    strip.paint(color);
    if !ramp.stops.contains_key(chosen) {
        *chosen = ramp.stops.keys().next().cloned().unwrap_or_default();
    }
    for (name, stop) in &ramp.stops {
        let dragged = strip.handle(name, stop.at, name == chosen, "Click to choose this stop, or drag it");
        if ui.is_item_active() {
            chosen.clone_from(name);
        }
        dragged.into_iter().for_each(|at| desk.set(scope, &["ramp", "stops", name, "at"], Value::Number(at)));
    }
    let Some(clicked) = strip.click("Click to add a stop") else { return };
    // A first stop alone would flatten the picture, so the tones on show become stops too.
    let edges = [-1.0].into_iter().chain(borders(&cel)).map(|facing| ((facing + 1.0) * 50.0).round() / 100.0);
    let tones = edges.filter(|_| ramp.stops.is_empty()).map(|at| (at, color(at + 0.02)));
    let is_free = |name: &String| !ramp.stops.contains_key(name) && !removed.contains(name);
    let mut names = (1..).map(|number| format!("stop{number}")).filter(is_free);
    for (at, linear) in tones.chain([(clicked, color(clicked))]) {
        *chosen = names.next().unwrap_or_default();
        desk.set(scope, &["ramp", "stops", chosen, "at"], Value::Number(at));
        desk.set(scope, &["ramp", "stops", chosen, "color"], Value::Color(Color(srgb::to_bytes(linear.extend(1.0)))));
    }
}

/// A style with one section as it is now for this scope.
fn style(desk: &Desk, scope: &Scope, section: &str) -> Style {
    let mut style = Style::default();
    let keys = declarations().iter().filter(|declared| declared.key.path[0] == section);
    for path in keys.flat_map(|declared| desk.look.rig.paths_in(scope, declared)) {
        desk.get(scope, &path).and_then(|value| style.set(&path, &value));
    }
    style
}

fn put(desk: &mut Desk, scope: &Scope, name: &str, number: f32) {
    let path = ["cel", name];
    desk.set(scope, &path, Value::Number(within_range(&path, (number * 100.0).round() / 100.0)));
}

/// The cosines of the angles to the light at which one tone gives way to the next, as `cel_tone` places them.
fn borders(cel: &Cel) -> Vec<f32> {
    let spacing = cel.spread * (1.0 - cel.threshold) / (cel.levels as f32 - 1.0).max(1.0);
    (1..cel.levels).map(|level| cel.threshold + (level - 1) as f32 * spacing).collect()
}

fn tone(cel: &Cel, facing: f32) -> Vec3 {
    let borders = borders(cel);
    let past = |border: &f32| ((facing - border) / cel.softness.max(1e-3) + 0.5).clamp(0.0, 1.0);
    let light = if borders.is_empty() { 1.0 } else { borders.iter().map(past).sum::<f32>() / borders.len() as f32 };
    cel.shade.linear().xyz().lerp(Vec3::ONE, light)
}

/// Places on it run from 0 to 1.
struct Strip<'a> {
    ui: &'a Ui,
    corner: Vec2,
    width: f32,
}

impl<'a> Strip<'a> {
    fn new(ui: &'a Ui) -> Self {
        let width = (ui.content_region_avail()[0] - 2.0 * HANDLE).max(1.0);
        Self { ui, corner: Vec2::from(ui.cursor_screen_pos()) + Vec2::X * HANDLE, width }
    }

    fn paint(&self, linear: impl Fn(f32) -> Vec3) {
        let list = self.ui.get_window_draw_list();
        for x in 0..self.width as u32 {
            let color = srgb::encode_rgba(linear((x as f32 + 0.5) / self.width).extend(1.0));
            let left = self.corner + Vec2::X * x as f32;
            list.add_rect(left.to_array(), [left.x + 1.0, left.y + HEIGHT], color.to_array()).filled(true).build();
        }
    }

    fn pointer(&self) -> f32 {
        (((self.ui.io().mouse_pos[0] - self.corner.x) / self.width).clamp(0.0, 1.0) * 200.0).round() / 200.0
    }

    /// Returns where it is being dragged to.
    fn handle(&self, id: &str, at: f32, is_chosen: bool, help: &str) -> Option<f32> {
        let (ui, _id) = (self.ui, self.ui.push_id(id));
        ui.set_cursor_screen_pos([self.corner.x + at * self.width - HANDLE, self.corner.y]);
        ui.invisible_button("handle", [2.0 * HANDLE, HEIGHT + HANDLE]);
        let (is_lit, [min, max]) = (ui.is_item_hovered() || ui.is_item_active(), item_rect(ui));
        let color = if is_lit || is_chosen { theme::KEYED } else { theme::ACCENT };
        widgets::diamond(ui, Vec2::new((min.x + max.x) / 2.0, max.y - HANDLE), color);
        widgets::tip(ui, help);
        if is_lit {
            ui.set_mouse_cursor(Some(MouseCursor::ResizeEW));
        }
        (ui.is_item_active() && !ui.is_item_activated() && ui.io().mouse_delta[0] != 0.0).then(|| self.pointer())
    }

    /// Ends the strip, and returns where it was clicked between its handles.
    fn click(self, help: &str) -> Option<f32> {
        self.ui.set_cursor_screen_pos(self.corner.to_array());
        let clicked = self.ui.invisible_button("strip", [self.width, HEIGHT + HANDLE]);
        widgets::tip(self.ui, help);
        clicked.then(|| self.pointer())
    }

    fn end(self) {
        self.ui.set_cursor_screen_pos(self.corner.to_array());
        self.ui.dummy([self.width, HEIGHT + HANDLE]);
    }
}
