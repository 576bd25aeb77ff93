//! glTF and VRM as plain data, and posing it. Nothing here needs a GPU.

mod bounds;
mod material;
mod mesh;
mod model;

pub use bounds::Bounds;
pub use material::*;
pub use mesh::*;
pub use model::*;
