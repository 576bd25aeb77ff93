//! A shot, settled for the passes.

use glam::{UVec2, Vec4};

use super::{
    custom,
    draws::{Batch, Draws},
    fields::Fields,
    ground,
    lights::Lights,
    maps,
    materials::Materials,
    output::Output,
    resident::Resident,
    styles,
    view::{Canvas, FrameBlock, View},
};
use crate::{
    gpu::{Buffer, GpuError, Rect, Result},
    graph::{Graph, Inputs},
    picture::Aov,
    shot::Shot,
};

/// What is wanted of a shot.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub size: UVec2,
    /// The part of the picture that the images hold.
    pub window: Rect,
    pub outputs: &'a [Output],
    /// Whether the pieces of line go to the host, and not on the picture.
    pub traced: bool,
}

impl<'a> Order<'a> {
    pub fn whole(size: UVec2, outputs: &'a [Output]) -> Self {
        Self { size, window: Rect::of_size(size), outputs, traced: false }
    }
}

/// A shot, settled for one picture.
pub(crate) struct Scene<'a> {
    pub shot: &'a Shot,
    pub view: View,
    pub draws: Draws<'a>,
    pub lights: Lights,
    pub ground: Option<[Vec4; 4]>,
    pub fields: Fields,
    pub materials: Materials,
    /// The rig's own images, regions and properties.
    pub from_rig: Inputs,
    pub indices: Buffer,
}

type Shaders = &'static [&'static str];

impl<'a> Scene<'a> {
    pub fn new(
        graph: &mut Graph,
        resident: &mut Resident,
        shot: &'a Shot,
        Order { size, window, outputs, .. }: Order,
    ) -> Result<Self> {
        if size.min_element() == 0 {
            return Err(GpuError::EmptyPicture);
        }
        let side = window.size().max_element();
        GpuError::check_size("a side of the picture", side, graph.gpu.limits.max_image_dimension2_d)?;
        let view = View::new(shot, size, window);
        let mut draws = Draws::new(shot, resident, &view)?;
        let lights = Lights::new(shot, resident, &view, &mut draws)?;
        let ground = ground::lay(shot, resident, &view, &lights, &mut draws);
        let distances = outputs.iter().any(|output| output.aov == Aov::SilhouetteField) || custom::reads_fields(shot);
        let fields = Fields::lay_out(&view, &mut draws, distances);
        let from_rig = maps::upload(graph, resident, shot, &view, &lights, &mut draws)?
            .with(&custom::prepare(graph, shot, &mut draws)?);
        let materials = Materials::upload(graph, &draws, resident)?;
        Ok(Self { shot, view, draws, lights, ground, fields, materials, from_rig, indices: resident.indices.clone() })
    }

    /// The shaders and inputs that draw only a batch's shape: the first, or the second if it has holes.
    pub fn caster(&self, batch: &Batch, frame: &Inputs, [whole, holed]: [Shaders; 2]) -> (Shaders, Inputs) {
        match batch.part.cutoff().is_some() || batch.part.has_regions() {
            true => (holed, self.materials.of(batch.instances.start, frame)),
            false => (whole, frame.clone().constant("TEXTURES", 0u32).constant("VERTEX_COLORS", false)),
        }
    }

    /// How many pixels outside a surface the picture can be marked.
    pub fn spill(&self) -> f32 {
        self.view.scale() * self.draws.greatest(|part| part.spill(self.shot.settings.noise.amount))
    }

    pub fn on_canvas(&self, graph: &mut Graph, canvas: &Canvas, inputs: &Inputs) -> Result<Inputs> {
        let block = FrameBlock::new(self.shot, &self.view, canvas, self.draws.bounds);
        let words = [bytemuck::cast_slice(&[block]), &styles::uniform_words(self.shot)[..]].concat();
        Ok(inputs.clone().bind("FrameBlock", &graph.upload("frame", &words)?))
    }
}
