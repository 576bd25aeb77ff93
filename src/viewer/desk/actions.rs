//! What a menu item or a key does.

use super::{Desk, Dialog, Errand, Keep, Next, Question, Topic, viewpoint::name_or_index};
use crate::{
    builtin,
    export::{FrameRange, MAX_FRAME},
    gpu::RenderDoc,
    rig::{Preset, Scope},
    stage::ClipChoice,
};

/// What dragging in the picture does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Light,
    Rim,
    Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Open,
    AddModel,
    BorrowClips,
    OpenCharacter,
    OpenScene,
    Reload,
    NewRig,
    Save,
    SaveAs,
    Recover,
    DiscardRecovery,
    Export,
    CopyCommand,
    Quit,
    Undo,
    Redo,
    ResetAll,
    Search,
    Deselect,
    Use(Tool),
    FrameSelection,
    RigCamera,
    /// An azimuth and an elevation.
    LookFrom(f32, f32),
    TogglePerspective,
    KeepView,
    KeyframeView,
    TogglePlay,
    Step(i32),
    Rewind,
    ToggleTimings,
    Capture,
    DefaultLayout,
    Help,
}

impl Desk {
    pub fn can(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.look.can_undo(),
            Action::Redo => self.look.can_redo(),
            Action::ResetAll => !self.look.rig.own_entries().is_empty(),
            Action::Capture => self.renderdoc.is_some(),
            Action::Export => self.has_models() && self.exporting.is_none(),
            Action::CopyCommand => self.has_models(),
            Action::Recover | Action::DiscardRecovery => self.recovery.offer.is_some(),
            _ => true,
        }
    }

    pub fn perform(&mut self, action: Action) {
        match action {
            Action::Open => self.dialog = Some(Dialog::File(Errand::Open)),
            Action::AddModel => self.dialog = Some(Dialog::File(Errand::AddModel)),
            Action::BorrowClips => self.dialog = Some(Dialog::File(Errand::BorrowClips)),
            Action::OpenCharacter => self.open(vec![builtin::CHARACTER.into()]),
            Action::OpenScene => self.open(vec![builtin::SCENE.into(), builtin::CHARACTER.into()]),
            Action::Reload => {
                self.load(self.cast.clone());
                self.reload_rig(Keep::Undecided);
            }
            Action::NewRig => self.leave_rig(Next::OpenRig(Preset::DEFAULT.into())),
            Action::Save => self.save_rig(Next::Nothing),
            Action::SaveAs => self.dialog = Some(Dialog::File(Errand::SaveRig(Next::Nothing))),
            Action::Recover => self.leave_rig(Next::Recover),
            Action::DiscardRecovery => self.recovery.discard_offer(),
            Action::Export => {
                self.playback.pause();
                self.dialog = Some(Dialog::File(Errand::Export));
            }
            Action::CopyCommand => self.copy_command(),
            Action::Quit if self.exporting.is_some() => {
                self.dialog = Some(Dialog::Question(Question::QuitWhileExporting));
            }
            Action::Quit => self.leave_rig(Next::Quit),
            Action::Undo => self.look.undo(),
            Action::Redo => self.look.redo(),
            Action::ResetAll => self.look.rig.reset_where(|_| true),
            Action::Search => self.wants_search = true,
            Action::Deselect => {
                self.selection.choose(Scope::All);
                (self.selection.joint, self.tool) = (None, Tool::Select);
            }
            Action::Use(tool) => self.tool = tool,
            Action::FrameSelection => self.frame_selection(),
            Action::RigCamera => self.use_camera(None),
            Action::LookFrom(azimuth, elevation) => self.steer(|to| (to.azimuth, to.elevation) = (azimuth, elevation)),
            Action::TogglePerspective => self.steer(|orbit| orbit.toggle_perspective()),
            Action::KeepView => self.keep_view(false),
            Action::KeyframeView => self.keep_view(true),
            Action::TogglePlay if self.playback.is_playing() => self.playback.pause(),
            Action::TogglePlay => self.playback.play(),
            Action::Step(by) => {
                let frame = i64::from(self.playback.frame(self.stage.fps)) + i64::from(by);
                self.go_to_frame(frame.rem_euclid(self.frame_count().into()) as u32);
            }
            Action::Rewind => self.go_to_frame(0),
            Action::ToggleTimings => self.shows_timings ^= true,
            Action::Capture => self.renderdoc.into_iter().for_each(RenderDoc::trigger),
            Action::DefaultLayout => self.wants_default_layout = true,
            Action::Help => self.dialog = Some(Dialog::Help),
        }
    }

    /// Counted from 0.
    pub fn go_to_frame(&mut self, frame: u32) {
        self.playback.go_to(frame as f32 / self.stage.fps);
    }

    /// Plays one of the stage's clips from its start, or shows the rest pose.
    pub fn play_clip(&mut self, index: Option<usize>) {
        let names: Vec<_> = self.stage.clips().map(|clip| clip.name.as_str()).collect();
        let clip = index.map(|index| name_or_index(&names, index));
        self.cast.choose_clip(clip.as_deref().unwrap_or("none"));
        self.restart(&clip.map_or(ClipChoice::Rest, ClipChoice::Named));
    }

    /// Has models with no clips stand as they do at first.
    pub fn stand(&mut self) {
        self.cast.animation = None;
        self.restart(&ClipChoice::Default);
    }

    fn restart(&mut self, choice: &ClipChoice) {
        self.messages.report(Topic::Edit, self.stage.play(choice));
        self.canvas.forget_shot();
        self.start_over();
    }

    /// Plays from the start, on a timeline of the clip's own length.
    pub(super) fn start_over(&mut self) {
        (self.playback.frames, self.exporter.frames) = (None, FrameRange::up_to(MAX_FRAME));
        self.playback.go_to(0.0);
        self.playback.play();
    }
}
