use glam::Mat4;

use super::{Bounds, Image, Material, Mesh};

/// One loaded file.
#[derive(Debug, Default)]
pub struct Model {
    /// The file's name without its extension.
    pub name: String,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub objects: Vec<Object>,
}

/// A mesh placed in the scene: one for each node that has a mesh, or for each GPU instance of it.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub mesh: usize,
    /// The skeleton that moves it or that it hangs from. Objects that share one form a character.
    pub character: Option<usize>,
}

/// A model at one moment, in world space.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// One for each of the model's objects.
    pub objects: Vec<ObjectPose>,
    /// The model's materials, as expressions and the chosen variant leave them.
    pub materials: Vec<Material>,
}

#[derive(Clone, Debug)]
pub struct ObjectPose {
    pub visible: bool,
    /// Applied after morphing and skinning.
    pub world_from_mesh: Mat4,
    /// Skinning matrices, one a joint; empty without a skin.
    pub joints: Vec<Mat4>,
    /// Whether the transforms turn the triangles' winding round.
    pub mirrored: bool,
    /// The morph targets whose weight is not zero.
    pub morphs: Vec<(usize, f32)>,
    /// For each part of the mesh, its material under the chosen variant.
    pub materials: Vec<usize>,
    /// Holds every posed vertex. Quick to find, and not much larger than it need be.
    pub bounds: Bounds,
}
