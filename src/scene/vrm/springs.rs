//! Spring bones: hair and clothes that trail behind the body.
//!
//! They are stepped at a fixed rate from time 0, in the model's own space, so that a moment always looks the same.

use std::ops::Range;

use glam::{Mat4, Quat, Vec3};

use crate::scene::{Model, posture::Posture};

const STEPS_PER_SECOND: i64 = 60;
/// Steps taken before time 0, in its pose, so that hair already hangs in the first frame.
const LEAD_IN: i64 = 2 * STEPS_PER_SECOND;
/// The simulation starts afresh, with a lead-in, this often. It bounds the work and the memory for any time.
const EPOCH: i64 = 600 * STEPS_PER_SECOND;
const STEPS_PER_CHECKPOINT: i64 = STEPS_PER_SECOND;

#[derive(Debug, Default)]
pub struct Springs {
    pub joints: Vec<Joint>,
    pub colliders: Vec<Collider>,
    /// Runs of indices into `colliders`, one for each spring.
    pub contacts: Vec<usize>,
    /// The nodes that joints move, parents first, each with its joint if it has one.
    pub order: Vec<(usize, Option<usize>)>,
}

#[derive(Clone, Debug)]
pub struct Joint {
    pub node: usize,
    /// The end of the bone, in the node's space.
    pub tail: Vec3,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: Vec3,
    pub radius: f32,
    /// A node whose own motion causes no swing.
    pub center: Option<usize>,
    pub contacts: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Collider {
    pub node: usize,
    pub offset: Vec3,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A sphere is a capsule whose tail is at its offset. One that is `hollow` keeps tails in.
    Capsule {
        tail: Vec3,
        radius: f32,
        hollow: bool,
    },
    Plane {
        normal: Vec3,
    },
}

impl Collider {
    fn transformed(&self, matrix: Mat4) -> Self {
        let shape = match self.shape {
            Shape::Capsule { tail, radius, hollow } => {
                Shape::Capsule { tail: matrix.transform_point3(tail), radius, hollow }
            }
            Shape::Plane { normal } => Shape::Plane { normal: matrix.transform_vector3(normal).normalize_or_zero() },
        };
        Self { node: self.node, offset: matrix.transform_point3(self.offset), shape }
    }

    /// The shortest move that takes a ball clear of this, if it touches.
    fn push(&self, ball: Vec3, ball_radius: f32) -> Option<Vec3> {
        let from_offset = ball - self.offset;
        let (direction, clearance) = match self.shape {
            Shape::Plane { normal } => (normal, from_offset.dot(normal)),
            Shape::Capsule { tail, radius, hollow } => {
                let axis = tail - self.offset;
                let along = (from_offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
                let (outward, distance) = (from_offset - axis * along).normalize_and_length();
                if hollow { (-outward, radius - distance) } else { (outward, distance - radius) }
            }
        };
        (clearance < ball_radius).then(|| direction * (ball_radius - clearance))
    }
}

/// One joint at the last two steps, the older first.
#[derive(Clone, Copy, Debug)]
struct Trail {
    /// In the space of the joint's centre.
    tails: [Vec3; 2],
    /// The turn that is added to the node's own rotation.
    swings: [Quat; 2],
}

#[derive(Clone, Debug)]
struct State {
    step: i64,
    /// `None` before the first step.
    trails: Vec<Option<Trail>>,
}

/// The states already reached in one epoch of one motion.
#[derive(Clone, Debug, Default)]
pub struct Simulation {
    checkpoints: Vec<State>,
    latest: Option<State>,
}

impl Simulation {
    /// Swings the joints of `posture`, the body at `seconds`. `body_at` gives the body at other times.
    pub fn apply(&mut self, model: &Model, seconds: f32, posture: &mut Posture, body_at: impl Fn(f32) -> Posture) {
        let steps = f64::from(seconds.max(0.0)) * STEPS_PER_SECOND as f64;
        let step = i64::from(steps as u32);
        let state = self.reach(model, step - step % EPOCH - LEAD_IN, step + 1, body_at);
        let fraction = (steps - step as f64).min(1.0) as f32;
        for (joint, trail) in model.vrm.springs.joints.iter().zip(state.trails.iter().flatten()) {
            let rotation = &mut posture.locals[joint.node].rotation;
            *rotation = (*rotation * trail.swings[0].lerp(trail.swings[1], fraction)).normalize();
        }
    }

