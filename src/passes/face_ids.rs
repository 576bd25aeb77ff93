//! Numbers the smooth patches of all objects.

use super::{
    draws::Draws,
    resident::{FaceIds, Resident},
};
use crate::{
    gpu::{Format, Result},
    graph::{Graph, Inputs},
};

/// The inputs that turn a draw and a triangle into a face ID.
pub(crate) fn inputs(graph: &mut Graph, draws: &Draws, resident: &mut Resident) -> Result<Inputs> {
    let mut angles: Vec<Vec<f32>> = resident.models.iter().map(|model| vec![180.0; model.meshes.len()]).collect();
    for part in &draws.parts {
        let angle = &mut angles[part.address.actor][part.mesh_index];
        *angle = angle.min(part.style.lines.crease_angle);
    }
    let faces = match resident.face_ids.take() {
        Some((known, faces)) if known == angles.concat() => faces,
        _ => FaceIds::find(graph, resident, &angles)?,
    };

    let mut objects: Vec<_> =
        draws.parts.iter().map(|p| (p.block.object, faces.counts[p.address.actor][p.mesh_index])).collect();
    objects.sort_unstable();
    objects.dedup();
    let firsts: Vec<u32> =
        objects.iter().scan(0, |next, (_, count)| Some(std::mem::replace(next, *next + count))).collect();
    let first_face = |object| firsts[objects.partition_point(|(other, _)| *other < object)];
    let first_faces: Vec<_> = draws.parts.iter().map(|part| first_face(part.block.object)).collect();
    let inputs = Inputs::default()
        .bind("face_ids", &faces.triangles)
        .bind("FirstFacesBlock", &graph.upload("first face IDs", &first_faces)?);
    resident.face_ids = Some((angles.concat(), faces));
    Ok(inputs)
}

impl FaceIds {
    fn find(graph: &mut Graph, resident: &Resident, angles: &[Vec<f32>]) -> Result<Self> {
        let (mut ids, mut counts) = (Vec::new(), Vec::new());
        for (model, angles) in resident.models.iter().zip(angles) {
            let meshes = model.model.meshes.iter().zip(&model.meshes).zip(angles);
            let count = meshes.map(|((mesh, slot), &angle)| {
                let (own, start) = (mesh.face_ids(angle), slot.triangle as usize);
                ids.resize(ids.len().max(start + own.len()), 0);
                ids[start..][..own.len()].copy_from_slice(&own);
                own.iter().max().map_or(0, |last| last + 1)
            });
            counts.push(count.collect());
        }
        let bytes: &[u8] = bytemuck::cast_slice(&ids);
        Ok(Self {
            triangles: graph.create_buffer("face IDs", Some(Format::R32_UINT), bytes.len() as u64, &[bytes])?,
            counts,
        })
    }
}
