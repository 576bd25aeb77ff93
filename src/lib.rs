//! Celwright turns a glTF or VRM character into a finished drawing.
//!
//! Load a model, choose a rig, and draw:
//!
//! ```
//! use celwright::{Renderer, builtin, gpu::GpuOptions, rig::Rig, stage::Stage};
//!
//! let mut rig = Rig::preset("sketch")?;
//! rig.set("camera.azimuth=30")?;
//! // A file of your own is `celwright::scene::Model::load("hero.glb")?`.
//! let mut stage = Stage::new([builtin::open(builtin::CHARACTER.as_ref())?]);
//! let size = glam::uvec2(320, 240);
//! let picture = Renderer::new(&GpuOptions::default())?.render(&stage.shot(&rig, 0.0, size)?, size, &[])?;
//! assert_eq!(picture.rgba.len(), 320 * 240);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod builtin;
pub mod camera;
pub mod custom;
pub mod export;
mod files;
mod frame;
pub mod gpu;
mod graph;
pub mod passes;
pub mod picture;
mod renderer;
pub mod rig;
pub mod scene;
pub mod shot;
mod srgb;
pub mod stage;
mod tiling;
#[cfg(feature = "viewer")]
pub mod viewer;

pub use renderer::{Pending, Renderer};
