//! Reads materials, and works out what each needs of its meshes.

use glam::{Vec3, Vec4};
use gltf::material::AlphaMode;

use super::{
    error::{Result, Within},
    images::Encoding::{Color, Data},
    json::{Json, name_or},
    mtoon,
    source::Source,
    textures::Textures,
};
use crate::scene::{
    Alpha, Anisotropy, Material, Model, Part,
    vrm::expression::{Bind, ColorSlot},
};

/// How much of what lies behind clear glass shows through it. The rest keeps the glass visible in a drawing.
const GLASS_CLARITY: f32 = 0.75;

/// The vertex attributes that a material reads.
#[derive(PartialEq)]
pub struct Needs {
    /// The file's UV sets that become the mesh's two.
    pub uv_sets: [usize; 2],
    /// Which of those two the tangents follow.
    pub tangent_uv_set: usize,
    pub colors: bool,
}

/// The file's materials, then the default one if a part needs it. Those that no part uses get no textures.
pub fn read<'a>(
    source: &Source,
    parts: impl Iterator<Item = &'a Part>,
    textures: &mut Textures,
) -> Result<Vec<Material>> {
    let count = source.document.materials().len();
    let mut is_used = vec![false; count + 1];
    parts.flat_map(materials_of).for_each(|material| is_used[material] = true);
    let mut materials = Vec::new();
    for (index, material) in source.document.materials().enumerate() {
        textures.enabled = is_used[index];
        let name = name_or(material.name(), "material", index);
        let read = read_one(source, &material, index, textures).within(|| format!("material \"{name}\""))?;
        materials.push(Material { name, ..read });
    }
    materials.extend(is_used[count].then(Material::default));
    Ok(materials)
}

fn materials_of(part: &Part) -> impl Iterator<Item = usize> {
    part.variants.iter().map(|&(_, material)| material).chain([part.material])
}

fn read_one(source: &Source, typed: &gltf::Material, index: usize, textures: &mut Textures) -> Result<Material> {
    let json = &source.json["materials"][index];
    let extension = |name: &str| source.extension("materials", index, name);
    let (base_color, base_texture) = match extension("KHR_materials_pbrSpecularGlossiness") {
        glossy if glossy.is_object() => (glossy["diffuseFactor"].vec4_or(Vec4::ONE), &glossy["diffuseTexture"]),
        _ => (
            typed.pbr_metallic_roughness().base_color_factor().into(),
            &json["pbrMetallicRoughness"]["baseColorTexture"],
        ),
    };
    let strength = extension("KHR_materials_emissive_strength")["emissiveStrength"].number();
    let strength = strength.or(extension("VRMC_materials_hdr_emissiveMultiplier")["emissiveMultiplier"].number());
    let mut material = Material {
        base_color: base_color.max(Vec4::ZERO).with_w(base_color.w.clamp(0.0, 1.0)),
        base_texture: textures.info(base_texture, Color)?,
        alpha: match typed.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask { cutoff: typed.alpha_cutoff().unwrap_or(0.5) },
            AlphaMode::Blend => Alpha::Blend { order: 0 },
        },
        double_sided: typed.double_sided(),
        normal_texture: textures.info(&json["normalTexture"], Data)?,
        normal_scale: typed.normal_texture().map_or(1.0, |texture| texture.scale()),
        emissive: (Vec3::from(typed.emissive_factor()) * strength.unwrap_or(1.0)).clamp(Vec3::ZERO, Vec3::MAX),
        emissive_texture: textures.info(&json["emissiveTexture"], Color)?,
        occlusion_texture: textures.info(&json["occlusionTexture"], Data)?,
        occlusion_strength: typed.occlusion_texture().map_or(1.0, |texture| texture.strength()),
        ..Material::default()
    };
    let anisotropy = extension("KHR_materials_anisotropy");
    if anisotropy.is_object() {
        material.anisotropy = Some(Anisotropy {
            strength: anisotropy["anisotropyStrength"].number_or(0.0),
            rotation: anisotropy["anisotropyRotation"].number_or(0.0),
            texture: textures.info(&anisotropy["anisotropyTexture"], Data)?,
        });
    }
    // Lenses and corneas would hide the eyes behind them if drawn solid.
    let glass = extension("KHR_materials_transmission");
    let transmission = glass["transmissionFactor"].number_or(0.0).min(1.0);
    if transmission > 0.0 && glass["transmissionTexture"].is_null() && material.alpha == Alpha::Opaque {
        material.base_color.w = 1.0 - GLASS_CLARITY * transmission;
        (material.alpha, material.even_alpha) = (Alpha::Blend { order: 0 }, true);
    }
    mtoon::apply(source, index, &mut material, textures)?;
    Ok(material)
}

