//! From JSON text to a typed document whose indices can be trusted.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use gltf::json::{
    Path, Root,
    validation::{Checked, Error, Validate},
};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, value::RawValue};

use super::{
    error::{Cause, Result, Within},
    json::Json,
    mend,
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
///
/// The JSON lacks accessors, buffer views and animations. They are nearly all of an animated file, so they skip
/// the untyped stage, which would triple the time to read them.
pub fn parse(text: &str, notices: &mut Vec<String>) -> Result<(gltf::Document, Value)> {
    let mut sections: BTreeMap<String, &RawValue> =
        serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| syntax_error(text, error))?;
    let [accessors, views, animations] =
        ["accessors", "bufferViews", "animations"].map(|name| (name, sections.remove(name)));
    let mut json = sections.into_iter().map(|(name, text)| Ok((name, untyped(text)?))).collect::<Result<Value>>()?;
    check_support(&json)?;
    mend::tidy(&mut json)?;
    mend::structure(&mut json);
    let mut root: Root = typed(&json)?;
    root.accessors = list(accessors, |_| {})?;
    root.buffer_views = list(views, |_| {})?;
    let skipped = AtomicUsize::new(0);
    root.animations = list(animations, |animation| _ = skipped.fetch_add(mend::animation(animation), Relaxed))?;
    if let skipped @ 1.. = skipped.into_inner() {
        notices.push(format!("skipped {skipped} KHR_animation_pointer channel(s) that move no node"));
    }
    validate(&mut root)?;
    Ok((gltf::Document::from_json_without_validation(root), json))
}

/// A top-level list. Only the items that cannot be read as they stand are mended.
fn list<T: DeserializeOwned + Send>(
    (name, text): (&str, Option<&RawValue>),
    mend: impl Fn(&mut Value) + Sync,
) -> Result<Vec<T>> {
    let items: Option<Vec<&RawValue>> =
        serde_json::from_str(text.map_or("null", RawValue::get)).map_err(|_| invalid!("{name} is not a list"))?;
    let mended = |text: &RawValue| {
        let mut json = untyped(text)?;
        mend::tidy(&mut json)?;
        mend(&mut json);
        typed(&json)
    };
    let item = |(index, text): (usize, &RawValue)| {
        serde_json::from_str(text.get()).or_else(|_| mended(text)).within(|| format!("{name}[{index}]"))
    };
    items.unwrap_or_default().into_par_iter().enumerate().map(item).collect()
}

fn untyped(text: &RawValue) -> Result<Value> {
    serde_json::from_str(text.get()).map_err(Cause::Json)
}

fn typed<T: DeserializeOwned>(json: &Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| invalid!("{error}"))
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

/// The crate's checks, less those that legal files fail, and with those that it lacks.
fn validate(root: &mut Root) -> Result<()> {
    root.extensions_required.clear();
    for view in &mut root.buffer_views {
        view.byte_stride.take_if(|stride| stride.0 == 0);
    }
    for (index, animation) in root.animations.iter_mut().enumerate() {
        animation.channels.retain(|channel| channel.target.path != Checked::Invalid);
        for node in animation.channels.iter().map(|channel| channel.target.node.value()) {
            require!(node < root.nodes.len(), "animation {index}: node {node} is out of range");
        }
    }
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
