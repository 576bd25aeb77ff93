//! A loaded file, and what stands in its scenes.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use glam::{Mat4, Vec3};

use super::{Clip, Image, Islands, Material, Mesh, Node, Pose, Skin, extent::Extent, vrm::Vrm};
use crate::camera::{Camera, Lens};

/// One loaded file.
#[derive(Debug, Default)]
pub struct Model {
    /// The file's name without its extension.
    pub name: String,
    #[doc(hidden)]
    pub meshes: Vec<Mesh>,
    #[doc(hidden)]
    pub materials: Vec<Material>,
    #[doc(hidden)]
    pub images: Vec<Image>,
    #[doc(hidden)]
    pub objects: Vec<Object>,
    #[doc(hidden)]
    pub nodes: Vec<Node>,
    #[doc(hidden)]
    pub skins: Vec<Skin>,
    /// The node of each of a VRM's bones, by its VRM 1.0 name, such as `head` or `leftUpperArm`.
    #[doc(hidden)]
    pub humanoid: BTreeMap<String, usize>,
    #[doc(hidden)]
    pub scenes: Vec<Scene>,
    /// The scene that is shown unless the rig names another. With no scenes, every node is shown.
    #[doc(hidden)]
    pub default_scene: usize,
    /// Its animations.
    pub clips: Vec<Arc<Clip>>,
    #[doc(hidden)]
    pub cameras: Vec<FileCamera>,
    #[doc(hidden)]
    pub lights: Vec<FileLight>,
    /// The names of the material variants.
    pub variants: Vec<String>,
    /// The copyright and a VRM's terms of use, as labels and texts.
    pub licence: Vec<(String, String)>,
    /// Textures that could not be found. Their materials are loaded without them.
    pub missing_textures: Vec<String>,
    /// What the file holds that is not drawn as it asks.
    pub notices: Vec<String>,
    /// Its own file, then those that it refers to.
    pub files: Vec<PathBuf>,
    /// Every node, each after its parent.
    pub(super) node_order: Vec<usize>,
    /// One for each mesh.
    pub(super) extents: Vec<Extent>,
    /// Stands above the root nodes, and turns VRM 0.x to face +Z.
    pub(super) facing: Mat4,
    pub(super) vrm: Vrm,
    pub(super) islands: OnceLock<Vec<Islands>>,
}

impl Model {
    /// The triangles of all objects, shown or not, as the file counts them.
    pub fn triangle_count(&self) -> usize {
        let meshes = self.objects.iter().map(|object| &self.meshes[object.mesh]);
        meshes.map(|mesh| mesh.triangles.len() + mesh.dropped_triangles).sum()
    }

    #[doc(hidden)]
    pub fn missing_textures_message(&self) -> Option<String> {
        let names = self.missing_textures.join(", ");
        (!names.is_empty()).then(|| format!("cannot read the texture {names}"))
    }

    /// The names of the morph targets, each once, in the file's order.
    pub fn morph_names(&self) -> Vec<&str> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = self.meshes.iter().flat_map(|mesh| &mesh.morphs).map(|morph| morph.name.as_str());
        names.filter(|name| seen.insert(*name)).collect()
    }

    /// The nodes that there is a point in posing: the joints of the skins or, with no skin, every node.
    #[doc(hidden)]
    pub fn joints(&self) -> Vec<usize> {
        let mut is_joint = vec![self.skins.is_empty(); self.nodes.len()];
        self.skins.iter().flat_map(|skin| &skin.joints).for_each(|&node| is_joint[node] = true);
        (0..self.nodes.len()).filter(|&node| is_joint[node]).collect()
    }

    /// The names of a VRM's expressions.
    pub fn expression_names(&self) -> Vec<&str> {
        self.vrm.expressions.iter().map(|expression| expression.name.as_str()).collect()
    }

    /// A node, its parent, and so on up to its root.
    #[doc(hidden)]
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// One of [`Self::cameras`], where the pose puts it.
    #[doc(hidden)]
    pub fn camera(&self, index: usize, pose: &Pose) -> Camera {
        let FileCamera { node, lens, .. } = self.cameras[index];
        let world = pose.nodes[node];
        // glTF cameras ignore their node's scale.
        let back = world.z_axis.truncate().normalize_or(Vec3::Z);
        let right = world.y_axis.truncate().cross(back).normalize_or(back.any_orthonormal_vector());
        let [x, y, z] = [right, back.cross(right), back].map(|axis| axis.extend(0.0));
        Camera { world_from_view: Mat4::from_cols(x, y, z, world.w_axis), lens }
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    pub roots: Vec<usize>,
}

/// A camera on a node.
#[derive(Clone, Debug)]
pub struct FileCamera {
    pub name: String,
    pub node: usize,
    pub lens: Lens,
}

/// A `KHR_lights_punctual` light on a node. It shines along the node's -Z.
#[derive(Clone, Debug)]
pub struct FileLight {
    pub name: String,
    pub node: usize,
    pub shape: LightShape,
    /// Linear.
    pub color: Vec3,
    /// Lux for a directional light, else candela.
    pub intensity: f32,
    pub range: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightShape {
    Directional,
    Point,
    /// Radians from the axis at which the light starts to fade, and is gone.
    Spot {
        inner: f32,
        outer: f32,
    },
}

/// A mesh placed in the scene: one for each node that has a mesh, or for each GPU instance of it.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub mesh: usize,
    /// The skeleton that moves it or that it hangs from. Objects that share one form a character.
    pub character: Option<usize>,
    pub node: usize,
    /// Only if the mesh has influences.
    pub skin: Option<usize>,
    /// The identity, but for a GPU instance.
    pub node_from_mesh: Mat4,
}
