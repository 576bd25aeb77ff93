//! Finds the closed shells of a mesh, whose back faces nothing outside them can see.
//!
//! Exporters mark most materials double-sided, and drawing those faces would nearly double the cost of rasterising.

use std::ops::Range;

use super::{Edge, Mesh};

/// Culling a shorter run would save less than its own draw call costs.
const SHORTEST_RUN: usize = 96;

/// Neighbouring triangles of one part.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub triangles: Range<u32>,
    /// Whether they all belong to closed shells that face outwards and lie wholly in the part.
    pub closed: bool,
}

impl Mesh {
    /// For each part, its triangles cut into runs.
    pub(crate) fn runs(&self) -> Vec<Vec<Run>> {
        let islands = self.face_ids(180.0);
        // A gap makes an island's volume NaN.
        let mut volumes = vec![0.0; islands.len()];
        let mut apexes = vec![None; islands.len()];
        for part in &self.parts {
            for triangle in part.range() {
                let island = islands[triangle] as usize;
                let corners = self.triangles[triangle].map(|vertex| self.positions[vertex as usize]);
                let apex = *apexes[island].get_or_insert(corners[0]);
                let [a, b, c] = corners.map(|corner| corner - apex);
                let sealed =
                    self.edges[triangle].iter().all(|Edge { neighbour, .. }| part.triangles.contains(neighbour));
                volumes[island] += if sealed { a.dot(b.cross(c)) } else { f32::NAN };
            }
        }
        let is_closed = |island: &u32| volumes[*island as usize] > 0.0;
        let runs_of = |triangles: &Range<u32>| {
            let mut runs: Vec<Run> = Vec::new();
            let mut start = triangles.start;
            for chunk in islands[start as usize..triangles.end as usize].chunk_by(|a, b| is_closed(a) == is_closed(b)) {
                let closed = is_closed(&chunk[0]) && chunk.len() >= SHORTEST_RUN.min(triangles.len());
                let end = start + chunk.len() as u32;
                match runs.last_mut().filter(|last| last.closed == closed) {
                    Some(last) => last.triangles.end = end,
                    None => runs.push(Run { triangles: start..end, closed }),
                }
                start = end;
            }
            runs
        };
        self.parts.iter().map(|part| runs_of(&part.triangles)).collect()
    }
}
