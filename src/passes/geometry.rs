//! Rasterises the solid surfaces into the G-buffer.

use super::{part::Part, view::Canvas};
use crate::{
    frame::Scene,
    gpu::{Blend, Format, Image, Result},
    graph::{Graph, Inputs},
};

/// Returns the depth buffer, and the inputs that read the G-buffer.
pub(crate) fn gbuffer(graph: &mut Graph, scene: &Scene, canvas: &Canvas, frame: Inputs) -> Result<(Image, Inputs)> {
    let words = Format::R32G32B32A32_UINT;
    let depth = graph.image("depth", Format::D32_SFLOAT, canvas.size)?;
    let main =
        graph.image("G-buffer: base colour, normal, tangent, face, object and material ID", words, canvas.size)?;
    let mut optional = |name, needed| if needed { graph.image(name, words, canvas.size).map(Some) } else { Ok(None) };
    let detailed = scene.draws.in_view().any(Part::needs_details);
    let details = optional("G-buffer: rest position, shading normal", detailed)?;
    let extra = scene.draws.in_view().any(Part::needs_extras);
    let extras = optional("G-buffer: shade colour, emission, occlusion, line mask", extra)?;
    let mut frame = frame.constant("EXTRAS", extra).constant("DETAILS", detailed);

    // Depth alone tells which pixels are covered, so the other targets need no clearing.
    let mut pass = graph.raster("G-buffer", canvas.area).depth(&depth).color_over(&main, Blend::Replace);
    for target in extras.iter().chain(&details) {
        pass = pass.color_over(target, Blend::Replace);
    }
    let fragment = ["gbuffer1.frag", "gbuffer2.frag", "gbuffer3.frag"][usize::from(extra) + usize::from(detailed)];
    for batch in scene.draws.batches().filter(|batch| batch.part.in_view && batch.part.is_solid()) {
        let inputs = scene.materials.of(batch.instances.start, &frame);
        for (first_triangle, draw) in batch.outer_faces(batch.hidden_faces()) {
            pass.draw(&["surface.vert", fragment], &inputs.clone().push(&first_triangle), vec![draw])?;
        }
    }
    pass.finish(&scene.indices);

    for (name, target) in [("gbuffer", Some(main)), ("gbuffer_extras", extras), ("gbuffer_details", details)] {
        frame = target.iter().fold(frame, |frame, target| frame.bind(name, target));
    }
    Ok((depth.clone(), frame.bind("depth_buffer", &depth)))
}
