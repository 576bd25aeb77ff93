//! A value that may change over time.

use super::keys::{Color, Value};
use crate::srgb;

#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    Constant(Value),
    /// In a rig: at least one, in order of time. The first and the last hold before and after.
    Keyframes(Vec<Keyframe>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    pub seconds: f32,
    pub value: Value,
    /// How the value moves on to the next keyframe's.
    pub curve: Curve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curve {
    Step,
    #[default]
    Linear,
    Eased,
}

impl Curve {
    pub const ALL: [Self; 3] = [Self::Step, Self::Linear, Self::Eased];

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Linear => "linear",
            Self::Eased => "eased",
        }
    }

    fn weight(self, t: f32) -> f32 {
        match self {
            Self::Step => 0.0,
            Self::Linear => t,
            Self::Eased => t * t * (3.0 - 2.0 * t),
        }
    }
}

impl From<Value> for Track {
    fn from(value: Value) -> Self {
        Self::Constant(value)
    }
}

impl Track {
    pub fn at(&self, seconds: f32) -> Value {
        let keyframes = match self {
            Self::Constant(value) => return value.clone(),
            Self::Keyframes(keyframes) => keyframes,
        };
        match keyframes.split_at(keyframes.partition_point(|keyframe| keyframe.seconds <= seconds)) {
            ([.., from], [to, ..]) => {
                let t = (seconds - from.seconds) / (to.seconds - from.seconds);
                mix(&from.value, &to.value, from.curve.weight(t))
            }
            ([.., only], []) | ([], [only, ..]) => only.value.clone(),
            ([], []) => Value::Auto,
        }
    }

    /// Every value that it states.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let constant = if let Self::Constant(value) = self { Some(value) } else { None };
        constant.into_iter().chain(self.keyframes().iter().map(|keyframe| &keyframe.value))
    }

    /// Those that are text.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.values().filter_map(|value| if let Value::Text(text) = value { Some(text.as_str()) } else { None })
    }

    pub(super) fn values_mut(&mut self) -> Vec<&mut Value> {
        match self {
            Self::Constant(value) => vec![value],
            Self::Keyframes(keyframes) => keyframes.iter_mut().map(|keyframe| &mut keyframe.value).collect(),
        }
    }

    /// Empty for a constant.
    pub fn keyframes(&self) -> &[Keyframe] {
        match self {
            Self::Constant(_) => &[],
            Self::Keyframes(keyframes) => keyframes,
        }
    }
}

/// Values with nothing between them, such as choices, step.
fn mix(from: &Value, to: &Value, t: f32) -> Value {
    match (from, to) {
        (Value::Number(from), Value::Number(to)) => Value::Number(from + (to - from) * t),
        (Value::Vector(from), Value::Vector(to)) => Value::Vector(from + (to - from) * t),
        (Value::Color(from), Value::Color(to)) => {
            Value::Color(Color(srgb::to_bytes(from.linear().lerp(to.linear(), t))))
        }
        _ => from.clone(),
    }
}
