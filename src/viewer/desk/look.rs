//! The rig being edited, its history, and its file.

use std::path::Path;

use crate::rig::{Entry, Preset, Recipe, Rig, RigError, Scope, Track};

const MAX_UNDO_STEPS: usize = 500;

pub struct Look {
    pub rig: Rig,
    /// Whether the rig was recovered from a copy that is older than its file.
    pub is_older_than_file: bool,
    recipe: Recipe,
    /// What the recipe last loaded as.
    saved: Rig,
    /// The rig as the last finished gesture left it.
    settled: Rig,
    undos: Vec<Rig>,
    redos: Vec<Rig>,
}

/// Which changes to keep, if the file and the window have both changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Undecided,
    /// Undo then brings back the window's.
    File,
    Window,
}

/// What reading the files again came to.
#[derive(Debug, PartialEq, Eq)]
pub enum Reload {
    Same,
    Taken,
    /// The file and the window have both changed. The window is left as it was.
    Conflict,
}

impl Look {
    pub fn new(recipe: Recipe, rig: Rig) -> Self {
        let (undos, redos) = Default::default();
        Self { saved: rig.clone(), settled: rig.clone(), is_older_than_file: false, rig, recipe, undos, redos }
    }

    /// Goes on with changes that were never saved to `file`. If that cannot be read, they belong to no file.
    pub fn resuming(file: Option<&Path>, unsaved: Rig) -> Self {
        let mut recipes = file.map(Recipe::of).into_iter().chain([Recipe::of(Preset::DEFAULT)]);
        let look = recipes.find_map(|recipe| recipe.load().ok().map(|rig| Self::new(recipe, rig)));
        let mut look = look.expect("the presets are valid");
        look.rig.restate(unsaved);
        look
    }

    pub fn name(&self) -> String {
        let preset = self.rig.parent_preset().map_or("rig", |preset| preset.name);
        self.file().and_then(Path::file_name).map_or(preset.into(), |name| name.to_string_lossy().into())
    }

    /// The file that Save writes. Several rigs laid over each other have none, so that they stay apart.
    pub fn file(&self) -> Option<&Path> {
        self.rig.file().filter(|_| self.recipe.rigs.len() == 1)
    }

    /// Whether closing would lose work. Trying presets is not work.
    pub fn is_unsaved(&self) -> bool {
        match self.rig.file() {
            Some(_) => !self.rig.states_same(&self.saved),
            None => self.rig.own_entries() != self.saved.own_entries(),
        }
    }

    /// How the command line names this rig. `None` if only a file could, and it is not saved.
    pub fn recipe(&self) -> Option<Recipe> {
        if self.rig.states_same(&self.saved) {
            return Some(self.recipe.clone());
        }
        let preset: &Preset = self.rig.parent_preset().filter(|_| self.rig.files().is_empty())?;
        let assignments = self.rig.own_entries().iter().map(Entry::assignment).collect();
        Some(Recipe { assignments, ..Recipe::of(preset.name) })
    }

    pub fn can_reset(&self, scope: &Scope, path: &[&str]) -> bool {
        self.rig.stated(scope, path).is_some_and(|track| Some(track) != self.declaration(scope, path))
    }

    /// Leaves a key to the parent. A property would then be gone, so it goes back to its saved value.
    pub fn reset(&mut self, scope: &Scope, path: &[&str]) -> Result<(), RigError> {
        let declaration = self.declaration(scope, path).cloned();
        self.rig.reset(scope, path);
        declaration.map_or(Ok(()), |track| self.rig.put(scope.clone(), path, track))
    }

    /// The saved value of a property that this rig declares itself.
    fn declaration(&self, scope: &Scope, path: &[&str]) -> Option<&Track> {
        let statements = self.saved.entries().filter(|entry| entry.property().is_some() && entry.path == path);
        let is_only = statements.filter(|entry| entry.scope == Scope::All).count() == 1;
        self.saved.stated(scope, path).filter(|_| is_only && *scope == Scope::All)
    }

    /// Ends a gesture: all that changed since the last is one step to undo.
    pub fn settle(&mut self) {
        if !self.rig.states_same(&self.settled) {
            self.undos.push(std::mem::replace(&mut self.settled, self.rig.clone()));
            self.undos.drain(..self.undos.len().saturating_sub(MAX_UNDO_STEPS));
            self.redos.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.undos.pop() {
            let left = self.travel(earlier);
            self.redos.push(left);
        }
    }

    pub fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.redos.pop() {
            let left = self.travel(later);
            self.undos.push(left);
        }
    }

    fn travel(&mut self, to: Rig) -> Rig {
        self.rig.restate(to);
        std::mem::replace(&mut self.settled, self.rig.clone())
    }

    pub fn save(&mut self, path: &Path) -> Result<(), RigError> {
        self.settle();
        self.rig.save(path)?;
        (self.saved, self.settled) = (self.rig.clone(), self.rig.clone());
        (self.recipe, self.is_older_than_file) = (Recipe::of(path), false);
        Ok(())
    }

    /// Whether the file holds changes that are not in the window, which saving would lose.
    pub fn file_is_ahead(&self) -> bool {
        self.is_older_than_file || self.rig.file_has_changed()
    }

