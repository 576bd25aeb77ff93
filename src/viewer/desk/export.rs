//! Exporting from the window, and the command that does the same.

use std::path::{self, Path, PathBuf};

use glam::UVec2;

use super::{Desk, Dialog, Level, Next, Question, Topic, jobs::Job, viewpoint::adopt};
use crate::{
    Renderer,
    export::{Export, ExportError, Format, FrameRange, Still, Timeline},
    files::identity,
    picture::Aov,
    rig::{Preset, Rig, Scope, format_value},
    stage::{Framing, Stage},
};

/// Which frames are exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Still,
    Timeline,
    Turntable,
}

pub struct Exporter {
    pub span: Span,
    pub extension: &'static str,
    pub size: UVec2,
    pub samples: u32,
    pub turntable_frames: u32,
    pub aovs: Vec<Aov>,
    /// Where the last export went.
    pub output: Option<PathBuf>,
    /// The frames written and the frames in all.
    pub progress: (usize, usize),
    pub job: Option<Job<News>>,
}

pub enum News {
    Progress(usize, usize),
    Finished(Result<PathBuf, ExportError>),
}

impl Exporter {
    pub(super) fn new(size: UVec2) -> Self {
        let (aovs, output, progress, job) = Default::default();
        Self {
            span: Span::Still,
            extension: "png",
            samples: 1,
            turntable_frames: 48,
            size,
            aovs,
            output,
            progress,
            job,
        }
    }

    fn is_movie(&self) -> bool {
        matches!(self.extension.parse(), Ok(Format::Movie(_)))
    }

    pub fn can_hold_aovs(&self) -> bool {
        matches!(self.extension.parse(), Ok(Format::Still(still)) if !matches!(still, Still::OpenRaster | Still::Svg))
    }

    /// Gives a name the extension and the place for a frame number that it needs.
    fn fit(&self, path: &Path) -> PathBuf {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = match (self.span != Span::Still && !self.is_movie(), stem.contains('#')) {
            (true, false) => format!("{stem}-####"),
            _ => stem.into(),
        };
        path.with_file_name(name).with_added_extension(self.extension)
    }
}

/// One export, and the options of `render` that ask for it, but for the look.
struct Plan {
    export: Export,
    stage: Stage,
    rig: Rig,
    options: Vec<(&'static str, String)>,
}

impl Desk {
    /// The file that an export would write now.
    pub fn export_path(&self) -> PathBuf {
        let model = self.stage.models().next().map_or("picture", |(name, _)| name);
        self.exporter.fit(self.exporter.output.as_ref().unwrap_or(&format!("{model}.png").into()))
    }

    pub(super) fn export_with_care(&mut self, mut path: PathBuf) {
        let typed = path.extension().unwrap_or_default().to_ascii_lowercase();
        match Format::extensions().find(|&known| typed == known) {
            Some(extension) => self.exporter.extension = extension,
            None => path = path.with_added_extension(self.exporter.extension),
        }
        if self.exporter.is_movie() && self.exporter.span == Span::Still {
            self.exporter.span = Span::Timeline;
        }
        self.exporter.output = Some(path);
        match self.plan() {
            Ok(plan) if plan.export.replaces_files() => self.dialog = Some(Dialog::Question(Question::ReplaceExport)),
            _ => self.export(),
        }
    }

    pub fn export(&mut self) {
        let plan = self.plan();
        let Some(Plan { export, mut stage, rig, .. }) = self.messages.report(Topic::Export, plan) else { return };
        let (gpu, path) = (self.gpu.clone(), self.export_path());
        self.exporter.progress = (0, export.timeline.frames.numbers().len());
        self.exporter.job = Some(self.workers.start(move |reporter| {
            let progress = |written, all| reporter.report(News::Progress(written, all));
            let renderer = Renderer::new(&gpu).map_err(ExportError::from);
            let outcome = renderer.and_then(|mut renderer| {
                export.run_while(&mut renderer, &mut stage, &rig, progress, || reporter.is_wanted())
            });
            reporter.report(News::Finished(outcome.map(|()| path)));
        }));
    }

    pub(super) fn follow_export(&mut self) {
        while let Some(news) = self.exporter.job.as_ref().and_then(Job::news) {
            match news {
                News::Progress(written, all) => self.exporter.progress = (written, all),
                News::Finished(outcome) => {
                    self.exporter.job = None;
                    let (level, text) = match outcome {
                        Ok(path) => (Level::Note, format!("Exported {}", path.display())),
                        Err(ExportError::Stopped) => (Level::Note, "Stopped the export".into()),
                        Err(error) => (Level::Error, error.to_string()),
                    };
                    self.messages.say(Topic::Export, level, text);
                }
            }
        }
    }

