//! Loading models while the window stays alive.

use std::{path::Path, sync::Arc};

use super::{Desk, Level, Selection, Topic, jobs::Job};
use crate::{
    scene::Progress,
    stage::{Cast, Stage, StageError},
};

/// Models on their way in. The stage stays as it is until they are whole.
pub struct Loading {
    pub cast: Cast,
    pub progress: Arc<Progress>,
    /// Whether these are the models that the viewer was started for.
    pub(super) is_first: bool,
    job: Job<Result<(Cast, Stage), StageError>>,
}

impl Desk {
    pub fn has_models(&self) -> bool {
        self.stage.models().next().is_some()
    }

    pub(super) fn load(&mut self, cast: Cast) -> &mut Loading {
        let progress = Arc::<Progress>::default();
        let (mut wanted, counted, is_reload) = (cast.clone(), progress.clone(), self.has_models() && cast == self.cast);
        let job = self.workers.start(move |reporter| {
            let mut stage = wanted.load_counting(&counted);
            // The clip or the camera in use may be just what the artist has removed from the file.
            while is_reload && let Err(StageError::NoSuch { kind, .. }) = stage {
                let lacking = if kind == "camera" { &mut wanted.camera } else { &mut wanted.animation };
                if lacking.take().is_none() {
                    break;
                }
                stage = wanted.load_counting(&counted);
            }
            reporter.report(stage.and_then(|stage| stage.check_drawable().map(|()| (wanted, stage))));
        });
        self.loading.insert(Loading { cast, progress, is_first: false, job })
    }

    /// Fails if the first models do, as any command does whose arguments are wrong.
    pub(super) fn follow_loading(&mut self) -> Result<(), StageError> {
        let Some(outcome) = self.loading.as_ref().and_then(|loading| loading.job.news()) else { return Ok(()) };
        let is_first = self.loading.take().is_some_and(|loading| loading.is_first);
        let loaded = if is_first { Some(outcome?) } else { self.messages.report(Topic::Model, outcome) };
        let Some((cast, mut stage)) = loaded else { return Ok(()) };
        (stage.fps, stage.framing) = (self.stage.fps, self.stage.framing);
        if cast.paths() != self.cast.paths() {
            (self.free_view, self.exporter.output, self.selection) = (None, None, Selection::default());
            self.thumbnails.blank();
        }
        if (&cast.models, &cast.animation) != (&self.cast.models, &self.cast.animation) {
            self.messages.dismiss(Topic::Model);
            self.start_over();
        } else if self.has_models() {
            self.messages.say(Topic::Model, Level::Note, "Reloaded the model");
        } else if self.playback.is_playing() {
            self.start_over();
        }
        (self.cast, self.stage) = (cast, stage);
        self.greet_models();
        Ok(())
    }

    fn greet_models(&mut self) {
        self.canvas.forget_shot();
        self.thumbnails.outdate();
        self.cast.models.iter().for_each(|path| self.recent.add(path));
        let (mut files, mut complaints) = (self.stage.files(), Vec::new());
        for (name, model) in self.stage.models() {
            complaints.extend(model.missing_textures_message().map(|message| format!("{name}: {message}")));
            let folder = model.files.first().and_then(|file| file.parent()).unwrap_or(Path::new(""));
            files.extend(model.missing_textures.iter().map(|texture| folder.join(texture)));
        }
        self.messages.report(Topic::Watch, self.model_watch.cover(&files));
        if !complaints.is_empty() {
            self.messages.say(Topic::Model, Level::Warning, complaints.join("\n"));
        }
    }
}
