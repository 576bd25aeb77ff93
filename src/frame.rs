//! The passes of one frame, in order.

use glam::UVec2;

use crate::{
    gpu::{Buffer, GpuError, Image, Result},
    graph::{Graph, Inputs},
    passes::{
        draws::{Batch, Draws},
        geometry, lighting, lights, lines,
        materials::Materials,
        output::{self, Output},
        resident::Resident,
        skin, styles, tiles,
        view::{Canvas, FrameBlock, View},
    },
    picture::Aov,
    shot::Shot,
};

/// Larger pictures are drawn a region at a time. This bounds memory, and keeps lists within one dispatch.
pub(crate) const MAX_CANVAS_PIXELS: u32 = 8_300_000;

/// What the passes that rasterise need to know.
pub(crate) struct Scene<'a> {
    pub shot: &'a Shot,
    pub view: View,
    pub draws: Draws<'a>,
    pub materials: Materials,
    pub indices: Buffer,
}

impl Scene<'_> {
    /// The shaders and inputs that draw only a batch's shape.
    pub fn caster(&self, batch: &Batch, frame: &Inputs) -> (&'static [&'static str], Inputs) {
        match batch.part.cutoff() {
            Some(_) => (&["caster_cutout.vert", "caster_cutout.frag"], self.materials.of(batch.instances.start, frame)),
            None => (&["caster.vert"], frame.clone().constant("TEXTURES", 0u32).constant("VERTEX_COLORS", false)),
        }
    }
}

/// Records a frame, and returns one image for each of `outputs`.
pub(crate) fn draw(
    graph: &mut Graph,
    resident: &mut Resident,
    shot: &Shot,
    size: UVec2,
    outputs: &[Output],
    max_canvas_pixels: u32,
) -> Result<Vec<Image>> {
    if size.min_element() == 0 {
        return Err(GpuError::EmptyPicture);
    }
    GpuError::check_size("a side of the picture", size.max_element(), graph.gpu.limits.max_image_dimension2_d)?;
    let view = View::new(shot, size);
    let draws = Draws::new(shot, resident, &view)?;
    let materials = Materials::upload(graph, &draws, resident)?;
    let scene = Scene { shot, view, draws, materials, indices: resident.indices.clone() };
    let draws = &scene.draws;

    let reach = draws.greatest(|part| part.reach) + 3.0 * lines::crowding_cell(view.scale());
    let canvases = Canvas::cover(&view, draws.extent, reach, max_canvas_pixels);
    let on_canvas = |graph: &mut Graph, inputs: &Inputs, canvas: &Canvas| -> Result<Inputs> {
        Ok(inputs.clone().bind("frame", &graph.upload("frame", &[FrameBlock::new(shot, &view, canvas, draws.bounds)])?))
    };
    let blocks: Vec<_> = draws.parts.iter().map(|part| part.block).collect();
    let mut frame = on_canvas(graph, &resident.inputs, &canvases[0])?
        .with(&styles::upload(graph, shot)?)
        .with(&lighting::features(draws))
        .bind("DrawsBlock", &graph.upload("draws", &blocks)?);
    if outputs.iter().any(|output| !matches!(output.aov, Aov::Color | Aov::Lines)) {
        frame = frame.with(&output::face_ids(graph, draws, resident)?);
    }

    skin::skin(graph, shot, resident)?;
    let sampler = resident.sampler(graph, lights::SHADOW_SAMPLER)?;
    let frame = lights::lights(graph, &scene, &sampler, &frame).map(|lights| frame.with(&lights))?;
    let backdrop = |output: &Output| output.backdrop(graph, size, &shot.settings, &frame);
    let images = outputs.iter().map(backdrop).collect::<Result<Vec<_>>>()?;
    for canvas in canvases.iter().filter(|canvas| !canvas.area.is_empty()) {
        let frame = on_canvas(graph, &frame, canvas)?;
        let (depth, frame) = geometry::gbuffer(graph, &scene, canvas, frame)?;
        let frame = geometry::transparent(graph, &scene, canvas, &depth, frame)?;
        let tiles = graph
            .scope("tiles", |graph| tiles::find(graph, canvas, draws.greatest(|part| part.outward_reach), &frame))?;
        let (suspects, frame) = lighting::paint(graph, draws, canvas, &tiles, frame)?;
        graph.scope("lines", |graph| lines::ink(graph, draws, canvas, view.scale(), &suspects, &frame))?;
        for (output, image) in outputs.iter().zip(&images) {
            output.compose(graph, image, &shot.settings, &tiles, &frame)?;
        }
    }
    Ok(images)
}
