//! What an editor does to a rig, beyond setting one key.

use super::{
    Curve, Entry, Keyframe, Preset, Rig, RigError, Scope, Source, Track,
    keys::Value,
    literal::{dotted, format_track},
};

/// Keyframes closer than this many seconds are at the same moment.
const SAME_MOMENT: f32 = 1e-4;

#[doc(hidden)]
impl Rig {
    /// Makes a preset the parent, and keeps what this rig itself states.
    pub fn extend(&mut self, preset: &Preset) -> Result<(), RigError> {
        let Self { inherited, parent, .. } = Self::preset(preset.name)?;
        (self.inherited, self.parent) = (inherited, parent);
        Ok(())
    }

    /// The parent, if that is a preset.
    pub fn parent_preset(&self) -> Option<&'static Preset> {
        if let Some(Source::Preset(preset)) = self.parent { Some(preset) } else { None }
    }

    /// What this rig itself states, weakest first.
    pub fn own_entries(&self) -> &[Entry] {
        &self.own
    }

    /// Forgets those of its own statements that `unwanted` picks.
    pub fn reset_where(&mut self, unwanted: impl Fn(&Entry) -> bool) {
        self.own.retain(|entry| !unwanted(entry));
    }

    /// Removes a named table, such as `lights.fill`. One that is inherited stays, with `enabled = false`.
    pub fn remove(&mut self, scope: &Scope, table: &[&str]) -> Result<(), RigError> {
        self.reset_where(|entry| entry.scope == *scope && entry.parts().starts_with(table));
        let enabled = [table, &["enabled"]].concat();
        match self.get(scope, &enabled, 0.0) {
            Some(_) => self.put(scope.clone(), &enabled, Value::Bool(false)),
            None => Ok(()),
        }
    }

    /// Whether both have one parent, and state the same over it.
    pub fn states_same(&self, other: &Self) -> bool {
        self.parent == other.parent && self.own == other.own
    }

    /// Takes on the parent and the statements of `other`, and keeps its own file with the comments in it.
    pub fn restate(&mut self, other: Self) {
        if self.parent != other.parent {
            (self.inherited, self.parent) = (other.inherited, other.parent);
        }
        self.own = other.own;
    }

    /// The keyframes that a key has in exactly this scope, from this rig or its parents.
    pub fn keyframes(&self, scope: &Scope, path: &[&str]) -> &[Keyframe] {
        self.entries().rfind(|entry| entry.is_for(scope, path)).map_or(&[], |entry| entry.track.keyframes())
    }

    /// Gives a key this value at this moment: as a keyframe if it has any, else for good.
    pub fn put_at(&mut self, scope: &Scope, path: &[&str], seconds: f32, value: Value) -> Result<(), RigError> {
        match self.keyframes(scope, path) {
            [] => self.put(scope.clone(), path, value),
            _ => self.put_keyframe(scope, path, seconds, value),
        }
    }

    /// Adds a keyframe, or changes the value of the one at this moment.
    pub fn put_keyframe(&mut self, scope: &Scope, path: &[&str], seconds: f32, value: Value) -> Result<(), RigError> {
        let mut keyframes = self.keyframes(scope, path).to_vec();
        match keyframes.iter_mut().find(|keyframe| keyframe.is_at(seconds)) {
            Some(keyframe) => keyframe.value = value,
            None => keyframes.push(Keyframe { seconds, value, curve: Curve::default() }),
        }
        self.put(scope.clone(), path, Track::Keyframes(keyframes))
    }

    /// Changes a key's keyframes. If none is left, the key keeps the value that it had at `seconds`.
    pub fn edit_keyframes(
        &mut self,
        scope: &Scope,
        path: &[&str],
        seconds: f32,
        edit: impl FnOnce(&mut Vec<Keyframe>),
    ) -> Result<(), RigError> {
        let Some(held) = self.get(scope, path, seconds) else { return Ok(()) };
        let mut keyframes = self.keyframes(scope, path).to_vec();
        edit(&mut keyframes);
        self.put(scope.clone(), path, if keyframes.is_empty() { held.into() } else { Track::Keyframes(keyframes) })
    }
}

impl Keyframe {
    pub fn is_at(&self, seconds: f32) -> bool {
        (self.seconds - seconds).abs() < SAME_MOMENT
    }
}

impl Entry {
    /// The text from which [`Rig::set`] makes this entry.
    pub fn assignment(&self) -> String {
        let value: String = format_track(&self.track).lines().map(str::trim).collect();
        format!("{}={value}", dotted(&self.scope.qualify(&self.path)))
    }
}
