//! The `celwright render` command that writes what an export would.

use std::path::{self, Path};

use super::{Desk, Level, Next, Topic, export::Plan};
use crate::{
    export::{Export, FrameRange, Timeline},
    files::identity,
    rig::{Origin, Preset, Recipe, format_value},
    stage::Stage,
};

struct Words(Vec<String>);

impl Desk {
    /// A rig that only a file can describe is saved first.
    pub fn copy_command(&mut self) {
        let Some(recipe) = self.look.recipe() else { return self.save_rig(Next::CopyCommand) };
        let plan = self.plan();
        let Some(plan) = self.messages.report(Topic::Export, plan) else { return };
        let Words(words) = self.command(&recipe, &plan);
        if let Some(command) = self.messages.report(Topic::Export, shlex::try_join(words.iter().map(String::as_str))) {
            self.messages.say(Topic::Export, Level::Note, format_args!("Copied: {command}"));
            self.copied = Some(command);
        }
    }

    /// Every path is whole, so that it works from any folder.
    fn command(&self, recipe: &Recipe, Plan { export, stage, view, .. }: &Plan) -> Words {
        let mut words = Words(vec!["celwright".into(), "render".into()]);
        words.0.extend(self.cast.paths().iter().map(|model| input(model)));
        words.options("--rig", recipe.rigs.iter().map(|rig| input(rig)));
        words.options("--set", recipe.assignments.iter().map(|text| self.anchored(text)));
        let camera = view.iter().map(|(name, value)| format!("camera.{name}={}", format_value(value).replace(' ', "")));
        words.options("--set", camera);
        words.options("--camera", self.cast.camera.as_ref().filter(|_| self.free_view.is_none()));
        words.options("--animation", self.cast.absolute_animation());
        words.options("--fps", Some(stage.fps).filter(|&fps| fps != Stage::DEFAULT_FPS));
        words.timeline(export.timeline);
        words.picture(export);
        let path = self.export_path();
        words.options("-o", [path::absolute(&path).unwrap_or(path).display()]);
        words
    }

    /// An assignment as it was typed, unless it names a file.
    fn anchored(&self, assignment: &str) -> String {
        let origin = Origin::Assignment(assignment.into());
        let entry = self.look.rig.entries().find(|entry| entry.origin == origin && entry.files().next().is_some());
        entry.map_or_else(|| assignment.into(), |entry| entry.assignment())
    }
}

impl Words {
    /// Gives the option once for each value.
    fn options(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        for value in values.into_iter().map(|value| value.to_string()) {
            // A value that starts with a dash would be read as another option.
            self.0.extend(if value.starts_with('-') {
                vec![format!("{name}={value}")]
            } else {
                vec![name.into(), value]
            });
        }
    }

    fn timeline(&mut self, Timeline { frames: FrameRange { first, last, step }, held, turntable }: Timeline) {
        self.options("--time", held);
        match (turntable, held, step) {
            (Some(_), ..) => self.options("--turntable", turntable),
            (None, Some(_), _) => self.options("--framing", ["motion"]),
            (None, None, 1) => self.options("--frames", [format!("{first}-{last}")]),
            (None, None, _) => self.options("--frames", [format!("{first}-{last}:{step}")]),
        }
    }

    fn picture(&mut self, export: &Export) {
        let aovs: Vec<_> = export.aovs.iter().map(|aov| aov.name()).collect();
        self.options("--aov", (!aovs.is_empty()).then(|| aovs.join(",")));
        self.options("--samples", Some(export.samples).filter(|&samples| samples > 1));
        self.options("--bit-depth", export.sixteen_bit.then_some(16));
        self.options("--quality", Some(export.quality).filter(|&quality| quality != Export::DEFAULT_QUALITY));
        self.0.extend(export.svg.fills.then(|| "--fills".into()));
        self.0.extend(export.svg.outlines.then(|| "--outlines".into()));
        self.options("--size", [format!("{}x{}", export.size.x, export.size.y)]);
    }
}

/// Presets and built-in models keep their names.
fn input(path: &Path) -> String {
    let is_preset = path.to_str().and_then(Preset::find).is_some();
    (if is_preset { path.into() } else { identity(path) }).to_string_lossy().into()
}
