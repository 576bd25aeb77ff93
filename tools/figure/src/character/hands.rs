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
        let joint = |t: f32| vec3(0.009 * t * t, KNUCKLES + length * t, across * (0.92 + 0.62 * t));
        steps(3).map(joint).collect()
    });
    hand(&fingers, &[vec3(0.005, 0.018, 0.016), vec3(0.012, 0.034, 0.044), vec3(0.014, 0.052, 0.063)])
}

pub fn gripping() -> Mesh {
    let round_pencil = |degrees: f32, across: f32| {
        GRIP + turn(0.0, 0.0, -degrees) * Vec3::NEG_X * (pencil::RADIUS + 0.007) + Vec3::Z * across
    };
    let fingers = FINGERS.map(|(across, length)| {
        steps(6).map(|t| round_pencil(15.0 + t * (70.0 + length * 1500.0), across * (0.95 + 0.15 * t))).collect()
    });
    hand(
        &fingers,
        &[
            vec3(0.006, 0.016, 0.014),
            round_pencil(-75.0, 0.03),
            round_pencil(-105.0, 0.036),
            round_pencil(-135.0, 0.038),
        ],
    )
}

/// How much a point of the open hand follows the fingers.
pub fn finger_share(at: Vec3) -> f32 {
    ease(KNUCKLES - 0.01, KNUCKLES + 0.025, at.y) * ease(0.058, 0.05, at.z)
}

fn hand(fingers: &[Vec<Vec3>; 4], thumb: &[Vec3]) -> Mesh {
    let field = |at: Vec3| {
        let forearm = limb(at, &[Vec3::Y * -0.055, Vec3::ZERO], [0.024, 0.0195]);
        let palm = at.distance(at.clamp(vec3(0.0, 0.024, -0.016), vec3(0.0, 0.05, 0.016))) - 0.016;
        // The fingers melt into the palm but not into each other.
        let fingers = fingers.iter().map(|finger| limb(at, finger, [0.0102, 0.0092])).fold(f32::MAX, f32::min);
        let body = melt(melt(forearm, palm, 0.014), limb(at, thumb, [0.0145, 0.0102]), 0.01);
        melt(body, fingers, 0.008)
    };
    skin_of(field, vec3(-0.035, -0.09, -0.06), vec3(0.105, 0.135, 0.085), 0.0042)
}
