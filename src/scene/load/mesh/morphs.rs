//! Morph targets, kept as the runs of vertices that they move.

use glam::Vec3;
use gltf::mesh::MorphTarget;

use super::{
    frames::{face_normal, gather},
    primitive::Vertices,
};
use crate::scene::{
    Mesh, Morph,
    load::{error::Result, limits::Budget},
};

/// One target, for a mesh whose vertices are copies of `origins`.
pub fn read(vertices: &Vertices, target: &MorphTarget, origins: &[u32], mesh: &Mesh, is_flat: bool) -> Result<Morph> {
    let mut positions = gather(&vertices.offsets(target.positions())?, origins);
    positions.resize(origins.len(), Vec3::ZERO);
    let normals = if is_flat {
        flat_normal_offsets(mesh, &positions)
    } else {
        gather(&vertices.offsets(target.normals())?, origins)
    };
    let turns = normals.iter().any(|&offset| offset != Vec3::ZERO);
    let moves = |&vertex: &usize| positions[vertex] != Vec3::ZERO || turns && normals[vertex] != Vec3::ZERO;
    let mut moved = (0..origins.len()).filter(moves);
    let Some(first) = moved.next() else { return Ok(Morph::default()) };
    let run = first..=moved.next_back().unwrap_or(first);
    Ok(Morph {
        name: String::new(),
        first_vertex: first as u32,
        positions: positions[run.clone()].to_vec(),
        normals: if turns { normals[run].to_vec() } else { Vec::new() },
    })
}

/// A mesh with no normals is flat in each target's shape too.
fn flat_normal_offsets(mesh: &Mesh, offsets: &[Vec3]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; offsets.len()];
    for corners in mesh.triangles.iter().map(|triangle| triangle.map(|vertex| vertex as usize)) {
        if corners.iter().any(|&vertex| offsets[vertex] != Vec3::ZERO)
            && let Some(normal) = face_normal(corners.map(|vertex| mesh.positions[vertex] + offsets[vertex]))
        {
            for vertex in corners {
                normals[vertex] = normal - mesh.normals[vertex];
            }
        }
    }
    normals
}

/// Extends a target's run over that of the same target in later vertices, which start at `base`.
pub fn append(morph: &mut Morph, later: Morph, base: u32, budget: &Budget) -> Result<()> {
    if later.positions.is_empty() {
        return Ok(());
    }
    let first_vertex = base + later.first_vertex;
    if morph.positions.is_empty() {
        morph.first_vertex = first_vertex;
    }
    let start = (first_vertex - morph.first_vertex) as usize;
    budget.spend((start - morph.positions.len()) * size_of::<Vec3>())?;
    let end = start + later.positions.len();
    super::append(&mut morph.positions, later.positions, start..end, Vec3::ZERO);
    super::append(&mut morph.normals, later.normals, start..end, Vec3::ZERO);
    Ok(())
}
