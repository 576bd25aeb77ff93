//! Paints the G-buffer.

use super::{
    draws::Draws,
    tiles::{self, Tiles},
    view::Canvas,
};
use crate::{
    gpu::{Buffer, Format, Result},
    graph::{Graph, Inputs},
};

/// The size of `Marks` in `inputs/marks.glsl`.
pub(crate) const MARK_BYTES: u64 = 16;

/// The constants of `inputs/paint.glsl`, which leave out whatever no surface in view uses.
pub(crate) fn features(draws: &Draws) -> Inputs {
    Inputs::default()
        .constant("SHADING_MODELS", draws.used(|part| part.shading_model as u32))
        .constant("HATCH_MODES", draws.used(|part| part.style.hatch.mode as u32))
}

/// Returns the list of pixel pairs that may have an edge between them, and the inputs that read the result.
pub(crate) fn paint(
    graph: &mut Graph,
    draws: &Draws,
    canvas: &Canvas,
    tiles: &Tiles,
    frame: Inputs,
) -> Result<(Buffer, Inputs)> {
    let pixels = u64::from(canvas.size.element_product());
    let marks = graph.buffer("marks: ink, edge blend, rim", MARK_BYTES * pixels, Some(Format::R32G32B32A32_UINT))?;
    let suspects = tiles::list(graph, "suspected edges", 2 * 4 * pixels, 1)?;
    let frame = frame
        .bind("lit", &graph.image("lit: colour, depth, group", Format::R32G32B32A32_UINT, canvas.size)?)
        .bind("marks", &marks)
        .bind("MarksBlock", &marks)
        .bind("suspects", &suspects);

    // Smooth normals can meet at a smaller angle than the faces under them, and a hard edge needs anti-aliasing too.
    let crease = draws.in_view().map(|part| part.style.lines.crease_angle / 2.0).fold(12.0, f32::min);
    tiles::run(graph, "clear fringe", "clear_fringe.comp", frame.clone(), &tiles.fringe)?;
    tiles::run(graph, "lighting", "lighting.comp", frame.clone().push(&crease.to_radians().cos()), &tiles.covered)?;
    Ok((suspects, frame))
}
