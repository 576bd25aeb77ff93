//! A pose, and the means of setting one by where the hands and feet should be.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::boots::{HEEL, TOE};
use super::hands::GRIP;
use super::pencil::HELD_AT;
use super::skeleton::{ANKLE, Joint, Side, arm_axes};
use crate::shape::turn;

pub struct Pose {
    pub hips: Vec3,
    /// Each joint's rotation within its parent.
    pub rotations: [Quat; Joint::ALL.len()],
    /// Blink, smile and surprise.
    pub morphs: [f32; 3],
}

impl Pose {
    /// The rest pose, with the hips moved by `shift`.
    pub fn new(shift: Vec3) -> Self {
        Self { hips: Joint::Hips.rest() + shift, rotations: [Quat::IDENTITY; _], morphs: [0.0; 3] }
    }

    pub fn world(&self, joint: Joint) -> Affine3A {
        let local = |offset| Affine3A::from_rotation_translation(self.rotations[joint as usize], offset);
        joint.parent().map_or(local(self.hips), |parent| self.world(parent) * local(joint.offset()))
    }

    /// Turns a joint within its parent, in degrees.
    pub fn bend(&mut self, joint: Joint, pitch: f32, yaw: f32, roll: f32) {
        self.rotations[joint as usize] = turn(pitch, yaw, roll);
    }

    /// Curls the open hand's fingers towards its palm, in degrees.
    pub fn curl_fingers(&mut self, curl: f32) {
        self.bend(Joint::RightFingers, 0.0, 0.0, curl);
    }

    /// Sets a foot down at `place`, turned out by `yaw` degrees. A positive `pitch` rolls it onto its toe, and a
    /// negative one onto its heel.
    pub fn step(&mut self, side: Side, place: Vec3, yaw: f32, pitch: f32) {
        let pivot = Vec3::Z * if pitch > 0.0 { TOE } else { HEEL };
        let (heading, rotation) = (turn(0.0, yaw, 0.0), turn(pitch, yaw, 0.0));
        let ankle = place + heading * pivot + rotation * (Vec3::Y * ANKLE.y - pivot);
        self.reach(side.leg(), ankle, [Vec3::Z, heading * Vec3::Z], rotation);
    }

    /// Puts the open hand's wrist at `wrist`, with its fingers, its palm and the elbow pointing the given ways.
    pub fn gesture(&mut self, wrist: Vec3, fingers: Vec3, palm: Vec3, elbow: Vec3) {
        let [rest_fingers, rest_palm] = [Vec3::Y, Vec3::X].map(|axis| arm_axes() * axis * Side::Right.mirror());
        let rotation = axes(fingers, palm) * axes(rest_fingers, rest_palm).inverse();
        self.reach(Side::Right.arm(), wrist, [Vec3::NEG_Z, elbow], rotation);
    }

    /// Holds the pencil with its eraser at `foot` and its point towards `up`.
    pub fn hold_pencil(&mut self, foot: Vec3, up: Vec3) {
        let hand = axes(up, Vec3::new(0.95, 0.0, 0.3)) * axes(Vec3::Z, Vec3::Y).inverse();
        let wrist = foot + up.normalize() * HELD_AT - hand * GRIP;
        self.reach(Side::Left.arm(), wrist, [Vec3::NEG_Z, Vec3::new(0.0, -1.0, -0.7)], hand * arm_axes().inverse());
    }

    /// Bends a two-bone limb so that its end is at `target` and has `rotation`. `hinge` is the way that its middle
    /// joint points, at rest and now.
    fn reach(&mut self, [upper, lower, end]: [Joint; 3], target: Vec3, hinge: [Vec3; 2], rotation: Quat) {
        let root = Vec3::from(self.world(upper).translation);
        let (near, far, span) = (lower.offset().length(), end.offset().length(), root.distance(target));
        assert!(span < near + far, "{end:?} is {} m short of its target", span - near - far);
        let along = (near * near - far * far + span * span) / (2.0 * span);
        let line = axes(target - root, hinge[1]);
        let middle = root + line * Vec3::new(along, (near * near - along * along).sqrt(), 0.0);
        let at_rest = axes(lower.offset(), hinge[0]).inverse();
        for (joint, bone) in [(upper, middle - root), (lower, target - middle)] {
            self.orient(joint, axes(bone, (line * Vec3::Z).cross(bone)) * at_rest);
        }
        self.orient(end, rotation);
    }

    fn orient(&mut self, joint: Joint, rotation: Quat) {
        let parent = joint.parent().map_or(Quat::IDENTITY, |parent| Quat::from_affine3a(&self.world(parent)));
        self.rotations[joint as usize] = (parent.inverse() * rotation).normalize();
    }
}

/// The rotation that takes X to `first`, and Y as near to `second` as it then can.
fn axes(first: Vec3, second: Vec3) -> Quat {
    let (x, y) = (first.normalize(), second.reject_from(first).normalize());
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))
}