/// Renumbers the UV sets of a material that reads beyond the second, so that it reads only 0 and 1.
pub fn settle_needs(material: &mut Material, notices: &mut Vec<String>) -> Needs {
    let mut uv_sets: Vec<usize> = Vec::new();
    for set in material.uv_textures().flatten().map(|texture| texture.uv_set).chain([0, 1]) {
        if uv_sets.len() < 2 && !uv_sets.contains(&set) {
            uv_sets.push(set);
        }
    }
    uv_sets.sort_unstable();
    let mut dropped = false;
    for slot in material.uv_textures() {
        let Some(texture) = slot else { continue };
        match uv_sets.iter().position(|&set| set == texture.uv_set) {
            Some(set) => texture.uv_set = set,
            None => (*slot, dropped) = (None, true),
        }
    }
    if dropped {
        notices.push(format!(
            "material \"{}\" reads more than two UV sets: textures on the others are left out",
            material.name
        ));
    }
    if let Some(matcap) = material.mtoon.as_mut().and_then(|toon| toon.matcap_texture.as_mut()) {
        matcap.uv_set = 0;
    }
    let directed = material.normal_texture.or(material.anisotropy.as_ref().and_then(|anisotropy| anisotropy.texture));
    Needs {
        uv_sets: [uv_sets[0], uv_sets[1]],
        tangent_uv_set: directed.map_or(0, |texture| texture.uv_set),
        colors: material.mtoon.is_none(),
    }
}

/// Makes opaque the materials whose alpha is 1 everywhere, which exporters often mark as blended.
pub fn simplify_alpha(model: &mut Model) {
    let mut fades = vec![false; model.materials.len()];
    for mesh in model.meshes.iter().filter(|mesh| !mesh.colors.is_empty()) {
        for part in &mesh.parts {
            let corners = mesh.triangles[part.range()].as_flattened();
            if corners.iter().any(|&vertex| mesh.colors[vertex as usize].w < 1.0) {
                materials_of(part).for_each(|material| fades[material] = true);
            }
        }
    }
    for bind in model.vrm.expressions.iter().flat_map(|expression| &expression.binds) {
        if let Bind::Color { material, slot: ColorSlot::Base, target } = *bind {
            fades[material] |= target.w < 1.0;
        }
    }
    let mut solid_images = vec![None; model.images.len()];
    let mut is_solid = |image: usize| {
        let texels = model.images[image].levels[0].as_chunks::<4>().0;
        *solid_images[image].get_or_insert_with(|| texels.iter().all(|texel| texel[3] == u8::MAX))
    };
    for (material, fades) in model.materials.iter_mut().zip(fades) {
        let shows_solid_texels = match material.alpha {
            Alpha::Opaque => continue,
            Alpha::Mask { cutoff } => cutoff <= 1.0,
            Alpha::Blend { .. } => true,
        };
        if shows_solid_texels
            && !fades
            && material.base_color.w >= 1.0
            && material.base_texture.is_none_or(|texture| is_solid(texture.image))
        {
            material.alpha = Alpha::Opaque;
        }
    }
}
