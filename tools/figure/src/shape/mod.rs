//! The modelling kit: curves, the surfaces made from them, and parts that gather surfaces by material.

mod curve;
mod field;
mod mesh;
mod part;
mod solids;

pub use curve::*;
pub use field::*;
pub use mesh::*;
pub use part::*;
pub use solids::*;
