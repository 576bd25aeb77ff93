//! Celwright turns a glTF or VRM character into a finished drawing.
//!
//! Put a [`Model`] on a [`Stage`], choose a [`Rig`] for the look, and have a [`Renderer`] draw a [`Shot`] of it:
//!
//! ```
//! use celwright::{GpuOptions, Renderer, Rig, Stage, builtin, glam::uvec2};
//!
//! // A file of your own is `celwright::Model::load("hero.glb")?`.
//! let mut stage = Stage::new([builtin::open(builtin::CHARACTER)?]);
//! let mut rig = Rig::preset("sketch")?;
//! rig.set("camera.azimuth=30")?;
//!
//! let (seconds, size) = (0.5, uvec2(320, 240));
//! let mut renderer = Renderer::new(&GpuOptions::default())?;
//! let picture = renderer.render(&stage.shot(&rig, seconds, size)?, size, &[])?;
//! assert_eq!(picture.rgba.len(), 320 * 240);
//! # Ok::<(), celwright::Error>(())
//! ```
//!
//! [`export`] writes sequences, movies, SVG and sprite sheets. Every error converts to [`Error`].
//!
//! The default features, `cli` and `viewer`, are for the `celwright` program. The library needs neither.

#![cfg_attr(doc, warn(missing_docs))]

pub mod builtin;
mod error;
pub mod export;
mod files;
mod frame;
mod graph;
mod renderer;
mod spelling;
mod srgb;
mod tiling;

/// The program and the tests may use all of these. Rustdoc takes them for private, and so checks only the API.
#[path = ""]
mod internals {
    pub mod camera;
    pub mod custom;
    pub mod gpu;
    pub mod passes;
    pub mod picture;
    pub mod rig;
    pub mod scene;
    pub mod shot;
    pub mod stage;
    pub mod timings;
    #[cfg(feature = "viewer")]
    pub mod viewer;
}

#[cfg(doc)]
use internals::*;
#[cfg(not(doc))]
pub use internals::*;

pub use glam;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use self::{
    camera::{Camera, Lens},
    custom::ShaderError,
    error::Error,
    gpu::{DeviceInfo, GpuError, GpuOptions, devices},
    picture::{Aov, Layer, Picture},
    renderer::Renderer,
    rig::{Origin, PRESETS, Preset, Problem, Rig, RigError},
    scene::{Cause, Clip, Limit, LoadError, Model, RetargetError},
    shot::Shot,
    stage::{ClipChoice, Framing, Moment, Stage, StageError, View},
};
