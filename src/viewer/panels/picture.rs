//! The picture, with the toolbar above it.

use glam::Vec2;
use imgui::{ButtonFlags, DrawListMut, StyleVar, Ui, Window};

use super::{
    area::Area,
    marks, messages, toolbar,
    tools::{self, Hands},
};
use crate::{
    picture::Aov,
    viewer::{
        desk::{Desk, Shown, Texture},
        theme,
    },
};

/// The side of two squares of the pattern behind a transparent picture.
const CHECKS: f32 = 24.0;
/// Keeps the picture clear of the borders between panels, which are drawn over it.
const MARGIN: f32 = 3.0;

pub fn show(ui: &Ui, window: Window<&str>, desk: &mut Desk, hands: &mut Hands, shows_frame: bool) {
    let padding = ui.push_style_var(StyleVar::WindowPadding([6.0, 5.0]));
    let window = window.begin();
    drop(padding);
    let Some(window) = window else { return };
    toolbar::show(ui, desk);

    // On whole pixels of the screen, so that the picture is shown as it was drawn.
    let (scale, corner) = (ui.io().display_framebuffer_scale[0], Vec2::from(ui.window_pos()));
    let min = (Vec2::new(corner.x + MARGIN, ui.cursor_screen_pos()[1]) * scale).ceil();
    let max = ((corner + Vec2::from(ui.window_size()) - MARGIN) * scale).floor().max(min + 1.0);
    let area = Area { min: min / scale, size: (max - min) / scale, scale };
    ui.set_cursor_screen_pos(area.min.to_array());
    let buttons = ButtonFlags::MOUSE_BUTTON_LEFT | ButtonFlags::MOUSE_BUTTON_RIGHT | ButtonFlags::MOUSE_BUTTON_MIDDLE;
    ui.invisible_button_flags("picture", area.size.to_array(), buttons);
    tools::obey(ui, desk, area, hands);
    desk.compose((max - min).as_uvec2());

    let [from, to] = [area.min, area.min + area.size].map(|corner| corner.to_array());
    let list = ui.get_window_draw_list();
    let say = |text: &str| {
        let corner = area.center() - Vec2::from(ui.calc_text_size(text)) / 2.0;
        list.add_text(corner.round().to_array(), theme::QUIET, text);
    };
    list.with_clip_rect_intersect(from, to, || {
        match desk.canvas.shot() {
            None if !desk.has_models() && desk.loading.is_none() => say("Drop a model here"),
            Some(_) if desk.canvas.image().is_none() => say("Preparing shaders…"),
            Some(shot) => {
                if shot.settings.background.color.0[3] < u8::MAX || desk.canvas.shown != Shown::Aov(Aov::Color) {
                    list.add_image(Texture::Checks.id(), from, to).uv_max((area.size / CHECKS).to_array()).build();
                }
                list.add_image(Texture::Picture.id(), from, to).build();
            }
            None => {}
        }
        if shows_frame {
            shade_sides(&list, area, desk.exporter.size.as_vec2());
        }
        marks::overlay(ui, &list, desk, area);
    });
    drop((list, window));
    messages::show(ui, desk, area.min + Vec2::Y * area.size.y, area.size.x);
}

/// Darkens what an export of this size leaves out.
fn shade_sides(list: &DrawListMut, area: Area, export: Vec2) {
    let side = Vec2::new(((area.size.x - area.size.y * export.x / export.y) / 2.0).max(0.0), area.size.y);
    for corner in [area.min, area.min + area.size - side] {
        list.add_rect(corner.to_array(), (corner + side).to_array(), theme::faded(theme::WELL, 0.7))
            .filled(true)
            .build();
    }
}
