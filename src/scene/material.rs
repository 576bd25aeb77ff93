use glam::{Vec2, Vec3, Vec4};

/// What a drawing needs of a glTF material. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    pub base_color: Vec4,
    pub base_texture: Option<Texture>,
    pub normal_texture: Option<Texture>,
    pub normal_scale: f32,
    /// Includes `KHR_materials_emissive_strength`.
    pub emissive: Vec3,
    pub emissive_texture: Option<Texture>,
    pub occlusion_texture: Option<Texture>,
    pub occlusion_strength: f32,
    pub alpha: Alpha,
    pub double_sided: bool,
    pub anisotropy: Option<Anisotropy>,
    pub mtoon: Option<MToon>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    Mask {
        cutoff: f32,
    },
    /// Surfaces of a higher `order` are drawn later, whatever their depth.
    Blend {
        order: i32,
    },
}

/// `KHR_materials_anisotropy`.
#[derive(Clone, Debug, PartialEq)]
pub struct Anisotropy {
    pub strength: f32,
    /// Radians from the tangent towards the bitangent.
    pub rotation: f32,
    pub texture: Option<Texture>,
}

/// `VRMC_materials_mtoon` 1.0. VRM 0.x materials are converted to it.
#[derive(Clone, Debug, PartialEq)]
pub struct MToon {
    pub shade_color: Vec3,
    pub shade_texture: Option<Texture>,
    pub shift: f32,
    pub shift_texture: Option<Texture>,
    pub shift_texture_scale: f32,
    pub toony: f32,
    pub gi_equalization: f32,
    pub matcap_color: Vec3,
    pub matcap_texture: Option<Texture>,
    pub rim_color: Vec3,
    pub rim_texture: Option<Texture>,
    pub rim_power: f32,
    pub rim_lift: f32,
    pub rim_lighting_mix: f32,
    pub outline_width: OutlineWidth,
    pub outline_width_texture: Option<Texture>,
    pub outline_color: Vec3,
    pub outline_lighting_mix: f32,
    /// UV units a second.
    pub uv_scroll: Vec2,
    /// Radians a second, about the texture's centre.
    pub uv_spin: f32,
    pub uv_animation_mask: Option<Texture>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutlineWidth {
    None,
    Metres(f32),
    ScreenHeights(f32),
}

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
