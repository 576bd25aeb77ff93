//! Turns a model, a motion and a time into a [`Pose`].

use std::sync::Arc;

use glam::{EulerRot, Mat4, Quat, Vec3};

use super::{
    Clip, Model, Object, ObjectPose, Part, Pose,
    posture::Posture,
    vrm::{expression, springs::Simulation, stance},
};
use crate::rig::keys::Placement;

#[derive(Clone, Debug)]
pub enum Motion {
    /// As the file has it.
    Rest,
    /// A VRM lowers its arms. Other models are at rest.
    Standing,
    /// One of the model's clips, or one that [`Model::retarget`] bound to it.
    Clip(Arc<Clip>),
}

/// Poses one model in one motion.
#[derive(Clone, Debug)]
pub struct Animator {
    model: Arc<Model>,
    motion: Motion,
    /// What the motion starts from.
    base: Posture,
    springs: Simulation,
}

impl Animator {
    pub fn new(model: Arc<Model>, motion: Motion) -> Self {
        let mut base = Posture::rest(&model);
        expression::clear_morphs(&model.vrm.expressions, &mut base);
        if matches!(motion, Motion::Standing) {
            stance::lower_arms(&model, &mut base);
        }
        Self { model, motion, base, springs: Simulation::default() }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The result depends on the arguments alone, bit for bit. Earlier calls only make it quicker to find.
    pub fn pose(&mut self, seconds: f32, placement: &Placement) -> Pose {
        let model = &*self.model;
        let body_at = |seconds: f32, posed: &Placement| body(model, &self.motion, self.base.clone(), seconds, posed);
        let mut posture = body_at(seconds, placement);
        for (name, &weight) in &placement.expressions {
            model.vrm.find_expression(name).into_iter().for_each(|expression| posture.expressions[expression] = weight);
        }
        let materials = expression::apply(&model.vrm.expressions, &mut posture, &model.materials);
        let spring_seconds = match self.motion {
            Motion::Rest => None,
            // A still body's springs stay as they have settled.
            Motion::Standing => Some(0.0),
            Motion::Clip(_) => Some(seconds),
        };
        if let Some(seconds) = spring_seconds.filter(|_| placement.springs && !model.vrm.springs.joints.is_empty()) {
            self.springs.apply(model, seconds, &mut posture, |seconds| body_at(seconds, &Placement::default()));
            posture.update(model, &model.node_order);
        }

        let placed = Placed {
            model,
            posture: &posture,
            placement,
            world_from_model: Mat4::from_scale_rotation_translation(
                Vec3::splat(placement.scale),
                euler(placement.rotation),
                placement.position,
            ),
            shown: shown_nodes(model, &placement.scene),
            variant: model.variants.iter().position(|name| *name == placement.variant),
        };
        Pose {
            world_from_model: placed.world_from_model,
            objects: model.objects.iter().map(|object| placed.object(object)).collect(),
            materials,
            scene: placement.scene.clone(),
            nodes: posture.globals.iter().map(|&global| placed.world_from_model * global).collect(),
        }
    }
}

/// The turn by these degrees about X, then Y, then Z.
pub(crate) fn euler(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

/// Everything that moves nodes but spring bones, in the order that VRM lays down.
fn body(model: &Model, motion: &Motion, mut posture: Posture, seconds: f32, placement: &Placement) -> Posture {
    if let Motion::Clip(clip) = motion {
        clip.apply(seconds, &mut posture);
    }
    for (wanted, &degrees) in &placement.joints {
        for (_, node) in model.node_names().filter(|(name, _)| name == wanted) {
            posture.locals[node].rotation *= euler(degrees);
        }
    }
    if let Some(look_at) = &model.vrm.look_at {
        look_at.apply(model, &placement.gaze, &mut posture);
    }
    for constraint in &model.vrm.constraints {
        constraint.apply(model, &mut posture);
    }
    posture.update(model, &model.node_order);
    posture
}

/// A posture, standing where a rig puts it.
struct Placed<'a> {
    model: &'a Model,
    posture: &'a Posture,
    placement: &'a Placement,
    world_from_model: Mat4,
    shown: Vec<bool>,
    variant: Option<usize>,
}

impl Placed<'_> {
    fn object(&self, object: &Object) -> ObjectPose {
        let (mesh, extent) = (&self.model.meshes[object.mesh], &self.model.extents[object.mesh]);
        let globals = &self.posture.globals;
        let (world_from_mesh, joints) = match object.skin.map(|skin| &self.model.skins[skin]) {
            // Joints alone place a skinned mesh: glTF ignores its node's transform.
            Some(skin) => {
                let joints = skin.joints.iter().zip(&skin.joint_from_mesh).map(|(&node, &bind)| globals[node] * bind);
                (self.world_from_model * object.node_from_mesh, joints.collect())
            }
            None => (self.world_from_model * globals[object.node] * object.node_from_mesh, Vec::new()),
        };
        let weights = mesh.morphs.iter().zip(&self.posture.weights[object.node]);
        let weights = weights.map(|(morph, weight)| *self.placement.morphs.get(&morph.name).unwrap_or(weight));
        let morphs: Vec<_> = weights.enumerate().filter(|&(_, weight)| weight != 0.0).collect();
        let bounds = extent.posed(world_from_mesh, &joints, &morphs);
        // Clips hide things by scaling them to nothing, and a chain of huge scales can overflow.
        let is_drawable =
            bounds.size().length().is_normal() && world_from_mesh.is_finite() && joints.iter().all(Mat4::is_finite);
        ObjectPose {
            visible: self.shown[object.node] && is_drawable,
            mirrored: (world_from_mesh.determinant() < 0.0) != extent.is_mirrored_by(&joints),
            materials: mesh.parts.iter().map(|part| self.material(part)).collect(),
            world_from_mesh,
            joints,
            morphs,
            bounds,
        }
    }

    fn material(&self, part: &Part) -> usize {
        let mapping = part.variants.iter().find(|&&(variant, _)| Some(variant) == self.variant);
        mapping.map_or(part.material, |&(_, material)| material)
    }
}

/// For each node, whether it is in the scene and neither it nor an ancestor is hidden.
fn shown_nodes(model: &Model, scene: &str) -> Vec<bool> {
    let scene = model.scenes.get(model.find_scene(scene).unwrap_or(model.default_scene));
    let mut in_scene = vec![scene.is_none(); model.nodes.len()];
    for &root in scene.iter().flat_map(|scene| &scene.roots) {
        in_scene[root] = true;
    }
    let mut visible = vec![true; model.nodes.len()];
    for &index in &model.node_order {
        let node = &model.nodes[index];
        in_scene[index] |= node.parent.is_some_and(|parent| in_scene[parent]);
        visible[index] = node.visible && node.parent.is_none_or(|parent| visible[parent]);
    }
    in_scene.into_iter().zip(visible).map(|(in_scene, visible)| in_scene && visible).collect()
}
