//! What the artist has pointed at.

use std::time::{Duration, Instant};

use glam::{EulerRot, Mat4, Quat, Vec3};

use super::Desk;
use crate::{
    rig::{
        Scope, Surface,
        keys::{Style, Value},
    },
    scene::{Bounds, Material, euler},
    shot::{Actor, Shot},
    stage::{Stage, View},
};

const FLASH: Duration = Duration::from_millis(400);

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
    /// The rim that it aims.
    pub rim: &'static str,
    /// Until when what was clicked is tinted, to show how far it reaches.
    pub(super) flash_end: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joint {
    pub model: usize,
    pub node: usize,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            scope: Scope::All,
            choices: Vec::new(),
            glowing: None,
            joint: None,
            light: "key".into(),
            rim: "rim",
            flash_end: None,
        }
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
    pub(super) fn pick(&mut self, surface: Option<Surface>, object_first: bool) {
        let Some(Surface { model, object, material }) = surface else { return self.choose(Scope::All) };
        let mut choices =
            vec![Scope::Materials(material.into()), Scope::Objects(object.into()), Scope::Models(model.into())];
        choices.swap(0, object_first.into());
        self.flash_end = Some(Instant::now() + FLASH);
        self.scope = choices[usize::from(self.choices == choices && self.scope == choices[0])].clone();
        self.choices = choices;
    }

    /// What is to be tinted in this tick's picture.
    pub(super) fn take_glowing(&mut self) -> Option<Scope> {
        self.flash_end.take_if(|end| *end <= Instant::now() || self.scope == Scope::All);
        self.glowing.take().or(self.flash_end.map(|_| self.scope.clone()))
    }

    /// The parts of meshes that are selected. For a region, those that have any.
    pub fn parts<'a>(&'a self, stage: &'a Stage, shot: &'a Shot) -> impl Iterator<Item = Part<'a>> {
        let has_scenery = stage.has_scenery();
        stage.models().zip(&shot.actors).flat_map(move |((model, _), actor)| {
            let objects = actor.pose.objects.iter().enumerate();
            let parts = objects.flat_map(|(object, pose)| (0..pose.materials.len()).map(move |part| (object, part)));
            parts.map(move |(object, part)| Part { actor, object, part }).filter(move |part| {
                let (object, material) = (&actor.model.objects[part.object], &part.material().name);
                match &self.scope {
                    Scope::All => true,
                    Scope::Characters | Scope::Scenery => {
                        (has_scenery && object.character.is_none()) == (self.scope == Scope::Scenery)
                    }
                    Scope::Regions(_) => actor.styles_on(part.object, part.part).count() > 1,
                    scope => scope.matches(Surface { model, object: &object.name, material }.name(scope)),
                }
            })
        })
    }
}

pub struct Part<'a> {
    actor: &'a Actor,
    object: usize,
    part: usize,
}

impl Part<'_> {
    pub fn material(&self) -> &Material {
        &self.actor.model.materials[self.actor.pose.objects[self.object].materials[self.part]]
    }

    pub fn style<'a>(&self, shot: &'a Shot) -> &'a Style {
        &shot.styles[self.actor.styles[self.object][self.part]]
    }

    /// Empty if it is hidden.
    pub fn bounds(&self, shot: &Shot) -> Bounds {
        let pose = &self.actor.pose.objects[self.object];
        let is_visible = pose.visible && self.style(shot).visible;
        if is_visible {
            self.actor.model.bounds_in_views(self.object, Some(self.part), pose, &[glam::Mat4::IDENTITY])[0]
        } else {
            Bounds::EMPTY
        }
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
        if self.stage.view == View::Automatic {
            self.steer(|_| {});
        }
        let (scope, path) = (self.pose_scope(joint.model), ["joints", &name]);
        let degrees = if let Some(Value::Vector(degrees)) = self.get(&scope, &path) { degrees } else { Vec3::ZERO };
        let Some(own_axis) = world.inverse().transform_vector3(axis).try_normalize() else { return };
        let turn = Quat::from_axis_angle(own_axis, radians * world.determinant().signum());
        let (z, y, x) = (euler(degrees) * turn).to_euler(EulerRot::ZYX);
        let degrees = Vec3::new(x, y, z).map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0);
        self.set(&scope, &path, Value::Vector(degrees));
    }
}
