//! Normals that ignore a mesh's hard edges, and its small bumps.

use glam::Vec3;

use super::{Mesh, weld::weld};

/// Spreading over `n` edges takes `n` squared rounds, so dense meshes need a limit.
const MAX_ROUNDS: f32 = 200.0;

impl Mesh {
    /// For each vertex, a normal shared by all the vertices at its place, and the same blurred over the surface
    /// to a distance of about `radius`.
    pub(crate) fn smooth_normals(&self, radius: f32) -> [Vec<Vec3>; 2] {
        let points = weld(&self.positions);
        let triangles: Vec<_> =
            self.triangles.iter().map(|triangle| triangle.map(|v| points[v as usize] as usize)).collect();
        let mut normals = vec![Vec3::ZERO; points.len()];
        let mut area = 0.0;
        for &[a, b, c] in &triangles {
            for [corner, next, last] in [[a, b, c], [b, c, a], [c, a, b]] {
                let [forth, back] = [next, last].map(|point| self.positions[point] - self.positions[corner]);
                // Weighting by angle makes the result independent of how faces are cut into triangles.
                if let Some(normal) = forth.cross(back).try_normalize() {
                    normals[corner] += normal * forth.angle_between(back);
                }
                area += forth.cross(back).length() / 3.0;
            }
        }
        let by_vertex = |normals: &[Vec3]| -> Vec<Vec3> {
            points.iter().zip(&self.normals).map(|(&point, &own)| normals[point as usize].normalize_or(own)).collect()
        };
        let welded = by_vertex(&normals);

        let edge_squared = area / triangles.len() as f32;
        for _ in 0..(radius * radius / edge_squared).ceil().min(MAX_ROUNDS) as usize {
            let before: Vec<_> = normals.iter().map(|normal| normal.normalize_or_zero()).collect();
            normals.fill(Vec3::ZERO);
            for triangle in &triangles {
                let sum: Vec3 = triangle.iter().map(|&point| before[point]).sum();
                triangle.iter().for_each(|&point| normals[point] += sum);
            }
        }
        [welded, by_vertex(&normals)]
    }
}
