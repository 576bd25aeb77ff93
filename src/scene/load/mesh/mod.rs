//! Builds a [`Mesh`] from the primitives of a glTF mesh.

mod adjacency;
mod frames;
mod morphs;
mod primitive;

use std::ops::Range;

use glam::{Vec2, Vec4};
use gltf::Primitive;
use rayon::prelude::*;
use serde_json::Value;

use self::{
    frames::{Frames, Surface, gather},
    primitive::Vertices,
};
use super::{
    draco,
    error::{Result, Within},
    json::{Json, name_or},
    limits::{self, Budget},
    materials::Needs,
    source::Source,
};
use crate::scene::{Bounds, Influence, Mesh, Part, weld};

/// A mesh that some node shows, before its data is read.
pub struct Plan<'a> {
    pub mesh: gltf::Mesh<'a>,
    pieces: Vec<Piece<'a>>,
}

/// A primitive that has triangles.
struct Piece<'a> {
    primitive: Primitive<'a>,
    json: &'a Value,
    part: Part,
}

/// Lists the meshes to be read. A primitive with no material takes the one after the file's last.
pub fn plan<'a>(source: &'a Source, variant_count: usize, notices: &mut Vec<String>) -> Result<Vec<Plan<'a>>> {
    let document = &source.document;
    let mut is_used = vec![false; document.meshes().len()];
    document.nodes().filter_map(|node| node.mesh()).for_each(|mesh| is_used[mesh.index()] = true);
    let (material_count, triangles) = (document.materials().len(), Budget::new(limits::TRIANGLES));
    let (mut plans, mut skipped) = (Vec::new(), 0);
    for mesh in document.meshes().filter(|mesh| is_used[mesh.index()]) {
        let mut pieces = Vec::new();
        for primitive in mesh.primitives() {
            use gltf::mesh::Mode::*;
            skipped += usize::from(matches!(primitive.mode(), Points | Lines | LineLoop | LineStrip));
            let count = primitive::triangle_count(&primitive);
            triangles.spend(count).within(|| format!("mesh {} has a count of {count} triangles", mesh.index()))?;
            let json = &source.json["meshes"][mesh.index()]["primitives"][primitive.index()];
            let mut variants = Vec::new();
            for mapping in json["extensions"]["KHR_materials_variants"]["mappings"].items() {
                let material = mapping["material"].index_below(material_count, "material")?;
                for variant in mapping["variants"].items() {
                    variants.extend(variant.index_below(variant_count, "material variant")?.zip(material));
                }
            }
            if count > 0 {
                let material = primitive.material().index().unwrap_or(material_count);
                pieces.push(Piece { primitive, json, part: Part { triangles: 0..0, material, variants } });
            }
        }
        plans.push(Plan { mesh, pieces });
    }
    if skipped > 0 {
        notices.push(format!("skipped {skipped} primitive(s) of points or lines: only triangles are drawn"));
    }
    Ok(plans)
}

impl Plan<'_> {
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.pieces.iter().map(|piece| &piece.part)
    }

    /// `needs` has an entry for each material.
    pub fn build(&self, source: &Source, needs: &[Needs]) -> Result<Mesh> {
        let name = name_or(self.mesh.name(), "mesh", self.mesh.index());
        let shares_vertices = |a: &Piece, b: &Piece| {
            let same = |key: &str| a.json[key] == b.json[key];
            let is_plain = |piece: &Piece| piece.json["extensions"][draco::EXTENSION].is_null();
            same("attributes")
                && same("targets")
                && is_plain(a)
                && is_plain(b)
                && needs[a.part.material] == needs[b.part.material]
        };
        let groups: Vec<_> = self.pieces.chunk_by(shares_vertices).collect();
        let read = |pieces: &&[Piece]| read_group(source, pieces, &needs[pieces[0].part.material]);
        let joined = groups.par_iter().map(read).collect::<Result<_>>().and_then(|groups| join(source, groups));
        let mut mesh = joined.within(|| format!("mesh \"{name}\""))?;

        let json = &source.json["meshes"][self.mesh.index()];
        for (index, morph) in mesh.morphs.iter_mut().enumerate() {
            let given = [json, &json["primitives"][0]]
                .into_iter()
                .find_map(|json| json["extras"]["targetNames"][index].as_str());
            morph.name = name_or(given, "morph", index);
        }
        normalize_weights(&mut mesh.influences);
        let points = weld::weld(&mesh.positions);
        weld::drop_degenerate(&mut mesh, &points);
        Ok(Mesh { name, edges: adjacency::edges(&mesh, &points), ..mesh })
    }
}

