//! Celwright turns a glTF or VRM character into a finished drawing.

pub mod camera;
mod files;
pub mod picture;
pub mod rig;
pub mod scene;
pub mod shot;
mod srgb;
