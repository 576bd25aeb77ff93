//! Opening, reloading and saving files.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use super::{
    Desk, Dialog, Errand, Level, Next, Question, Selection, Topic,
    jobs::Job,
    look::{Look, Reload},
};
use crate::{
    files::identity,
    rig::{Recipe, keys::Value},
    stage::{Cast, Stage, StageError},
};

/// Models on their way in. The stage stays as it is until they are whole.
pub struct Loading {
    pub since: Instant,
    pub cast: Cast,
    job: Job<Result<(Cast, Stage), StageError>>,
}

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
                self.load(Cast { models: [self.cast.paths(), vec![path]].concat(), ..self.cast.clone() })
            }
            Errand::BorrowClips => {
                self.load(Cast { animation: Some(path.to_string_lossy().into()), ..self.cast.clone() })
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

    pub fn load(&mut self, cast: Cast) {
        let (mut wanted, is_reload) = (cast.clone(), cast == self.cast);
        let job = self.workers.start(move |reporter| {
            let mut stage = wanted.load();
            // The clip or the camera in use may be just what the artist has removed from the file.
            if is_reload && matches!(stage, Err(StageError::NoSuch { .. })) {
                (wanted.camera, wanted.animation) = (None, None);
                stage = wanted.load();
            }
            reporter.report(stage.and_then(|stage| stage.check_drawable().map(|()| (wanted, stage))));
        });
        self.loading = Some(Loading { since: Instant::now(), cast, job });
    }

    pub(super) fn follow_loading(&mut self) {
        let Some(outcome) = self.loading.as_ref().and_then(|loading| loading.job.news()) else { return };
        self.loading = None;
        let Some((cast, mut stage)) = self.messages.report(Topic::Model, outcome) else { return };
        (stage.fps, stage.framing) = (self.stage.fps, self.stage.framing);
        if cast.paths() != self.cast.paths() {
            (self.free_view, self.playback.frames, self.exporter.output) = (None, None, None);
            self.selection = Selection::default();
            self.thumbnails.blank();
        }
        if cast == self.cast {
            self.messages.say(Topic::Model, Level::Note, "Reloaded the model");
        } else {
            self.messages.dismiss(Topic::Model);
            self.playback.go_to(0.0);
            self.playback.play();
        }
        (self.cast, self.stage) = (cast, stage);
        self.greet_models();
    }

    pub(super) fn greet_models(&mut self) {
        self.canvas.forget_shot();
        self.thumbnails.outdate();
        self.cast.models.iter().for_each(|path| self.recent.add(path));
        let (mut files, mut complaints) = (self.stage.files(), Vec::new());
        for (name, model) in self.stage.models().filter(|(_, model)| !model.missing_textures.is_empty()) {
            complaints.push(format!("{name}: cannot read the texture {}", model.missing_textures.join(", ")));
            let folder = model.files.first().and_then(|file| file.parent()).unwrap_or(Path::new(""));
            files.extend(model.missing_textures.iter().map(|texture| folder.join(texture)));
        }
        self.messages.report(Topic::Watch, self.model_watch.cover(&files));
        if !complaints.is_empty() {
            self.messages.say(Topic::Model, Level::Warning, complaints.join("\n"));
        }
    }

    pub(super) fn greet_rig(&mut self) {
        self.look.file().into_iter().for_each(|path| self.recent.add(path));
        self.watch_rig();
    }

    pub(super) fn watch_rig(&mut self) {
        self.messages.report(Topic::Watch, self.rig_watch.cover(&self.look.rig.inputs()));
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
            self.reload_rig(false);
        }
    }

    pub fn reload_rig(&mut self, discard: bool) {
        self.stage.forget_rig_files();
        self.canvas.forget_shot();
        match self.messages.report(Topic::Rig, self.look.reload(discard)) {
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
            Next::Quit => self.has_quit = true,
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

    fn save_rig_with_care(&mut self, path: PathBuf, next: Next) {
        let is_own = self.look.file().is_some_and(|own| identity(own) == identity(&path));
        if path.exists() && (!is_own || self.look.file_is_ahead) {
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
