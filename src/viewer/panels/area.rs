//! Where the picture is in the window.

use glam::{UVec2, Vec2, Vec3};

use crate::viewer::desk::{Desk, project};

#[derive(Clone, Copy)]
pub struct Area {
    pub min: Vec2,
    pub size: Vec2,
    /// The screen's pixels in one of imgui's.
    pub scale: f32,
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
