//! The floating island: turf, a path, a pond, and the crag beneath.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::noise::{layered, random};
use super::palette::{CLIFF, GRASS, SAND, WATER};
use crate::shape::*;

pub const MILL: Vec2 = vec2(-2.5, -3.7);
pub const POND: Vec2 = vec2(2.9, 1.7);
pub const WATER_LEVEL: f32 = -0.14;
/// How far the sand lies above the turf. At the origin, its top is at height 0.
const SAND_DEPTH: f32 = 0.015;

/// The point of the turf above or below `at`.
pub fn ground(at: impl Into<Vec2>) -> Vec3 {
    let at = at.into();
    let mound = |centre: Vec2, width: f32| bell(0.0, width, at.distance(centre));
    let hills =
        1.5 * mound(vec2(2.8, -4.2), 1.7) + 0.55 * mound(vec2(-4.8, 0.6), 1.6) + 0.5 * layered(at * 0.42) + 0.12;
    let terraced = mix(hills, 0.85, ease(2.5, 0.8, at.distance(MILL))) * ease(0.9, 3.2, at.length());
    let dug = mix(terraced * ease(1.2, 2.6, at.distance(POND)), -0.45, ease(1.8, 0.5, at.distance(POND)));
    Vec3::new(at.x, dug - SAND_DEPTH, at.y)
}

/// A wobbly circle about the origin, `turns` of the way round.
fn outline(turns: f32, radius: f32) -> Vec2 {
    let round = compass(turns).xz();
    round * radius * (1.0 + 0.16 * layered(round * 1.1 + radius))
}

fn coast(turns: f32) -> Vec2 {
    outline(turns, 6.4)
}

pub fn path() -> Curve<Vec2> {
    Curve::through(&[[-0.2, 5.7], [-0.9, 3.8], [-0.4, 1.8], [0.0, 0.0], [-0.7, -1.5], [-1.7, -2.4], [-2.3, -3.3]])
}

pub fn terrain() -> Part {
    let turf = Mesh::surface([112, 44], |u, v| {
        // The outermost rows roll over the edge, in a lip that drips unevenly.
        let rolled = ease(0.16, -0.04, v);
        let top = ground(coast(u) * melt((1.0 - v) / 0.88, 0.98 + v * 0.4, 0.15));
        top - Vec3::Y * rolled * (0.36 + 0.12 * compass(u * 14.0).x * rolled)
    });
    let sand = |at: Vec2| ground(at) + Vec3::Y * SAND_DEPTH;
    let line = path();
    let track = Mesh::surface([6, 120], |u, v| {
        let half_width = (0.42 + 0.4 * bell(0.5, 0.09, v) + 0.12 * layered(vec2(v * 9.0, 0.5)))
            * dome((1.0 - v * 10.0).max(0.0), 0.5);
        sand(line.at(v) + line.slope(v).normalize().perp() * half_width * (2.0 * u - 1.0))
    });
    let shore = Mesh::surface([48, 14], |u, v| sand(POND + outline(u, 1.6) * (1.0 - v)));
    let water = lathe([32, 1], &[[1.5, WATER_LEVEL], [0.0, WATER_LEVEL]]).moved([POND.x, 0.0, POND.y]);
    Part::of(GRASS, turf).with(SAND, track).with(SAND, shore).with(WATER, water).with(CLIFF, crag())
}

/// Rings of rough facets that close to a point.
fn crag() -> Mesh {
    const SIDES: i32 = 28;
    const RINGS: [(f32, f32); 6] = [(0.93, -0.15), (0.9, -0.95), (0.78, -1.6), (0.58, -2.4), (0.3, -3.0), (0.0, -3.8)];
    let corner = |side: i32, ring: usize| {
        let ((reach, depth), side) = (RINGS[ring], side % SIDES);
        let rough = |key: i32| (random(side, ring as i32 * 8 + key) - 0.5) * if ring == 0 { 0.0 } else { reach };
        let at = coast((side as f32 + 0.6 * rough(0)) / SIDES as f32) * (reach + 0.2 * rough(1));
        ground(at).with_y(depth + 0.8 * rough(2) + if ring == 0 { ground(at).y } else { 0.0 })
    };
    let mut crag = Mesh::default();
    for (side, ring) in (0..SIDES).flat_map(|side| (1..RINGS.len()).map(move |ring| (side, ring))) {
        crag.append(facet(&[corner(side, ring), corner(side + 1, ring - 1), corner(side, ring - 1)]));
        if ring + 1 < RINGS.len() {
            crag.append(facet(&[corner(side, ring), corner(side + 1, ring), corner(side + 1, ring - 1)]));
        }
    }
    crag
}
