//! A rig is a look plus its lighting, apart from any model.

mod assignment;
mod comments;
mod edit;
mod entry;
mod error;
pub mod keys;
mod literal;
mod paths;
mod presets;
mod properties;
mod read;
mod recipe;
mod resolve;
mod schema;
mod track;
mod write;

use std::path::{Path, PathBuf};

pub(crate) use entry::Glob;
pub use entry::{Entry, Origin, Scope};
pub use error::{Problem, RigError};
use keys::Value;
pub use literal::{describe, format_value};
pub use presets::{PRESETS, Preset};
pub use recipe::Recipe;
pub use resolve::{Role, StyleTable, Surface};
#[cfg(feature = "viewer")]
pub(crate) use schema::within_range;
pub use schema::{Declared, Group, declarations};
pub use track::{Curve, Keyframe, Track};

/// The version of the rig format that this program reads and writes.
pub const VERSION: i64 = 1;

/// A look and its lighting: values for the keys that `celwright rig keys` lists, laid over their declared defaults. [`Rig::default`] states nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    /// What the parent and its parents state, weakest first.
    inherited: Vec<Entry>,
    /// What this rig states, weakest first.
    own: Vec<Entry>,
    parent: Option<Source>,
    /// The file that this rig was read from, and its text.
    document: Option<(PathBuf, String)>,
    files: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Preset(&'static Preset),
    File(PathBuf),
}

impl Rig {
    /// A rig that extends the preset of this name and states nothing more.
    pub fn preset(name: &str) -> Result<Self, RigError> {
        let preset = Preset::find(name).ok_or_else(|| Problem::no_such_rig(name).at(Origin::Caller))?;
        read::extending(Source::Preset(preset), &mut Vec::new())
    }

    /// The preset of this name, or else the TOML file at this path.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, RigError> {
        match read::locate(name_or_path.as_ref(), Path::new("")).map_err(|problem| problem.at(Origin::Caller))? {
            Source::Preset(preset) => Self::preset(preset.name),
            Source::File(path) => read::file(&path, &mut Vec::new()),
        }
    }

    /// Lays what `other` and its parents state over this rig. If it comes with a preset, that replaces any here.
    pub fn overlay(&mut self, other: Self) {
        let from_preset = |entry: &Entry| matches!(entry.origin, Origin::Preset { .. });
        if other.entries().any(from_preset) {
            let earlier: Vec<_> = self.inherited.drain(..).chain(self.own.drain(..)).collect();
            // `flat` is the defaults.
            self.parent = Preset::find("flat").map(Source::Preset);
            earlier.into_iter().filter(|entry| !from_preset(entry)).for_each(|entry| self.push(entry));
        }
        other.inherited.into_iter().chain(other.own).for_each(|entry| self.push(entry));
        self.files.extend(other.files);
    }

    /// Sets a key from text such as `cel.levels=3` or `materials.Hair*.shading.model=hair`.
    pub fn set(&mut self, assignment: &str) -> Result<(), RigError> {
        let entry = assignment::parse(assignment)?;
        self.check_property(&entry)?;
        self.push(entry);
        Ok(())
    }

    /// Sets a key to a [`Value`] or to keyframes, after checking its scope, type and range.
    /// It wins over the rig's broader patterns, and leaves the narrower ones to win over it.
    #[doc(hidden)]
    pub fn put(&mut self, scope: Scope, path: &[&str], track: impl Into<Track>) -> Result<(), RigError> {
        let entry = Entry::new(scope, path, Origin::Caller, |_| Ok(track.into()))?;
        self.check_property(&entry)?;
        let earlier = self.own.iter().position(|own| own.is_for(&entry.scope, path));
        self.reset(&entry.scope, path);
        let is_rival = |own: &Entry| own.path == path && own.scope.strength() == entry.scope.strength();
        let narrower = self.own.iter().position(|own| is_rival(own) && entry.scope.covers(&own.scope));
        let broader = self.own.iter().rposition(|own| is_rival(own) && own.scope.covers(&entry.scope));
        let place = earlier.or(narrower).unwrap_or(self.own.len()).max(broader.map_or(0, |last| last + 1));
        self.own.insert(place, entry);
        Ok(())
    }

    /// Forgets what this rig itself states for a key, which leaves it to the parent.
    #[doc(hidden)]
    pub fn reset(&mut self, scope: &Scope, path: &[&str]) {
        self.own.retain(|entry| !entry.is_for(scope, path));
    }

    /// What this rig itself states for a key in exactly this scope.
    #[doc(hidden)]
    pub fn stated(&self, scope: &Scope, path: &[&str]) -> Option<&Track> {
        self.own.iter().find(|entry| entry.is_for(scope, path)).map(|entry| &entry.track)
    }

    /// The value that a key has at one moment for things of the scope's name, other scopes aside.
    #[doc(hidden)]
    pub fn get(&self, scope: &Scope, path: &[&str], seconds: f32) -> Option<Value> {
        let matching = self.entries().filter(|entry| entry.path == path && entry.scope.covers(scope));
        match matching.max_by_key(|entry| entry.scope.strength()) {
            Some(entry) => Some(entry.track.at(seconds)),
            None => {
                let declared = schema::find(path)?;
                let exists = || self.paths_in(scope, declared).iter().any(|known| known == path);
                declared.group.default_value(path).or_else(|| exists().then(|| declared.key.default.clone()))
            }
        }
    }

    /// Everything that this rig and its parents state, in the order written.
    #[doc(hidden)]
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.inherited.iter().chain(&self.own)
    }

    /// The file that this rig was opened from or last saved to.
    pub fn file(&self) -> Option<&Path> {
        self.document.as_ref().map(|(path, _)| path.as_path())
    }

    /// Whether its file now holds another text than the one that was read or saved.
    #[doc(hidden)]
    pub fn file_has_changed(&self) -> bool {
        self.document.as_ref().is_some_and(|(path, text)| read::read_text(path).ok().as_ref() != Some(text))
    }

    /// Every file that was read to make this rig.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    fn push(&mut self, entry: Entry) {
        self.own.retain(|earlier| !earlier.is_for(&entry.scope, &entry.path));
        self.own.push(entry);
    }
}
