//! Rasterises surfaces into the G-buffer.

use super::{layer::Layer, part::Part, scene::Scene, view::Canvas};
use crate::{
    gpu::{Blend, Format, Image, Result},
    graph::{Graph, Inputs},
};

pub(crate) struct GBuffer {
    pub depth: Image,
    /// Those that are present, with their names in GLSL.
    targets: Vec<(&'static str, Image)>,
}

impl GBuffer {
    /// Draws the solid surfaces. Also returns the inputs that read the result.
    pub fn of_solids(graph: &mut Graph, scene: &Scene, canvas: &Canvas, frame: Inputs) -> Result<(Self, Inputs)> {
        let extra = scene.draws.in_view().any(Part::needs_extras);
        let detailed = scene.draws.in_view().any(Part::needs_details);
        let wanted = [
            ("gbuffer", "G-buffer: base colour, normal, tangent, face, object and material ID", true),
            ("gbuffer_extras", "G-buffer: shade colour, emission, occlusion, line mask", extra),
            ("gbuffer_details", "G-buffer: rest position, shading normal", detailed),
        ];
        let mut gbuffer = Self { depth: graph.image("depth", Format::D32_SFLOAT, canvas.size)?, targets: Vec::new() };
        for (input, name, _) in wanted.into_iter().filter(|(.., needed)| *needed) {
            gbuffer.targets.push((input, graph.image(name, Format::R32G32B32A32_UINT, canvas.size)?));
        }
        let frame = frame.constant("EXTRAS", extra).constant("DETAILS", detailed).constant("GLASS", false);
        gbuffer.draw(graph, scene, canvas, Layer::Solids, |part| part.is_solid(), &frame)?;
        let frame = gbuffer.targets.iter().fold(frame, |frame, (input, target)| frame.bind(input, target));
        let frame = frame.bind("depth_buffer", &gbuffer.depth);
        Ok((gbuffer, frame))
    }

    /// Draws the parts in view that are `chosen`. Solids start afresh, and glass goes over them.
    pub fn draw(
        &self,
        graph: &mut Graph,
        scene: &Scene,
        canvas: &Canvas,
        layer: Layer,
        chosen: fn(&Part) -> bool,
        frame: &Inputs,
    ) -> Result<()> {
        let pass = graph.raster("G-buffer", canvas.area);
        let pass = if layer == Layer::Solids { pass.depth(&self.depth) } else { pass.depth_over(&self.depth) };
        // Depth alone tells which pixels are covered, so the other targets need no clearing.
        let mut pass = self.targets.iter().fold(pass, |pass, (_, target)| pass.color_over(target, Blend::Replace));
        let fragment = ["gbuffer1.frag", "gbuffer2.frag", "gbuffer3.frag"][self.targets.len() - 1];
        for batch in scene.draws.batches(|part| part.in_view && chosen(part)) {
            let inputs = scene.materials.of(batch.instances.start, frame);
            for (first_triangle, draw) in batch.outer_faces(batch.hidden_faces()) {
                pass.draw(&["surface.vert", fragment], &inputs.clone().push(&first_triangle), vec![draw])?;
            }
        }
        pass.finish(&scene.indices);
        Ok(())
    }
}