    /// Copies the command that renders what an export would. A rig that only a file can describe is saved first.
    pub fn copy_command(&mut self) {
        let Some(recipe) = self.look.recipe() else { return self.save_rig(Next::CopyCommand) };
        let plan = self.plan();
        let Some(plan) = self.messages.report(Topic::Export, plan) else { return };
        let rigs = recipe.rigs.iter().map(|rig| ("--rig", input(rig)));
        let options = rigs.chain(recipe.assignments.into_iter().map(|text| ("--set", text))).chain(plan.options);
        let words =
            ["celwright", "render"].map(String::from).into_iter().chain(self.cast.paths().into_iter().map(input));
        let words: Vec<_> = words.chain(options.flat_map(|(name, value)| option(name, value))).collect();
        if let Some(command) = self.messages.report(Topic::Export, shlex::try_join(words.iter().map(String::as_str))) {
            self.messages.say(Topic::Export, Level::Note, format_args!("Copied: {command}"));
            self.copied = Some(command);
        }
    }

    fn plan(&self) -> Result<Plan, ExportError> {
        let (mut stage, mut rig, mut options) = (self.stage.clone(), self.look.rig.clone(), Vec::new());
        let (size, seconds, path) = (self.exporter.size, self.playback.seconds(), self.export_path());
        let (timeline, framing) = self.timeline(&mut options);
        stage.framing = framing;
        match &self.free_view {
            Some(orbit) => {
                let hold = |rig: &mut Rig, path: &[&str], value| rig.put(Scope::All, path, value);
                for (name, value) in adopt(orbit, &mut stage, &mut rig, seconds, size, hold)? {
                    options.push(("--set", format!("camera.{name}={}", format_value(&value).replace(' ', ""))));
                }
            }
            None => options.extend(self.cast.camera.clone().map(|camera| ("--camera", camera))),
        }
        options.extend(self.cast.animation.clone().map(|animation| ("--animation", animation)));
        let aovs = if self.exporter.can_hold_aovs() { self.exporter.aovs.clone() } else { Vec::new() };
        if !aovs.is_empty() {
            options.push(("--aov", aovs.iter().map(|aov| aov.name()).collect::<Vec<_>>().join(",")));
        }
        let samples = self.exporter.samples;
        options.extend((samples > 1).then(|| ("--samples", samples.to_string())));
        options.push(("--size", format!("{}x{}", size.x, size.y)));
        options.push(("-o", path::absolute(&path).unwrap_or(path.clone()).to_string_lossy().into()));
        let export = Export { timeline, aovs, samples, ..Export::new(path, size)? };
        export.check(stage.fps)?;
        Ok(Plan { export, stage, rig, options })
    }

    fn timeline(&self, options: &mut Vec<(&'static str, String)>) -> (Timeline, Framing) {
        let (seconds, fps) = (self.playback.seconds(), self.stage.fps);
        options.extend((fps != Stage::DEFAULT_FPS).then(|| ("--fps", fps.to_string())));
        match self.exporter.span {
            Span::Still => {
                options.extend([("--time", seconds.to_string()), ("--framing", "motion".into())]);
                (Timeline::still(seconds, fps), Framing::Motion)
            }
            Span::Timeline => {
                let frames = FrameRange::up_to(self.frame_count());
                options.push(("--frames", format!("1-{}", frames.last)));
                (Timeline { frames, held: None, turntable: None }, Framing::Motion)
            }
            Span::Turntable => {
                let frames = self.exporter.turntable_frames;
                options.extend([("--turntable", frames.to_string()), ("--time", seconds.to_string())]);
                (
                    Timeline { frames: FrameRange::up_to(frames), held: Some(seconds), turntable: Some(frames) },
                    Framing::Turn,
                )
            }
        }
    }
}

/// A file's whole path, so that the command works from any folder. Presets and built-in models keep their names.
fn input(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    let is_preset = path.to_str().and_then(Preset::find).is_some();
    (if is_preset { path.into() } else { identity(path) }).to_string_lossy().into()
}

/// A value that starts with a dash would be read as another option.
fn option(name: &str, value: String) -> Vec<String> {
    if value.starts_with('-') { vec![format!("{name}={value}")] } else { vec![name.into(), value] }
}
