//! The macros that declare parameters, and access to them by dotted name.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{Kind, Leaf, Value};

/// The description of one parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// The parts of its dotted name. [`Key::NAME`] stands for a name of the user's choosing.
    pub path: Vec<&'static str>,
    pub help: &'static str,
    pub kind: Kind,
    /// Whether `auto` is accepted beside values of `kind`.
    pub auto: bool,
    pub range: Option<RangeInclusive<f32>>,
    pub default: Value,
}

impl Key {
    pub const NAME: &str = "NAME";
}

/// A parameter, or a table of them.
pub trait Param {
    /// Describes every key inside, in declared order, with this value's contents as the defaults.
    fn keys(&self, help: &'static str, range: Option<RangeInclusive<f32>>) -> Vec<Key>;
    fn get(&self, path: &[&str]) -> Option<Value>;
    /// `None` if there is no such key, or the value has another type. Ranges are the caller's to check.
    fn set(&mut self, path: &[&str], value: &Value) -> Option<()>;
    /// Appends this value as the 32-bit words of its GLSL counterpart.
    fn pack(&self, words: &mut Vec<u32>);
    /// The name of its GLSL type, if it has one, after adding what declares it to `declarations`.
    fn glsl_type(declarations: &mut Vec<String>) -> Option<&'static str>;
}

impl<T: Leaf> Param for T {
    fn keys(&self, help: &'static str, range: Option<RangeInclusive<f32>>) -> Vec<Key> {
        vec![Key { path: Vec::new(), help: help.trim(), kind: T::KIND, auto: T::AUTO, range, default: self.to_value() }]
    }

    fn get(&self, path: &[&str]) -> Option<Value> {
        path.is_empty().then(|| self.to_value())
    }

    fn set(&mut self, path: &[&str], value: &Value) -> Option<()> {
        *self = T::from_value(value).filter(|_| path.is_empty())?;
        Some(())
    }

    fn pack(&self, words: &mut Vec<u32>) {
        super::glsl::pack_leaf(T::KIND, &self.to_value(), words);
    }

    fn glsl_type(declarations: &mut Vec<String>) -> Option<&'static str> {
        super::glsl::leaf_type(T::KIND, std::any::type_name::<T>(), declarations)
    }
}

/// A table of entries that the user names, such as lights. Setting a key creates its entry.
impl<T: Param + Default> Param for BTreeMap<String, T> {
    fn keys(&self, help: &'static str, range: Option<RangeInclusive<f32>>) -> Vec<Key> {
        nested(Key::NAME, T::default().keys(help, range)).collect()
    }

    fn get(&self, path: &[&str]) -> Option<Value> {
        let (name, rest) = path.split_first()?;
        BTreeMap::get(self, *name)?.get(rest)
    }

    fn set(&mut self, path: &[&str], value: &Value) -> Option<()> {
        let (name, rest) = path.split_first()?;
        self.entry((*name).into()).or_default().set(rest, value)
    }

    fn pack(&self, _: &mut Vec<u32>) {}

    fn glsl_type(_: &mut Vec<String>) -> Option<&'static str> {
        None
    }
}

pub(super) fn nested(name: &'static str, keys: Vec<Key>) -> impl Iterator<Item = Key> {
    keys.into_iter().map(move |mut key| {
        key.path.insert(0, name);
        key
    })
}

/// Declares tables of parameters: `name: Type = default, range;`, each under its help text.
macro_rules! params {
    ($(
        $(#[doc = $doc:literal])+
        pub struct $name:ident {
            $($(#[doc = $help:literal])* $field:ident: $type:ty = $default:expr $(, $range:expr)?;)*
        }
    )*) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl super::Param for $name {
            fn keys(&self, _: &'static str, _: Option<std::ops::RangeInclusive<f32>>) -> Vec<super::Key> {
                let mut keys = Vec::new();
                $(
                    let inner = super::Param::keys(&self.$field, concat!($($help),*), None$(.or(Some($range)))?);
                    keys.extend(super::declare::nested(stringify!($field), inner));
                )*
                keys
            }

            fn get(&self, path: &[&str]) -> Option<super::Value> {
                match path {
                    $([stringify!($field), rest @ ..] => super::Param::get(&self.$field, rest),)*
                    _ => None,
                }
            }

            fn set(&mut self, path: &[&str], value: &super::Value) -> Option<()> {
                match path {
                    $([stringify!($field), rest @ ..] => super::Param::set(&mut self.$field, rest, value),)*
                    _ => None,
                }
            }

            fn pack(&self, words: &mut Vec<u32>) {
                $(super::Param::pack(&self.$field, words);)*
            }

            fn glsl_type(declarations: &mut Vec<String>) -> Option<&'static str> {
                let fields = [$((stringify!($field), <$type as super::Param>::glsl_type(declarations)),)*];
                super::glsl::struct_type(stringify!($name), &fields, declarations)
            }
        }
    )*};
}

/// Declares enums whose variants a rig chooses by name.
macro_rules! choices {
    ($($(#[doc = $doc:literal])+ pub enum $name:ident { $($variant:ident = $text:expr),* $(,)? })*) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant,)*
        }

        impl super::Leaf for $name {
            const KIND: super::Kind = super::Kind::Choice(&[$($text),*]);

            fn to_value(&self) -> super::Value {
                super::Value::Text(match self { $(Self::$variant => $text,)* }.into())
            }

            fn from_value(value: &super::Value) -> Option<Self> {
                match value {
                    $(super::Value::Text(text) if text == $text => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}
