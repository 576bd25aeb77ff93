//! Each silhouette group's own shape, whatever covers it: its mask, and that inflated into a blob.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::{draws::Draws, part::Part, scene::Scene, view::View};
use crate::{
    gpu::{Blend, Draw, Format, Rect, Result, Sampler},
    graph::{Graph, Inputs, Launch},
    rig::keys::Normals,
    scene::Bounds,
};

/// Mask texels along one side of a field's cell.
const MASK_SAMPLES: u32 = 4;
/// Groups beyond this many, all tiny by then, share the last field.
const MAX_FIELDS: usize = 4096;
/// How much wider a field is than its group, so that its border is outside the shape at every level.
const PADDING: f32 = 1.15;

/// `Field` in `inputs/field_layout.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Field {
    corner: Vec2,
    cell_size: f32,
    side: u32,
    place: UVec2,
    rest_of_texel: UVec2,
}

#[derive(Default)]
pub(crate) struct Fields {
    fields: Vec<Field>,
    /// In cells.
    atlas_size: UVec2,
    blobs: bool,
    hidden_rims: bool,
    distances: bool,
}

impl Fields {
    /// Gives a field to each group in view that needs one, and tells its parts. With `distances`, all do.
    pub fn lay_out(view: &View, draws: &mut Draws, distances: bool) -> Self {
        let is_blob = |part: &Part| part.normals == Normals::Silhouette;
        let has_rim = |part: &Part| part.style.rim.width + part.style.rim2.width > 0.0;
        let first_group = draws.in_view().next().map(|part| part.block.group);
        let hidden_rims =
            draws.in_view().any(has_rim) && draws.in_view().any(|part| Some(part.block.group) != first_group);
        let needs_field = draws.in_view().filter(|part| distances || is_blob(part) || (hidden_rims && has_rim(part)));
        let mut groups: BTreeMap<_, _> = needs_field.map(|part| (part.block.group, Bounds::EMPTY)).collect();
        let order: Vec<_> = groups.keys().copied().collect();
        for part in &mut draws.parts {
            if let Some(bounds) = groups.get_mut(&part.block.group) {
                *bounds = bounds.union(part.bounds);
                part.block.field = order.partition_point(|&group| group < part.block.group).min(MAX_FIELDS - 1) as i32;
            }
        }

        let count = groups.len().clamp(1, MAX_FIELDS) as u32;
        let columns = (count as f32).sqrt().ceil() as u32;
        let side = (512 / columns.next_power_of_two()).clamp(16, 128);
        let field = |(index, bounds): (u32, &Bounds)| {
            // A shape that runs out of the picture is followed for half a picture more.
            let ([min, max], picture) = (view.project(*bounds), view.size.as_vec2());
            let (min, max) = (min.max(-0.5 * picture), max.min(1.5 * picture));
            let span = PADDING * (max - min).max_element().max(1.0);
            let place = UVec2::new(index % columns, index / columns) * side;
            Field {
                corner: (min + max - span) / 2.0,
                cell_size: span / side as f32,
                side,
                place,
                rest_of_texel: UVec2::ZERO,
            }
        };
        let fields = (0..count).zip(groups.values()).map(field).collect();
        let atlas_size = UVec2::new(columns, count.div_ceil(columns)) * side;
        Self { fields, atlas_size, blobs: draws.in_view().any(is_blob), hidden_rims, distances }
    }

    /// Draws the masks and solves the fields. Returns the inputs of `inputs/fields.glsl`.
    pub fn solve(&self, graph: &mut Graph, scene: &Scene, sampler: &Sampler, frame: &Inputs) -> Result<Inputs> {
        let inputs = Inputs::default().constant("BLOBS", self.blobs).constant("HIDDEN_RIMS", self.hidden_rims);
        if self.fields.is_empty() {
            return Ok(inputs);
        }
        let masks = graph.image("silhouette masks", Format::R8_UNORM, self.atlas_size * MASK_SAMPLES)?;
        let mut pass = graph.raster("silhouette masks", Rect::of_size(masks.size())).color(&masks, Blend::Replace);
        let depths =
            scene.view.depth_range(scene.draws.parts.iter().map(|part| part.bounds).fold(Bounds::EMPTY, Bounds::union));
        for batch in scene.draws.singly().filter(|b| b.part.block.field >= 0 && b.part.is_solid() && !b.part.is_hull())
        {
            let Field { corner, cell_size, side, place, .. } = self.fields[batch.part.block.field as usize];
            let cell = Rect { min: place * MASK_SAMPLES, max: (place + side) * MASK_SAMPLES };
            let clip_from_view = scene.view.clip_from_view(corner, Vec2::splat(cell_size * side as f32), depths);
            let in_cell = |(_, draw)| Draw { viewport: Some(cell), scissor: Some(cell), ..draw };
            let draws = batch.outer_faces(batch.hidden_faces()).into_iter().map(in_cell).collect();
            let (shaders, inputs) = scene.caster(
                &batch,
                frame,
                [&["caster.vert", "mask.frag"], &["caster_cutout.vert", "mask_cutout.frag"]],
            );
            pass.draw(shaders, &inputs.push(&clip_from_view), draws)?;
        }
        pass.finish(&scene.indices);

        let atlas = graph.image("silhouette fields", Format::R16G16B16A16_SFLOAT, self.atlas_size)?;
        let inputs =
            inputs.bind("mask_atlas", (&masks, sampler)).bind("fields", &graph.upload("fields", &self.fields)?);
        if self.blobs || self.distances {
            // All the levels together are less than twice as wide as the finest, and they have four planes.
            let levels = graph.image("field levels", Format::R32_SFLOAT, self.atlas_size * UVec2::new(2, 4))?;
            let solver = (frame.clone().with(&inputs))
                .bind("field_atlas", &atlas)
                .bind("levels", &levels)
                .constant("DISTANCES", self.distances);
            graph.compute(
                "inflate",
                "inflate.comp",
                &solver,
                Launch::Groups(UVec2::new(self.fields.len() as u32, 1)),
            )?;
        }
        Ok(inputs.bind("field_atlas", (&atlas, sampler)))
    }
}
