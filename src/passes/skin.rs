//! Morphing and skinning, once a frame for every pass that follows.

use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::{
    part::{Part, affine_columns},
    resident::Resident,
};
use crate::{
    gpu::Result,
    graph::{Graph, Inputs, Launch},
    scene::ObjectPose,
    shot::Shot,
};

/// The workgroup size of `skin.comp`.
const GROUP: u32 = 64;
/// Devices limit how many workgroups go across.
const GROUPS_ACROSS: u32 = 4096;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    first_group: u32,
    vertex_count: u32,
    first_rest_vertex: u32,
    first_vertex: u32,
    first_influence: u32,
    influence_sets: u32,
    first_joint: u32,
    first_morph: u32,
    morph_count: u32,
    handedness: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Morph {
    first_offset: u32,
    first_vertex: u32,
    vertex_count: u32,
    weight: f32,
}

/// Whether the object's vertices differ from its mesh's.
pub(crate) fn deforms(pose: &ObjectPose) -> bool {
    !pose.joints.is_empty() || !pose.morphs.is_empty()
}

/// Poses the objects that have any of these parts.
pub(crate) fn skin<'a>(
    graph: &mut Graph,
    shot: &Shot,
    resident: &Resident,
    parts: impl Iterator<Item = &'a Part<'a>>,
) -> Result<()> {
    let (mut jobs, mut job_of_group, mut joints, mut morphs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let objects: BTreeSet<_> = parts.map(|part| (part.address.actor, part.address.object)).collect();
    for (actor, index) in objects {
        let (actor, slots) = (&shot.actors[actor], &resident.models[actor]);
        let (object, pose) = (&actor.model.objects[index], &actor.pose.objects[index]);
        let Some(first_vertex) = slots.posed[index].filter(|_| deforms(pose)) else { continue };
        let (mesh, slot) = (&actor.model.meshes[object.mesh], &slots.meshes[object.mesh]);
        let joints_mirror = pose.mirrored != (pose.world_from_mesh.determinant() < 0.0);
        let job = Job {
            first_group: job_of_group.len() as u32,
            vertex_count: mesh.positions.len() as u32,
            first_rest_vertex: slot.vertex,
            first_vertex,
            first_influence: slot.influence,
            influence_sets: if pose.joints.is_empty() { 0 } else { mesh.influences.len() as u32 },
            first_joint: joints.len() as u32,
            first_morph: morphs.len() as u32,
            morph_count: pose.morphs.len() as u32,
            handedness: if joints_mirror { -1.0 } else { 1.0 },
        };
        job_of_group.resize((job.first_group + job.vertex_count.div_ceil(GROUP)) as usize, jobs.len() as u32);
        jobs.push(job);
        joints.extend(pose.joints.iter().copied().map(affine_columns));
        morphs.extend(pose.morphs.iter().map(|&(target, weight)| Morph {
            first_offset: slot.morphs[target],
            first_vertex: mesh.morphs[target].first_vertex,
            vertex_count: mesh.morphs[target].positions.len() as u32,
            weight,
        }));
    }
    let groups = job_of_group.len() as u32;
    if groups == 0 {
        return Ok(());
    }
    let inputs = Inputs::default()
        .with(&resident.inputs)
        .bind("JobsBlock", &graph.upload("skin jobs", &jobs)?)
        .bind("GroupsBlock", &graph.upload("skin workgroups", &job_of_group)?)
        .bind("joints", &graph.upload("joints", &joints)?)
        .bind("MorphsBlock", &graph.upload("morph weights", &morphs)?)
        .push(&groups);
    let groups = UVec2::new(groups.min(GROUPS_ACROSS), groups.div_ceil(GROUPS_ACROSS));
    graph.compute("skin", "skin.comp", &inputs, Launch::Groups(groups))
}
