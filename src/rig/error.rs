//! What can be wrong with a rig, and where.

use std::{io, path::PathBuf};

use super::{Origin, PRESETS, VERSION};

/// Why a rig could not be read, changed or saved.
#[derive(Debug, thiserror::Error)]
#[error("{}{problem}", origin.prefix())]
pub struct RigError {
    /// Where the fault is.
    pub origin: Origin,
    /// What it is.
    pub problem: Problem,
}

/// What is wrong with a rig.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Problem {
    /// The name is neither a preset nor a file.
    #[error("there is no preset or rig file `{name}`; the presets are {presets}")]
    NoSuchRig { name: String, presets: String },
    /// The file could not be read.
    #[error("cannot read the rig {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// The file could not be written.
    #[error("cannot save the rig {}: {cause}", path.display())]
    Save { path: PathBuf, cause: io::Error },
    /// It is not TOML.
    #[error("not valid TOML: {0}")]
    Syntax(String),
    /// It is for another version of the format.
    #[error("the rig has version {0}, and this Celwright reads version {VERSION}")]
    Version(i64),
    /// It extends itself, through these files.
    #[error("rigs extend each other in a cycle: {0}")]
    Cycle(String),
    /// It has too many keys or parents.
    #[error("too large: a rig has at most {most} {unit}")]
    TooLarge { most: usize, unit: &'static str },
    /// The text is not `KEY=VALUE`.
    #[error("expected KEY=VALUE, such as cel.levels=3")]
    NotAnAssignment,
    /// There is no such key.
    #[error("unknown key `{key}`; the nearest is `{nearest}`")]
    UnknownKey { key: String, nearest: String },
    /// The key cannot be overridden there.
    #[error("`{key}` cannot be given under `{section}`: {reason}")]
    WrongScope { key: String, section: &'static str, reason: &'static str },
    /// GLSL cannot have a property of this name.
    #[error(
        "`{0}` cannot name a property: use ASCII letters and digits, a letter first, with single underscores between"
    )]
    PropertyName(String),
    /// The value is of the wrong type, or out of range.
    #[error("`{key}` takes {expected}, not {found}")]
    WrongValue { key: String, expected: String, found: String },
}

impl Problem {
    pub(super) fn no_such_rig(name: &str) -> Self {
        let presets: Vec<_> = PRESETS.iter().map(|preset| preset.name).collect();
        Self::NoSuchRig { name: name.into(), presets: presets.join(", ") }
    }

    pub(super) fn at(self, origin: Origin) -> RigError {
        RigError { origin, problem: self }
    }
}

/// A value that its key does not take.
pub(super) struct Mismatch {
    pub expected: String,
    pub found: String,
}

impl Mismatch {
    pub fn new(expected: impl Into<String>, found: impl ToString) -> Self {
        Self { expected: expected.into(), found: found.to_string().trim().into() }
    }

    pub fn of(self, key: impl Into<String>) -> Problem {
        Problem::WrongValue { key: key.into(), expected: self.expected, found: self.found }
    }
}
