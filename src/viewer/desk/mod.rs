//! What the artist is working on, and everything that can be done to it. Nothing here draws a widget.

mod actions;
mod canvas;
mod command;
mod dialog;
mod export;
mod exporter;
mod inspect;
mod jobs;
mod loading;
mod look;
mod messages;
mod opening;
mod orbit;
mod playback;
mod recent;
mod recovery;
mod saving;
mod selection;
mod texture;
mod thumbnails;
mod viewpoint;
mod watch;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

pub use actions::{Action, Tool};
pub use canvas::{Canvas, Shown};
pub use dialog::{Dialog, Errand, Next, Question};
pub use exporter::{Exporter, Span};
pub use jobs::Waker;
pub use look::Keep;
pub use messages::{Level, Messages, Topic};
pub use orbit::{Orbit, project};
pub use selection::{Joint, Selection};
pub use texture::{Bitmap, Texture};

use self::{
    export::Exporting, jobs::Workers, loading::Loading, look::Look, playback::Playback, recent::Recent,
    recovery::Recovery, thumbnails::Thumbnails, watch::Watch,
};
use super::Options;
use crate::{
    export::FrameRange,
    gpu::{GpuOptions, RenderDoc},
    rig::{Entry, Rig, RigError, Scope, keys::Value},
    scene::Model,
    stage::{Cast, Framing, Stage, StageError},
};

/// How often the loading bar is moved.
const PULSE: Duration = Duration::from_millis(100);

pub struct Desk {
    pub cast: Cast,
    pub stage: Stage,
    pub look: Look,
    pub playback: Playback,
    /// The artist's own view, in place of the rig's or the file's camera.
    pub free_view: Option<Orbit>,
    pub selection: Selection,
    pub tool: Tool,
    pub canvas: Canvas,
    pub thumbnails: Thumbnails,
    pub exporter: Exporter,
    pub exporting: Option<Exporting>,
    pub loading: Option<Loading>,
    pub messages: Messages,
    pub recent: Recent,
    pub recovery: Recovery,
    pub dialog: Option<Dialog>,
    /// Files dropped on the window, to be opened together.
    pub dropped: Vec<PathBuf>,
    /// Text for the clipboard.
    pub copied: Option<String>,
    pub shows_timings: bool,
    pub wants_search: bool,
    pub wants_default_layout: bool,
    pub has_quit: bool,
    caught_up: Instant,
    gpu: GpuOptions,
    renderdoc: Option<RenderDoc>,
    model_watch: Watch,
    rig_watch: Watch,
    /// Last, so that every job has been told to stop before it is waited for.
    workers: Workers,
}

impl Desk {
    /// It starts with an empty stage, and the models on their way.
    pub fn new(options: Options, rig: Rig, canvas: Canvas, waker: Waker) -> Self {
        let mut stage = Stage::new(Vec::<Model>::new());
        (stage.fps, stage.framing) = (options.fps, Framing::Motion);
        let mut desk = Self {
            look: Look::new(options.look, rig),
            playback: Playback::new(options.time),
            free_view: None,
            selection: Selection::default(),
            tool: Tool::Select,
            canvas,
            thumbnails: Thumbnails::default(),
            exporter: Exporter::new(options.size),
            exporting: None,
            loading: None,
            messages: Messages::new(options.log),
            recent: Recent::load(),
            recovery: Recovery::new(),
            dialog: None,
            dropped: Vec::new(),
            copied: None,
            shows_timings: false,
            wants_search: false,
            wants_default_layout: false,
            has_quit: false,
            caught_up: Instant::now(),
            model_watch: Watch::new(waker.clone()),
            rig_watch: Watch::new(waker.clone()),
            workers: Workers::new(waker),
            gpu: options.gpu,
            renderdoc: RenderDoc::attached(),
            cast: options.cast,
            stage,
        };
        desk.load(desk.cast.clone()).is_first = true;
        desk.greet_rig();
        desk
    }

    pub fn title(&self) -> String {
        let models: Vec<_> = self.stage.models().map(|(name, _)| name).collect();
        let unsaved = if self.look.is_unsaved() { "*" } else { "" };
        let models = if models.is_empty() { String::new() } else { models.join(", ") + " - " };
        format!("{models}{}{unsaved} - celwright", self.look.name()).replace(char::is_control, " ")
    }

    /// Takes in the passing of time, and the news from files and jobs.
    pub fn catch_up(&mut self) -> Result<(), StageError> {
        self.caught_up = Instant::now();
        if self.has_models() {
            self.playback.advance(self.stage.fps, self.frame_count());
        }
        self.messages.expire();
        // A question that is open is answered about things as they were.
        if self.dialog.is_none() {
            self.follow_files();
        }
        self.follow_loading()?;
        self.follow_export();
        self.follow_thumbnails();
        Ok(())
    }

