//! Rasterises the surfaces: solid ones into the G-buffer, and see-through ones into a painted layer.

use super::{part::Part, resident::GROUND_INDICES, view::Canvas};
use crate::{
    frame::Scene,
    gpu::{Blend, Cull, Draw, Format, Image, Result},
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
    for batch in scene.draws.batches().filter(|batch| batch.part.in_view && batch.part.is_solid()) {
        let inputs = scene.materials.of(batch.instances.start, &frame);
        pass.draw(&["surface.vert", "gbuffer.frag"], &inputs, vec![batch.draw(batch.hidden_faces())])?;
    }
    pass.finish(&scene.indices);

    for (name, target) in [("gbuffer", Some(main)), ("gbuffer_extras", extras), ("gbuffer_details", details)] {
        frame = target.iter().fold(frame, |frame, target| frame.bind(name, target));
    }
    Ok((depth.clone(), frame.bind("depth_buffer", &depth)))
}

/// Returns the inputs that read the transparent layer.
pub(crate) fn transparent(
    graph: &mut Graph,
    scene: &Scene,
    canvas: &Canvas,
    depth: &Image,
    frame: Inputs,
) -> Result<Inputs> {
    let batches = scene.draws.blended();
    if batches.is_empty() && scene.ground.is_none() {
        return Ok(frame.constant("TRANSPARENCY", false));
    }
    let color = graph.image("transparent colour", Format::R16G16B16A16_SFLOAT, canvas.size)?;
    let nearest = graph.image("transparent depth", Format::R32_SFLOAT, canvas.size)?;
    let mut pass =
        graph.raster("transparent", canvas.area).behind(depth).color(&color, Blend::Over).color(&nearest, Blend::Max);
    if let Some(corners) = &scene.ground {
        let quad = Draw { indices: GROUND_INDICES, instances: 0..1, ..Default::default() };
        pass.draw(&["ground.vert", "ground.frag"], &frame.clone().push(corners), vec![quad])?;
    }
    for batch in batches {
        let far_side = batch.part.material.double_sided.then(|| batch.draw(Cull::Front));
        let sides = far_side.into_iter().chain([batch.draw(Cull::Back)]).collect();
        pass.draw(&["surface.vert", "transparent.frag"], &scene.materials.of(batch.instances.start, &frame), sides)?;
    }
    pass.finish(&scene.indices);
    Ok(frame.constant("TRANSPARENCY", true).bind("transparent_color", &color).bind("transparent_depth", &nearest))
}
