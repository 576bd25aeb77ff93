//! Mends the JSON that the gltf crate refuses: some legal files, and the harmless slips of common exporters.

use serde_json::{Value, json};

use super::error::Result;

/// Makes `3.0` an integer, and removes the members that exporters write to mean "none".
pub fn tidy(value: &mut Value) -> Result<()> {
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
            "magFilter" | "minFilter" => number.as_i64() == Some(0),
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

/// Supplies the lists that the crate cannot do without.
pub fn structure(json: &mut Value) {
    for (section, list) in [("scenes", "nodes"), ("meshes", "primitives")] {
        for item in json.get_mut(section).and_then(Value::as_array_mut).into_iter().flatten() {
            list_in(item, list);
        }
    }
}

/// Keeps the channels that have a node, and those of `KHR_animation_pointer` that move one.
/// Returns how many other pointers there were.
pub fn animation(json: &mut Value) -> usize {
    list_in(json, "samplers");
    let Some(channels) = list_in(json, "channels") else { return 0 };
    let mut skipped = 0;
    channels.retain_mut(|channel| {
        let Some(target) = channel.get_mut("target") else { return false };
        if let Some(pointer) = target["extensions"]["KHR_animation_pointer"]["pointer"].as_str() {
            match pointer.split('/').collect::<Vec<_>>()[..] {
                ["", "nodes", node, path @ ("translation" | "rotation" | "scale" | "weights")] => {
                    *target = json!({ "node": node.parse::<u64>().ok(), "path": path });
                }
                _ => skipped += 1,
            }
        }
        !target["node"].is_null()
    });
    skipped
}

/// A list in an object, added if it is absent.
fn list_in<'a>(object: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
    object.as_object_mut()?.entry(key).or_insert(json!([])).as_array_mut()
}
