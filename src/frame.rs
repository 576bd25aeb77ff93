//! The passes of one frame, in order.

use crate::{
    gpu::{GpuError, Image, Result},
    graph::{Graph, Inputs},
    passes::{
        custom::Filter,
        face_ids,
        geometry::GBuffer,
        glass,
        layer::Layer,
        lighting, lines, maps,
        output::Output,
        part::Part,
        resident::{LINEAR_CLAMPED, Resident},
        scene::{Order, Scene},
        shadows::{self, Shadows},
        skin, styles, tiles,
        trace::Traces,
        transparent::Transparent,
        view::{Canvas, NOWHERE},
        watercolor,
    },
    picture::Aov,
    shot::Shot,
};

/// Larger pictures are drawn a region at a time. This keeps each buffer within the 128 MiB that any device binds.
pub(crate) const MAX_CANVAS_PIXELS: u32 = 8_300_000;

/// A margin of this many pixels all round leaves little of such a canvas for its region.
const MAX_INFLUENCE: u32 = 1300;

/// Records a frame, and returns one image for each output, and any traces.
pub(crate) fn draw(
    graph: &mut Graph,
    resident: &mut Resident,
    shot: &Shot,
    order: Order,
    max_canvas_pixels: u32,
) -> Result<(Vec<Image>, Option<Traces>)> {
    let filter = Filter::of(shot, order);
    let sources = filter.map(Filter::sources);
    let order = sources.as_ref().map_or(order, |(window, outputs)| Order { window: *window, outputs, ..order });
    let (scene, outputs) = (&Scene::new(graph, resident, shot, order)?, order.outputs);
    let mut traces = order.traced.then(|| Traces::new(&scene.draws));
    let (draws, settings, scale) = (&scene.draws, &shot.settings, scene.view.scale());
    let influence =
        scale * draws.greatest(|part| part.influence(settings.noise.amount)) + 3.0 * scene.view.crowding_cell();
    let influence = influence.max(filter.map_or(0.0, Filter::reach));
    GpuError::check_size("the reach in pixels of the lines, rims and washes", influence as u32, MAX_INFLUENCE)?;
    let transparent = Transparent::sort(graph, scene)?;
    let transparent_extent = transparent.as_ref().map_or(NOWHERE, |layer| layer.extent);
    let canvases = Canvas::cover(&scene.view, draws.extent, transparent_extent, influence, max_canvas_pixels);
    let (nearest, linear) = (resident.sampler(graph, shadows::SAMPLER)?, resident.sampler(graph, LINEAR_CLAMPED)?);

    let blocks: Vec<_> = draws.parts.iter().map(|part| part.block).collect();
    let mut frame = (scene.on_canvas(graph, &canvases[0], &resident.inputs)?)
        .with(&styles::upload(graph, shot)?)
        .with(&lighting::features(draws))
        .with(&scene.from_rig)
        .bind("draws", &graph.upload("draws", &blocks)?);
    if outputs.iter().any(|output| !output.is_drawing()) {
        frame = frame.with(&face_ids::inputs(graph, draws, resident)?);
    }
    if outputs.iter().any(|output| output.aov == Aov::IslandId) {
        frame = frame.with(&maps::island_ids(graph, resident)?);
    }

    let shadows = Shadows::lay_out(scene)?;
    let is_drawn = |part: &&Part| part.in_view || part.block.field >= 0 || shadows.take(part, scene);
    skin::skin(graph, shot, resident, draws.parts.iter().filter(is_drawn))?;
    let lights = shadows.draw(graph, scene, &nearest, &frame)?;
    let fields = graph.scope("silhouettes", |graph| scene.fields.solve(graph, scene, &linear, &frame))?;
    let frame = frame.with(&lights).with(&fields);
    let backdrop = |output: &Output| output.backdrop(graph, &scene.view, settings, &frame);
    let images = outputs.iter().map(backdrop).collect::<Result<Vec<_>>>()?;
    for canvas in canvases.iter().filter(|canvas| !canvas.area.is_empty()) {
        let frame = scene.on_canvas(graph, canvas, &frame)?;
        let (gbuffer, frame) = GBuffer::of_solids(graph, scene, canvas, frame)?;
        let (nearest, frame) = match transparent.as_ref().filter(|_| !canvas.transparent_area.is_empty()) {
            Some(layer) => layer.paint(graph, scene, canvas, &gbuffer.depth, frame)?,
            None => (None, frame.constant("TRANSPARENCY", false)),
        };
        let tiles = graph.scope("tiles", |graph| tiles::find(graph, scene, canvas, Layer::Solids, &frame))?;
        let (suspects, frame) = lighting::paint(graph, scene, canvas, Layer::Solids, &tiles, frame)?;
        graph.scope("lines", |graph| lines::draw(graph, scene, canvas, &suspects, &frame, traces.as_mut()))?;
        let mut frame = watercolor::wash(graph, draws, canvas, &tiles, &linear, frame)?;
        let compose = |graph: &mut Graph, frame: &Inputs, drawings: bool| {
            let mut chosen = outputs.iter().zip(&images).filter(|(output, _)| output.is_drawing() == drawings);
            chosen.try_for_each(|(output, image)| output.compose(graph, image, settings, &tiles, frame))
        };
        // The AOVs go first, while the G-buffer holds only solids.
        compose(graph, &frame, false)?;
        if let Some(nearest) = nearest {
            frame = graph.scope("glass", |graph| glass::outline(graph, scene, canvas, &gbuffer, &nearest, frame))?;
        }
        compose(graph, &frame, true)?;
    }
    let Some(filter) = filter else { return Ok((images, traces)) };
    let gbuffer = |graph: &mut Graph, canvas: &Canvas| {
        let frame = scene.on_canvas(graph, canvas, &frame)?;
        Ok(GBuffer::of_solids(graph, scene, canvas, frame)?.1)
    };
    Ok((graph.scope("filter", |graph| filter.run(graph, &canvases, &images, gbuffer))?, traces))
}
