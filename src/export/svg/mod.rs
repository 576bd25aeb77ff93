//! Vector line art: the renderer's own pieces of line, chained and fitted with curves, over traced fills.

mod chain;
mod document;
mod fills;
mod fit;
mod line;
mod offset;

use line::Line;

use super::Export;
use crate::{
    Renderer,
    gpu::GpuError,
    rig::keys::{Auto, LineMethod, LinePlacement, Lines},
    shot::Shot,
    tiling::Tiling,
};

/// What an SVG holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SvgOptions {
    /// Traces flat cel colours under the lines.
    pub fills: bool,
    /// Writes lines whose width varies as filled outlines. Otherwise they are cut into strokes of even width.
    pub outlines: bool,
}

pub(super) fn draw(renderer: &mut Renderer, shot: &Shot, export: &Export) -> Result<String, GpuError> {
    let Export { size, samples, svg: options, .. } = *export;
    let mut inked = shot.clone();
    inked.styles.iter_mut().for_each(|style| hull_as_edges(&mut style.lines));
    let (tiling, mut pieces) = (Tiling::new(size, samples, &[]), Vec::new());
    for corner in tiling.corners() {
        pieces.extend(renderer.trace(&inked, size * samples, tiling.window(corner))?);
    }
    pieces.retain(|piece| piece.pixel.cmplt((size * samples).as_ivec2()).all());

    let lines = chain::chains(pieces).into_iter().flat_map(|chain| Line::cut(&chain, samples as f32));
    let marks: Vec<_> = lines.flat_map(|line| line.marks(options.outlines)).collect();
    let fills = if options.fills { fills::trace(renderer, shot, size, samples)? } else { Vec::new() };
    Ok(document::write(shot, size, &fills, &marks))
}

/// A hull is a mesh, and has no pieces of line. What shows of it lies outside the silhouettes and contours.
fn hull_as_edges(lines: &mut Lines) {
    if lines.method == LineMethod::Hull {
        lines.method = LineMethod::Edges;
        lines.silhouette.placement = LinePlacement::Outside;
        lines.contour = lines.silhouette.clone();
        lines.kinds_mut().into_iter().skip(2).for_each(|line| line.width = Auto::Given(0.0));
    }
}