/// Reads primitives that share their vertices.
fn read_group(source: &Source, pieces: &[Piece], needs: &Needs) -> Result<Mesh> {
    let first = &pieces[0];
    let vertices = Vertices::new(source, &first.primitive, first.json)?;
    let positions = vertices.positions()?;
    let size = positions.iter().copied().collect::<Bounds>().size();
    require!(positions.is_empty() || size.length().is_finite(), "its positions are too far apart to be drawn");
    let mut mesh = Mesh::default();
    for piece in pieces {
        let start = mesh.triangles.len() as u32;
        mesh.triangles.extend(vertices.triangles(&piece.primitive)?);
        mesh.parts.push(Part { triangles: start..mesh.triangles.len() as u32, ..piece.part.clone() });
    }
    let uvs = [vertices.uvs(needs.uv_sets[0])?, vertices.uvs(needs.uv_sets[1])?];
    let surface = Surface {
        positions: &positions,
        normals: &vertices.normals()?,
        tangents: &vertices.tangents()?,
        uvs: &uvs[needs.tangent_uv_set],
        morphs: first.primitive.morph_targets().len() > 0,
    };
    let Frames { origins, normals, tangents } = Frames::new(&surface, &mut mesh.triangles);
    let is_flat = surface.normals.is_empty();
    (mesh.normals, mesh.tangents) = (normals, tangents);
    mesh.positions = gather(&positions, &origins);
    mesh.uvs = uvs.map(|set| gather(&set, &origins));
    if needs.colors {
        mesh.colors = gather(&vertices.colors()?, &origins);
    }
    mesh.influences = vertices.influences()?.iter().map(|set| gather(set, &origins)).collect();
    let targets: Vec<_> = first.primitive.morph_targets().collect();
    let read_target = |(index, target)| {
        let morph =
            morphs::read(&vertices, target, &origins, &mesh, is_flat).within(|| format!("morph target {index}"))?;
        // Even a target that moves nothing costs a pass over the vertices.
        source.budget.spend(origins.len() + size_of_val(&morph.positions[..])).map(|()| morph)
    };
    mesh.morphs = targets.par_iter().enumerate().map(read_target).collect::<Result<_>>()?;
    Ok(mesh)
}

/// Puts groups one after another, filling in the attributes that only some of them have.
fn join(source: &Source, groups: Vec<Mesh>) -> Result<Mesh> {
    let mut groups = groups.into_iter();
    let mut mesh = groups.next().unwrap_or_default();
    for mut group in groups {
        let (base, first_triangle) = (mesh.positions.len() as u32, mesh.triangles.len() as u32);
        let span = mesh.positions.len()..mesh.positions.len() + group.positions.len();
        limits::ELEMENTS.check(span.end)?;
        mesh.positions.extend(group.positions);
        mesh.normals.extend(group.normals);
        mesh.tangents.extend(group.tangents);
        for (set, more) in mesh.uvs.iter_mut().zip(group.uvs) {
            append(set, more, span.clone(), Vec2::ZERO);
        }
        append(&mut mesh.colors, group.colors, span.clone(), Vec4::ONE);
        let sets = mesh.influences.len().max(group.influences.len());
        let targets = mesh.morphs.len().max(group.morphs.len());
        source.budget.spend(sets * span.len() * size_of::<Influence>())?;
        mesh.influences.resize(sets, Vec::new());
        group.influences.resize(sets, Vec::new());
        for (set, more) in mesh.influences.iter_mut().zip(group.influences) {
            append(set, more, span.clone(), Influence::default());
        }
        mesh.morphs.resize(targets, Default::default());
        for (morph, more) in mesh.morphs.iter_mut().zip(group.morphs) {
            morphs::append(morph, more, base, &source.budget)?;
        }
        mesh.triangles.extend(group.triangles.iter().map(|triangle| triangle.map(|vertex| base + vertex)));
        mesh.parts.extend(group.parts.into_iter().map(|part| Part {
            triangles: first_triangle + part.triangles.start..first_triangle + part.triangles.end,
            ..part
        }));
    }
    Ok(mesh)
}

/// Puts `more` at `span`. Either list may be an absent attribute, which is filled in unless both are.
fn append<T: Clone>(values: &mut Vec<T>, more: Vec<T>, span: Range<usize>, fill: T) {
    if !values.is_empty() || !more.is_empty() {
        values.resize(span.start, fill.clone());
        values.extend(more);
        values.resize(span.end, fill);
    }
}

/// Makes each vertex's weights sum to 1. One with no weight follows the first joint.
fn normalize_weights(sets: &mut Vec<Vec<Influence>>) {
    sets.retain(|set| !set.is_empty());
    for vertex in 0..sets.first().map_or(0, Vec::len) {
        let total: f64 = sets.iter().flat_map(|set| set[vertex].weights).map(f64::from).sum();
        if total == 0.0 {
            sets[0][vertex].weights[0] = 1.0;
            continue;
        }
        for set in sets.iter_mut() {
            set[vertex].weights = set[vertex].weights.map(|weight| (f64::from(weight) / total) as f32);
        }
    }
}

/// The numbers below `count` in order of their keys, and where each key's run starts, with the end last.
fn counting_sort(count: usize, key_count: usize, key: impl Fn(usize) -> u32) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; key_count + 1];
    for item in 0..count {
        starts[key(item) as usize] += 1;
    }
    for key in 1..=key_count {
        starts[key] += starts[key - 1];
    }
    let mut sorted = vec![0; count];
    for item in (0..count).rev() {
        let start = &mut starts[key(item) as usize];
        *start -= 1;
        sorted[*start as usize] = item as u32;
    }
    (sorted, starts)
}
