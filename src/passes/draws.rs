//! Turns a shot into the list of parts to draw.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2};
use rustc_hash::FxHashMap;

use super::{auto, resident::Resident, view::View};
use crate::{
    gpu::{self, Cull, GpuError, Result},
    rig::keys::{Auto, Grouping, LinePlacement, ShadingModel, Style},
    scene::{Alpha, Bounds, Material, Mesh},
    shot::Shot,
};

/// The G-buffer has 20 bits for a draw's index.
const MAX_DRAWS: u64 = 1 << 20;

/// `Draw` in `inputs/frame.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawBlock {
    view_from_mesh: [f32; 12],
    first_vertex: u32,
    first_rest_vertex: u32,
    first_triangle: u32,
    pub object: u32,
    material: u32,
    pub group: u32,
    style: u32,
    shading_model: u32,
    hair_direction: u32,
    line_color: [f32; 4],
    line_widths: [f32; 5],
    toony: f32,
}

/// The columns of an affine matrix, as a GLSL `mat4x3`.
pub(crate) fn affine_columns(matrix: Mat4) -> [f32; 12] {
    Affine3A::from_mat4(matrix).to_cols_array()
}

/// One part of one object.
pub(crate) struct Part<'a> {
    pub block: DrawBlock,
    pub actor: usize,
    pub mesh_index: usize,
    pub mesh: &'a Mesh,
    /// Among the mesh's.
    pub first_triangle: u32,
    pub material: &'a Material,
    pub style: &'a Style,
    pub shading_model: ShadingModel,
    /// In view space.
    pub bounds: Bounds,
    /// Whether it, or its ink, can show in the picture.
    pub in_view: bool,
    /// How far from an edge its ink can lie, in pixels: on any side, and outside the surface.
    pub reach: f32,
    pub outward_reach: f32,
    indices: Range<u32>,
    mirrored: bool,
}

impl Part<'_> {
    /// Parts that agree in this can be instances of one draw call.
    fn batch_key(&self) -> impl Ord + use<> {
        (self.block.material, self.block.style, self.indices.start, self.mirrored, self.in_view)
    }

    pub fn has_lines(&self) -> bool {
        self.reach > 0.0
    }

    fn measure_ink(&mut self, shot: &Shot, view: &View) {
        let lines = &self.style.lines;
        let swell = (1.0 + lines.by_light) * (1.0 + lines.by_noise) * if lines.by_depth > 0.0 { 2.0 } else { 1.0 };
        for (line, auto_width) in lines.kinds().into_iter().zip(self.block.line_widths) {
            let width = if let Auto::Given(width) = line.width { width } else { auto_width };
            if width > 0.0 {
                let width = ((width + shot.settings.noise.amount) * swell * view.scale()).max(1.0);
                let radius = if line.placement == LinePlacement::Center { width / 2.0 } else { width };
                self.reach = self.reach.max(radius);
                if line.placement != LinePlacement::Inside {
                    self.outward_reach = self.outward_reach.max(radius);
                }
            }
        }
    }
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

    /// The faces that the material does not show.
    pub fn hidden_faces(&self) -> Cull {
        if self.part.material.double_sided { Cull::None } else { Cull::Back }
    }
}

pub(crate) struct Draws<'a> {
    pub parts: Vec<Part<'a>>,
    /// In view space, round the parts in view.
    pub bounds: Bounds,
    /// The least and greatest pixel coordinates that they, or their ink, can touch.
    pub extent: [Vec2; 2],
}

