//! The rig's own properties. Each takes its type from its first value, and its range from `ranges`.

use std::borrow::Cow;

use super::{
    Declared, Entry, Problem, Rig, RigError, Scope, Value,
    keys::{Key, Kind, Property},
    literal, schema,
};

impl Entry {
    /// The name of the property that it gives a value to.
    pub fn property(&self) -> Option<&str> {
        match &self.path[..] {
            [section, name] if section == "properties" => Some(name),
            _ => None,
        }
    }
}

#[doc(hidden)]
impl Rig {
    /// A key as this rig has it under this name. Only a property's differs from what is declared.
    pub fn key<'a>(&self, declared: &'a Declared, path: &[&str]) -> Cow<'a, Key> {
        let (Kind::Property, &[_, name]) = (declared.key.kind, path) else { return Cow::Borrowed(&declared.key) };
        let limit = |end| match self.get(&Scope::All, &["ranges", name, end], 0.0) {
            Some(Value::Number(limit)) => Some(limit),
            _ => None,
        };
        let range = limit("min").zip(limit("max")).map(|(min, max)| min..=max);
        Cow::Owned(Key { kind: self.property_kind(name).unwrap_or(Kind::Property), range, ..declared.key.clone() })
    }

    /// The name and type of each property, in alphabetical order.
    pub fn properties(&self) -> Vec<(&str, Kind)> {
        let mut names: Vec<_> = self.entries().filter_map(Entry::property).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter().filter_map(|name| Some((name, self.property_kind(name)?))).collect()
    }

    fn property_kind(&self, name: &str) -> Option<Kind> {
        let stated = self.entries().filter(|entry| entry.property() == Some(name));
        Property::kind_of(stated.min_by_key(|entry| entry.scope != Scope::All)?.track.values().next()?)
    }

    /// Rigs that are right by themselves can disagree once one is laid over the other.
    pub(crate) fn check_properties(&self) -> Result<(), RigError> {
        self.entries().try_for_each(|entry| {
            let is_overridden = || self.entries().rfind(|last| last.is_for(&entry.scope, &entry.path)) != Some(entry);
            self.check_property(entry).or_else(|error| if is_overridden() { Ok(()) } else { Err(error) })
        })
    }

    pub(super) fn check_property(&self, entry: &Entry) -> Result<(), RigError> {
        let Some(name) = entry.property() else { return Ok(()) };
        let is_word = name.split('_').all(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric()));
        if !is_word || name.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(Problem::PropertyName(name.into()).at(entry.origin.clone()));
        }
        let path = entry.parts();
        let key = self.key(schema::find(&path).expect("entries are checked when they are made"), &path);
        let checked = literal::check(&key, entry.track.clone());
        checked.map(drop).map_err(|mismatch| mismatch.of(literal::dotted(&path)).at(entry.origin.clone()))
    }
}
