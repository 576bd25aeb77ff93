//! Turns the eyes, by their bones or by expressions.

use glam::{EulerRot, Quat, Vec3, Vec3Swizzles};

use crate::{
    rig::keys::Gaze,
    scene::{Model, posture::Posture},
};

#[derive(Debug)]
pub struct LookAt {
    pub by_expression: bool,
    pub inner: RangeMap,
    pub outer: RangeMap,
    pub down: RangeMap,
    pub up: RangeMap,
}

/// From degrees of gaze to degrees of an eye bone, or to an expression's weight.
#[derive(Clone, Copy, Debug)]
pub struct RangeMap {
    pub input_max: f32,
    pub output_scale: f32,
}

impl RangeMap {
    /// Zero for a gaze the other way.
    fn map(self, degrees: f32) -> f32 {
        (degrees / self.input_max.max(0.001)).clamp(0.0, 1.0) * self.output_scale
    }
}

impl LookAt {
    /// The posture's matrices must still be those of its rest pose.
    pub fn apply(&self, model: &Model, gaze: &Gaze, posture: &mut Posture) {
        let ahead = posture.gaze * Vec3::Z;
        let left = gaze.yaw + ahead.x.atan2(ahead.z).to_degrees();
        let up = gaze.pitch + ahead.y.atan2(ahead.xz().length()).to_degrees();
        let (upward, downward) = (self.up.map(up), self.down.map(-up));
        if self.by_expression {
            let (leftward, rightward) = (self.outer.map(left), self.outer.map(-left));
            for (name, weight) in
                [("lookLeft", leftward), ("lookRight", rightward), ("lookUp", upward), ("lookDown", downward)]
            {
                if let Some(expression) = model.vrm.find_expression(name) {
                    posture.expressions[expression] += weight;
                }
            }
            return;
        }
        for (eye, leftward, rightward) in [("leftEye", self.outer, self.inner), ("rightEye", self.inner, self.outer)] {
            let [yaw, pitch] = [leftward.map(left) - rightward.map(-left), downward - upward].map(f32::to_radians);
            if let Some(&eye) = model.humanoid.get(eye) {
                posture.turn(model, eye, Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0));
            }
        }
    }
}
