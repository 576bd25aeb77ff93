//! The giant pencil that she carries as a staff.

use super::hands::GRIP;
use super::palette::{ERASER, LEAD, PAINT, PAINT_BAND, STEEL, WOOD};
use crate::shape::*;

/// To the corners of its six sides.
pub const RADIUS: f32 = 0.034;
/// How far from the eraser's end she holds it.
pub const HELD_AT: f32 = 0.63;

pub fn in_hand() -> Part {
    pencil().moved([0.0, -HELD_AT, 0.0]).turned(turn(90.0, 0.0, 0.0)).moved(GRIP)
}

fn pencil() -> Part {
    const SHOULDER: f32 = 0.96;
    const POINT: f32 = 1.11;
    let cone = |height: f32| [RADIUS * (POINT - height) / (POINT - SHOULDER), height];
    let eraser = lathe([24, 10], &[[0.0, 0.0], [0.02, 0.0], [0.033, 0.002], [0.033, 0.03], [0.033, 0.07]]);
    let [band, rib] = [RADIUS + 0.001, RADIUS + 0.004];
    let ferrule = [
        [0.03, 0.06],
        [rib, 0.06],
        [rib, 0.076],
        [band, 0.076],
        [band, 0.114],
        [rib, 0.114],
        [rib, 0.13],
        [0.02, 0.13],
    ];

    // Sharpening cuts the corners first, which leaves the paint a scalloped edge: each side ends where it meets the cone.
    let flat = RADIUS * 0.75f32.sqrt();
    let edge = |u: f32| {
        let at = glam::vec3((u - 0.5) * RADIUS, 0.0, flat);
        at.with_y(mix(POINT, SHOULDER, at.length() / RADIUS))
    };
    let lead_from = 1.055;
    let painted = Mesh::surface([6, 1], |u, v| edge(u).with_y(mix(0.12, edge(u).y, v)));
    let shaved = Mesh::surface([6, 2], |u, v| {
        let [radius, height] = cone(mix(edge(u).y, lead_from + 0.002, v));
        (edge(u).with_y(0.0).normalize() * radius).with_y(height)
    });
    let side = |i: usize| Part::of([PAINT_BAND, PAINT][i % 2], painted.clone()).with(WOOD, shaved.clone());
    let barrel: Part = (0..6).map(|i| side(i).turned(turn(0.0, 60.0 * i as f32, 0.0))).collect();
    let lead = lathe(
        [24, 8],
        &[[cone(lead_from)[0] + 0.0005, lead_from], cone(1.08), cone(1.098), [0.002, 1.104], [0.0, 1.104]],
    );
    barrel.with(LEAD, lead).with(STEEL, machined(24, &ferrule)).with(ERASER, eraser)
}