    fn reach(&mut self, model: &Model, start: i64, step: i64, body_at: impl Fn(f32) -> Posture) -> &State {
        if self.checkpoints.first().is_none_or(|first| first.step != start) {
            let trails = vec![None; model.vrm.springs.joints.len()];
            *self = Self { checkpoints: vec![State { step: start, trails }], latest: None };
        }
        let checkpoint = &self.checkpoints[self.checkpoints.partition_point(|state| state.step <= step) - 1];
        let latest = self.latest.take().filter(|latest| (checkpoint.step..=step).contains(&latest.step));
        let mut state = latest.unwrap_or_else(|| checkpoint.clone());
        while state.step < step {
            state.step += 1;
            state.advance(model, body_at(state.step.max(0) as f32 / STEPS_PER_SECOND as f32));
            if state.step - start == self.checkpoints.len() as i64 * STEPS_PER_CHECKPOINT {
                self.checkpoints.push(state.clone());
            }
        }
        self.latest.insert(state)
    }
}

impl State {
    fn advance(&mut self, model: &Model, mut body: Posture) {
        let springs = &model.vrm.springs;
        let colliders: Vec<_> =
            springs.colliders.iter().map(|collider| collider.transformed(body.globals[collider.node])).collect();
        for &(node, joint) in &springs.order {
            body.update(model, &[node]);
            let Some(index) = joint else { continue };
            let joint = &springs.joints[index];
            let contacts = springs.contacts[joint.contacts.clone()].iter().map(|&collider| &colliders[collider]);
            let trail = joint.step(self.trails[index], &body, contacts);
            self.trails[index] = Some(trail);
            body.locals[node].rotation *= trail.swings[1];
            body.update(model, &[node]);
        }
    }
}

impl Joint {
    fn step<'a>(&self, trail: Option<Trail>, body: &Posture, colliders: impl Iterator<Item = &'a Collider>) -> Trail {
        let (matrix, head) = (body.globals[self.node], body.position(self.node));
        let center = self.center.map_or(Mat4::IDENTITY, |center| body.globals[center]);
        let from_model = self.center.map_or(Mat4::IDENTITY, |_| center.inverse());
        let (rest_direction, length) = matrix.transform_vector3(self.tail).normalize_and_length();
        let on_bone = |point: Vec3| head + (point - head).normalize_or(rest_direction) * length;

        let at_rest = || Trail {
            tails: [from_model.transform_point3(head + rest_direction * length); 2],
            swings: [Quat::IDENTITY; 2],
        };
        let trail = trail.unwrap_or_else(at_rest);
        let [before, now] = trail.tails.map(|tail| center.transform_point3(tail));
        let pull = (rest_direction * self.stiffness + self.gravity) / STEPS_PER_SECOND as f32;
        let mut tail = on_bone(now + (now - before) * (1.0 - self.drag) + pull);
        for collider in colliders {
            if let Some(push) = collider.push(tail, self.radius) {
                tail = on_bone(tail + push);
            }
        }

        // The swing comes between the node's scale and its rotation.
        let scale = body.locals[self.node].scale;
        let [from, to] =
            [self.tail, matrix.inverse().transform_vector3(tail - head)].map(|bone| (bone * scale).try_normalize());
        let swing = from.zip(to).map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to));
        Trail { tails: [trail.tails[1], from_model.transform_point3(tail)], swings: [trail.swings[1], swing] }
    }
}
