//! Paints the G-buffer.

use super::{
    draws::Draws,
    glass::Layer,
    tiles::{self, Tiles},
    view::Canvas,
};
use crate::{
    frame::Scene,
    gpu::{Buffer, Format, Result},
    graph::{Graph, Inputs},
};

/// The size of `Marks` in `inputs/marks.glsl`.
const MARK_BYTES: u64 = 16;
/// Neighbouring normals further apart than this many degrees always get their edge anti-aliased.
const VISIBLE_KINK: f32 = 12.0;

/// The constants that leave out whatever no surface in view uses.
pub(crate) fn features(draws: &Draws) -> Inputs {
    let rims =
        draws.greatest(|part| if part.style.rim2.width > 0.0 { 2.0 } else { part.style.rim.width.min(1.0).ceil() });
    Inputs::default()
        .constant("SHADING_MODELS", draws.used(|part| part.shading_model as u32))
        .constant("HATCH_MODES", draws.used(|part| part.style.hatch.mode as u32))
        .constant("HATCH_MARKS", draws.used(|part| part.style.hatch.mark as u32))
        .constant("HULLS", draws.parts.iter().any(|part| part.is_hull()))
        .constant("RIMS", rims as u32)
        .constant("RIM_MARKS", rims > 0.0)
}

/// How many suspected edges a canvas has room for. A picture with more is noise, in which a few less do not show.
pub(crate) fn max_suspects(canvas: &Canvas) -> u64 {
    u64::from(canvas.size.element_product()) / 2
}

/// Returns the list of pixel pairs that may have an edge between them, and the inputs that read the result.
pub(crate) fn paint(
    graph: &mut Graph,
    scene: &Scene,
    canvas: &Canvas,
    layer: Layer,
    tiles: &Tiles,
    frame: Inputs,
) -> Result<(Buffer, Inputs)> {
    let pixels = u64::from(canvas.size.element_product());
    let marks = graph.buffer(
        layer.name("marks: ink, edge blend, rim", "marks of glass"),
        MARK_BYTES * pixels,
        Some(Format::R32G32B32A32_UINT),
    )?;
    let suspects = tiles::list(graph, "suspected edges", 4 * max_suspects(canvas), 1)?;
    let frame = frame
        .bind(
            "lit",
            &graph.image(
                layer.name("lit: colour, group, depth", "lit glass"),
                Format::R32G32B32A32_UINT,
                canvas.size,
            )?,
        )
        .bind("marks", &marks)
        .bind("MarksBlock", &marks)
        .bind("suspects", &suspects);

    let lines = || scene.draws.in_view().map(|part| &part.style.lines);
    // Smooth normals can meet at a smaller angle than the faces under them.
    let crease = lines().map(|lines| lines.crease_angle / 2.0).fold(VISIBLE_KINK, f32::min);
    // A fold's turn is spread over at most 8 of the rig's pixels.
    let folds = lines().filter(|lines| lines.fold_angle > 0.0);
    let fold = folds.map(|lines| lines.fold_angle / (8.0 * scene.view.scale()).max(2.0)).fold(180.0, f32::min);
    let cosines = [crease, fold].map(|degrees| degrees.to_radians().cos());
    tiles::run(graph, "clear fringe", "clear_fringe.comp", frame.clone(), &tiles.fringe)?;
    tiles::run(graph, "lighting", "lighting.comp", frame.clone().push(&cosines), &tiles.covered)?;
    Ok((suspects, frame))
}
