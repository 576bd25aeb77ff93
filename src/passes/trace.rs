//! Reads the pieces of line back, for vector output.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

use super::{draws::Draws, tiles, view::Canvas};
use crate::{
    gpu::{Buffer, GpuError, Result},
    graph::{Graph, Inputs, Launch},
    rig::keys::LinePlacement,
};

/// A visible piece of line, about a pixel long. Places are in pixels of the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// It crosses the way from this pixel's centre to the next one's.
    pub pixel: IVec2,
    /// Whether that next pixel is below, and not to the right.
    pub down: bool,
    pub center: Vec2,
    /// Points away from the surface that owns the edge.
    pub normal: Vec2,
    pub depth: f32,
    pub width: f32,
    /// sRGB and opacity.
    pub color: [u8; 4],
    /// An index into `Lines::kinds`.
    pub kind: usize,
    pub placement: LinePlacement,
    /// Whether it is part of a group's outer shape.
    pub outer: bool,
    /// The actor, and the object of its model.
    pub owner: [usize; 2],
}

/// `Traced` in `trace.comp`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Traced {
    center: Vec2,
    depth: f32,
    width: f32,
    normal: [i16; 2],
    extent: u32,
    color: [u8; 4],
    labels: u32,
    suspect: u64,
}

/// How many pieces a canvas has room for.
fn room(canvas: &Canvas) -> u64 {
    u64::from(canvas.size.element_product()) / 4
}

/// The lists of pieces that a frame will leave in host memory.
pub(crate) struct Traces {
    /// For each draw.
    owners: Vec<[usize; 2]>,
    lists: Vec<(Canvas, Buffer)>,
}

impl Traces {
    pub fn new(draws: &Draws) -> Self {
        Self {
            owners: draws.parts.iter().map(|part| [part.address.actor, part.address.object]).collect(),
            lists: vec![],
        }
    }

    /// Lists the pieces that `strokes` names for the host.
    pub fn capture(&mut self, graph: &mut Graph, canvas: &Canvas, inputs: Inputs, strokes: &Buffer) -> Result<()> {
        let list = tiles::list(graph, "traced pieces", size_of::<Traced>() as u64 * room(canvas), 1)?;
        graph.compute("trace", "trace.comp", &inputs.bind("traced", &list), Launch::Indirect(strokes))?;
        self.lists.push((*canvas, graph.download_buffer(&list)?));
        Ok(())
    }

    /// Once the frame has finished.
    pub fn pieces(&self) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for (canvas, list) in &self.lists {
            // Margins overlap, so each piece counts only in the region that holds its pixel.
            let (min, max) = (canvas.region.min.as_ivec2(), canvas.region.max.as_ivec2());
            let is_own = |piece: &Piece| piece.pixel.cmpge(min).all() && piece.pixel.cmplt(max).all();
            list.map(|bytes| {
                let (header, items) = bytes.split_at(size_of::<[u32; 4]>());
                let [.., count] = bytemuck::pod_read_unaligned::<[u32; 4]>(header);
                let items = items.chunks_exact(size_of::<Traced>()).take(count as usize);
                pieces.extend(items.map(|item| self.unpack(bytemuck::pod_read_unaligned(item), canvas)).filter(is_own));
                GpuError::check_size("the length in pixels of the lines to trace", count, room(canvas))
            })?;
        }
        Ok(pieces)
    }

    /// Undoes `pack_stroke` in `inputs/strokes.glsl`.
    fn unpack(
        &self,
        Traced { center, depth, width, normal, color, labels, suspect, .. }: Traced,
        canvas: &Canvas,
    ) -> Piece {
        Piece {
            pixel: canvas.origin + IVec2::new((suspect & 0x7fff) as i32, (suspect >> 15 & 0x7fff) as i32),
            down: suspect >> 31 == 1,
            center: canvas.origin.as_vec2() + center,
            normal: Vec2::from(normal.map(f32::from)).normalize_or(Vec2::X),
            depth,
            width,
            color,
            kind: (labels >> 4 & 15) as usize,
            placement: [LinePlacement::Inside, LinePlacement::Center, LinePlacement::Outside][(labels & 15) as usize],
            outer: labels >> 8 & 1 == 1,
            owner: self.owners[(labels >> 12) as usize],
        }
    }
}