    /// Reads the files again.
    pub fn reload(&mut self, keep: Keep) -> Result<Reload, RigError> {
        let fresh = self.recipe.load()?;
        let restated = !fresh.states_same(&self.saved);
        if restated && self.is_unsaved() && keep == Keep::Undecided {
            return Ok(Reload::Conflict);
        }
        self.is_older_than_file &= keep == Keep::Undecided;
        let is_same = keep == Keep::Window || keep == Keep::Undecided && fresh == self.saved;
        let edited = std::mem::replace(&mut self.rig, fresh.clone());
        if keep == Keep::Window || keep == Keep::Undecided && !restated {
            self.rig.restate(edited);
        }
        self.saved = fresh;
        Ok(if is_same { Reload::Same } else { Reload::Taken })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn edit(look: &mut Look, assignment: &str) {
        look.rig.set(assignment).unwrap();
        look.settle();
    }

    fn open(recipe: Recipe) -> Look {
        Look::new(recipe.clone(), recipe.load().unwrap())
    }

    #[test]
    fn undoing_past_a_save_keeps_the_file_and_counts_as_unsaved() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut look) = (folder.path().join("a.toml"), open(Recipe::of("cel")));
        look.rig.extend(Preset::find("gooch").unwrap()).unwrap();
        look.settle();
        assert!(!look.is_unsaved());
        edit(&mut look, "cel.levels=5");
        look.save(&path).unwrap();
        look.undo();
        look.undo();
        assert!(look.is_unsaved() && look.recipe().is_none());
        assert_eq!(look.file(), Some(&*path));
        look.save(&path).unwrap();
        assert_eq!(Rig::open(&path).unwrap().to_toml(), Rig::preset("cel").unwrap().to_toml());
    }

    #[test]
    fn a_changed_parent_is_taken_under_unsaved_changes_and_a_changed_file_is_a_conflict() {
        let folder = tempfile::tempdir().unwrap();
        let [parent, child] = ["parent.toml", "child.toml"].map(|name| folder.path().join(name));
        fs::write(&parent, "noise.amount = 1").unwrap();
        fs::write(&child, "extends = 'parent.toml'").unwrap();
        let mut look = open(Recipe::of(&child));
        let noise = |look: &Look| (look.rig.settings(0.0).noise.amount, look.rig.settings(0.0).noise.hold);
        edit(&mut look, "noise.hold=7");
        assert_eq!(look.reload(Keep::Undecided).unwrap(), Reload::Same);
        fs::write(&parent, "noise.amount = 2").unwrap();
        assert_eq!((look.reload(Keep::Undecided).unwrap(), noise(&look)), (Reload::Taken, (2.0, 7)));

        fs::write(&child, "extends = 'parent.toml'\nnoise.hold = 9").unwrap();
        assert_eq!((look.reload(Keep::Undecided).unwrap(), noise(&look)), (Reload::Conflict, (2.0, 7)));
        assert!(look.file_is_ahead());
        assert_eq!((look.reload(Keep::File).unwrap(), noise(&look)), (Reload::Taken, (2.0, 9)));
        assert!(!look.file_is_ahead() && !look.is_unsaved());

        edit(&mut look, "noise.hold=3");
        fs::write(&child, "extends = 'parent.toml'\nnoise.hold = 4").unwrap();
        assert!(look.file_is_ahead(), "even before the watcher has told");
        look.reload(Keep::Window).unwrap();
        assert_eq!((look.reload(Keep::Undecided).unwrap(), noise(&look)), (Reload::Same, (2.0, 3)));
        look.undo();
        assert!(look.is_unsaved() && !look.file_is_ahead());

        fs::write(&child, "noise.hold = ").unwrap();
        assert!(look.reload(Keep::Undecided).is_err() && look.file_is_ahead());
    }

    #[test]
    fn a_copy_kept_elsewhere_resumes_with_its_parent_and_its_paths_even_if_the_file_is_gone() {
        let (folder, shelf) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let [parent, child] = ["parent.toml", "child.toml"].map(|name| folder.path().join(name));
        fs::write(&parent, "noise.amount = 1").unwrap();
        fs::write(&child, "extends = 'parent.toml'\nramp.image = 'maps/ramp.png'").unwrap();
        let mut look = open(Recipe::of(&child));
        edit(&mut look, "noise.hold=7");
        look.rig.clone().save(shelf.path().join("copy.toml")).unwrap();
        let unsaved = Rig::open(shelf.path().join("copy.toml")).unwrap();
        drop(shelf);

        for file in [Some(&*child), None] {
            let mut resumed = Look::resuming(Some(&child), unsaved.clone());
            assert!(resumed.is_unsaved() && resumed.file() == file);
            resumed.save(&child).unwrap();
            assert_eq!(Rig::open(&child).unwrap().to_toml(), look.rig.to_toml());
            fs::remove_file(&child).unwrap();
        }
    }

    #[test]
    fn resetting_a_property_does_not_remove_it() {
        let mut look = open(Recipe { assignments: vec!["properties.glow=2".into()], ..Recipe::default() });
        let path = ["properties", "glow"];
        assert!(!look.can_reset(&Scope::All, &path));
        edit(&mut look, "properties.glow=3");
        assert!(look.can_reset(&Scope::All, &path));
        look.reset(&Scope::All, &path).unwrap();
        assert!(!look.is_unsaved());
    }

    #[test]
    fn rigs_laid_over_each_other_have_no_file_to_save_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("look.toml");
        fs::write(&path, "").unwrap();
        assert_eq!(open(Recipe { rigs: vec![path, "gooch".into()], ..Recipe::default() }).file(), None);
    }

    #[test]
    fn an_unsaved_rig_is_spelt_out_in_full_whatever_it_holds() {
        for preset in crate::rig::PRESETS {
            let mut look = open(Recipe::of("flat"));
            look.rig.overlay(Rig::preset(preset.name).unwrap());
            edit(&mut look, r#"materials."a.b = 髪".cel.threshold=[{time=0,value=0},{time=1,value=0.5,curve="step"}]"#);
            edit(&mut look, r#"camera.target='it "is"'"#);
            assert!(look.recipe().unwrap().load().unwrap().states_same(&look.rig), "{}", preset.name);
        }
    }
}
