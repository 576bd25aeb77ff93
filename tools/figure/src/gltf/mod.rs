//! Writes binary glTF 2.0.

mod buffer;
mod mesh;

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use crate::shape::{Material, steps};
use buffer::{Buffer, Usage, push};

const LIGHTS: &str = "KHR_lights_punctual";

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
    cameras: Vec<Value>,
    lights: Vec<Value>,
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

    /// Adds a camera with a vertical field of view of `degrees`, and returns a node that holds it.
    pub fn camera(&mut self, name: &str, degrees: f32) -> Value {
        let lens = json!({ "yfov": degrees.to_radians(), "znear": 0.1, "zfar": 100 });
        let camera = push(&mut self.cameras, json!({ "name": name, "type": "perspective", "perspective": lens }));
        json!({ "name": name, "camera": camera })
    }

    /// Adds a light, and returns a node that holds it.
    pub fn point_light(&mut self, name: &str, color: Vec3, candela: f32) -> Value {
        let light = json!({ "name": name, "type": "point", "color": color.to_array(), "intensity": candela });
        json!({ "name": name, "extensions": { LIGHTS: { "light": push(&mut self.lights, light) } } })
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
        if !self.lights.is_empty() {
            root["extensionsUsed"] = json!([LIGHTS]);
            root["extensions"][LIGHTS]["lights"] = self.lights.into();
        }
        let lists = [
            ("cameras", self.cameras),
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
