//! One view on a sheet.

use glam::{Quat, UVec2, Vec3, Vec4};

use crate::{export::rectangle::Rectangle, picture::Picture};

pub(super) struct Sprite {
    /// The part of its cell that it keeps.
    pub kept: Rectangle,
    /// Where that part is on the page.
    pub place: UVec2,
    pub rgba: Vec<[u8; 4]>,
    /// With the same alpha as `rgba`. Empty without a normal map.
    pub normals: Vec<[u8; 4]>,
}

impl Sprite {
    /// The picture's one layer, if it has one, is its normals.
    pub fn new(picture: Picture, view_from_world: Quat) -> Self {
        let encode = |(normal, pixel): (&Vec4, &[u8; 4])| {
            // Ink outside the surface faces the camera.
            let normal = (view_from_world * normal.truncate()).normalize_or(Vec3::Z);
            let [x, y, z] = normal.to_array().map(|axis| (axis * 127.5 + 127.5).round() as u8);
            [x, y, z, pixel[3]]
        };
        let normals =
            picture.layers.iter().flat_map(|layer| layer.values.iter().zip(&picture.rgba)).map(encode).collect();
        Self {
            kept: Rectangle { min: UVec2::ZERO, size: picture.size },
            place: UVec2::ZERO,
            rgba: picture.rgba,
            normals,
        }
    }

    pub fn trimmed(self) -> Self {
        let cell = self.kept.size;
        let kept = Rectangle::around(self.rgba.iter().map(|pixel| pixel[3] > 0), cell.x);
        let crop = |pixels: &[[u8; 4]]| kept.indices(cell.x).filter_map(|at| pixels.get(at).copied()).collect();
        Self { kept, place: self.place, rgba: crop(&self.rgba), normals: crop(&self.normals) }
    }
}