    /// When something will next change with no event to say so.
    pub fn next_change(&self, is_seen: bool) -> Option<Instant> {
        let moving = [
            self.is_always_drawing().then_some(self.caught_up),
            self.playback.next_frame(self.stage.fps).filter(|_| self.has_models()),
            self.loading.as_ref().map(|_| self.caught_up + PULSE),
            self.selection.flash_end,
        ];
        let files = [self.model_watch.due(), self.rig_watch.due()].into_iter().filter(|_| self.dialog.is_none());
        moving.into_iter().filter(|_| is_seen).chain(files).chain([self.messages.next_expiry()]).flatten().min()
    }

    /// RenderDoc looks for its key only as a frame is shown, and needs the whole picture to be in the next.
    fn is_always_drawing(&self) -> bool {
        self.shows_timings || self.renderdoc.is_some()
    }

    /// How many frames the timeline has.
    pub fn frame_count(&self) -> u32 {
        // A clip's last frame repeats its first, but a rig's last keyframe is there to be seen.
        let seconds = self.stage.duration().max(self.look.rig.duration() + self.stage.fps.recip());
        self.playback.frames.unwrap_or(FrameRange::lasting(seconds, self.stage.fps).last)
    }

    /// A key's value now.
    pub fn get(&self, scope: &Scope, path: &[&str]) -> Option<Value> {
        self.look.rig.get(scope, path, self.playback.seconds())
    }

    /// Gives a key a value now: as a keyframe, if it has any.
    pub fn set(&mut self, scope: &Scope, path: &[&str], value: Value) {
        if !self.look.rig.keyframes(scope, path).is_empty() {
            self.playback.pause();
        }
        self.edit(|rig, seconds| rig.put_at(scope, path, seconds, value));
    }

    /// As [`Desk::set`], but states nothing where the parent has that value, so that switching back leaves no trace.
    pub fn toggle(&mut self, scope: &Scope, path: &[&str], value: Value) {
        if self.look.rig.keyframes(scope, path).is_empty() {
            self.look.rig.reset(scope, path);
        }
        if self.get(scope, path).as_ref() != Some(&value) {
            self.set(scope, path, value);
        }
    }

    /// Changes the rig, given the time, and shows what goes wrong.
    pub fn edit(&mut self, change: impl FnOnce(&mut Rig, f32) -> Result<(), RigError>) {
        let outcome = change(&mut self.look.rig, self.playback.seconds());
        self.messages.report(Topic::Edit, outcome);
    }

    /// What the models lack, and what the rig asks for in vain.
    pub fn notices(&self) -> Vec<String> {
        let of_models = self.stage.models().flat_map(|(name, model)| {
            let notices = model.missing_textures_message().into_iter().chain(model.notices.iter().cloned());
            notices.map(move |notice| format!("{name}: {notice}"))
        });
        of_models.chain(self.stage.unmatched(&self.look.rig)).filter(|_| self.has_models()).collect()
    }

    /// Every text from outside the program that may be on show.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let of_models = self.stage.models().flat_map(|(name, model)| {
            let named = model.nodes.iter().map(|node| &node.name).chain(model.objects.iter().map(|o| &o.name));
            let named = named.chain(model.materials.iter().map(|material| &material.name));
            let named = named.chain(model.cameras.iter().map(|camera| &camera.name));
            let named = named.chain(model.scenes.iter().map(|scene| &scene.name)).chain(&model.variants);
            let named = named.chain(&model.missing_textures).chain(&model.notices).map(String::as_str);
            named.chain([name]).chain(model.morph_names()).chain(model.expression_names())
        });
        let of_rig = self.look.rig.entries().flat_map(|e| e.path.iter().map(String::as_str).chain(e.scope.pattern()));
        let offered = self.recovery.offer.iter().flat_map(|shelf| &shelf.origin);
        let loading = self.loading.iter().flat_map(|loading| &loading.cast.models);
        let paths = self.recent.paths.iter().chain(&self.exporter.output).chain(offered).chain(loading);
        let paths = paths.filter_map(|path| path.to_str());
        let of_rig = of_rig.chain(self.look.rig.entries().flat_map(Entry::files));
        let clips = self.stage.clips().map(|clip| clip.name.as_str());
        of_models.chain(of_rig).chain(paths).chain(clips).chain(self.messages.iter().map(|message| &*message.text))
    }
}
