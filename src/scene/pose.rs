//! Where a model's parts are at one moment.

use glam::{Mat4, Vec3, Vec3A};
use rayon::prelude::*;

use super::{Bounds, Material, Mesh, Model};

/// Vertices are posed this many at a time, so that they are still in the cache for each view.
const BATCH: usize = 2048;

/// A model at one moment, in world space.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// One for each of the model's objects.
    pub objects: Vec<ObjectPose>,
    /// The model's materials, as expressions leave them.
    pub materials: Vec<Material>,
    /// The scene that the rig has chosen, if any.
    pub scene: String,
    /// Where the rig has put the model.
    pub world_from_model: Mat4,
    /// The world matrix of each of the model's nodes.
    pub nodes: Vec<Mat4>,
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

impl ObjectPose {
    /// Where one of the mesh's vertices is, in world space.
    pub(crate) fn vertex(&self, mesh: &Mesh, vertex: usize) -> Vec3 {
        let offsets = self.morphs.iter().map(|&(morph, weight)| mesh.morphs[morph].offset(vertex as u32) * weight);
        let mut point = Vec3A::from(mesh.positions[vertex] + offsets.sum::<Vec3>());
        if !self.joints.is_empty() {
            point = mesh
                .joints_of(vertex)
                .map(|(joint, weight)| self.joints[joint].transform_point3a(point) * weight)
                .sum();
        }
        self.world_from_mesh.transform_point3a(point).into()
    }
}

#[doc(hidden)]
impl Model {
    /// The box round an object's posed vertices. It visits every one, unlike [`ObjectPose::bounds`].
    pub fn exact_bounds(&self, object: usize, pose: &ObjectPose) -> Bounds {
        self.bounds_in_views(object, None, pose, &[Mat4::IDENTITY])[0]
    }

    /// The same, or the box round one part, in the space of each view.
    pub(crate) fn bounds_in_views(
        &self,
        object: usize,
        part: Option<usize>,
        pose: &ObjectPose,
        views_from_world: &[Mat4],
    ) -> Vec<Bounds> {
        let mesh = &self.meshes[self.objects[object].mesh];
        let corners = part.map(|part| mesh.triangles[mesh.parts[part].range()].as_flattened());
        let count = corners.map_or(mesh.positions.len(), <[u32]>::len);
        let batch = |first: usize| {
            let vertices =
                (first..count.min(first + BATCH)).map(|at| corners.map_or(at, |corners| corners[at] as usize));
            let points: Vec<Vec3A> = vertices.map(|vertex| pose.vertex(mesh, vertex).into()).collect();
            views_from_world
                .iter()
                .map(|view| points.iter().map(|&point| view.transform_point3a(point)).collect())
                .collect()
        };
        let none = || vec![Bounds::EMPTY; views_from_world.len()];
        (0..count).into_par_iter().step_by(BATCH).map(batch).reduce(none, Bounds::union_each)
    }
}
