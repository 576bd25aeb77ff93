//! Reading the JSON of extensions, where whatever is absent takes its default.

use glam::{Vec2, Vec3, Vec4};
use serde_json::Value;

use super::error::Result;

pub trait Json {
    fn number(&self) -> Option<f32>;
    /// The elements of an array, and none of anything else.
    fn items(&self) -> &[Value];
    /// An index into a list of `count` things of a kind. VRM 0.x writes -1 for none.
    fn index_below(&self, count: usize, kind: &str) -> Result<Option<usize>>;
    /// The members of an object, and none of anything else.
    fn members(&self) -> impl Iterator<Item = (&String, &Value)>;
    /// An array of numbers, or VRM 0.x's object with `x`, `y` and `z`.
    fn numbers_or<const N: usize>(&self, default: [f32; N]) -> [f32; N];

    fn indices_below(&self, count: usize, kind: &str) -> Result<Vec<usize>> {
        self.items().iter().filter_map(|index| index.index_below(count, kind).transpose()).collect()
    }

    fn number_or(&self, default: f32) -> f32 {
        self.number().unwrap_or(default)
    }

    fn vec2_or(&self, default: Vec2) -> Vec2 {
        self.numbers_or(default.into()).into()
    }

    fn vec3_or(&self, default: Vec3) -> Vec3 {
        self.numbers_or(default.into()).into()
    }

    fn vec4_or(&self, default: Vec4) -> Vec4 {
        self.numbers_or(default.into()).into()
    }
}

impl Json for Value {
    fn number(&self) -> Option<f32> {
        self.as_f64().map(|number| number as f32)
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn members(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }

    fn index_below(&self, count: usize, kind: &str) -> Result<Option<usize>> {
        let Some(index) = self.as_u64() else { return Ok(None) };
        require!(index < count as u64, "{kind} {index} is out of range: there are {count}");
        Ok(Some(index as usize))
    }

    fn numbers_or<const N: usize>(&self, default: [f32; N]) -> [f32; N] {
        std::array::from_fn(|i| self.get(i).unwrap_or(&self[["x", "y", "z", "w"][i]]).number_or(default[i]))
    }
}

/// The name that the file gives, or one such as `node_3`.
pub fn name_or(name: Option<&str>, kind: &str, index: usize) -> String {
    name.filter(|name| !name.is_empty()).map_or_else(|| format!("{kind}_{index}"), String::from)
}
