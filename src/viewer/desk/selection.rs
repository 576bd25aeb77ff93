//! What the artist has pointed at.

use glam::{EulerRot, Mat4, Quat, Vec3};

use super::Desk;
use crate::{
    rig::{Scope, Surface, keys::Value},
    scene::{Bounds, euler},
    shot::Shot,
    stage::Stage,
};

pub struct Selection {
    /// What the Rig panel's keys are given for.
    pub scope: Scope,
    /// The material, the object and the model of the last click.
    pub choices: Vec<Scope>,
    /// What is tinted in the picture, since its name is under the pointer.
    pub glowing: Option<Scope>,
    pub joint: Option<Joint>,
    /// The light that dragging aims.
    pub light: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint {
    pub model: usize,
    pub node: usize,
}

impl Default for Selection {
    fn default() -> Self {
        Self { scope: Scope::All, choices: Vec::new(), glowing: None, joint: None, light: "key".into() }
    }
}

impl Selection {
    pub fn choose(&mut self, scope: Scope) {
        if !self.choices.contains(&scope) {
            self.choices.clear();
            self.choices.extend((scope != Scope::All).then(|| scope.clone()));
        }
        self.scope = scope;
    }

    /// Selects the material of a surface or, where that is selected already, its object.
    pub(super) fn pick(&mut self, surface: Option<Surface>) {
        let Some(Surface { model, object, material }) = surface else { return self.choose(Scope::All) };
        let choices =
            vec![Scope::Materials(material.into()), Scope::Objects(object.into()), Scope::Models(model.into())];
        self.scope = choices[usize::from(self.choices == choices && self.scope == choices[0])].clone();
        self.choices = choices;
    }

    /// The box round what is selected. It is empty if that is everything.
    pub fn bounds(&self, stage: &Stage, shot: &Shot) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for ((name, model), actor) in stage.models().zip(&shot.actors).filter(|_| self.scope != Scope::All) {
            for (index, (object, pose)) in model.objects.iter().zip(&actor.pose.objects).enumerate() {
                for (part, &material) in pose.materials.iter().enumerate().filter(|_| pose.visible) {
                    let material = &model.materials[material].name;
                    if self.scope.matches(Surface { model: name, object: &object.name, material }.name(&self.scope)) {
                        bounds = bounds.union(model.exact_part_bounds(index, part, pose));
                    }
                }
            }
        }
        bounds
    }
}

impl Desk {
    /// What the keys that pose a model are given for. With one model that is all, so that they suit the next too.
    pub fn pose_scope(&self, model: usize) -> Scope {
        let names: Vec<_> = self.stage.models().map(|(name, _)| name).collect();
        names.get(model).filter(|_| names.len() > 1).map_or(Scope::All, |&name| Scope::Models(name.into()))
    }

    /// The selected joint's name, and its place in the world.
    pub fn joint(&self) -> Option<(String, Mat4)> {
        let Joint { model, node } = self.selection.joint?;
        let actor = self.canvas.shot()?.actors.get(model)?;
        Some((actor.model.nodes.get(node)?.name.clone(), actor.pose.nodes[node]))
    }

    /// Turns the selected joint about an axis of the world.
    pub fn turn_joint(&mut self, axis: Vec3, radians: f32) {
        let (Some(joint), Some((name, world))) = (self.selection.joint, self.joint()) else { return };
        // The rig's camera would follow the limb.
        self.steer(|_| {});
        let (scope, path) = (self.pose_scope(joint.model), ["joints", &name]);
        let degrees = if let Some(Value::Vector(degrees)) = self.get(&scope, &path) { degrees } else { Vec3::ZERO };
        let Some(own_axis) = world.inverse().transform_vector3(axis).try_normalize() else { return };
        let turn = Quat::from_axis_angle(own_axis, radians * world.determinant().signum());
        let (z, y, x) = (euler(degrees) * turn).to_euler(EulerRot::ZYX);
        let degrees = Vec3::new(x, y, z).map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0);
        self.set(&scope, &path, Value::Vector(degrees));
    }
}
