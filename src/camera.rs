//! Where a picture is taken from.

use glam::Mat4;

/// A view of the scene. It has no clipping planes: the renderer fits them to what it draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Rotation and translation only. The camera looks along its -Z, with +Y up.
    pub world_from_view: Mat4,
    pub lens: Lens,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// The vertical field of view, in radians.
    Perspective { fov: f32 },
    /// The height of the picture, in world units.
    Orthographic { height: f32 },
}
