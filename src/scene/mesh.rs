//! Triangles, and what their vertices carry.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

/// All the triangle primitives of one glTF mesh, over one vertex array.
///
/// Every index is in range and every number finite. An attribute that the file lacks is empty.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub name: String,
    pub positions: Vec<Vec3>,
    /// Unit length, and always present.
    pub normals: Vec<Vec3>,
    /// Unit length, and always present. The bitangent is `normal.cross(tangent.xyz) * tangent.w`.
    pub tangents: Vec<Vec4>,
    pub uvs: [Vec<Vec2>; 2],
    /// Linear RGBA.
    pub colors: Vec<Vec4>,
    /// Counter-clockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, what lies across the edge from its corner `i` to its corner `i + 1`.
    pub edges: Vec<[Edge; 3]>,
    pub parts: Vec<Part>,
    /// Each set has one entry a vertex. A vertex's weights sum to 1 over all sets.
    pub influences: Vec<Vec<Influence>>,
    pub morphs: Vec<Morph>,
    /// How many of the file's triangles were left out for having no area.
    pub dropped_triangles: usize,
}

impl Mesh {
    /// For each triangle, its smooth patch. Patches are numbered from 0 and end at creases sharper than the angle.
    pub fn face_ids(&self, crease_degrees: f32) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let mut ids = vec![UNSEEN; self.edges.len()];
        let mut pending = Vec::new();
        let mut patch = 0;
        for seed in 0..ids.len() {
            if ids[seed] != UNSEEN {
                continue;
            }
            ids[seed] = patch;
            pending.push(seed);
            while let Some(triangle) = pending.pop() {
                for edge in self.edges[triangle] {
                    let neighbour = edge.neighbour as usize;
                    if f32::from(edge.crease_degrees) <= crease_degrees && ids.get(neighbour) == Some(&UNSEEN) {
                        ids[neighbour] = patch;
                        pending.push(neighbour);
                    }
                }
            }
            patch += 1;
        }
        ids
    }

    /// The joints that move a vertex, each with its weight.
    pub(super) fn joints_of(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        let pairs =
            move |set: &Vec<Influence>| set[vertex].joints.map(usize::from).into_iter().zip(set[vertex].weights);
        self.influences.iter().flat_map(pairs).filter(|&(_, weight)| weight > 0.0)
    }
}

/// A run of triangles with one material.
#[derive(Clone, Debug)]
pub struct Part {
    pub triangles: Range<u32>,
    pub material: usize,
    /// `KHR_materials_variants`: pairs of a variant and the material that it puts here.
    pub variants: Vec<(usize, usize)>,
}

impl Part {
    /// Where it lies in anything that the mesh has one of for each triangle.
    pub fn range(&self) -> Range<usize> {
        self.triangles.start as usize..self.triangles.end as usize
    }
}

/// One side of a triangle, with the mesh welded by position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The triangle that runs along this edge the other way, or [`Edge::OPEN`].
    pub neighbour: u32,
    /// Whole degrees between the two faces if the edge is hard (its normals are split), else 0.
    pub crease_degrees: u8,
}

impl Edge {
    pub const OPEN: u32 = u32::MAX;
}

/// Four joints of a skin, and how much each moves a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

/// A morph target: offsets for the run of vertices from the first that it moves to the last.
#[derive(Clone, Debug, Default)]
pub struct Morph {
    pub name: String,
    pub first_vertex: u32,
    pub positions: Vec<Vec3>,
    /// As long as `positions`, or empty.
    pub normals: Vec<Vec3>,
}

impl Morph {
    /// How far the target moves a vertex at full weight.
    pub fn offset(&self, vertex: u32) -> Vec3 {
        self.positions.get(vertex.wrapping_sub(self.first_vertex) as usize).copied().unwrap_or_default()
    }
}
