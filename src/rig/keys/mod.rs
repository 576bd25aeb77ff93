//! Every parameter, declared once. TOML, `--set`, the panel, the reference and GLSL all come from here.
//!
//! The build script includes this module to generate `params.glsl`, so it may use only std and glam.

#[macro_use]
mod declare;
mod files;
mod glsl;
mod layers;
mod lines;
mod models;
mod placement;
mod properties;
mod region;
mod settings;
mod style;
mod value;

pub use declare::{Key, Param};
pub use files::*;
pub use glsl::*;
pub use layers::*;
pub use lines::*;
pub use models::*;
pub use placement::*;
pub use properties::*;
pub use region::*;
pub use settings::*;
pub use style::*;
pub use value::{Auto, Color, Kind, Leaf, Value};