impl<'a> Draws<'a> {
    pub fn new(shot: &'a Shot, resident: &Resident, view: &View) -> Result<Self> {
        let mut draws = Self { parts: Vec::new(), bounds: Bounds::EMPTY, extent: [Vec2::INFINITY, Vec2::NEG_INFINITY] };
        let mut groups = FxHashMap::default();
        let (mut first_object, mut first_material) = (0, 0);
        for (actor_index, (actor, slots)) in shot.actors.iter().zip(&resident.models).enumerate() {
            let outlined = auto::has_outlines(&actor.model);
            let objects = actor.model.objects.iter().zip(&actor.pose.objects).enumerate();
            for (object_index, (object, pose)) in objects.filter(|(_, (_, pose))| pose.visible) {
                let (mesh, slot) = (&actor.model.meshes[object.mesh], &slots.meshes[object.mesh]);
                let view_from_mesh = affine_columns(view.view_from_world * pose.world_from_mesh);
                let posed = slots.posed[object_index].filter(|_| super::skin::deforms(pose));
                let bounds = pose.bounds.transformed(view.view_from_world);
                let picture_height = view.pixel_size(-bounds.center().z) * view.size.y as f32;
                for ((part, &material_index), &style_index) in
                    mesh.parts.iter().zip(&pose.materials).zip(&actor.styles[object_index])
                {
                    let (material, style) = (&actor.pose.materials[material_index], &shot.styles[style_index]);
                    if !style.visible {
                        continue;
                    }
                    let member = match style.lines.group {
                        Grouping::Character => object.character,
                        Grouping::Model => None,
                        Grouping::Object => Some(object_index),
                        Grouping::Material => Some(material_index),
                    };
                    let next_group = groups.len() as u32 + 1;
                    let (shading_model, lines) =
                        (style.shading_model(material), auto::lines(material, outlined, picture_height));
                    let block = DrawBlock {
                        view_from_mesh,
                        first_vertex: posed.unwrap_or(slot.vertex),
                        first_rest_vertex: slot.vertex,
                        first_triangle: slot.triangle,
                        object: (first_object + object_index) as u32,
                        material: (first_material + material_index) as u32,
                        group: *groups.entry((actor_index, style.lines.group as u8, member)).or_insert(next_group),
                        style: style_index as u32,
                        shading_model: shading_model as u32,
                        hair_direction: style.hair_direction(material) as u32,
                        line_color: lines.color.to_array(),
                        line_widths: lines.widths,
                        toony: material.mtoon.as_ref().map_or(1.0, |mtoon| mtoon.toony),
                    };
                    let part = Part {
                        block,
                        actor: actor_index,
                        mesh_index: object.mesh,
                        mesh,
                        first_triangle: part.triangles.start,
                        material,
                        style,
                        shading_model,
                        bounds,
                        in_view: false,
                        reach: 0.0,
                        outward_reach: 0.0,
                        indices: 3 * (slot.triangle + part.triangles.start)..3 * (slot.triangle + part.triangles.end),
                        mirrored: pose.mirrored,
                    };
                    draws.add(part, shot, view);
                }
            }
            first_object += actor.model.objects.len();
            first_material += actor.model.materials.len();
        }
        GpuError::check_size("the number of parts to draw", draws.parts.len() as u64, MAX_DRAWS)?;
        draws.parts.sort_by_key(Part::batch_key);
        Ok(draws)
    }

    fn add(&mut self, mut part: Part<'a>, shot: &Shot, view: &View) {
        part.measure_ink(shot, view);
        let [min, max] = view.project(part.bounds);
        // Two pixels more for anti-aliasing, and for the background beside an edge.
        let (min, max) = (min - part.outward_reach - 2.0, max + part.outward_reach + 2.0);
        part.in_view = max.cmpgt(Vec2::ZERO).all() && min.cmplt(view.size.as_vec2()).all();
        if part.in_view {
            self.bounds = self.bounds.union(part.bounds);
            self.extent = [self.extent[0].min(min), self.extent[1].max(max)];
        }
        self.parts.push(part);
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

    /// Every part, in as few draw calls as may be.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        let mut next = 0;
        self.parts.chunk_by(|a, b| a.batch_key() == b.batch_key()).map(move |parts| {
            next += parts.len() as u32;
            Batch { part: &parts[0], instances: next - parts.len() as u32..next }
        })
    }

    /// The blended parts in view, in the order to draw them: the file's, then from the back.
    pub fn blended(&self) -> Vec<Batch<'_>> {
        let order = |part: &Part| if let Alpha::Blend { order } = part.material.alpha { Some(order) } else { None };
        let parts = (0..).zip(&self.parts).filter(|(_, part)| part.in_view && order(part).is_some());
        let mut batches: Vec<_> = parts.map(|(index, part)| Batch { part, instances: index..index + 1 }).collect();
        batches.sort_by(|Batch { part: a, .. }, Batch { part: b, .. }| {
            order(a).cmp(&order(b)).then(a.bounds.center().z.total_cmp(&b.bounds.center().z))
        });
        batches
    }
}
