//! Pairs the sides of triangles across the welded mesh. Side `3 * t + i` of triangle `t` starts at its corner `i`.

use glam::Vec3;
use rayon::prelude::*;

use super::{counting_sort, frames::face_normal};
use crate::scene::{Edge, Mesh};

/// Normals more than a degree apart were split on purpose.
const SAME_NORMAL: f32 = 0.999_85;
/// Faces this nearly opposite are the two sides of one sheet.
const BACK_TO_BACK: f32 = -0.999_99;
/// The most sides on one edge that are compared with each other, which keeps the time linear.
const CROWD: usize = 32;

/// `points` gives each vertex's welded point.
pub fn edges(mesh: &Mesh, points: &[u32]) -> Vec<[Edge; 3]> {
    let facing = |triangle: &[u32; 3]| {
        let of_vertices =
            || triangle.iter().map(|&vertex| mesh.normals[vertex as usize]).sum::<Vec3>().normalize_or_zero();
        face_normal(triangle.map(|vertex| mesh.positions[vertex as usize])).unwrap_or_else(of_vertices)
    };
    let sides = Sides { mesh, points, facings: mesh.triangles.par_iter().with_min_len(1 << 12).map(facing).collect() };
    let neighbours = sides.pair();
    let edge = |side: usize| match neighbours[side] {
        Edge::OPEN => Edge { neighbour: Edge::OPEN, crease_degrees: 0 },
        other => Edge { neighbour: other / 3, crease_degrees: sides.crease_degrees(side as u32, other) },
    };
    (0..mesh.triangles.len())
        .into_par_iter()
        .with_min_len(1 << 12)
        .map(|triangle| [0, 1, 2].map(|i| edge(3 * triangle + i)))
        .collect()
}

struct Sides<'a> {
    mesh: &'a Mesh,
    points: &'a [u32],
    /// The normal of each triangle.
    facings: Vec<Vec3>,
}

impl Sides<'_> {
    /// For each side, the side that it meets, or [`Edge::OPEN`].
    fn pair(&self) -> Vec<u32> {
        let count = self.mesh.triangles.len() * 3;
        let ends: Vec<[u32; 2]> =
            (0..count as u32).map(|side| self.points(side)).map(|[a, b, _]| [a.min(b), a.max(b)]).collect();
        let (mut sides, starts) = counting_sort(count, self.points.len(), |side| ends[side][0]);
        let mut neighbours = vec![Edge::OPEN; count];
        let mut join = |a: u32, b: u32| {
            if neighbours[a as usize] == Edge::OPEN && neighbours[b as usize] == Edge::OPEN {
                (neighbours[a as usize], neighbours[b as usize]) = (b, a);
            }
        };
        for run in starts.windows(2) {
            let at_point = &mut sides[run[0] as usize..run[1] as usize];
            at_point.sort_unstable_by_key(|&side| (ends[side as usize][1], side));
            for on_edge in at_point.chunk_by(|&a, &b| ends[a as usize] == ends[b as usize]) {
                match *on_edge {
                    [a, b] if self.can_meet(a, b) => join(a, b),
                    [_] | [_, _] => {}
                    _ => on_edge
                        .chunks(CROWD)
                        .flat_map(|crowd| self.smoothest_first(crowd))
                        .for_each(|(a, b)| join(a, b)),
                }
            }
        }
        neighbours
    }

    /// The pairs that could be made where more than two faces meet, best first.
    fn smoothest_first(&self, crowd: &[u32]) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        for (i, &a) in crowd.iter().enumerate() {
            for &b in crowd[i + 1..].iter().filter(|&&b| self.can_meet(a, b)) {
                let ([a0, a1, _], [b0, b1, _]) = (self.vertices(a), self.vertices(b));
                let shared = f32::from(u8::from(a0 == b1) + u8::from(a1 == b0));
                // Weighted so that each term only breaks ties in the one before.
                pairs.push((4.0 * shared + self.normal_agreement(a, b) + 0.01 * self.facing_agreement(a, b), a, b));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.into_iter().map(|(_, a, b)| (a, b)).collect()
    }

    fn can_meet(&self, a: u32, b: u32) -> bool {
        let ([a0, a1, a2], [b0, b1, b2]) = (self.points(a), self.points(b));
        let are_triangles = a0 != a1 && ![a2, b2].iter().any(|&apex| apex == a0 || apex == a1);
        (a0, a1) == (b1, b0) && are_triangles && a2 != b2 && self.facing_agreement(a, b) > BACK_TO_BACK
    }

    fn crease_degrees(&self, a: u32, b: u32) -> u8 {
        if self.normal_agreement(a, b) > SAME_NORMAL {
            return 0;
        }
        self.facing_agreement(a, b).clamp(-1.0, 1.0).acos().to_degrees().round() as u8
    }

    /// The cosine between the two sides' vertex normals, at the end where they differ most.
    fn normal_agreement(&self, a: u32, b: u32) -> f32 {
        let ([a0, a1, _], [b0, b1, _]) = (self.vertices(a), self.vertices(b));
        let cosine = |a: u32, b: u32| self.mesh.normals[a as usize].dot(self.mesh.normals[b as usize]);
        cosine(a0, b1).min(cosine(a1, b0))
    }

    fn facing_agreement(&self, a: u32, b: u32) -> f32 {
        self.facings[a as usize / 3].dot(self.facings[b as usize / 3])
    }

    /// A side's start, its end, and the corner opposite.
    fn vertices(&self, side: u32) -> [u32; 3] {
        let [a, b, c] = self.mesh.triangles[side as usize / 3];
        [[a, b, c], [b, c, a], [c, a, b]][side as usize % 3]
    }

    fn points(&self, side: u32) -> [u32; 3] {
        let [a, b, c] = self.vertices(side);
        [self.points[a as usize], self.points[b as usize], self.points[c as usize]]
    }
}
