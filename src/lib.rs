//! Celwright turns a glTF or VRM character into a finished drawing.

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
