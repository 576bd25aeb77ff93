//! What surfaces are made of.

use glam::{Vec2, Vec3, Vec4};

use super::{Texture, names::words};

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
    /// Whether its alpha is the base colour's alone, whatever its texture and vertices hold.
    pub even_alpha: bool,
    pub double_sided: bool,
    pub anisotropy: Option<Anisotropy>,
    pub mtoon: Option<MToon>,
}

impl Default for Material {
    /// glTF's default material.
    fn default() -> Self {
        Self {
            name: "default".into(),
            base_color: Vec4::ONE,
            base_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            alpha: Alpha::Opaque,
            even_alpha: false,
            double_sided: false,
            anisotropy: None,
            mtoon: None,
        }
    }
}

impl Material {
    /// Whether a whole word of the name means hair: `HairBack_01` has one and `Chair` does not.
    pub fn is_named_like_hair(&self) -> bool {
        const WORDS: [&str; 6] = ["hair", "hairs", "hairstyle", "bangs", "ponytail", "pigtails"];
        self.name.contains('髪') || words(&self.name).iter().any(|word| WORDS.contains(&word.as_str()))
    }

    /// The textures that are read through the mesh's UVs (all but the matcap), the most visible first.
    pub(super) fn uv_textures(&mut self) -> impl Iterator<Item = &mut Option<Texture>> {
        let toon = self.mtoon.iter_mut().flat_map(|toon| {
            [
                &mut toon.shade_texture,
                &mut toon.shift_texture,
                &mut toon.rim_texture,
                &mut toon.outline_width_texture,
                &mut toon.uv_animation_mask,
            ]
        });
        [&mut self.base_texture, &mut self.emissive_texture, &mut self.normal_texture]
            .into_iter()
            .chain(toon)
            .chain(self.anisotropy.iter_mut().map(|anisotropy| &mut anisotropy.texture))
            .chain([&mut self.occlusion_texture])
    }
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
