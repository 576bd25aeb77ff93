//! From JSON text to a typed document whose indices can be trusted.
//!
//! The gltf crate refuses some legal files and the harmless slips of common exporters, so those are mended first.

use gltf::json::{
    Path, Root,
    validation::{Checked, Error, Validate},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    error::{Cause, Result, Within},
    json::Json,
};

/// Extensions that are read, or that a drawing can do without.
const EXTENSIONS: &[&str] = &[
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
    "VRM",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_vrm",
    "VRMC_vrm_animation",
    // Materials. Those from `bump` on only refine physically based shading.
    "KHR_materials_anisotropy",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "EXT_materials_bump",
    "ADOBE_materials_clearcoat_specular",
    "ADOBE_materials_clearcoat_tint",
    "ADOBE_materials_thin_transparency",
    "KHR_materials_clearcoat",
    "KHR_materials_coat",
    "KHR_materials_diffuse_roughness",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_fuzz",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_subsurface",
    "KHR_materials_volume",
    "KHR_materials_volume_scatter",
];

/// The typed document, and the JSON that it was made from, for its extensions.
pub fn parse(text: &str, notices: &mut Vec<String>) -> Result<(gltf::Document, Value)> {
    let mut json: Value =
        serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| syntax_error(text, error))?;
    check_support(&json)?;
    tidy(&mut json)?;
    mend_structure(&mut json);
    mend_animations(&mut json, notices)?;
    let mut root = Root::deserialize(&json).map_err(Cause::Json)?;
    validate(&mut root)?;
    Ok((gltf::Document::from_json_without_validation(root), json))
}

/// Python and C++ exporters write numbers that JSON does not have, which is worth saying.
fn syntax_error(text: &str, error: serde_json::Error) -> Cause {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    match line.get(error.column().saturating_sub(1)..) {
        Some(rest) if rest.starts_with("NaN") || rest.starts_with("Infinity") => {
            invalid!("a number is NaN or infinite at line {} column {}", error.line(), error.column())
        }
        _ => Cause::Json(error),
    }
}

fn check_support(json: &Value) -> Result<()> {
    let version = json["asset"]["version"].as_str().ok_or(Cause::NotGltf)?;
    if version.split('.').next() != Some("2") {
        return Err(Cause::Version(version.into()));
    }
    let mut required = json["extensionsRequired"].items().iter().filter_map(Value::as_str);
    required.find(|name| !EXTENSIONS.contains(name)).map_or(Ok(()), |name| Err(Cause::Extension(name.into())))
}

/// Makes `3.0` an integer, and removes the members that exporters write to mean "none".
fn tidy(value: &mut Value) -> Result<()> {
    match value {
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            require!((number as f32).is_finite(), "the number {number:e} is infinite as a 32-bit float");
            if number.fract() == 0.0 && number.abs() < 1e15 {
                *value = json!(number as i64);
            }
        }
        Value::Array(items) => items.iter_mut().try_for_each(tidy)?,
        Value::Object(members) => {
            members.iter_mut().filter(|(key, _)| *key != "extras").try_for_each(|(_, member)| tidy(member))?;
            members.retain(|key, member| !means_none(key, member));
        }
        _ => {}
    }
    Ok(())
}

fn means_none(key: &str, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Object(members) => match key {
            "sparse" => value["count"] == 0,
            _ => key.ends_with("Texture") && members.get("index").is_none_or(|index| index == -1),
        },
        Value::Array(items) => items.is_empty() && matches!(key, "matrix" | "translation" | "rotation" | "scale"),
        Value::Number(number) => match key {
            "byteStride" | "target" | "magFilter" | "minFilter" => number.as_i64() == Some(0),
            "bufferView"
            | "camera"
            | "indices"
            | "inverseBindMatrices"
            | "material"
            | "mesh"
            | "sampler"
            | "scene"
            | "skeleton"
            | "skin"
            | "source" => number.as_i64() == Some(-1),
            _ => number.as_i64() == Some(-1) && key.starts_with(|letter: char| letter.is_ascii_uppercase()),
        },
        _ => false,
    }
}

fn items_mut<'a>(value: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    value.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Supplies the lists that the gltf crate cannot do without.
fn mend_structure(json: &mut Value) {
    for (section, list) in
        [("scenes", "nodes"), ("meshes", "primitives"), ("animations", "channels"), ("animations", "samplers")]
    {
        for item in items_mut(json, section).filter_map(Value::as_object_mut) {
            item.entry(list).or_insert(json!([]));
        }
    }
}

/// Keeps the channels that move a node, among them the `KHR_animation_pointer` ones that do.
fn mend_animations(json: &mut Value, notices: &mut Vec<String>) -> Result<()> {
    let node_count = json["nodes"].items().len();
    let is_property = |path: &str| matches!(path, "translation" | "rotation" | "scale" | "weights");
    let mut skipped = 0;
    for (index, animation) in items_mut(json, "animations").enumerate() {
        let Some(Value::Array(channels)) = animation.get_mut("channels") else { continue };
        for target in channels.iter_mut().filter_map(|channel| channel.get_mut("target")) {
            if let Some(pointer) = target["extensions"]["KHR_animation_pointer"]["pointer"].as_str() {
                let place = pointer.strip_prefix("/nodes/").and_then(|rest| rest.split_once('/'));
                match place.filter(|(_, path)| is_property(path)) {
                    Some((node, path)) => *target = json!({ "node": node.parse::<u64>().ok(), "path": path }),
                    None => skipped += 1,
                }
            }
            target["node"].index_below(node_count, "node").within(|| format!("animation {index}"))?;
        }
        channels.retain(|channel| {
            channel["target"]["node"].is_u64() && channel["target"]["path"].as_str().is_some_and(is_property)
        });
    }
    if skipped > 0 {
        notices.push(format!("skipped {skipped} KHR_animation_pointer channel(s) that move no node"));
    }
    Ok(())
}

fn validate(root: &mut Root) -> Result<()> {
    root.extensions_required.clear();
    for (index, mesh) in root.meshes.iter_mut().enumerate() {
        for primitive in &mut mesh.primitives {
            primitive.attributes.remove(&Checked::Invalid);
            // The crate's own check panics on this.
            for accessor in primitive.attributes.values().map(|accessor| accessor.value()) {
                require!(accessor < root.accessors.len(), "mesh {index}: accessor {accessor} is out of range");
            }
        }
    }
    let mut fault = None;
    root.validate(root, Path::new, &mut |path, error| {
        if fault.is_some() {
            return;
        }
        let path = path().to_string();
        let is_optional = error == Error::Missing && (path.ends_with(".bufferView") || path.ends_with("\"POSITION\"]"));
        let is_unused = [".min", ".max", ".target", ".skeleton"].iter().any(|field| path.ends_with(field));
        if !is_optional && !is_unused {
            fault = Some(match error {
                Error::IndexOutOfBounds => invalid!("{path} is out of range"),
                Error::Missing => invalid!("{path} is incomplete"),
                _ => invalid!("{path} has a value that glTF does not allow"),
            });
        }
    });
    fault.map_or(Ok(()), Err)
}
