//! Nodes that turn with another, such as twist bones and sleeves.

use glam::{Quat, Vec3};

use crate::scene::{Model, node::rotation_of, posture::Posture};

#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub node: usize,
    pub source: usize,
    pub weight: f32,
    pub kind: Kind,
}

/// The vectors are unit axes of the constrained node.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Rotation,
    Roll(Vec3),
    Aim(Vec3),
}

impl Constraint {
    pub fn apply(&self, model: &Model, posture: &mut Posture) {
        let (rest, source_rest) = (model.nodes[self.node].rest.rotation, model.nodes[self.source].rest.rotation);
        let source = posture.locals[self.source].rotation;
        let target = match self.kind {
            Kind::Rotation => rest * source_rest.inverse() * source,
            Kind::Roll(axis) => {
                let turn = rest.inverse() * source * source_rest.inverse() * rest;
                rest * Quat::from_rotation_arc(axis, (turn * axis).normalize()).inverse() * turn
            }
            Kind::Aim(axis) => {
                posture.update_lineage(model, self.node);
                posture.update_lineage(model, self.source);
                let parent = rotation_of(&posture.parent_matrix(model, self.node));
                let from = (parent * rest * axis).normalize();
                let to = (posture.position(self.source) - posture.position(self.node)).normalize_or(from);
                parent.inverse() * Quat::from_rotation_arc(from, to) * parent * rest
            }
        };
        posture.locals[self.node].rotation = rest.slerp(target.normalize(), self.weight).normalize();
    }
}
