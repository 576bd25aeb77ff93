//! Draws shots as frames of pixels, a tile at a time.

use std::{iter, rc::Rc};

use glam::UVec2;

use super::{
    ExportError,
    pipeline::{self, Bands, Deal},
};
use crate::{
    Renderer,
    picture::{Aov, Picture},
    shot::Shot,
    tiling::Tiling,
};

/// A picture that arrives in bands of rows.
pub(super) struct Frame {
    pub has_alpha: bool,
    /// The layers of each band.
    pub aovs: Vec<Aov>,
    pub bands: Bands<Picture>,
}

struct Tile {
    number: u32,
    shot: Rc<Shot>,
    corner: UVec2,
}

/// Deals each shot's frame as soon as its first band is whole.
pub(super) fn draw(
    renderer: &mut Renderer,
    shots: impl Iterator<Item = Result<(u32, Shot), ExportError>>,
    tiling: &Tiling,
    deal: Deal<Frame>,
) -> Result<(), ExportError> {
    let (mut band, mut current) = (None, None);
    draw_tiles(renderer, shots, tiling, |Tile { number, shot, corner }, drawn| {
        let Some(band) = tiling.add(&mut band, corner, drawn) else { return true };
        if corner.y == 0 {
            let (sender, bands) = pipeline::bands(tiling);
            let has_alpha = shot.settings.background.color.0[3] < u8::MAX;
            current = deal(number, Frame { has_alpha, aovs: tiling.aovs.clone(), bands }).then_some(sender);
        }
        current.as_ref().is_some_and(|sender| sender.send(band).is_ok())
    })
}

/// Keeps the GPU one tile ahead of read-back. Stops when `deliver` is false.
fn draw_tiles(
    renderer: &mut Renderer,
    shots: impl Iterator<Item = Result<(u32, Shot), ExportError>>,
    tiling: &Tiling,
    mut deliver: impl FnMut(Tile, Picture) -> bool,
) -> Result<(), ExportError> {
    let mut tiles = shots.flat_map(|shot| -> Box<dyn Iterator<Item = _>> {
        match shot.map(|(number, shot)| (number, Rc::new(shot))) {
            Ok((number, shot)) => {
                Box::new(tiling.corners().map(move |corner| Ok(Tile { number, shot: shot.clone(), corner })))
            }
            Err(error) => Box::new(iter::once(Err(error))),
        }
    });
    let mut submit = |renderer: &mut Renderer| {
        let submit = |tile: Tile| Ok((tiling.submit(renderer, &tile.shot, tile.corner)?, tile));
        tiles.next().map(|tile| tile.and_then(submit)).transpose()
    };
    let mut outcome = submit(renderer);
    // Whatever fails, no tile stays pending, so the renderer can be used again.
    while let Some((pending, tile)) = outcome? {
        outcome = submit(renderer);
        let delivered = renderer.finish(pending).map(|picture| deliver(tile, picture));
        if !matches!(delivered, Ok(true)) {
            drop(outcome.ok().flatten().map(|(pending, _)| renderer.finish(pending)));
            return Ok(delivered.map(drop)?);
        }
    }
    Ok(())
}
