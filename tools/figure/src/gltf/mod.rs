//! Writes binary glTF 2.0.

mod buffer;
mod mesh;

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use crate::shape::{Material, steps};
use buffer::{Buffer, Usage, push};

/// One property of one node, sampled at even steps from the start of a clip to its end.
pub enum Track {
    Translation(Vec<Vec3>),
    Rotation(Vec<Quat>),
    /// Every morph's weight at the first step, then at the second, and so on.
    Weights(Vec<f32>),
}

#[derive(Default)]
pub struct Document {
    buffer: Buffer,
    materials: Vec<Material>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    roots: Vec<usize>,
    skins: Vec<Value>,
    animations: Vec<Value>,
}

impl Document {
    pub fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = push(&mut self.nodes, node);
        match parent.map(|parent| &mut self.nodes[parent]["children"]) {
            Some(Value::Array(children)) => children.push(index.into()),
            Some(none_yet) => *none_yet = json!([index]),
            None => self.roots.push(index),
        }
        index
    }

    /// Adds a skin of joint nodes, each bound unturned at the given place.
    pub fn skin(&mut self, joints: &[(usize, Vec3)]) -> usize {
        let unbind = joints.iter().map(|&(_, place)| Mat4::from_translation(-place).to_cols_array());
        let unbind = self.buffer.add(Usage::Other, unbind);
        let nodes: Vec<_> = joints.iter().map(|&(node, _)| node).collect();
        push(&mut self.skins, json!({ "joints": nodes, "skeleton": nodes[0], "inverseBindMatrices": unbind }))
    }

    /// Adds a clip whose tracks, each for a node, hold `intervals + 1` samples.
    pub fn clip(&mut self, name: &str, seconds: f32, intervals: usize, tracks: Vec<(usize, Track)>) {
        let input = self.buffer.add(Usage::Other, steps(intervals).map(|t| [t * seconds]));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, track) in tracks {
            let (path, output) = match track {
                Track::Translation(keys) => {
                    ("translation", self.buffer.add(Usage::Other, keys.iter().map(Vec3::to_array)))
                }
                Track::Rotation(keys) => ("rotation", self.buffer.add(Usage::Other, unbroken(keys))),
                Track::Weights(keys) => ("weights", self.buffer.add(Usage::Other, keys.into_iter().map(|key| [key]))),
            };
            let sampler = push(&mut samplers, json!({ "input": input, "output": output }));
            channels.push(json!({ "sampler": sampler, "target": { "node": node, "path": path } }));
        }
        self.animations.push(json!({ "name": name, "samplers": samplers, "channels": channels }));
    }

    pub fn into_glb(self, name: &str) -> Vec<u8> {
        let mut root = json!({
            "asset": { "version": "2.0", "generator": env!("CARGO_PKG_NAME"), "copyright": env!("CARGO_PKG_LICENSE") },
            "scene": 0,
            "scenes": [{ "name": name, "nodes": self.roots }],
            "buffers": [{ "byteLength": self.buffer.bytes.len() }],
        });
        let lists = [
            ("nodes", self.nodes),
            ("meshes", self.meshes),
            ("materials", self.materials.iter().map(mesh::material_json).collect()),
            ("skins", self.skins),
            ("animations", self.animations),
            ("accessors", self.buffer.accessors),
            ("bufferViews", self.buffer.views),
        ];
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            root[key] = list.into();
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |value: usize| (value as u32).to_le_bytes();
        let chunk = |tag: &[u8], bytes: &[u8]| [&word(bytes.len()), tag, bytes].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.buffer.bytes)].concat();
        [b"glTF".as_slice(), &word(2), &word(12 + chunks.len()), &chunks].concat()
    }
}

/// Picks the sign of each rotation that lies nearer the one before, for players that do not.
fn unbroken(keys: Vec<Quat>) -> impl Iterator<Item = [f32; 4]> {
    keys.into_iter().scan(Quat::IDENTITY, |last, key| {
        *last = if key.dot(*last) < 0.0 { -key } else { key }.normalize();
        Some(last.to_array())
    })
}

/// Decodes `0xrrggbb`. Source: IEC 61966-2-1.
fn linear(srgb: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| {
        let value = (srgb >> shift & 0xff) as f32 / 255.0;
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    }))
}
