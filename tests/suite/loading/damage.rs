//! Random changes to a file. The fuzz targets share this.

use fastrand::Rng;
use serde_json::{Value, json};

fn pointers(value: &Value, path: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), member)).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        found.push(format!("{path}/{key}"));
        pointers(child, &format!("{path}/{key}"), found);
    }
}

pub fn mutate_json(json: &mut Value, random: &mut Rng) {
    let odd = json!([
        -1,
        0.5,
        65536,
        4294967295u64,
        4294967296u64,
        u64::MAX,
        1e30,
        -1e30,
        1e-30,
        null,
        true,
        "",
        "MAT4",
        "CUBICSPLINE",
        5120,
        5123,
        [],
        {}
    ]);
    let mut places = Vec::new();
    pointers(json, "", &mut places);
    for _ in 0..random.usize(1..4).min(places.len()) {
        let value = match random.u8(..4) {
            0 => json.pointer(random.choice(&places).unwrap()).cloned().unwrap_or_default(),
            1 => random.choice(odd.as_array().unwrap()).unwrap().clone(),
            _ => json!(random.u8(..8)),
        };
        if let Some(place) = json.pointer_mut(random.choice(&places).unwrap()) {
            *place = value;
        }
    }
}

/// Changes a few bytes. Those that were digits stay digits, so that JSON stays JSON.
pub fn mutate_bytes(bytes: &mut [u8], random: &mut Rng) {
    for _ in 0..random.usize(1..5).min(bytes.len()) {
        let byte = &mut bytes[random.usize(..bytes.len())];
        *byte = if byte.is_ascii_digit() { random.u8(b'0'..=b'9') } else { random.u8(..) };
    }
}
