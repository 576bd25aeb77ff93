//! Where a picture is taken from.

use glam::{Mat4, Quat, Vec3};

/// A view of the scene. It has no clipping planes: the renderer fits them to what it draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Rotation and translation only. The camera looks along its -Z, with +Y up.
    pub world_from_view: Mat4,
    /// Its projection.
    pub lens: Lens,
}

/// How a [`Camera`] projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Far things are smaller.
    Perspective {
        /// The vertical field of view, in radians.
        fov: f32,
    },
    /// Distance does not change size.
    Orthographic {
        /// The height of the picture, in world units.
        height: f32,
    },
}

#[doc(hidden)]
impl Camera {
    /// The share of the picture that automatic framing fills.
    pub const FILL: f32 = 0.9;

    /// Looks at `focus` along `orientation`'s -Z, from as near as keeps `hull` within [`Camera::FILL`] of the picture,
    /// then `zoom` times closer. The hull's points are from `focus`, along the view's axes. A `fov` of 0 is orthographic.
    pub fn framing(focus: Vec3, hull: &[Vec3], orientation: Quat, fov: f32, aspect: f32, zoom: f32) -> Self {
        let most = |of: &dyn Fn(Vec3) -> f32| hull.iter().copied().map(of).fold(0.0, f32::max);
        // Something seen edge-on has no face to fit.
        let half_height = |point: Vec3| point.y.abs().max(point.x.abs() / aspect).max(point.z * 1e-3) / Self::FILL;
        let (lens, distance) = if fov > 0.0 {
            (Lens::Perspective { fov }, most(&|point| half_height(point) / (fov / 2.0).tan() + point.z) / zoom)
        } else {
            (Lens::Orthographic { height: 2.0 * most(&half_height) / zoom }, 4.0 * most(&Vec3::length))
        };
        Self {
            world_from_view: Mat4::from_rotation_translation(orientation, focus + orientation * Vec3::Z * distance),
            lens,
        }
    }
}

/// The turn that takes +Z to `azimuth` degrees towards +X and `elevation` degrees up, with no roll.
pub fn orbit(azimuth: f32, elevation: f32) -> Quat {
    Quat::from_rotation_y(azimuth.to_radians()) * Quat::from_rotation_x(-elevation.to_radians())
}
