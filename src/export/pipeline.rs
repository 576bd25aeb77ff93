//! Posing, drawing, read-back and encoding at the same time, with a few bands of picture in memory at most.

use std::{
    io, iter, panic,
    rc::Rc,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, SyncSender},
    },
    thread,
};

use glam::UVec2;

use super::ExportError;
use crate::{
    Renderer,
    picture::{Aov, Picture},
    shot::Shot,
    tiling::Tiling,
};

/// A picture that arrives in bands of rows, from the top.
pub(super) struct Frame {
    pub number: u32,
    pub has_alpha: bool,
    /// The layers of each band.
    pub aovs: Vec<Aov>,
    /// An error means that the drawing has stopped.
    pub bands: Box<dyn Iterator<Item = io::Result<Picture>> + Send>,
}

/// Takes frames, on a thread of its own.
pub(super) trait Sink: Send {
    fn write(&mut self, frame: Frame) -> Result<(), ExportError>;
}

/// Draws numbered shots and deals them to the sinks in turn.
pub(super) fn run(
    renderer: &mut Renderer,
    shots: impl ExactSizeIterator<Item = Result<(u32, Shot), ExportError>>,
    tiling: &Tiling,
    sinks: &mut [impl Sink],
    progress: impl Fn(usize, usize) + Sync,
) -> Result<(), ExportError> {
    let (written, all) = (AtomicUsize::new(0), shots.len());
    let on_written = &|| progress(written.fetch_add(1, Ordering::Relaxed) + 1, all);
    thread::scope(|scope| {
        let (mut senders, mut workers) = (Vec::new(), Vec::new());
        for sink in sinks {
            let (sender, frames) = mpsc::sync_channel(0);
            senders.push(sender);
            workers.push(
                scope.spawn(move || frames.into_iter().try_for_each(|frame| sink.write(frame).map(|()| on_written()))),
            );
        }
        let drawn = draw(renderer, shots, tiling, dealer(tiling, senders));
        let results: Vec<_> = workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect();
        drawn.and(results.into_iter().collect())
    })
}

struct Tile {
    number: u32,
    shot: Rc<Shot>,
    corner: UVec2,
}

/// Gathers tiles into bands and sends them on. It returns false when a sink has failed.
fn dealer(tiling: &Tiling, sinks: Vec<SyncSender<Frame>>) -> impl FnMut(Tile, Picture) -> bool {
    let (mut sinks, mut band, mut current) = (sinks.into_iter().cycle(), None, None);
    move |Tile { number, shot, corner }, drawn| {
        let Some(band) = tiling.add(&mut band, corner, drawn) else { return true };
        if corner.y == 0 {
            let (sender, receiver) = mpsc::sync_channel(0);
            let bands = Box::new(tiling.tops().map(move |_| receiver.recv().map_err(io::Error::other)));
            let has_alpha = shot.settings.background.color.0[3] < u8::MAX;
            let frame = Frame { number, has_alpha, aovs: tiling.aovs.clone(), bands };
            current = sinks.next().and_then(|sink| sink.send(frame).ok()).map(|()| sender);
        }
        current.as_ref().is_some_and(|sender| sender.send(band).is_ok())
    }
}

/// Keeps the GPU one tile ahead of read-back. Stops when `deliver` is false.
fn draw(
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
