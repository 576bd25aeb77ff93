//! Paints the G-buffer.

use super::{
    draws::Draws,
    layer::Layer,
    scene::Scene,
    tiles::{self, Tiles},
    view::Canvas,
};
use crate::{
    gpu::{Buffer, Format, Result},
    graph::{Graph, Inputs, WORDS},
    rig::keys::Style,
};

/// Neighbouring normals further apart than this many degrees always get their edge anti-aliased.
const VISIBLE_KINK: f32 = 12.0;

/// How many of a style's two rims any surface in view needs.
pub(crate) fn rims(draws: &Draws) -> u32 {
    let count = |style: &Style| if style.rim2.width > 0.0 { 2 } else { u32::from(style.rim.width > 0.0) };
    draws.in_view().map(|part| count(part.style)).max().unwrap_or(0)
}

/// The constants that leave out whatever no surface in view uses.
pub(crate) fn features(draws: &Draws) -> Inputs {
    Inputs::default()
        .constant("SHADING_MODELS", draws.used(|part| part.shading_model as u32))
        .constant("HATCH_MODES", draws.used(|part| part.style.hatch.mode as u32))
        .constant("HATCH_MARKS", draws.used(|part| part.style.hatch.mark as u32))
        .constant("HULLS", draws.parts.iter().any(|part| part.is_hull()))
        .constant("RIMS", rims(draws))
}

/// How many suspected edges a canvas has room for: every pair of pixels, as far as their pieces fit the 128 MiB that any
/// device binds.
pub(crate) fn max_suspects(canvas: &Canvas) -> u64 {
    (2 * u64::from(canvas.size.element_product())).min((128 << 20) / 32 - 1024)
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
    let rim_pixels = if rims(&scene.draws) > 0 { pixels } else { 1 };
    // Their layouts are in `inputs/marks.glsl`.
    let marks = graph.texels(layer.name("marks: ink, lit colour, edge blend", "marks of glass"), WORDS, pixels)?;
    let covers = graph.texels(layer.name("cover: depth, group", "cover of glass"), Format::R32G32_UINT, pixels)?;
    let rim_marks = graph.texels(layer.name("rim marks", "rim marks of glass"), Format::R32_UINT, rim_pixels)?;
    let suspects = tiles::list(graph, "suspected edges", 4 * max_suspects(canvas), 1)?;
    let frame = (frame.bind("suspects", &suspects))
        .bind_both(["marks", "MarksBlock"], &marks)
        .bind_both(["covers", "CoverBlock"], &covers)
        .bind_both(["rim_marks", "RimMarksBlock"], &rim_marks);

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
