//! The types that a single key can have.

use glam::{Vec3, Vec4};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Auto,
    Bool(bool),
    Number(f32),
    Vector(Vec3),
    Color(Color),
    /// Free text, or the name of a choice.
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Integer,
    Number,
    Vector,
    Color,
    Choice(&'static [&'static str]),
    Text,
    /// A path, held as text.
    File(super::FileKind),
    /// A [`NumberList`](super::NumberList), held as text.
    List,
    /// A number, a vector or a colour. [`Rig::key`](crate::rig::Rig::key) says which.
    Property,
}

/// sRGB with straight alpha, as written `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// Linear RGB with straight alpha.
    pub fn linear(self) -> Vec4 {
        let [r, g, b, a] = self.0.map(|channel| f32::from(channel) / 255.0);
        Vec3::new(r, g, b).map(crate::srgb::decode).extend(a)
    }
}

/// A value that may be left to the file, or to our best guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Auto<T> {
    Auto,
    Given(T),
}

/// A type that one key holds.
pub trait Leaf: Sized {
    const KIND: Kind;
    const AUTO: bool = false;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! leaf {
    ($type:ty, $kind:ident, $variant:ident, $to:expr, $from:expr) => {
        impl Leaf for $type {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                Value::$variant($to(self))
            }

            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(value) = value { Some($from(value)) } else { None }
            }
        }
    };
}

leaf!(bool, Bool, Bool, Clone::clone, Clone::clone);
leaf!(u32, Integer, Number, |n: &u32| *n as f32, |n: &f32| n.round() as u32);
leaf!(f32, Number, Number, Clone::clone, Clone::clone);
leaf!(Vec3, Vector, Vector, Clone::clone, Clone::clone);
leaf!(Color, Color, Color, Clone::clone, Clone::clone);
leaf!(String, Text, Text, Clone::clone, Clone::clone);

impl<T: Leaf> Leaf for Auto<T> {
    const KIND: Kind = T::KIND;
    const AUTO: bool = true;

    fn to_value(&self) -> Value {
        match self {
            Self::Auto => Value::Auto,
            Self::Given(value) => value.to_value(),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        if *value == Value::Auto { Some(Self::Auto) } else { T::from_value(value).map(Self::Given) }
    }
}
