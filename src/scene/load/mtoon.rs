//! MToon materials. Sources: VRMC_materials_mtoon 1.0, and UniVRM's migration from VRM 0.x.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use serde_json::Value;

use super::{
    error::Result,
    images::Encoding::{Color, Data},
    json::Json,
    source::Source,
    textures::Textures,
};
use crate::scene::{Alpha, MToon, Material, OutlineWidth, UvTransform};

/// Blended materials that write depth are drawn before the others, whose offsets run from -9 to 0.
const DEPTH_WRITING_ORDER: i32 = -19;
/// Unity's render queue for blended materials.
const BLEND_QUEUE: f32 = 3000.0;

/// Adds what either version of VRM says about a material.
pub fn apply(source: &Source, index: usize, material: &mut Material, textures: &mut Textures) -> Result<()> {
    let current = source.extension("materials", index, "VRMC_materials_mtoon");
    let legacy = &source.json["extensions"]["VRM"]["materialProperties"][index];
    if current.is_object() {
        material.mtoon = Some(read(current, textures)?);
        if let Alpha::Blend { order } = &mut material.alpha {
            let base = if current["transparentWithZWrite"] == true { DEPTH_WRITING_ORDER } else { 0 };
            *order = base + current["renderQueueOffsetNumber"].number_or(0.0).clamp(-9.0, 9.0) as i32;
        }
    } else if let Some(shader) =
        legacy["shader"].as_str().filter(|&shader| shader == "VRM/MToon" || shader.starts_with("VRM/Unlit"))
    {
        convert(shader, legacy, material, textures)?;
    }
    Ok(())
}

fn read(json: &Value, textures: &mut Textures) -> Result<MToon> {
    let width = json["outlineWidthFactor"].number_or(0.0).max(0.0);
    Ok(MToon {
        shade_color: json["shadeColorFactor"].vec3_or(Vec3::ONE),
        shade_texture: textures.info(&json["shadeMultiplyTexture"], Color)?,
        shift: json["shadingShiftFactor"].number_or(0.0),
        shift_texture: textures.info(&json["shadingShiftTexture"], Data)?,
        shift_texture_scale: json["shadingShiftTexture"]["scale"].number_or(1.0),
        toony: json["shadingToonyFactor"].number_or(0.9).clamp(0.0, 1.0),
        gi_equalization: json["giEqualizationFactor"].number_or(0.9),
        matcap_color: json["matcapFactor"].vec3_or(Vec3::ONE),
        matcap_texture: textures.info(&json["matcapTexture"], Color)?,
        rim_color: json["parametricRimColorFactor"].vec3_or(Vec3::ZERO),
        rim_texture: textures.info(&json["rimMultiplyTexture"], Color)?,
        rim_power: json["parametricRimFresnelPowerFactor"].number_or(5.0),
        rim_lift: json["parametricRimLiftFactor"].number_or(0.0),
        rim_lighting_mix: json["rimLightingMixFactor"].number_or(1.0),
        outline_width: match json["outlineWidthMode"].as_str() {
            Some("worldCoordinates") => OutlineWidth::Metres(width),
            Some("screenCoordinates") => OutlineWidth::ScreenHeights(width),
            _ => OutlineWidth::None,
        },
        outline_width_texture: textures.info(&json["outlineWidthMultiplyTexture"], Data)?,
        outline_color: json["outlineColorFactor"].vec3_or(Vec3::ZERO),
        outline_lighting_mix: json["outlineLightingMixFactor"].number_or(1.0),
        uv_scroll: ["uvAnimationScrollXSpeedFactor", "uvAnimationScrollYSpeedFactor"]
            .map(|key| json[key].number_or(0.0))
            .into(),
        uv_spin: json["uvAnimationRotationSpeedFactor"].number_or(0.0),
        uv_animation_mask: textures.info(&json["uvAnimationMaskTexture"], Data)?,
    })
}

