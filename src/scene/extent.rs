//! The space that a posed mesh takes up.

use glam::{Mat4, Vec3};

use super::{Bounds, Mesh};

/// Boxes from which the bounds of any pose of a mesh follow, without visiting its vertices.
#[derive(Debug)]
pub(super) struct Extent {
    /// The vertices in each cell of a coarse grid. Turned, these boxes hug the mesh as one box would not.
    cells: Vec<Bounds>,
    /// For each joint up to the last that the mesh uses, the vertices that it moves.
    pub joints: Vec<Bounds>,
    /// For each morph target, its offsets.
    morphs: Vec<Bounds>,
}

impl Extent {
    pub fn new(mesh: &Mesh) -> Self {
        let mut joints = Vec::new();
        for (vertex, &position) in mesh.positions.iter().enumerate() {
            for (joint, _) in mesh.joints_of(vertex) {
                if joint >= joints.len() {
                    joints.resize(joint + 1, Bounds::EMPTY);
                }
                joints[joint] = joints[joint].union(Bounds { min: position, max: position });
            }
        }
        let morphs = mesh.morphs.iter().map(|morph| morph.positions.iter().copied().chain([Vec3::ZERO]).collect());
        Self { cells: cells(&mesh.positions), joints, morphs: morphs.collect() }
    }

    /// A skinned vertex is an average of places that its joints take it to, so their moved boxes hold it.
    pub fn posed(&self, world_from_mesh: Mat4, joints: &[Mat4], morphs: &[(usize, f32)]) -> Bounds {
        let (mut below, mut above) = (Vec3::ZERO, Vec3::ZERO);
        for &(morph, weight) in morphs {
            let (a, b) = (self.morphs[morph].min * weight, self.morphs[morph].max * weight);
            below += a.min(b);
            above += a.max(b);
        }
        let moved = |part: &Bounds, matrix| Bounds { min: part.min + below, max: part.max + above }.transformed(matrix);
        if joints.is_empty() {
            return self.cells.iter().map(|cell| moved(cell, world_from_mesh)).fold(Bounds::EMPTY, Bounds::union);
        }
        let parts = self.joints.iter().zip(joints).map(|(part, &joint)| moved(part, world_from_mesh * joint));
        parts.fold(Bounds::EMPTY, Bounds::union)
    }

    /// Whether most of the joints that move the mesh mirror it.
    pub fn is_mirrored_by(&self, joints: &[Mat4]) -> bool {
        let used = self.joints.iter().zip(joints).filter(|(part, _)| !part.is_empty());
        used.map(|(_, joint)| if joint.determinant() < 0.0 { 1 } else { -1 }).sum::<i32>() > 0
    }
}

fn cells(positions: &[Vec3]) -> Vec<Bounds> {
    let side = if positions.len() < 512 { 1 } else { 4 };
    let whole: Bounds = positions.iter().copied().collect();
    let (mut cells, cells_per_unit) = (vec![Bounds::EMPTY; side * side * side], side as f32 / whole.size());
    for &position in positions {
        let [x, y, z] = ((position - whole.min) * cells_per_unit).to_array().map(|cell| (cell as usize).min(side - 1));
        let cell = &mut cells[(z * side + y) * side + x];
        *cell = cell.union(Bounds { min: position, max: position });
    }
    cells.retain(|cell| !cell.is_empty());
    cells
}
