//! Posing, drawing, read-back and encoding at the same time, with a few pictures in memory at most.

use std::{
    panic,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use glam::UVec2;

use super::ExportError;
use crate::{
    Renderer,
    picture::{Aov, Picture},
    shot::Shot,
};

/// Takes finished frames, on a thread of its own.
pub(super) trait Sink: Send {
    fn write(&mut self, number: u32, picture: Picture) -> Result<(), ExportError>;
}

/// Draws numbered shots and deals the pictures to the sinks in turn.
pub(super) fn run(
    renderer: &mut Renderer,
    shots: impl ExactSizeIterator<Item = Result<(u32, Shot), ExportError>>,
    size: UVec2,
    aovs: &[Aov],
    sinks: &mut [impl Sink],
    progress: impl Fn(usize, usize) + Sync,
) -> Result<(), ExportError> {
    let (written, all) = (AtomicUsize::new(0), shots.len());
    let on_written = &|| progress(written.fetch_add(1, Ordering::Relaxed) + 1, all);
    thread::scope(|scope| {
        let (mut senders, mut workers) = (Vec::new(), Vec::new());
        for sink in sinks {
            let (sender, receiver) = mpsc::sync_channel(0);
            senders.push(sender);
            workers.push(scope.spawn(move || {
                receiver
                    .into_iter()
                    .try_for_each(|(number, picture)| sink.write(number, picture).map(|()| on_written()))
            }));
        }
        let mut senders = senders.into_iter().cycle();
        let drawn =
            draw(renderer, shots, size, aovs, move |frame| senders.next().is_some_and(|to| to.send(frame).is_ok()));
        workers.into_iter().try_for_each(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))?;
        drawn
    })
}

/// Keeps the GPU one frame ahead of read-back. Stops when `deliver` is false, since a sink has then failed.
fn draw(
    renderer: &mut Renderer,
    mut shots: impl Iterator<Item = Result<(u32, Shot), ExportError>>,
    size: UVec2,
    aovs: &[Aov],
    mut deliver: impl FnMut((u32, Picture)) -> bool,
) -> Result<(), ExportError> {
    let mut submit = |renderer: &mut Renderer| {
        let submitted =
            shots.next().map(|shot| shot.and_then(|(n, shot)| Ok((n, renderer.submit(&shot, size, aovs)?))));
        submitted.transpose()
    };
    let mut outcome = submit(renderer);
    // Whatever fails, no frame stays pending, so the renderer can be used again.
    while let Some((number, pending)) = outcome? {
        outcome = submit(renderer);
        let delivered = renderer.finish(pending).map(|picture| deliver((number, picture)));
        if !matches!(delivered, Ok(true)) {
            drop(outcome.ok().flatten().map(|(_, pending)| renderer.finish(pending)));
            return Ok(delivered.map(drop)?);
        }
    }
    Ok(())
}
