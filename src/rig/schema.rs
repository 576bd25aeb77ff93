//! The list of all keys, and finding one by name.

use std::sync::LazyLock;

use super::{
    Problem, Rig, Scope,
    keys::{Key, Param, Placement, Region, Settings, Style, Value},
    literal::dotted,
};
use crate::spelling;

/// Which table of parameters a key belongs to, and so what it can be given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// [`Settings`]: the whole picture.
    Picture,
    /// [`Placement`]: all models, or some.
    Model,
    /// [`Style`]: everything, or any narrower scope.
    Surface,
    /// [`Region`]: one region.
    Region,
}

impl Group {
    pub const ALL: [Self; 4] = [Self::Picture, Self::Surface, Self::Model, Self::Region];

    pub fn allows(self, scope: &Scope) -> bool {
        self.objection(scope).is_none()
    }

    pub(super) fn objection(self, scope: &Scope) -> Option<&'static str> {
        match (self, scope) {
            (Self::Region, Scope::Regions(_)) => None,
            (Self::Region, _) => Some("it says where a region is"),
            (_, Scope::All) | (Self::Surface, _) | (Self::Model, Scope::Models(_)) => None,
            (Self::Picture, _) => Some("it holds for the whole picture"),
            (Self::Model, _) => Some("it holds for a whole model, so give it under `models`"),
        }
    }

    pub(super) fn default_value(self, path: &[&str]) -> Option<Value> {
        match self {
            Self::Picture => Settings::default().get(path),
            Self::Model => Placement::default().get(path),
            Self::Surface => Style::default().get(path),
            Self::Region => Region::default().get(path),
        }
    }

    fn keys(self) -> Vec<Key> {
        match self {
            Self::Picture => Settings::default().keys("", None),
            Self::Model => Placement::default().keys("", None),
            Self::Surface => Style::default().keys("", None),
            Self::Region => Region::default().keys("", None),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Declared {
    pub group: Group,
    pub key: Key,
}

impl Declared {
    /// Whether its name starts with `path`.
    fn starts_with(&self, path: &[&str]) -> bool {
        let mut parts = self.key.path.iter().zip(path);
        path.len() <= self.key.path.len() && parts.all(|(declared, part)| declared == part || *declared == Key::NAME)
    }

    /// Its name, with each [`Key::NAME`] filled in from the same place in `path`.
    pub(super) fn named_like<'a>(&self, path: &[&'a str]) -> Vec<&'a str> {
        let fill = |(index, &part): (usize, &&'static str)| match path.get(index) {
            Some(&name) if part == Key::NAME => name,
            _ => part,
        };
        self.key.path.iter().enumerate().map(fill).collect()
    }
}

impl Key {
    /// The nearest number within its range.
    pub fn limit(&self, number: f32) -> f32 {
        self.range.as_ref().map_or(number, |range| number.max(*range.start()).min(*range.end()))
    }
}

/// Every key, in declared order.
pub fn declarations() -> &'static [Declared] {
    static ALL: LazyLock<Vec<Declared>> = LazyLock::new(|| {
        Group::ALL
            .into_iter()
            .flat_map(|group| group.keys().into_iter().map(move |key| Declared { group, key }))
            .collect()
    });
    &ALL
}

pub(super) fn find(path: &[&str]) -> Option<&'static Declared> {
    declarations().iter().find(|declared| declared.key.path.len() == path.len() && declared.starts_with(path))
}

/// The nearest number that the key of this name takes.
#[cfg(feature = "viewer")]
pub(crate) fn within_range(path: &[&str], number: f32) -> f32 {
    find(path).map_or(number, |declared| declared.key.limit(number))
}

/// A region's own keys have everyday names, which anywhere else are likelier to be slips for other keys.
pub(super) fn find_in(scope: &Scope, path: &[&str]) -> Option<&'static Declared> {
    find(path).filter(|declared| declared.group != Group::Region || declared.group.allows(scope))
}

/// The first key in the table that `path` names.
pub(super) fn first_in(path: &[&str]) -> Option<&'static Declared> {
    declarations().iter().find(|declared| declared.starts_with(path))
}

pub(super) fn unknown(scope: &Scope, path: &[&str]) -> Problem {
    let key = dotted(&scope.qualify(path));
    let mut candidates: Vec<Vec<&str>> = vec![vec!["version"], vec!["extends"]];
    for declared in declarations() {
        // A light's name is easily left out, as in `lights.azimuth`.
        let named = if declared.key.path.len() == path.len() { path } else { &[] };
        let name = declared.named_like(named);
        if declared.group == Group::Region && !declared.group.allows(scope) {
            candidates.push([&["regions", Key::NAME], &name[..]].concat());
            continue;
        }
        candidates.push(scope.section().into_iter().chain(scope.pattern()).chain(name).collect());
        if let (Scope::All, Group::Surface, [_, _, _, ..]) = (scope, declared.group, path) {
            candidates.extend(["characters", "scenery"].map(|section| [&[section], &declared.key.path[..]].concat()));
        }
        if let (Scope::All, Group::Surface | Group::Model, [_, pattern, _, ..]) = (scope, declared.group, path) {
            candidates.extend(Scope::PATTERNED.map(|section| [&[section, *pattern], &declared.key.path[..]].concat()));
        }
    }
    // Spelling decides, but a key with the same last part is the likelier meaning.
    let is_key_word = declarations().iter().any(|declared| declared.key.path.last() == path.last());
    let likeness = |candidate: &Vec<&str>| {
        let same_end = if candidate.last() == path.last() && is_key_word { 0.2 } else { 0.0 };
        spelling::likeness(&key, &dotted(candidate)) + same_end
    };
    let nearest = candidates.iter().rev().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    Problem::UnknownKey { key, nearest: nearest.map(|(_, nearest)| dotted(nearest)).unwrap_or_default() }
}

#[doc(hidden)]
impl Rig {
    /// The names that a key has in this rig: its own, or one for each light or other entry that it belongs to.
    pub fn paths(&self, declared: &Declared) -> Vec<Vec<&str>> {
        self.paths_in(&Scope::All, declared)
    }

    /// As [`Rig::paths`], with the entries that things of the scope's name have besides.
    pub fn paths_in(&self, scope: &Scope, declared: &Declared) -> Vec<Vec<&str>> {
        let Some(named) = declared.key.path.iter().rposition(|&part| part == Key::NAME) else {
            return vec![declared.key.path.clone()];
        };
        let mut paths = Vec::new();
        for light in DEFAULT_LIGHTS.iter() {
            let path = declared.named_like(&["lights", light]);
            paths.extend(declared.group.default_value(&path).map(|_| path));
        }
        for stated in self.entries().filter(|entry| entry.scope.covers(scope)).map(|entry| entry.parts()) {
            let path = declared.named_like(&stated);
            if stated.get(..=named).is_some_and(|table| declared.starts_with(table)) && !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths
    }
}

static DEFAULT_LIGHTS: LazyLock<Vec<String>> = LazyLock::new(|| Settings::default().lights.into_keys().collect());
