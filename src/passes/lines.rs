//! Finds the edges, and draws the ink and the rims that follow them.

use super::{lighting, tiles, trace::Traces, view::Canvas};
use crate::{
    frame::Scene,
    gpu::{Buffer, Result},
    graph::{Graph, Inputs, Launch},
};

/// The size of `PackedStroke` in `inputs/strokes.glsl`.
const STROKE_BYTES: u64 = 32;

/// The spacing in pixels of the grid that measures how crowded lines are.
pub(crate) fn crowding_cell(scale: f32) -> f32 {
    (6.0 * scale).max(3.0)
}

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
    let (inked, rimmed) = (reach > 0.0, draws.greatest(|part| part.style.rim.width + part.style.rim2.width) > 0.0);
    let declutter = inked && draws.greatest(|part| part.style.lines.declutter) > 0.0;
    let smoothing = inked && draws.greatest(|part| part.style.lines.smoothing) > 0.0;

    let room = |used: bool| if used { lighting::max_suspects(canvas) } else { 4 };
    let rows = (reach / 4.0).max(1.0) as u32;
    let strokes = tiles::list(graph, "strokes", STROKE_BYTES * room(inked) / 2, rows)?;
    let rim_sources = tiles::list(graph, "rim sources", STROKE_BYTES * room(rimmed) / 4, 1)?;
    let grid = (canvas.size.as_vec2() / crowding_cell(scale)).as_uvec2() + 6;
    let crowding = graph.buffer("line crowding", 4 * u64::from(grid.element_product()), None)?;
    if declutter {
        graph.commands().zero_buffer(&crowding);
    }
    let inputs = (frame.clone())
        .bind("PiecesBlock", &graph.buffer("pieces of line", STROKE_BYTES * room(inked || rimmed), None)?)
        .bind("LinksBlock", &graph.buffer("links between pieces", 8 * room(smoothing), None)?)
        .bind("CrowdingBlock", &crowding)
        .bind("strokes", &strokes)
        .bind("rim_sources", &rim_sources)
        .constant("STROKES", inked || rimmed)
        .constant("FOLDS", draws.greatest(|part| part.style.lines.fold_angle) > 0.0)
        .constant("CROWDING", declutter)
        .constant("SMOOTHING", smoothing)
        .bind("traced", &strokes)
        .constant("TRACING", false);

    let passes = [
        ("edges", "edges.comp", suspects, true),
        ("link", "link.comp", suspects, smoothing),
        ("weigh", "weigh.comp", suspects, inked || rimmed),
        ("rims", "rim.comp", &rim_sources, rimmed),
        ("ink", "ink.comp", &strokes, inked),
    ];
    let run = |graph: &mut Graph, inputs: &Inputs| {
        let mut needed = passes.into_iter().filter(|(.., needed)| *needed);
        needed.try_for_each(|(name, shader, list, _)| graph.compute(name, shader, inputs, Launch::Indirect(list)))
    };
    match traces {
        Some(traces) => traces.capture(graph, canvas, inputs, run),
        None => run(graph, &inputs),
    }
}
