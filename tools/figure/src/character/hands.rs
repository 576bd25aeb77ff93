//! Hands, from the wrist: +Y runs to the fingers, +Z is the thumb's side, and the palm faces +X.

use glam::{Vec3, vec3};

use super::pencil;
use crate::shape::*;

pub const KNUCKLES: f32 = 0.06;
/// The middle of the closed fist, through which the pencil runs along Z.
pub const GRIP: Vec3 = vec3(pencil::RADIUS + 0.01, 0.052, 0.0);

/// From the forefinger to the little finger: the place across the hand, and the length.
const FINGERS: [(f32, f32); 4] = [(0.027, 0.047), (0.009, 0.053), (-0.009, 0.049), (-0.027, 0.038)];

pub fn open() -> Mesh {
    let fingers = FINGERS.map(|(across, length)| {
        let joint = |t: f32| vec3(0.009 * t * t, KNUCKLES + length * t, across * (0.95 + 0.68 * t));
        steps(3).map(joint).collect::<Vec<_>>()
    });
    let thumb = [vec3(0.005, 0.018, 0.016), vec3(0.011, 0.031, 0.043), vec3(0.012, 0.046, 0.062)];
    let field = |at: Vec3| {
        // The fingers melt into the palm but not into each other.
        let fingers = fingers.iter().map(|finger| limb(at, finger, [0.0104, 0.0098])).fold(f32::MAX, f32::min);
        melt(palm(at, &thumb), fingers, 0.008)
    };
    mesh(field, 0.004)
}

/// Fingers that press together are separate shapes, which keeps the lines between them crisp.
pub fn gripping() -> Mesh {
    let round_pencil = |degrees: f32, across: f32| {
        GRIP + turn(0.0, 0.0, -degrees) * Vec3::NEG_X * (pencil::RADIUS + 0.007) + Vec3::Z * across
    };
    let finger = |(across, length): (f32, f32)| {
        let place =
            |t: f32| round_pencil(mix(-20.0, 95.0 + length * 1500.0, t), across * mix(0.7, 1.1, ease(0.0, 0.5, t)));
        let path = Curve::fit(8, place);
        cord([12, 18], &path, Vec3::Z, 0.0112)
    };
    let thumb = [
        vec3(0.006, 0.016, 0.014),
        round_pencil(-75.0, 0.03),
        round_pencil(-105.0, 0.038),
        round_pencil(-130.0, 0.044),
        round_pencil(-155.0, 0.046),
    ];
    FINGERS.map(finger).into_iter().chain([mesh(|at| palm(at, &thumb), 0.0052)]).collect()
}

/// How much a point of the open hand follows the fingers.
pub fn finger_share(at: Vec3) -> f32 {
    ease(KNUCKLES - 0.01, KNUCKLES + 0.025, at.y) * ease(0.058, 0.05, at.z)
}

/// The distance to the forearm, the palm and the thumb.
fn palm(at: Vec3, thumb: &[Vec3]) -> f32 {
    let forearm = limb(at, &[Vec3::Y * -0.065, Vec3::ZERO], [0.028, 0.0205]);
    let palm = at.distance(at.clamp(vec3(0.0, 0.024, -0.016), vec3(0.0, 0.05, 0.016))) - 0.0165;
    melt(melt(forearm, palm, 0.014), limb(at, thumb, [0.015, 0.0108]), 0.01)
}

fn mesh(field: impl Fn(Vec3) -> f32, cell: f32) -> Mesh {
    skin_of(field, vec3(-0.04, -0.105, -0.065), vec3(0.105, 0.135, 0.085), cell)
}
