//! A figure of three boxes whose every measure is known.
//!
//! | Object | Material | Colour | Box |
//! |---|---|---|---|
//! | Body | Skin | red | 1 x 2 x 1, about the origin |
//! | Hat | Hair.001 | blue | 0.5 a side, on the body |
//! | Hat | Feather | green | 0.5 a side, on that |
//!
//! Clip `Slide` moves it from x = 0 to 2 in a second. Clip `IDLE` stands still for half a second.

use base64::{Engine, prelude::BASE64_STANDARD};
use celwright::scene::{Bounds, Model};
use glam::vec3;
use serde_json::{Value, json};

pub fn gltf() -> Value {
    let boxes = [(0.5, -1.0, 1.0), (0.25, 1.0, 1.5), (0.25, 1.5, 2.0)].map(|(radius, low, high)| {
        let corners = Bounds { min: vec3(-radius, low, -radius), max: vec3(radius, high, radius) }.corners();
        let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = sides.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]);
        ("VEC3", triangles.flat_map(|corner| corners[corner].to_array()).collect::<Vec<f32>>())
    });
    let curves = [
        ("SCALAR", vec![0.0, 1.0]),
        ("VEC3", vec![0.0, 0.0, 0.0, 2.0, 0.0, 0.0]),
        ("SCALAR", vec![0.0, 0.5]),
        ("VEC3", vec![0.0; 6]),
    ];
    let (mut bytes, mut accessors) = (Vec::new(), Vec::new());
    for (kind, floats) in boxes.into_iter().chain(curves) {
        let count = floats.len() / if kind == "VEC3" { 3 } else { 1 };
        accessors.push(
            json!({ "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": kind, "count": count }),
        );
        bytes.extend(floats.into_iter().flat_map(f32::to_le_bytes));
    }
    let part = |index: usize| json!({ "attributes": { "POSITION": index }, "material": index });
    let material = |name, color| json!({ "name": name, "pbrMetallicRoughness": { "baseColorFactor": color } });
    let clip = |name, input: usize| {
        let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
        json!({ "name": name, "samplers": [{ "input": input, "output": input + 1 }], "channels": [channel] })
    };
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes));
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 2] }],
        "nodes": [
            { "name": "Body", "mesh": 0, "children": [1] },
            { "name": "Hat", "mesh": 1 },
            { "name": "Front", "camera": 0, "translation": [0, 0, 10] },
        ],
        "cameras": [{ "name": "Front", "type": "perspective", "perspective": { "yfov": 0.5, "znear": 0.1 } }],
        "meshes": [{ "primitives": [part(0)] }, { "primitives": [part(1), part(2)] }],
        "materials": [material("Skin", [1, 0, 0, 1]), material("Hair.001", [0, 0, 1, 1]), material("Feather", [0, 1, 0, 1])],
        "animations": [clip("Slide", 3), clip("IDLE", 5)],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": uri }],
    })
}

pub fn model() -> Model {
    Model::from_bytes("blocks", gltf().to_string().as_bytes()).unwrap()
}
