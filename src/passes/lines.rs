//! Finds the edges, and draws the ink and the rims that follow them.

use super::{lighting, scene::Scene, tiles, trace::Traces, view::Canvas};
use crate::{
    gpu::{Buffer, Format, Result},
    graph::{Graph, Inputs, Launch, WORDS},
};

pub(crate) fn draw(
    graph: &mut Graph,
    scene: &Scene,
    canvas: &Canvas,
    suspects: &Buffer,
    frame: &Inputs,
    traces: Option<&mut Traces>,
) -> Result<()> {
    let (draws, scale) = (&scene.draws, scene.view.scale());
    let reach = draws.greatest(|part| part.ink_reach(scene.shot.settings.noise.amount)) * scale;
    let (inked, rimmed) = (reach > 0.0, lighting::rims(draws) > 0);
    let declutter = inked && draws.greatest(|part| part.style.lines.declutter) > 0.0;
    let smoothing = inked && draws.greatest(|part| part.style.lines.smoothing) > 0.0;

    let room = |used: bool| if used { lighting::max_suspects(canvas) } else { 4 };
    let rows = if traces.is_some() { 1 } else { (reach / 4.0).max(1.0) as u32 };
    let strokes = tiles::list(graph, "strokes", 4 * room(inked), rows)?;
    let rim_sources = tiles::list(graph, "rim sources", 4 * room(rimmed), 1)?;
    let grid = scene.view.crowding_grid(canvas);
    let crowding = graph.texels("line crowding", Format::R32_UINT, grid.element_product().into())?;
    if declutter {
        graph.commands().zero_buffer(&crowding);
    }
    let inputs = (frame.clone())
        .bind_both(["pieces", "PiecesBlock"], &graph.texels("pieces of line", WORDS, 2 * room(inked || rimmed))?)
        .bind_both(["links", "LinksBlock"], &graph.texels("links between pieces", WORDS, room(smoothing))?)
        .bind_both(["crowding", "CrowdingBlock"], &crowding)
        .bind("strokes", &strokes)
        .bind("rim_sources", &rim_sources)
        .constant("STROKES", inked || rimmed)
        .constant("FOLDS", draws.greatest(|part| part.style.lines.fold_angle) > 0.0)
        .constant("CROWDING", declutter)
        .constant("SMOOTHING", smoothing)
        .constant("KEY_LIGHT", scene.lights.key as u32)
        .constant("TRACING", traces.is_some());

    let passes = [
        ("edges", "edges.comp", suspects, true),
        ("link", "link.comp", suspects, smoothing),
        ("rims", "rim.comp", &rim_sources, rimmed),
        ("ink", "ink.comp", &strokes, inked && traces.is_none()),
    ];
    for (name, shader, list, _) in passes.into_iter().filter(|(.., needed)| *needed) {
        graph.compute(name, shader, &inputs, Launch::Indirect(list))?;
    }
    traces.map_or(Ok(()), |traces| traces.capture(graph, canvas, inputs, &strokes))
}
