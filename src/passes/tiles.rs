//! Lists the tiles that hold anything, so that screen passes cost what the character covers.

use glam::UVec2;

use super::{layer::Layer, scene::Scene, view::Canvas};
use crate::{
    gpu::{Buffer, Format, Result},
    graph::{Graph, Inputs, Launch},
};

/// `TILE` in `inputs/lists.glsl`.
pub(crate) const TILE: u32 = 8;

pub(crate) struct Tiles {
    /// Those that hold a surface.
    pub covered: Buffer,
    /// Those that only ink can reach.
    pub fringe: Buffer,
    /// Both.
    pub drawn: Buffer,
}

/// An empty `LIST` with room for `bytes` of items, to be launched with `rows` workgroups down.
pub(crate) fn list(graph: &mut Graph, name: &'static str, bytes: u64, rows: u32) -> Result<Buffer> {
    let header = [0, rows, 1, 0];
    let list = graph.texels(name, Format::R32_UINT, header.len() as u64 + bytes / 4)?;
    graph.commands().update_buffer(&list, &header);
    Ok(list)
}

pub(crate) fn find(graph: &mut Graph, scene: &Scene, canvas: &Canvas, layer: Layer, frame: &Inputs) -> Result<Tiles> {
    let bytes = 4 * u64::from((canvas.size / TILE).element_product());
    let tiles = Tiles {
        covered: list(graph, "covered tiles", bytes, 1)?,
        fringe: list(graph, "fringe tiles", bytes, 1)?,
        drawn: list(graph, layer.name("drawn tiles", "drawn tiles of glass"), bytes, 1)?,
    };
    let inputs = (frame.clone())
        .bind("occupancy", &graph.image("tile occupancy", Format::R32_UINT, canvas.size / TILE)?)
        .bind("covered_tiles", &tiles.covered)
        .bind("fringe_tiles", &tiles.fringe)
        .bind("drawn_tiles", &tiles.drawn)
        .push(&(scene.spill() as u32 + 3).div_ceil(TILE));
    let threads: UVec2 = canvas.area.size() / TILE;
    graph.compute("find tiles", "find_tiles.comp", &inputs, Launch::Threads(threads))?;
    graph.compute("grow tiles", "grow_tiles.comp", &inputs, Launch::Threads(threads))?;
    Ok(tiles)
}

/// Runs a shader that includes `inputs/tiled.glsl` on a list of tiles.
pub(crate) fn run(
    graph: &mut Graph,
    name: &'static str,
    shader: &'static str,
    inputs: Inputs,
    tiles: &Buffer,
) -> Result<()> {
    graph.compute(name, shader, &inputs.bind("tiles", tiles), Launch::Indirect(tiles))
}
