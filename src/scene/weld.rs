//! Finds the vertices that lie at one point.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::scene::{Bounds, Mesh};

/// Of the mesh's size: above the rounding error of a seam, and below any modelled detail.
const TOLERANCE: f32 = 2e-6;
/// In tolerances. Few points can stay distinct within a cell, and most are far enough from its walls to look no further.
const CELL: f32 = 12.0;

/// For each vertex, the first vertex at the same point.
pub fn weld(positions: &[Vec3]) -> Vec<u32> {
    const NONE: u32 = u32::MAX;
    let bounds: Bounds = positions.iter().copied().collect();
    let tolerance = (bounds.size().max_element() * TOLERANCE).max(f32::MIN_POSITIVE);
    // Each cell holds a list of distinct points, linked from the newest.
    let mut newest = FxHashMap::<IVec3, u32>::with_capacity_and_hasher(positions.len(), Default::default());
    let mut older = vec![NONE; positions.len()];
    let weld_vertex = |(vertex, &position): (usize, &Vec3)| {
        let in_cells = (position - bounds.min) / tolerance / CELL + 0.5;
        let [low, own, high] = [-1.0 / CELL, 0.0, 1.0 / CELL].map(|reach| (in_cells + reach).as_ivec3());
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    let mut other = newest.get(&IVec3::new(x, y, z)).copied().unwrap_or(NONE);
                    while other != NONE {
                        if positions[other as usize].abs_diff_eq(position, tolerance) {
                            return other;
                        }
                        other = older[other as usize];
                    }
                }
            }
        }
        older[vertex] = newest.insert(own, vertex as u32).unwrap_or(NONE);
        vertex as u32
    };
    positions.iter().enumerate().map(weld_vertex).collect()
}

/// Removes the triangles that have two corners at one point in every pose, and the parts that this empties.
pub fn drop_degenerate(mesh: &mut Mesh, points: &[u32]) {
    let stay_together = |a: u32, b: u32| {
        points[a as usize] == points[b as usize]
            && mesh.morphs.iter().all(|morph| morph.offset(a) == morph.offset(b))
            && mesh.influences.iter().all(|set| set[a as usize] == set[b as usize])
    };
    let mut kept = Vec::with_capacity(mesh.triangles.len());
    mesh.parts.retain_mut(|part| {
        let start = kept.len() as u32;
        let triangles = mesh.triangles[part.range()].iter();
        kept.extend(
            triangles.filter(|&&[a, b, c]| !(stay_together(a, b) || stay_together(b, c) || stay_together(c, a))),
        );
        part.triangles = start..kept.len() as u32;
        !part.triangles.is_empty()
    });
    mesh.dropped_triangles = mesh.triangles.len() - kept.len();
    mesh.triangles = kept;
}
