//! One statement of a rig: a key, its value, and what it is given for.

use std::{borrow::Cow, path::PathBuf};

use unicode_normalization::UnicodeNormalization;
use wildmatch::WildMatch;

use super::{
    Group, Problem, RigError, Track,
    error::Mismatch,
    keys::Key,
    literal::{self, dotted},
    paths, schema,
};

/// What a key is given for. A pattern is a name in which `*` stands for any text and `?` for one character.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    All,
    /// Each skeleton with its attachments or, on a stage with no skeleton, everything.
    Characters,
    /// What is not a character.
    Scenery,
    Models(String),
    Objects(String),
    Materials(String),
    /// The region of exactly this name.
    Regions(String),
}

impl Scope {
    /// The tables of a rig file that hold overrides, weakest first.
    pub const SECTIONS: [&str; 6] = ["characters", "scenery", "models", "objects", "materials", "regions"];
    /// Those whose entries are patterns.
    pub(super) const PATTERNED: [&str; 3] = ["models", "objects", "materials"];

    /// Splits a key as written in a file into its scope and the rest.
    pub(super) fn split<'a, 'b>(path: &'a [&'b str]) -> (Self, &'a [&'b str]) {
        match path {
            ["characters", rest @ ..] => (Self::Characters, rest),
            ["scenery", rest @ ..] => (Self::Scenery, rest),
            ["models", pattern, rest @ ..] => (Self::Models((*pattern).into()), rest),
            ["objects", pattern, rest @ ..] => (Self::Objects((*pattern).into()), rest),
            ["materials", pattern, rest @ ..] => (Self::Materials((*pattern).into()), rest),
            ["regions", name, rest @ ..] => (Self::Regions((*name).into()), rest),
            _ => (Self::All, path),
        }
    }

    pub fn pattern(&self) -> Option<&str> {
        match self {
            Self::All | Self::Characters | Self::Scenery => None,
            Self::Models(name) | Self::Objects(name) | Self::Materials(name) | Self::Regions(name) => Some(name),
        }
    }

    /// The table of a rig file that holds it.
    pub fn section(&self) -> Option<&'static str> {
        Some(Self::SECTIONS[self.strength().checked_sub(1)?])
    }

    pub fn matches(&self, name: &str) -> bool {
        self.glob().matches(name)
    }

    pub(super) fn glob(&self) -> Glob {
        Glob::new(self.pattern().unwrap_or("*"))
    }

    pub(super) fn strength(&self) -> usize {
        match self {
            Self::All => 0,
            Self::Characters => 1,
            Self::Scenery => 2,
            Self::Models(_) => 3,
            Self::Objects(_) => 4,
            Self::Materials(_) => 5,
            Self::Regions(_) => 6,
        }
    }

    /// Whether this applies to the thing that `other` names.
    pub(super) fn covers(&self, other: &Self) -> bool {
        match self {
            Self::All => true,
            Self::Characters | Self::Scenery | Self::Regions(_) => self == other,
            _ => self.section() == other.section() && other.pattern().is_some_and(|name| self.matches(name)),
        }
    }

    /// A key as a file spells it in this scope.
    pub(super) fn qualify<'a>(&'a self, path: &'a [impl AsRef<str>]) -> Vec<&'a str> {
        self.section().into_iter().chain(self.pattern()).chain(path.iter().map(AsRef::as_ref)).collect()
    }
}

/// A wildcard matches itself too, so a name that is literally equal always matches.
pub(crate) struct Glob(WildMatch);

impl Glob {
    pub fn new(pattern: &str) -> Self {
        Self(WildMatch::new(&composed(pattern)))
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.matches(&composed(name))
    }
}

/// Keyboards give an accented letter as one character, and macOS file names as two.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Where something was stated.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are plain")]
pub enum Origin {
    /// On a line of a preset, counted from 1.
    Preset { name: &'static str, line: usize },
    /// On a line of a file.
    File { path: PathBuf, line: usize },
    /// The text given to [`Rig::set`](super::Rig::set).
    Assignment(String),
    /// In the arguments of some other call.
    Caller,
}

#[doc(hidden)]
impl Origin {
    /// The start of a message about what was stated here.
    pub fn prefix(&self) -> String {
        match self {
            Self::Preset { name, line } => format!("preset {name}, line {line}: "),
            Self::File { path, line } => format!("{}:{line}: ", path.display()),
            Self::Assignment(text) => format!("--set {text}: "),
            Self::Caller => String::new(),
        }
    }
}

/// A value for a key, known to be of the right type and in range.
#[derive(Clone, Debug)]
pub struct Entry {
    pub scope: Scope,
    pub path: Vec<String>,
    pub group: Group,
    pub track: Track,
    pub origin: Origin,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.is_for(&other.scope, &other.path) && self.track == other.track
    }
}

impl Entry {
    /// `read` gives the value, once the key's type is known.
    pub(super) fn new(
        scope: Scope,
        path: &[&str],
        origin: Origin,
        read: impl FnOnce(&Key) -> Result<Track, Mismatch>,
    ) -> Result<Self, RigError> {
        let checked = || {
            let declared = schema::find_in(&scope, path).ok_or_else(|| schema::unknown(&scope, path))?;
            if let (Some(section), Some(reason)) = (scope.section(), declared.group.objection(&scope)) {
                return Err(Problem::WrongScope { key: dotted(path), section, reason });
            }
            let track = read(&declared.key).and_then(|track| literal::check(&declared.key, track));
            let track = track.map_err(|mismatch| mismatch.of(dotted(path)))?;
            Ok((declared.group, paths::anchored(&declared.key, track, origin.folder())))
        };
        match checked() {
            Ok((group, track)) => {
                Ok(Self { scope, path: path.iter().map(|&part| part.into()).collect(), group, track, origin })
            }
            Err(problem) => Err(problem.at(origin)),
        }
    }

    pub(super) fn is_for<T>(&self, scope: &Scope, path: &[T]) -> bool
    where
        String: PartialEq<T>,
    {
        self.scope == *scope && self.path == path
    }

    pub(crate) fn parts(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }
}
