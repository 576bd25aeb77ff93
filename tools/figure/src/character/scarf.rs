//! A scarf, wound round the neck and knotted behind the right shoulder.

use glam::{Vec3, vec2, vec3};

use super::palette::SCARF;
use super::skeleton::Joint;
use crate::shape::*;

pub const KNOT: Vec3 = vec3(-0.036, 0.772, -0.088);

pub fn scarf() -> Part {
    let wound = Part::of(SCARF, coil(0.062, 0.024, turn(10.0, 0.0, 6.0)).moved([0.0, 0.778, 0.002]))
        .with(SCARF, coil(0.078, 0.025, turn(17.0, 0.0, -5.0)).moved([0.0, 0.752, 0.008]))
        .with(SCARF, ellipsoid(16, [0.03, 0.028, 0.026]).moved(KNOT));
    let tails = Part::of(
        SCARF,
        tail(&[[0.0; 3], [-0.04, -0.015, -0.06], [-0.09, -0.05, -0.11], [-0.16, -0.065, -0.15], [-0.22, -0.11, -0.18]]),
    )
    .with(
        SCARF,
        tail(&[[0.0; 3], [0.0, -0.04, -0.05], [-0.02, -0.1, -0.08], [-0.06, -0.15, -0.11], [-0.08, -0.2, -0.15]]),
    )
    .skinned(|at| {
        let along = at.length();
        Weights::on(Joint::Chest)
            .toward(Joint::Scarf, ease(0.0, 0.06, along))
            .toward(Joint::ScarfTip, ease(0.07, 0.22, along))
    });
    wound.fixed_to(Joint::Chest).and(tails.moved(KNOT))
}

/// One turn round the neck, fullest under the chin.
fn coil(radius: f32, thickness: f32, tilt: glam::Quat) -> Mesh {
    let cloth = Mesh::surface([40, 14], |u, v| {
        let (round, section) = (compass(u), compass(v + 0.75));
        let fullness = thickness * (1.0 + 0.18 * round.z);
        round * (radius + section.x * fullness * 0.85) - Vec3::Y * section.z * fullness
    });
    cloth.turned(tilt)
}

fn tail(path: &[[f32; 3]]) -> Mesh {
    let width = Curve::<f32>::near(&[0.012f32, 0.025, 0.04, 0.048, 0.036, 0.0]);
    sweep([12, 22], &Curve::through(path), |t| vec3(0.7, 0.5 - 0.5 * t, -0.7), |t| vec2(1.0, 0.2) * width.at(t))
}
