//! Turns a shot into the list of parts to draw.

use std::{ops::Range, sync::Arc};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    auto,
    part::{Address, Part},
    resident::Resident,
    view::{NOWHERE, View},
};
use crate::{
    gpu::{self, Cull, GpuError, Result},
    rig::keys::Grouping,
    scene::Bounds,
    shot::{Actor, Shot},
};

/// The G-buffer has 20 bits for a draw's index.
const MAX_DRAWS: u64 = 1 << 20;

/// Parts that agree in this can be instances of one draw call.
fn batch_key(part: &Part) -> impl Ord + use<> {
    let block = &part.block;
    // A face map follows one actor's head.
    let maps =
        (part.maps.regions, part.address.region, part.style.shading.face_map.is_given().then_some(part.address.actor));
    (
        part.is_hull(),
        part.shared_material,
        block.style,
        part.indices.start,
        part.mirrored,
        part.normals as u8,
        maps,
        part.hides_its_inside(),
        (part.is_floor, part.in_view),
    )
}

/// Whether a box in the world is a thin, level sheet that spans `everything`, and that the rest stands on.
fn is_floor(bounds: Bounds, everything: Bounds) -> bool {
    let (size, whole) = (bounds.size(), everything.size());
    let is_low = bounds.max.y - everything.min.y < 0.25 * whole.y;
    is_low && size.y < 0.02 * size.x.min(size.z) && size.x * size.z > 0.5 * whole.x * whole.z
}

/// Neighbouring parts that one instanced draw call covers.
pub(crate) struct Batch<'a> {
    pub part: &'a Part<'a>,
    pub instances: Range<u32>,
}

impl Batch<'_> {
    pub fn draw(&self, cull: Cull) -> gpu::Draw {
        let (indices, instances) = (self.part.indices.clone(), self.instances.clone());
        gpu::Draw { indices, instances, cull, clockwise: self.part.mirrored, ..Default::default() }
    }

    /// Draws that leave out the faces that `cull` says, and any others that closed shells hide. Each comes with
    /// where it starts among the part's triangles.
    pub fn outer_faces(&self, cull: Cull) -> Vec<(u32, gpu::Draw)> {
        let (part, whole) = (self.part, self.draw(cull));
        if cull != Cull::None || !part.hides_its_inside() {
            return vec![(0, whole)];
        }
        let runs = part.runs.iter().map(|run| {
            let [start, end] = [run.triangles.start, run.triangles.end].map(|at| at - part.runs[0].triangles.start);
            let indices = part.indices.start + 3 * start..part.indices.start + 3 * end;
            (start, gpu::Draw { indices, cull: if run.closed { Cull::Back } else { cull }, ..whole.clone() })
        });
        runs.collect()
    }

    /// The faces that it does not show.
    pub fn hidden_faces(&self) -> Cull {
        match (self.part.is_hull(), self.part.material.double_sided) {
            (true, _) => Cull::Front,
            (false, true) => Cull::None,
            (false, false) => Cull::Back,
        }
    }
}

pub(crate) struct Draws<'a> {
    pub parts: Vec<Part<'a>>,
    /// In view space, round all that is in view.
    pub bounds: Bounds,
    /// The least and greatest pixel coordinates that it, or its ink, can touch.
    pub extent: [Vec2; 2],
}

