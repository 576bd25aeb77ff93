//! What a model's rest pose says about it: its size, and where its face is.

use std::sync::Arc;

use glam::{Mat4, Vec3};

use super::{Animator, Bounds, Mesh, Model, Motion, Object, Pose, names::words};
use crate::rig::keys::Placement;

/// A model at rest, in its own space.
#[derive(Debug)]
pub(crate) struct Anatomy {
    pub bounds: Bounds,
    /// For each object. Of a skinned one, this is where its first joint puts it.
    pub model_from_mesh: Vec<Mat4>,
    /// For each object, how much each vertex belongs to the face; empty if none does.
    pub face_weights: Vec<Vec<f32>>,
    pub head: Option<Head>,
}

/// The ball that stands for a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub center: Vec3,
    pub radius: f32,
    /// The node that carries it.
    node: usize,
    node_from_model: Mat4,
}

impl Head {
    pub fn posed_center(&self, pose: &Pose) -> Vec3 {
        self.world_from_model(pose).transform_point3(self.center)
    }

    /// How the pose has moved it from rest.
    pub fn world_from_model(&self, pose: &Pose) -> Mat4 {
        pose.nodes[self.node] * self.node_from_model
    }
}

fn names_a_face(name: &str) -> bool {
    name.contains('顔') || words(name).iter().any(|word| word == "face" || word == "head")
}

impl Anatomy {
    /// An empty `scene` is the default one.
    pub fn of(model: &Arc<Model>, scene: &str) -> Self {
        let placement = Placement { scene: scene.into(), ..Placement::default() };
        let rest = Animator::new(model.clone(), Motion::Rest).pose(0.0, &placement);
        let shown = rest.objects.iter().enumerate().filter(|(_, pose)| pose.visible);
        let bounds = shown.map(|(object, pose)| model.exact_bounds(object, pose)).fold(Bounds::EMPTY, Bounds::union);
        let model_from_mesh: Vec<_> = rest
            .objects
            .iter()
            .map(|pose| pose.world_from_mesh * pose.joints.first().unwrap_or(&Mat4::IDENTITY))
            .collect();

        let is_head_joint = |&joint: &usize| words(&model.nodes[joint].name).last().is_some_and(|word| word == "head");
        let joint = model.humanoid.get("head").copied();
        let joint =
            joint.or_else(|| model.skins.iter().flat_map(|skin| skin.joints.iter().copied()).find(is_head_joint));
        let by_material = model.materials.iter().any(|material| names_a_face(&material.name));
        let face_weights: Vec<_> =
            model.objects.iter().map(|object| face_weights(model, object, joint, by_material)).collect();

        let faces =
            || model.objects.iter().zip(&model_from_mesh).zip(&face_weights).filter(|(_, weights)| !weights.is_empty());
        let patches =
            faces().flat_map(|((object, to_model), weights)| patches(&model.meshes[object.mesh], *to_model, weights));
        let node = joint.or_else(|| faces().next().map(|((object, _), _)| object.node));
        let head = node.zip(fit_ball(&patches.collect::<Vec<_>>()));
        let head = head.map(|(node, (center, radius))| Head {
            center,
            radius,
            node,
            node_from_model: rest.nodes[node].inverse(),
        });
        Self { bounds, model_from_mesh, face_weights, head }
    }

    /// The length of the model's longest side.
    pub fn size(&self) -> f32 {
        self.bounds.size().max_element().max(f32::MIN_POSITIVE)
    }

    /// Puts the model's middle at the origin, and makes its longest side 1.
    pub fn unit_from_model(&self) -> Mat4 {
        Mat4::from_scale(Vec3::splat(self.size().recip())) * Mat4::from_translation(-self.bounds.center())
    }
}

/// A face is the materials named so or, without any, whatever the head joint moves but hair.
fn face_weights(model: &Model, object: &Object, head: Option<usize>, by_material: bool) -> Vec<f32> {
    let mesh = &model.meshes[object.mesh];
    let in_head = |&joint: &usize| model.lineage(joint).any(|node| Some(node) == head);
    let joints: Option<Vec<bool>> =
        object.skin.filter(|_| head.is_some()).map(|skin| model.skins[skin].joints.iter().map(in_head).collect());
    if joints.is_none() && !by_material && !names_a_face(&object.name) {
        return Vec::new();
    }
    let mut weights = vec![0.0; mesh.positions.len()];
    for part in &mesh.parts {
        let material = &model.materials[part.material];
        if !material.is_named_like_hair() && (!by_material || names_a_face(&material.name)) {
            mesh.triangles[part.range()].as_flattened().iter().for_each(|&vertex| weights[vertex as usize] = 1.0);
        }
    }
    if let Some(in_head) = joints {
        for (vertex, weight) in weights.iter_mut().enumerate().filter(|(_, weight)| **weight > 0.0) {
            *weight = mesh.joints_of(vertex).filter(|&(joint, _)| in_head[joint]).map(|(_, weight)| weight).sum();
        }
    }
    if weights.iter().any(|&weight| weight > 0.0) { weights } else { Vec::new() }
}

/// The middle of each triangle, and how much of its area is face.
fn patches(mesh: &Mesh, to_model: Mat4, weights: &[f32]) -> impl Iterator<Item = (Vec3, f32)> {
    mesh.triangles.iter().filter(|triangle| weights[triangle[0] as usize] > 0.0).map(move |triangle| {
        let [a, b, c] = triangle.map(|vertex| to_model.transform_point3(mesh.positions[vertex as usize]));
        ((a + b + c) / 3.0, (b - a).cross(c - a).length() * weights[triangle[0] as usize].powi(4))
    })
}

/// The centre and radius of a ball through the patches. A face may be only the front of one, looking along +Z.
fn fit_ball(patches: &[(Vec3, f32)]) -> Option<(Vec3, f32)> {
    let area: f32 = patches.iter().map(|(_, area)| area).sum();
    let mean =
        |value: &dyn Fn(Vec3) -> Vec3| patches.iter().map(|&(middle, area)| value(middle) * area).sum::<Vec3>() / area;
    let middle = mean(&|point| point);
    // Points spread evenly on a sphere have a third of its squared radius as their variance along each axis.
    let spread = (3.0 * mean(&|point| (point - middle) * (point - middle))).map(f32::sqrt);
    let radius = (spread.x + spread.y) / 2.0;
    (area > 0.0 && radius.is_normal()).then(|| (middle - Vec3::Z * (radius - spread.z).max(0.0), radius))
}