/// Replaces a glTF material with the Unity material that VRM 0.x stores beside it.
fn convert(shader: &str, json: &Value, material: &mut Material, textures: &mut Textures) -> Result<()> {
    let (floats, vectors, maps) = (&json["floatProperties"], &json["vectorProperties"], &json["textureProperties"]);
    if vectors["_Color"].is_array() {
        material.base_color = linear(vectors["_Color"].vec4_or(Vec4::ONE));
    }
    material.base_texture = textures.plain(&maps["_MainTex"], Color)?.or(material.base_texture);
    material.normal_texture = textures.plain(&maps["_BumpMap"], Data)?.or(material.normal_texture);
    material.normal_scale = floats["_BumpScale"].number_or(material.normal_scale);
    material.emissive = vectors["_EmissionColor"].vec3_or(material.emissive);
    material.emissive_texture = textures.plain(&maps["_EmissionMap"], Color)?.or(material.emissive_texture);
    material.double_sided = floats["_CullMode"].number().map_or(material.double_sided, |mode| mode == 0.0);

    let has = |keyword: &str| json["keywordMap"][keyword] == true;
    let mode = floats["_BlendMode"].number();
    if has("_ALPHABLEND_ON") || mode >= Some(2.0) || shader.starts_with("VRM/UnlitTransparent") {
        let writes_depth = floats["_ZWrite"] == 1 || shader.ends_with("ZWrite");
        let usual = if writes_depth { 2501.0 } else { BLEND_QUEUE };
        let queue = json["renderQueue"].number().filter(|&queue| queue > 0.0).unwrap_or(usual);
        material.alpha = Alpha::Blend { order: (queue - BLEND_QUEUE) as i32 };
    } else if has("_ALPHATEST_ON") || mode == Some(1.0) || shader == "VRM/UnlitCutout" {
        material.alpha = Alpha::Mask { cutoff: floats["_Cutoff"].number_or(0.5) };
    } else if mode == Some(0.0) {
        material.alpha = Alpha::Opaque;
    }

    let mut toon = convert_shading(json, textures)?;
    toon.shade_texture = toon.shade_texture.or(material.base_texture);
    if shader != "VRM/MToon" {
        toon.shade_color = material.base_color.truncate();
    }
    material.mtoon = Some(toon);
    if vectors["_MainTex"].is_array() {
        let [x, y, width, height] = vectors["_MainTex"].numbers_or([0.0, 0.0, 1.0, 1.0]);
        let transform = unity_transform(Vec2::new(width, height), Vec2::new(x, y));
        material.uv_textures().flatten().for_each(|texture| texture.transform = transform);
    }
    Ok(())
}

fn convert_shading(json: &Value, textures: &mut Textures) -> Result<MToon> {
    let float = |name: &str, default| json["floatProperties"][name].number_or(default);
    let color =
        |name: &str, default: Vec3| linear(json["vectorProperties"][name].vec3_or(default).extend(1.0)).truncate();
    let mut map = |name: &str, encoding| textures.plain(&json["textureProperties"][name], encoding);
    // 0.x gives the two ends of the ramp, and 1.0 its middle and its steepness.
    let (low, toony) = (float("_ShadeShift", 0.0), float("_ShadeToony", 0.9));
    let high = 1.0 + (low - 1.0) * toony;
    let width = float("_OutlineWidth", 0.0).max(0.0);
    let matcap_texture = map("_SphereAdd", Color)?;
    Ok(MToon {
        shade_color: color("_ShadeColor", Vec3::new(0.97, 0.81, 0.86)),
        shade_texture: map("_ShadeTexture", Color)?,
        shift: (-(high + low) / 2.0).clamp(-1.0, 1.0),
        shift_texture: None,
        shift_texture_scale: 1.0,
        toony: (1.0 - (high - low) / 2.0).clamp(0.0, 1.0),
        gi_equalization: (1.0 - float("_IndirectLightIntensity", 0.1)).clamp(0.0, 1.0),
        matcap_color: if matcap_texture.is_some() { Vec3::ONE } else { Vec3::ZERO },
        matcap_texture,
        rim_color: color("_RimColor", Vec3::ZERO),
        rim_texture: map("_RimTexture", Color)?,
        rim_power: float("_RimFresnelPower", 1.0),
        rim_lift: float("_RimLift", 0.0),
        rim_lighting_mix: float("_RimLightingMix", 0.0),
        // The units are centimetres, and hundredths of half the screen's height.
        outline_width: match float("_OutlineWidthMode", 0.0) {
            1.0 => OutlineWidth::Metres(width * 0.01),
            2.0 => OutlineWidth::ScreenHeights(width * 0.005),
            _ => OutlineWidth::None,
        },
        outline_width_texture: map("_OutlineWidthTexture", Data)?,
        outline_color: color("_OutlineColor", Vec3::ZERO),
        outline_lighting_mix: if float("_OutlineColorMode", 0.0) == 1.0 {
            float("_OutlineLightingMix", 1.0)
        } else {
            0.0
        },
        uv_scroll: Vec2::new(float("_UvAnimScrollX", 0.0), -float("_UvAnimScrollY", 0.0)),
        uv_spin: float("_UvAnimRotation", 0.0) * TAU,
        uv_animation_mask: map("_UvAnimMaskTexture", Data)?,
    })
}

/// Unity's V points up the image.
pub fn unity_transform(scale: Vec2, offset: Vec2) -> UvTransform {
    UvTransform { offset: Vec2::new(offset.x, 1.0 - scale.y - offset.y), rotation: 0.0, scale }
}

/// Unity's colours are sRGB numbers, which may pass 1.
pub fn linear(color: Vec4) -> Vec4 {
    color.truncate().clamp(Vec3::ZERO, Vec3::splat(1e4)).map(crate::srgb::decode).extend(color.w.clamp(0.0, 1.0))
}
