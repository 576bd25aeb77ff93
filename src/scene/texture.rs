//! Images, and how materials read them.

use glam::{Affine2, Vec2};

/// One use of an image by a material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texture {
    pub image: usize,
    pub sampler: Sampler,
    /// 0 or 1.
    pub uv_set: usize,
    pub transform: UvTransform,
}

/// `KHR_texture_transform`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvTransform {
    pub offset: Vec2,
    pub rotation: f32,
    pub scale: Vec2,
}

impl UvTransform {
    pub const IDENTITY: Self = Self { offset: Vec2::ZERO, rotation: 0.0, scale: Vec2::ONE };

    /// Takes a mesh's UV to the image's. The angle is negated because V points down.
    pub fn matrix(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, -self.rotation, self.offset)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub magnify: Filter,
    pub minify: Filter,
    /// `None` reads only the finest level.
    pub mipmaps: Option<Filter>,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

/// A decoded picture with straight alpha. One that serves as both colour and data is held twice.
#[derive(Clone, Debug)]
pub struct Image {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub srgb: bool,
    /// RGBA8 mip levels, finest first, each half the size of the last (rounded down), to 1x1.
    pub levels: Vec<Vec<u8>>,
}
