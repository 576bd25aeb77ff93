//! Vector line art: the renderer's own pieces of line, chained and fitted with curves, over traced fills.

mod chain;
mod document;
mod fills;
mod fit;
mod line;
mod offset;

use line::Line;

use super::{Export, ExportError, pipeline::Deal};
use crate::{
    Renderer,
    passes::trace::Piece,
    picture::Picture,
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

/// All that one frame takes from the renderer.
pub(super) struct Traced {
    shot: Shot,
    pieces: Vec<Piece>,
    /// What the fills are found in.
    colors: Option<Picture>,
}

pub(super) fn draw(
    renderer: &mut Renderer,
    shots: impl Iterator<Item = Result<(u32, Shot), ExportError>>,
    &Export { size, samples, svg: options, .. }: &Export,
    deal: Deal<Traced>,
) -> Result<(), ExportError> {
    let tiling = Tiling::new(size, samples, &[]);
    for shot in shots {
        let (number, shot) = shot?;
        let (mut inked, mut pieces) = (shot.clone(), Vec::new());
        inked.styles.iter_mut().for_each(|style| hull_as_edges(&mut style.lines));
        for corner in tiling.corners() {
            pieces.extend(renderer.trace(&inked, size * samples, tiling.window(corner))?);
        }
        pieces.retain(|piece| piece.pixel.cmplt((size * samples).as_ivec2()).all());
        let colors = options.fills.then(|| fills::draw(renderer, &shot, size, samples)).transpose()?;
        if !deal(number, Traced { shot, pieces, colors }) {
            break;
        }
    }
    Ok(())
}

impl Traced {
    pub fn document(self, &Export { size, samples, svg: options, .. }: &Export) -> String {
        let lines = chain::chains(self.pieces).into_iter().flat_map(|chain| Line::cut(&chain, samples as f32));
        let marks: Vec<_> = lines.flat_map(|line| line.marks(options.outlines)).collect();
        let fills = self.colors.map(|colors| fills::trace(colors, size)).unwrap_or_default();
        document::write(&self.shot, size, &fills, &marks)
    }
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
