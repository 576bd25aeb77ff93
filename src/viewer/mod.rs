//! The window. `desk` is what the artist is working on, `panels` show and change it, and `shell` puts them on screen.

mod desk;
mod icons;
mod memory;
mod panels;
mod shell;
mod theme;

use glam::UVec2;

use crate::{
    gpu::{GpuError, GpuOptions},
    rig::{Recipe, Rig},
    stage::{Cast, StageError},
};

/// What the viewer opens with.
#[derive(Clone, Debug)]
pub struct Options {
    pub cast: Cast,
    pub look: Recipe,
    /// The size of exported pictures.
    pub size: UVec2,
    pub fps: f32,
    /// The time to stand still at. Without it, the animation plays.
    pub time: Option<f32>,
    pub gpu: GpuOptions,
    /// Hears the level and the text of each message that the window shows.
    pub log: fn(&str, &str),
}

#[derive(Debug, thiserror::Error)]
pub enum ViewerError {
    #[error("there is no display to open a window on; `celwright render MODEL -o picture.png` needs none")]
    NoDisplay(#[source] winit::error::EventLoopError),
    #[error("cannot open a window: {0}")]
    Window(#[from] winit::error::OsError),
    #[error("the window's connection to the display failed: {0}")]
    Events(#[from] winit::error::EventLoopError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The models that it was started for cannot be shown.
    #[error(transparent)]
    Stage(#[from] StageError),
}

/// Shows the window until it is closed. `rig` is what the options' look loads as. Call it on the main thread.
pub fn run(options: Options, rig: Rig) -> Result<(), ViewerError> {
    shell::run(options, rig)
}
