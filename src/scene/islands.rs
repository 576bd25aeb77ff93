//! The connected patches of a model's meshes.

use super::{Mesh, Model};

/// The islands of one mesh. They are numbered from 1 through all the meshes of its model.
#[derive(Debug)]
pub struct Islands {
    pub of_triangle: Vec<u32>,
    /// For each part, the islands that it has triangles in, in order.
    pub of_part: Vec<Vec<u32>>,
}

impl Islands {
    fn find(mesh: &Mesh, count: &mut u32) -> Self {
        let of_triangle: Vec<_> = mesh.face_ids(180.0).into_iter().map(|patch| *count + 1 + patch).collect();
        *count = of_triangle.iter().copied().fold(*count, u32::max);
        let of_part = mesh.parts.iter().map(|part| {
            let mut islands = of_triangle[part.range()].to_vec();
            islands.sort_unstable();
            islands.dedup();
            islands
        });
        Self { of_part: of_part.collect(), of_triangle }
    }
}

#[doc(hidden)]
impl Model {
    /// For each mesh. Triangles that share an edge's two positions are in one island, whatever their UVs and normals.
    pub fn islands(&self) -> &[Islands] {
        self.islands.get_or_init(|| {
            let mut count = 0;
            self.meshes.iter().map(|mesh| Islands::find(mesh, &mut count)).collect()
        })
    }

    pub fn island_count(&self) -> u32 {
        self.islands().iter().flat_map(|mesh| mesh.of_part.iter().flatten()).copied().max().unwrap_or(0)
    }
}
