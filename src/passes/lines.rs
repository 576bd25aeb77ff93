//! Finds the edges, and inks them.

use super::{draws::Draws, tiles, view::Canvas};
use crate::{
    gpu::{Buffer, Result},
    graph::{Graph, Inputs, Launch},
};

/// The size of `PackedStroke` in `inputs/strokes.glsl`.
const STROKE_BYTES: u64 = 32;

/// The spacing in pixels of the grid that measures how crowded lines are.
pub(crate) fn crowding_cell(scale: f32) -> f32 {
    (6.0 * scale).max(3.0)
}

pub(crate) fn ink(
    graph: &mut Graph,
    draws: &Draws,
    canvas: &Canvas,
    scale: f32,
    suspects: &Buffer,
    frame: &Inputs,
) -> Result<()> {
    let inked = draws.in_view().any(|part| part.has_lines());
    let declutter = inked && draws.greatest(|part| part.style.lines.declutter) > 0.0;
    // A picture with more edges than this is noise, and a few strokes less do not show in it.
    let capacity = if inked { u64::from(canvas.size.element_product()) / 2 - 1 } else { 1 };
    let rows = (draws.greatest(|part| part.reach) / 4.0).floor().max(1.0) as u32;
    let strokes = tiles::list(graph, "strokes", STROKE_BYTES * capacity, rows)?;
    let grid = (canvas.size.as_vec2() / crowding_cell(scale)).as_uvec2() + 6;
    let crowding = graph.buffer("line crowding", 4 * u64::from(grid.element_product()), None)?;
    if declutter {
        graph.commands().zero_buffer(&crowding);
    }

    let inputs = (frame.clone())
        .bind("strokes", &strokes)
        .bind("CrowdingBlock", &crowding)
        .constant("STROKES", inked)
        .constant("CROWDING", declutter);
    graph.compute("edges", "edges.comp", &inputs, Launch::Indirect(suspects))?;
    if inked {
        graph.compute("ink", "ink.comp", &inputs, Launch::Indirect(&strokes))?;
    }
    Ok(())
}
