//! Keys that name a file.

use super::{Kind, Leaf, Value};

/// What a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    /// An image of sRGB colours.
    Picture,
    /// An image of numbers.
    Map,
    /// GLSL.
    Shader,
}

macro_rules! files {
    ($($(#[doc = $doc:literal])+ $name:ident = $kind:ident,)*) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name(pub String);

        impl $name {
            pub fn is_given(&self) -> bool {
                !self.0.is_empty()
            }
        }

        impl Leaf for $name {
            const KIND: Kind = Kind::File(FileKind::$kind);

            fn to_value(&self) -> Value {
                self.0.to_value()
            }

            fn from_value(value: &Value) -> Option<Self> {
                String::from_value(value).map(Self)
            }
        }
    )*};
}

files! {
    /// The absolute path of an image of colours, or nothing.
    PictureFile = Picture,
    /// The absolute path of an image of numbers, or nothing.
    MapFile = Map,
    /// The absolute path of a GLSL file, or nothing.
    ShaderFile = Shader,
}
