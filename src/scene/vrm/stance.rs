//! The pose of a VRM that has no clip.

use glam::{Quat, Vec3};

use crate::scene::{Model, posture::Posture};

/// Below the horizontal. Any lower, and hands sink into skirts and hips.
const ARM_DROP_DEGREES: f32 = 68.0;
const ELBOW_BEND_DEGREES: f32 = 12.0;

/// Lets a humanoid's arms hang by its sides, whether they rest in a T or an A.
pub fn lower_arms(model: &Model, posture: &mut Posture) {
    for (side, outward) in [("left", Vec3::X), ("right", Vec3::NEG_X)] {
        let bone = |name: &str| model.humanoid.get(&format!("{side}{name}")).copied();
        let (Some(shoulder), Some(elbow)) = (bone("UpperArm"), bone("LowerArm")) else { continue };
        let Some(arm) = (posture.position(elbow) - posture.position(shoulder)).try_normalize() else { continue };
        let (down, out) = ARM_DROP_DEGREES.to_radians().sin_cos();
        if arm.y > -down {
            let hinge = arm.cross(Vec3::Z).normalize_or(Vec3::Y);
            posture.turn(model, elbow, Quat::from_axis_angle(hinge, ELBOW_BEND_DEGREES.to_radians()));
            posture.turn(model, shoulder, Quat::from_rotation_arc(arm, outward * out - Vec3::Y * down));
        }
    }
}
