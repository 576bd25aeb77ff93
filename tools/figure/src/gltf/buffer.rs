//! The binary chunk, and the accessors into it.

use bytemuck::Pod;
use serde_json::{Value, json};

/// What an accessor is read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Vertices,
    Indices,
    Other,
}

pub trait Component: Pod + PartialOrd + Into<f64> {
    const TYPE: u32;
}

impl Component for u8 {
    const TYPE: u32 = 5121;
}

impl Component for u16 {
    const TYPE: u32 = 5123;
}

impl Component for f32 {
    const TYPE: u32 = 5126;
}

#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
}

impl Buffer {
    /// Stores `items` and returns their accessor.
    pub fn add<T: Component, const N: usize>(&mut self, usage: Usage, items: impl Iterator<Item = [T; N]>) -> usize {
        let components: Vec<T> = items.flatten().collect();
        let bytes: &[u8] = bytemuck::cast_slice(&components);
        let mut view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        match usage {
            Usage::Vertices => view["target"] = json!(34962),
            Usage::Indices => view["target"] = json!(34963),
            Usage::Other => {}
        }
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);

        let bound = |pick: fn(f64, f64) -> f64| -> Vec<_> {
            (0..N).map(|i| components[i..].iter().step_by(N).map(|&value| value.into()).reduce(pick)).collect()
        };
        let accessor = json!({
            "bufferView": push(&mut self.views, view),
            "componentType": T::TYPE,
            "count": components.len() / N,
            "type": match N { 1 => "SCALAR".into(), 16 => "MAT4".into(), _ => format!("VEC{N}") },
            "min": bound(f64::min),
            "max": bound(f64::max),
        });
        push(&mut self.accessors, accessor)
    }
}

/// Adds `item` and returns its index.
pub fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
