//! The options that several commands share.

use std::path::PathBuf;

use celwright::{
    export::MAX_SIDE,
    gpu::GpuOptions,
    rig::{Preset, Recipe, Rig, RigError},
    stage::Stage,
};
use glam::UVec2;

/// What is drawn, when, from where, and how.
#[derive(clap::Args)]
pub struct SceneArgs {
    /// .glb, .gltf or .vrm files, or builtin:character or builtin:scene [default: builtin:character]
    #[arg(value_name = "MODEL")]
    pub models: Vec<PathBuf>,
    #[command(flatten)]
    pub look: LookArgs,
    #[command(flatten)]
    pub size: SizeArg,
    /// A camera in the file; without it the models are framed from their posed bounds
    #[arg(long, value_name = "NAME|INDEX")]
    pub camera: Option<String>,
    /// A clip, a .vrma or glTF file to take clips from (FILE or FILE:CLIP), or none for the rest pose
    /// [default: the clip called idle, else the first]
    #[arg(long, value_name = "NAME|INDEX|FILE|none")]
    pub animation: Option<String>,
    /// The time to show [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| number_in(text, 0.0, 36_000.0))]
    pub time: Option<f32>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = Stage::DEFAULT_FPS, value_parser = fps)]
    pub fps: f32,
    #[command(flatten)]
    pub gpu: GpuArgs,
}

#[derive(clap::Args)]
pub struct LookArgs {
    /// A preset or a TOML rig; repeatable, and later wins
    #[arg(long = "rig", value_name = "NAME|FILE", default_value = Preset::DEFAULT)]
    pub rigs: Vec<PathBuf>,
    /// Set one key, over the rig; repeatable. `celwright rig keys` lists them
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub assignments: Vec<String>,
    /// A clear background: short for --set background.color=#ffffff00
    #[arg(long)]
    transparent: bool,
}

impl LookArgs {
    pub fn rig(&self) -> Result<Rig, RigError> {
        self.rig_with(&[])
    }

    /// With a command's own assignments, over the rig files and under `--set`.
    pub fn rig_with(&self, assignments: &[&str]) -> Result<Rig, RigError> {
        self.recipe(assignments).load()
    }

    pub fn recipe(&self, under: &[&str]) -> Recipe {
        let under = under.iter().copied().chain(self.transparent.then_some("background.color=#ffffff00"));
        let assignments = under.map(String::from).chain(self.assignments.iter().cloned());
        Recipe { rigs: self.rigs.clone(), assignments: assignments.collect() }
    }
}

#[derive(clap::Args)]
pub struct SizeArg {
    /// The picture's size in pixels
    #[arg(long = "size", value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    pub pixels: UVec2,
}

#[derive(clap::Args)]
pub struct GpuArgs {
    /// Which GPU, by part of its name or its index in `celwright devices`
    #[arg(long, value_name = "NAME|INDEX")]
    device: Option<String>,
    /// Run the Vulkan validation layer, and fail on any message from it
    #[arg(long)]
    validate: bool,
}

impl GpuArgs {
    pub fn options(&self) -> GpuOptions {
        GpuOptions { device: self.device.clone(), validate: self.validate }
    }
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected WxH, such as 1920x1080, with each side from 1 to {MAX_SIDE}"))
}

/// No input has these extensions, so none can be overwritten by a slip.
pub fn file_of_type(text: &str, extension: &str) -> Result<PathBuf, String> {
    let path = Some(PathBuf::from(text))
        .filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)));
    path.ok_or_else(|| format!("expected a name that ends in .{extension}"))
}

pub fn fps(text: &str) -> Result<f32, String> {
    number_in(text, 0.1, 1000.0)
}

fn number_in(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}"))
}
