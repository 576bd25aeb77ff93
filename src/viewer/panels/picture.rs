//! The picture, with the toolbar above it.

use glam::{UVec2, Vec2, Vec3};
use imgui::{ButtonFlags, StyleVar, Ui, Window};

use super::{
    messages, toolbar,
    tools::{self, Hands},
};
use crate::{
    picture::Aov,
    viewer::{
        desk::{Desk, Shown, Texture, project},
        theme,
    },
};

/// The side of two squares of the pattern behind a transparent picture.
const CHECKS: f32 = 24.0;
/// Keeps the picture clear of the borders between panels, which are drawn over it.
const MARGIN: f32 = 3.0;

/// Where the picture is in the window.
#[derive(Clone, Copy)]
pub struct Area {
    pub min: Vec2,
    pub size: Vec2,
    /// The screen's pixels in one of imgui's.
    scale: f32,
}

impl Area {
    pub fn center(self) -> Vec2 {
        self.min + self.size / 2.0
    }

    /// A place in the window, as heights right of and above the middle of the picture.
    pub fn in_heights(self, place: Vec2) -> Vec2 {
        (place - self.center()) * Vec2::new(1.0, -1.0) / self.size.y
    }

    pub fn in_window(self, heights: Vec2) -> Vec2 {
        self.center() + heights * Vec2::new(1.0, -1.0) * self.size.y
    }

    pub fn pixel(self, place: Vec2) -> UVec2 {
        ((place - self.min) * self.scale).as_uvec2()
    }

    /// Where a point of the world is in the window.
    pub fn project(self, desk: &Desk, point: Vec3) -> Option<Vec2> {
        Some(self.in_window(project(&desk.canvas.shot()?.camera, point)?))
    }
}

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
    list.with_clip_rect_intersect(from, to, || {
        match desk.canvas.shot() {
            Some(_) if desk.canvas.image().is_none() => {
                list.add_text((area.center() - Vec2::X * 60.0).to_array(), theme::QUIET, "Preparing shaders…");
            }
            Some(shot) => {
                if shot.settings.background.color.0[3] < u8::MAX || desk.canvas.shown != Shown::Aov(Aov::Color) {
                    list.add_image(Texture::Checks.id(), from, to).uv_max((area.size / CHECKS).to_array()).build();
                }
                list.add_image(Texture::Picture.id(), from, to).build();
            }
            None => {}
        }
        if shows_frame {
            let half =
                Vec2::new(area.size.y * desk.exporter.size.x as f32 / desk.exporter.size.y as f32, area.size.y) / 2.0;
            let [left, right] = [area.center() - half, area.center() + half];
            for [from, to] in
                [[from, [left.x, to[1]]], [[right.x, from[1]], to]].into_iter().filter(|[a, b]| a[0] < b[0])
            {
                list.add_rect(from, to, theme::faded(theme::WELL, 0.7)).filled(true).build();
            }
        }
        tools::overlay(ui, &list, desk, area);
    });
    drop((list, window));
    messages::show(ui, desk, area.min + Vec2::Y * area.size.y, area.size.x);
}
