//! Reads expressions, and VRM 0.x's blend shape groups as expressions.

use glam::{Vec2, Vec4};
use serde_json::Value;

use super::node;
use crate::scene::{
    Model, UvTransform,
    load::{
        error::{Result, Within},
        json::{Json, name_or},
        mtoon,
        source::Source,
    },
    vrm::expression::{Bind, ColorSlot, Expression, Override},
};

/// Each preset's name in 0.x and in 1.0.
const PRESETS: [(&str, &str); 17] = [
    ("neutral", "neutral"),
    ("joy", "happy"),
    ("angry", "angry"),
    ("sorrow", "sad"),
    ("fun", "relaxed"),
    ("a", "aa"),
    ("i", "ih"),
    ("u", "ou"),
    ("e", "ee"),
    ("o", "oh"),
    ("blink", "blink"),
    ("blink_l", "blinkLeft"),
    ("blink_r", "blinkRight"),
    ("lookup", "lookUp"),
    ("lookdown", "lookDown"),
    ("lookleft", "lookLeft"),
    ("lookright", "lookRight"),
];

/// The presets, then the custom ones.
pub fn named(json: &Value) -> impl Iterator<Item = (&String, &Value)> {
    json["preset"].members().chain(json["custom"].members())
}

pub fn read(json: &Value, model: &Model) -> Result<Vec<Expression>> {
    let expression = |(name, json): (&String, &Value)| {
        let overrides = ["overrideMouth", "overrideBlink", "overrideLookAt"].map(|key| match json[key].as_str() {
            Some("block") => Override::Block,
            Some("blend") => Override::Blend,
            _ => Override::None,
        });
        let binds = binds(json, model).within(|| format!("expression \"{name}\""))?;
        Ok(Expression { name: name.clone(), is_binary: json["isBinary"] == true, overrides, binds })
    };
    named(json).map(expression).collect()
}

fn binds(json: &Value, model: &Model) -> Result<Vec<Bind>> {
    let material = |bind: &Value| bind["material"].index_below(model.materials.len(), "material");
    let mut binds = Vec::new();
    for bind in json["morphTargetBinds"].items() {
        binds.extend(node(&bind["node"], model)?.and_then(|node| morph_bind(bind, node, 1.0, model)));
    }
    for bind in json["materialColorBinds"].items() {
        let target = bind["targetValue"].vec4_or(Vec4::ONE);
        let found = material(bind)?.zip(bind["type"].as_str().and_then(color_slot));
        binds.extend(found.map(|(material, slot)| Bind::Color { material, slot, target }));
    }
    for bind in json["textureTransformBinds"].items() {
        let target = UvTransform {
            offset: bind["offset"].vec2_or(Vec2::ZERO),
            rotation: 0.0,
            scale: bind["scale"].vec2_or(Vec2::ONE),
        };
        binds.extend(material(bind)?.map(|material| Bind::Uv { material, target }));
    }
    Ok(binds)
}

pub fn read_legacy(source: &Source, json: &Value, model: &Model) -> Result<Vec<Expression>> {
    // Its binds name a mesh, which several nodes may show.
    let mut showing = vec![Vec::new(); source.document.meshes().len()];
    for node in source.document.nodes() {
        node.mesh().into_iter().for_each(|mesh| showing[mesh.index()].push(node.index()));
    }
    let expression = |(index, group): (usize, &Value)| {
        let preset = group["presetName"].as_str().unwrap_or_default();
        let preset =
            PRESETS.iter().find(|(legacy, _)| legacy.eq_ignore_ascii_case(preset)).map(|&(_, current)| current);
        let name = name_or(preset.or(group["name"].as_str()), "expression", index);
        let mut binds: Vec<_> =
            group["materialValues"].items().iter().filter_map(|bind| legacy_material_bind(bind, model)).collect();
        for bind in group["binds"].items() {
            let mesh = bind["mesh"].index_below(showing.len(), "mesh").within(|| format!("expression \"{name}\""))?;
            let nodes = mesh.map_or(&[][..], |mesh| &showing[mesh]);
            source.budget.spend(nodes.len() * size_of::<Bind>())?;
            binds.extend(nodes.iter().filter_map(|&node| morph_bind(bind, node, 100.0, model)));
        }
        Ok(Expression { name, is_binary: group["isBinary"] == true, binds, ..Expression::default() })
    };
    json["blendShapeGroups"].items().iter().enumerate().map(expression).collect()
}

/// Nothing if the target is gone, as it often is after a mesh has been edited.
fn morph_bind(bind: &Value, node: usize, full_weight: f32, model: &Model) -> Option<Bind> {
    let morph =
        bind["index"].as_u64().map(|morph| morph as usize).filter(|&morph| morph < model.nodes[node].weights.len())?;
    Some(Bind::Morph { node, morph, weight: bind["weight"].number_or(full_weight) / full_weight })
}

fn legacy_material_bind(bind: &Value, model: &Model) -> Option<Bind> {
    let material = model.materials.iter().position(|material| bind["materialName"] == *material.name)?;
    let value = bind["targetValue"].vec4_or(Vec4::ONE);
    let uv = |scale: [f32; 2], offset: [f32; 2]| Bind::Uv {
        material,
        target: mtoon::unity_transform(scale.into(), offset.into()),
    };
    Some(match bind["propertyName"].as_str()? {
        "_MainTex_ST" => uv([value.x, value.y], [value.z, value.w]),
        "_MainTex_ST_S" => uv([value.x, 1.0], [value.z, 0.0]),
        "_MainTex_ST_T" => uv([1.0, value.y], [0.0, value.w]),
        name => {
            let slot = color_slot(name)?;
            Bind::Color {
                material,
                slot,
                target: if slot == ColorSlot::Emission { value } else { mtoon::linear(value) },
            }
        }
    })
}

fn color_slot(name: &str) -> Option<ColorSlot> {
    Some(match name {
        "color" | "_Color" => ColorSlot::Base,
        "emissionColor" | "_EmissionColor" => ColorSlot::Emission,
        "shadeColor" | "_ShadeColor" => ColorSlot::Shade,
        "matcapColor" => ColorSlot::Matcap,
        "rimColor" | "_RimColor" => ColorSlot::Rim,
        "outlineColor" | "_OutlineColor" => ColorSlot::Outline,
        _ => return None,
    })
}
