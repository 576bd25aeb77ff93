//! Exporting while the window stays alive.

use std::path::PathBuf;

use super::{Desk, Dialog, Level, Question, Topic, jobs::Job, viewpoint::adopt};
use crate::{
    Renderer,
    export::{Export, ExportError},
    rig::{Rig, Scope, keys::Value},
    stage::Stage,
};

/// An export that is under way.
pub struct Exporting {
    /// The frames written and the frames in all.
    pub progress: (usize, usize),
    pub job: Job<News>,
}

pub enum News {
    Progress(usize, usize),
    Finished(Result<PathBuf, ExportError>),
}

/// All that one export is drawn from.
pub(super) struct Plan {
    pub export: Export,
    pub stage: Stage,
    pub rig: Rig,
    /// The `camera` keys that the rig has been given, to take the artist's own view.
    pub view: Vec<(&'static str, Value)>,
}

impl Desk {
    pub(super) fn plan(&self) -> Result<Plan, ExportError> {
        let (export, mut stage, mut rig) = (self.chosen_export(), self.stage.clone(), self.look.rig.clone());
        export.check(stage.fps)?;
        if export.timeline.turntable.is_some() {
            stage.framing = export.timeline.framing();
        }
        let hold = |rig: &mut Rig, path: &[&str], value| rig.put(Scope::All, path, value);
        let view = match &self.free_view {
            Some(orbit) => adopt(orbit, &mut stage, &mut rig, self.playback.seconds(), export.size, hold)?,
            None => Vec::new(),
        };
        Ok(Plan { export, stage, rig, view })
    }

    pub(super) fn export_with_care(&mut self, path: PathBuf) {
        self.exporter.choose_output(path);
        match self.chosen_export().replaces_files() {
            true => self.dialog = Some(Dialog::Question(Question::ReplaceExport)),
            false => self.export(),
        }
    }

    pub fn export(&mut self) {
        let plan = self.plan();
        let Some(Plan { export, mut stage, rig, .. }) = self.messages.report(Topic::Export, plan) else { return };
        let (gpu, path, all) = (self.gpu.clone(), self.export_path(), export.timeline.frames.numbers().len());
        let job = self.workers.start(move |reporter| {
            let progress = |written, all| reporter.report(News::Progress(written, all));
            let renderer = Renderer::new(&gpu).map_err(ExportError::from);
            let outcome = renderer.and_then(|mut renderer| {
                export.run_while(&mut renderer, &mut stage, &rig, progress, || reporter.is_wanted())
            });
            reporter.report(News::Finished(outcome.map(|()| path)));
        });
        self.exporting = Some(Exporting { progress: (0, all), job });
    }

    pub(super) fn follow_export(&mut self) {
        while let Some(exporting) = &mut self.exporting
            && let Some(news) = exporting.job.news()
        {
            match news {
                News::Progress(written, all) => exporting.progress = (written, all),
                News::Finished(outcome) => {
                    self.exporting = None;
                    let (level, text) = match outcome {
                        Ok(path) => (Level::Note, format!("Exported {}", path.display())),
                        Err(ExportError::Stopped) => (Level::Note, "Stopped the export".into()),
                        Err(ExportError::Gpu(error)) => (Level::Error, format!("cannot export: {error}")),
                        Err(error) => (Level::Error, error.to_string()),
                    };
                    self.messages.say(Topic::Export, level, text);
                }
            }
        }
    }
}
