//! Keys that a rig makes up for its own shaders.

use super::{Kind, Leaf, Value};

/// A number, a vector or a colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Property(pub Value);

impl Property {
    /// The kind of property that a value makes, if any.
    pub fn kind_of(value: &Value) -> Option<Kind> {
        match value {
            Value::Number(_) => Some(Kind::Number),
            Value::Vector(_) => Some(Kind::Vector),
            Value::Color(_) => Some(Kind::Color),
            _ => None,
        }
    }
}

impl Default for Property {
    fn default() -> Self {
        Self(Value::Number(0.0))
    }
}

impl Leaf for Property {
    const KIND: Kind = Kind::Property;

    fn to_value(&self) -> Value {
        self.0.clone()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Self::kind_of(value).map(|_| Self(value.clone()))
    }
}

params! {
    /// The values that a property takes.
    pub struct PropertyRange {
        /// The least value of the property of this name, and the start of its slider.
        min: f32 = 0.0;
        /// The greatest value of the property of this name, and the end of its slider.
        max: f32 = 1.0;
    }
}
