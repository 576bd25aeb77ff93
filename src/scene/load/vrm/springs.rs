//! Reads `VRMC_springBone`, with its extended colliders, and VRM 0.x's secondary animation.

use std::ops::Range;

use glam::Vec3;
use serde_json::Value;

use super::node;
use crate::scene::{
    Model,
    load::{error::Result, json::Json, limits},
    posture::Posture,
    vrm::springs::{Collider, Joint, Shape, Springs},
};

/// How far past the last node of a VRM 0.x chain its tail lies, in metres.
const LEAF_LENGTH: f32 = 0.07;

pub fn read(json: &Value, model: &Model) -> Result<Springs> {
    let mut builder = Builder::new(model);
    for collider in json["colliders"].items() {
        let node = node(&collider["node"], model)?.ok_or_else(|| invalid!("a collider has no node"))?;
        let shapes =
            collider["extensions"]["VRMC_springBone_extended_collider"].get("shape").unwrap_or(&collider["shape"]);
        let shape = shapes.get("plane").or(shapes.get("capsule")).unwrap_or(&shapes["sphere"]);
        let offset = shape["offset"].vec3_or(Vec3::ZERO);
        let shape = if shapes["plane"].is_object() {
            Shape::Plane { normal: shape["normal"].vec3_or(Vec3::Z) }
        } else {
            let tail = if shapes["capsule"].is_object() { shape["tail"].vec3_or(Vec3::ZERO) } else { offset };
            Shape::Capsule { tail, radius: shape["radius"].number_or(0.0), hollow: shape["inside"] == true }
        };
        builder.springs.colliders.push(Collider { node, offset, shape });
    }
    for group in json["colliderGroups"].items() {
        builder.groups.push(group["colliders"].indices_below(builder.springs.colliders.len(), "collider")?);
    }
    for spring in json["springs"].items() {
        let (center, contacts) = (node(&spring["center"], model)?, builder.contacts(spring)?);
        for pair in spring["joints"].items().windows(2) {
            if let (Some(head), Some(tail)) = (node(&pair[0]["node"], model)?, node(&pair[1]["node"], model)?) {
                builder.add(
                    Joint { center, contacts: contacts.clone(), ..settings(&pair[0], head) },
                    builder.rest.position(tail),
                );
            }
        }
    }
    builder.finish()
}

pub fn read_legacy(json: &Value, model: &Model) -> Result<Springs> {
    // These vectors were left in Unity's left-handed axes.
    let from_unity = |vector: Vec3| vector.with_z(-vector.z);
    let mut builder = Builder::new(model);
    for group in json["colliderGroups"].items() {
        let first = builder.springs.colliders.len();
        if let Some(node) = node(&group["node"], model)? {
            builder.springs.colliders.extend(group["colliders"].items().iter().map(|sphere| {
                let offset = from_unity(sphere["offset"].vec3_or(Vec3::ZERO));
                Collider {
                    node,
                    offset,
                    shape: Shape::Capsule { tail: offset, radius: sphere["radius"].number_or(0.0), hollow: false },
                }
            }));
        }
        builder.groups.push((first..builder.springs.colliders.len()).collect());
    }
    // A group names the roots of its chains, and every node below them swings.
    let mut inherited: Vec<Option<Joint>> = vec![None; model.nodes.len()];
    for group in json["boneGroups"].items() {
        let (center, contacts) = (node(&group["center"], model)?, builder.contacts(group)?);
        for root in group["bones"].indices_below(model.nodes.len(), "node")? {
            let joint = settings(group, root);
            let gravity = model.facing.transform_vector3(from_unity(joint.gravity));
            inherited[root] = Some(Joint { center, contacts: contacts.clone(), gravity, ..joint });
        }
    }
    let mut first_children = vec![None; model.nodes.len()];
    for &node in &model.node_order {
        if let Some(parent) = model.nodes[node].parent {
            first_children[parent].get_or_insert(node);
            inherited[node] = inherited[node].take().or_else(|| inherited[parent].clone());
        }
    }
    for (node, joint) in inherited.into_iter().enumerate().filter_map(|(node, joint)| Some((node, joint?))) {
        let (rest, head) = (&builder.rest, builder.rest.position(node));
        let onward = (head - rest.parent_matrix(model, node).w_axis.truncate()).normalize_or_zero();
        let tail = first_children[node].map_or(head + onward * LEAF_LENGTH, |child| rest.position(child));
        builder.add(Joint { node, ..joint }, tail);
    }
    builder.finish()
}

/// A joint with the numbers that both versions give in one object. 0.x misspells one of them.
fn settings(json: &Value, node: usize) -> Joint {
    Joint {
        node,
        tail: Vec3::ZERO,
        stiffness: json["stiffness"].number().or(json["stiffiness"].number()).unwrap_or(1.0),
        drag: json["dragForce"].number_or(0.5).clamp(0.0, 1.0),
        gravity: json["gravityDir"].vec3_or(Vec3::NEG_Y) * json["gravityPower"].number_or(0.0),
        radius: json["hitRadius"].number_or(0.0),
        center: None,
        contacts: 0..0,
    }
}

struct Builder<'a> {
    model: &'a Model,
    rest: Posture,
    springs: Springs,
    /// The colliders of each group.
    groups: Vec<Vec<usize>>,
    /// For each node, its joint.
    joints: Vec<Option<usize>>,
}

impl<'a> Builder<'a> {
    fn new(model: &'a Model) -> Self {
        Self {
            model,
            rest: Posture::rest(model),
            springs: Springs::default(),
            groups: Vec::new(),
            joints: vec![None; model.nodes.len()],
        }
    }

    fn contacts(&mut self, spring: &Value) -> Result<Range<usize>> {
        let start = self.springs.contacts.len();
        for group in spring["colliderGroups"].indices_below(self.groups.len(), "collider group")? {
            limits::CONTACTS.check(self.springs.contacts.len() + self.groups[group].len())?;
            self.springs.contacts.extend(&self.groups[group]);
        }
        Ok(start..self.springs.contacts.len())
    }

    /// Adds a joint whose bone ends at `tail` in the rest pose, unless its node has one or the bone has no length.
    fn add(&mut self, joint: Joint, tail: Vec3) {
        let node_from_model = self.rest.globals[joint.node].inverse();
        let tail = node_from_model.transform_vector3(tail - self.rest.position(joint.node));
        if self.joints[joint.node].is_none() && tail.try_normalize().is_some() {
            self.joints[joint.node] = Some(self.springs.joints.len());
            self.springs.joints.push(Joint { tail, ..joint });
        }
    }

    fn finish(mut self) -> Result<Springs> {
        limits::CONTACTS.check(self.springs.joints.iter().map(|joint| joint.contacts.len()).sum::<usize>())?;
        let mut moves = vec![false; self.model.nodes.len()];
        for &node in &self.model.node_order {
            moves[node] =
                self.joints[node].is_some() || self.model.nodes[node].parent.is_some_and(|parent| moves[parent]);
            self.springs.order.extend(moves[node].then_some((node, self.joints[node])));
        }
        Ok(self.springs)
    }
}
