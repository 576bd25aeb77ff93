//! Handing each file that is chosen, dropped or saved by another program to whatever reads it.

use std::path::{Path, PathBuf};

use super::{Desk, Errand, Keep, Next};
use crate::{rig::keys::Value, stage::Cast};

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Desk {
    /// Opens models, a rig and an animation, each known by its extension.
    pub fn open(&mut self, paths: Vec<PathBuf>) {
        let (rigs, paths): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| has_extension(path, "toml"));
        let (clips, models): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| has_extension(path, "vrma"));
        let animation = clips.last().map(|path| path.to_string_lossy().into());
        if !models.is_empty() {
            self.load(Cast { models, animation, camera: None });
        } else if animation.is_some() {
            self.load(Cast { animation, ..self.cast.clone() });
        }
        if let Some(rig) = rigs.last() {
            self.leave_rig(Next::OpenRig(rig.clone()));
        }
    }

    /// Carries out an errand with the file that was chosen for it.
    pub fn run_errand(&mut self, errand: Errand, path: PathBuf) {
        match errand {
            Errand::Open => self.open(vec![path]),
            Errand::AddModel => {
                self.load(Cast { models: [self.cast.paths(), vec![path]].concat(), ..self.cast.clone() });
            }
            Errand::BorrowClips => {
                self.load(Cast { animation: Some(path.to_string_lossy().into()), ..self.cast.clone() });
            }
            Errand::SaveRig(next) => {
                let path = if has_extension(&path, "toml") { path } else { path.with_added_extension("toml") };
                self.save_rig_with_care(path, next);
            }
            Errand::Key { scope, path: key, .. } => {
                let key: Vec<_> = key.iter().map(String::as_str).collect();
                self.set(&scope, &key, Value::Text(path.to_string_lossy().into()));
            }
            Errand::Export => self.export_with_care(path),
        }
    }

    pub(super) fn follow_files(&mut self) {
        if !self.dropped.is_empty() {
            let dropped = std::mem::take(&mut self.dropped);
            return self.open(dropped);
        }
        if self.model_watch.take_change() {
            self.load(self.loading.as_ref().map_or(&self.cast, |loading| &loading.cast).clone());
        }
        if self.rig_watch.take_change() {
            self.reload_rig(Keep::Undecided);
        }
    }
}
