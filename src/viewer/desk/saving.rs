//! Saving, reloading and leaving the rig, so that nothing is lost without asking.

use std::path::{Path, PathBuf};

use super::{
    Desk, Dialog, Errand, Level, Next, Question, Topic,
    look::{Keep, Look, Reload},
};
use crate::{
    files::identity,
    rig::{Origin, Recipe, RigError},
};

impl Desk {
    pub(super) fn greet_rig(&mut self) {
        self.look.file().into_iter().for_each(|path| self.recent.add(path));
        self.watch_rig();
    }

    pub(super) fn watch_rig(&mut self) {
        self.messages.report(Topic::Watch, self.rig_watch.cover(&self.look.rig.inputs()));
    }

    pub fn reload_rig(&mut self, keep: Keep) {
        self.stage.forget_rig_files();
        self.canvas.forget_shot();
        let outcome = self.look.reload(keep);
        // The fault may lie in a parent that is new to the rig.
        if let Err(RigError { origin: Origin::File { path, .. }, .. }) = &outcome {
            let files = [self.look.rig.inputs(), vec![path.clone()]].concat();
            self.messages.report(Topic::Watch, self.rig_watch.cover(&files));
        }
        match self.messages.report(Topic::Rig, outcome) {
            Some(Reload::Taken) => {
                self.messages.say(Topic::Rig, Level::Note, format_args!("Reloaded {}", self.look.name()));
                self.greet_rig();
            }
            Some(Reload::Conflict) => self.dialog = Some(Dialog::Question(Question::Conflict)),
            Some(Reload::Same) | None => {}
        }
    }

    /// Goes on to something that ends the work on this rig, once nothing would be lost by it.
    pub fn leave_rig(&mut self, next: Next) {
        match self.look.is_unsaved() {
            true => self.dialog = Some(Dialog::Question(Question::Unsaved(next))),
            false => self.proceed(next),
        }
    }

    pub fn proceed(&mut self, next: Next) {
        match next {
            Next::Nothing => {}
            Next::Quit => {
                self.has_quit = true;
                self.recovery.clear();
            }
            Next::Recover => self.recover(),
            Next::CopyCommand => self.copy_command(),
            Next::OpenRig(path) => {
                let recipe = Recipe::of(path);
                if let Some(rig) = self.messages.report(Topic::Rig, recipe.load()) {
                    self.look = Look::new(recipe, rig);
                    self.greet_rig();
                }
            }
        }
    }

    /// Saves the rig to its file, or asks for one.
    pub fn save_rig(&mut self, next: Next) {
        match self.look.file() {
            Some(path) => self.save_rig_with_care(path.into(), next),
            None => self.dialog = Some(Dialog::File(Errand::SaveRig(next))),
        }
    }

    pub(super) fn save_rig_with_care(&mut self, path: PathBuf, next: Next) {
        let is_own = self.look.file().is_some_and(|own| identity(own) == identity(&path));
        if path.exists() && (!is_own || self.look.file_is_ahead()) {
            self.dialog = Some(Dialog::Question(Question::ReplaceRig(path, next)));
        } else {
            self.save_rig_as(&path, next);
        }
    }

    pub fn save_rig_as(&mut self, path: &Path, next: Next) {
        if self.messages.report(Topic::Rig, self.look.save(path)).is_some() {
            self.messages.say(Topic::Rig, Level::Note, format_args!("Saved {}", path.display()));
            self.greet_rig();
            self.proceed(next);
        }
    }
}
