//! Breeches, knees and socks.

use glam::{Vec4, vec3};

use super::boots::boot;
use super::palette::{JACKET, SHORTS, SKIN, TRIM};
use super::skeleton::{Joint, KNEE, Side};
use crate::shape::*;

pub fn leg(side: Side) -> Part {
    let [thigh, shin, foot] = side.leg();
    let knee = lathe([20, 12], &[[0.033, 0.2], [0.034, 0.25], [0.036, 0.29], [0.044, 0.35]]);
    let band = |material, from: f32, to: f32| Part::of(material, lathe([20, 1], &[[0.037, from], [0.037, to]]));
    let sock = band(TRIM, 0.16, 0.218)
        .and(band(JACKET, 0.218, 0.232))
        .with(TRIM, ring([20, 8], 0.034, [0.006, 0.01]).moved([0.0, 0.24, 0.0]));
    let cuff = ring([24, 10], 0.047, [0.011, 0.015]).moved([0.0, 0.322, 0.0]);
    let leg = sock.with(SKIN, knee).with(SHORTS, cuff).moved(KNEE.with_y(0.0)).with(SHORTS, breeches()).skinned(|at| {
        Weights::on(Joint::Hips)
            .toward(thigh, ease(0.5, 0.38, at.y))
            .toward(shin, ease(KNEE.y + 0.03, KNEE.y - 0.03, at.y))
    });
    leg.and(boot(shin, foot).moved(KNEE.with_y(0.0))).scaled(side.mirror())
}

/// One half, full at the thigh and gathered into the cuff. The two halves cross at the middle seam.
fn breeches() -> Mesh {
    // From the cuff up: height, the middle's distance from the seam, half-width and half-depth.
    let slices = Curve::<Vec4>::near(&[
        [0.328, 0.07, 0.045, 0.045],
        [0.33, 0.074, 0.072, 0.074],
        [0.375, 0.074, 0.08, 0.09],
        [0.43, 0.052, 0.09, 0.098],
        [0.475, 0.022, 0.1, 0.092],
        [0.505, 0.004, 0.1, 0.084],
    ]);
    // The panels billow near the cuff, where the hard edges between them are drawn as folds.
    const PANELS: usize = 6;
    let panel = |i: usize| {
        Mesh::surface([8, 16], |u, v| {
            let [height, middle, half_width, half_depth] = slices.at(v).to_array();
            let gathered = 1.0 - 0.2 * ease(0.62, 0.15, v) * (0.75 - 4.0 * u * (1.0 - u));
            let round = compass((i as f32 + u + 0.5) / PANELS as f32);
            round * vec3(half_width, 0.0, half_depth) * gathered + vec3(middle, height, 0.0)
        })
    };
    (0..PANELS).map(panel).collect()
}