impl<'a> Draws<'a> {
    pub fn new(shot: &'a Shot, resident: &Resident, view: &View) -> Result<Self> {
        let mut draws = Self { parts: Vec::new(), bounds: Bounds::EMPTY, extent: NOWHERE };
        let mut groups = FxHashMap::default();
        let shown = shot.actors.iter().flat_map(|actor| &actor.pose.objects).filter(|pose| pose.visible);
        let everything = shown.map(|pose| pose.bounds).fold(Bounds::EMPTY, Bounds::union);
        let (mut first_object, mut first_material) = (0, 0);
        for (index, (actor, slots)) in shot.actors.iter().zip(&resident.models).enumerate() {
            let is_alike =
                |other: &Actor| Arc::ptr_eq(&other.model, &actor.model) && other.pose.materials == actor.pose.materials;
            let first_alike = shot.actors.iter().position(is_alike).unwrap_or(index);
            let outlined = auto::has_outlines(&actor.model);
            let shown = actor.pose.objects.iter().enumerate().filter(|(_, pose)| pose.visible);
            let addresses = shown.flat_map(|(object, pose)| (0..pose.materials.len()).map(move |part| (object, part)));
            let addresses = addresses.flat_map(|(object, part)| {
                actor.styles_on(object, part).map(move |(region, style)| Address {
                    actor: index,
                    object,
                    part,
                    region,
                    style,
                })
            });
            for address @ Address { object, .. } in addresses.filter(|address| shot.styles[address.style].visible) {
                let mut part = Part::new(shot, view, slots, address, outlined);
                let regions = actor.styles_on(object, address.part).filter_map(|(region, _)| region);
                part.maps.regions = regions.map(|region| 1 << region).sum();
                part.is_floor = is_floor(part.world_bounds(shot), everything);
                let grouping = part.style.lines.group;
                let member = match grouping {
                    Grouping::Character if part.is_floor => Some(usize::MAX),
                    Grouping::Character => actor.model.objects[object].character,
                    Grouping::Model => None,
                    Grouping::Object => Some(object),
                    Grouping::Material => Some(part.block.material as usize),
                };
                let next_group = groups.len() as u32 + 1;
                part.block.group = *groups.entry((index, grouping as u8, member)).or_insert(next_group);
                part.shared_material = (first_alike, part.block.material);
                part.block.object += first_object;
                part.block.material += first_material;
                for mut part in part.take_hull(view).into_iter().chain([part]) {
                    part.in_view = draws.include(view, part.bounds, part.spill(shot.settings.noise.amount));
                    draws.parts.push(part);
                }
            }
            first_object += actor.model.objects.len() as u32;
            first_material += actor.model.materials.len() as u32;
        }
        GpuError::check_size("the number of parts to draw", draws.parts.len() as u64, MAX_DRAWS)?;
        draws.parts.sort_by_key(batch_key);
        Ok(draws)
    }

    /// Makes room for a box in view space that marks up to `spill` rig pixels outside itself, if it can show.
    pub fn include(&mut self, view: &View, bounds: Bounds, spill: f32) -> bool {
        let [min, max] = view.project(bounds);
        // Two pixels more for anti-aliasing, and for the background beside an edge.
        let margin = spill * view.scale() + 2.0;
        let (min, max) = (min - margin, max + margin);
        let in_view = max.cmpgt(Vec2::ZERO).all() && min.cmplt(view.size.as_vec2()).all();
        if in_view {
            self.bounds = self.bounds.union(bounds);
            self.extent = [self.extent[0].min(min), self.extent[1].max(max)];
        }
        in_view
    }

    pub fn in_view(&self) -> impl Iterator<Item = &Part<'a>> + Clone {
        self.parts.iter().filter(|part| part.in_view)
    }

    /// The greatest `measure` of any part in view, or 0.
    pub fn greatest(&self, measure: impl Fn(&Part) -> f32) -> f32 {
        self.in_view().map(measure).fold(0.0, f32::max)
    }

    /// A bit for each value that `choice` takes among the parts in view.
    pub fn used(&self, choice: impl Fn(&Part) -> u32) -> u32 {
        self.in_view().fold(0, |bits, part| bits | 1 << choice(part))
    }

    /// The parts that are `chosen`, in as few draw calls as may be.
    pub fn batches(&self, chosen: impl Fn(&Part) -> bool) -> Vec<Batch<'_>> {
        let mut batches: Vec<Batch> = Vec::new();
        for single in self.singly().filter(|single| chosen(single.part)) {
            match batches.last_mut() {
                Some(last)
                    if last.instances.end == single.instances.start
                        && batch_key(last.part) == batch_key(single.part) =>
                {
                    last.instances.end += 1
                }
                _ => batches.push(single),
            }
        }
        batches
    }

    /// Each part by itself.
    pub fn singly(&self) -> impl Iterator<Item = Batch<'_>> {
        (0..).zip(&self.parts).map(|(index, part)| Batch { part, instances: index..index + 1 })
    }
}
