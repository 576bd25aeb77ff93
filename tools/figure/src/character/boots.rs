//! A big, round-toed boot, about the point of the ground under the ankle.

use glam::{Vec3, vec3};

use super::palette::{BOOTS, LEATHER, TRIM};
use super::skeleton::Joint;
use crate::shape::*;

/// Where along Z the sole leaves the ground, about which the foot rolls.
pub const HEEL: f32 = -0.055;
pub const TOE: f32 = 0.125;
const SOLE_TOP: f32 = 0.026;

pub fn boot(shin: Joint, foot: Joint) -> Part {
    let cuff = [[0.044, 0.148], [0.06, 0.145], [0.06, 0.16], [0.063, 0.19], [0.054, 0.2], [0.036, 0.19]];
    let lace = |(height, depth): (f32, f32), slant: f32| {
        let points = [
            vec3(-0.026, height - slant, depth - 0.012),
            vec3(0.0, height, depth),
            vec3(0.026, height + slant, depth - 0.012),
        ];
        cord([6, 8], &Curve::through(&points), Vec3::Y, 0.0042)
    };
    let laces =
        [(0.128, 0.054), (0.106, 0.07)].into_iter().flat_map(|at| [lace(at, 0.008), lace(at, -0.008)]).collect();
    Part::of(BOOTS, Mesh::surface([36, 22], upper))
        .with(LEATHER, sole())
        .with(LEATHER, lathe([28, 12], &cuff))
        .with(TRIM, laces)
        .skinned(|at| Weights::on(foot).toward(shin, ease(0.085, 0.15, at.y)))
}

/// Level slices from the welt up: height, half-width, and where the front and the back are.
fn upper(u: f32, v: f32) -> Vec3 {
    let slices = Curve::<glam::Vec4>::near(&[
        [0.02, 0.054, 0.132, -0.056],
        [0.05, 0.06, 0.142, -0.062],
        [0.085, 0.055, 0.128, -0.056],
        [0.094, 0.046, 0.066, -0.048],
        [0.125, 0.044, 0.048, -0.044],
        [0.17, 0.05, 0.05, -0.05],
    ]);
    let [height, half_width, front, back] = slices.at(v).to_array();
    let round = compass(u);
    // The ball of the foot is wider than the heel.
    let spread = 1.0 + 0.16 * round.z * ease(0.7, 0.3, v);
    vec3(round.x * half_width * spread, height, mix((front + back) / 2.0, front, round.z))
}

fn sole() -> Mesh {
    let middle = Vec3::Z * 0.038;
    let run = |run: &[[f32; 2]]| {
        let outline = Profile::near(run);
        Mesh::surface([36, 1], |u, v| (middle + (upper(u, 0.0) - middle) * outline.at(v).x).with_y(outline.at(v).y))
    };
    [[0.0, 0.0], [1.08, 0.0], [1.1, SOLE_TOP], [0.9, SOLE_TOP]].windows(2).map(run).collect()
}
