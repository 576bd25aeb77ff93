//! glTF and VRM as plain data, and posing it. Nothing here needs a GPU.

mod anatomy;
mod animator;
mod bounds;
mod clip;
mod extent;
mod islands;
mod load;
mod material;
mod mesh;
mod model;
mod names;
mod node;
mod pose;
mod posture;
mod retarget;
mod shells;
mod smooth;
mod texture;
mod vrm;
mod weld;

pub(crate) use anatomy::Anatomy;
#[cfg(feature = "viewer")]
pub(crate) use animator::euler;
pub use animator::{Animator, Motion};
pub use bounds::Bounds;
pub use clip::Clip;
pub use islands::Islands;
pub(crate) use load::read_text;
pub use load::{Cause, Limit, LoadError, Progress};
pub use material::*;
pub use mesh::*;
pub use model::*;
pub use names::UnknownName;
pub use node::*;
pub use pose::{ObjectPose, Pose};
pub use retarget::RetargetError;
pub(crate) use shells::Run;
pub use texture::*;
