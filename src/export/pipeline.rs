//! Drawing and writing at the same time, with a few bands of picture in memory at most.

use std::{
    io, panic,
    sync::mpsc::{self, SyncSender},
    thread,
};

use super::ExportError;
use crate::tiling::Tiling;

/// Hands a numbered job to the next writer. It is false once that writer has failed.
pub(super) type Deal<'a, Job> = &'a mut dyn FnMut(u32, Job) -> bool;

/// What is drawn of each band of rows, from the top. An error means that the drawing has stopped.
pub(super) type Bands<T> = Box<dyn Iterator<Item = io::Result<T>> + Send>;

/// Runs `draw` here, and each of the writers on a thread of its own. They take the jobs in turn.
pub(super) fn overlap<Job: Send>(
    writers: impl IntoIterator<Item = impl FnMut(u32, Job) -> Result<(), ExportError> + Send>,
    on_written: &(impl Fn() + Sync),
    draw: impl FnOnce(Deal<Job>) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    thread::scope(|scope| {
        let (mut senders, mut workers) = (Vec::new(), Vec::new());
        for mut write in writers {
            let (sender, jobs) = mpsc::sync_channel(0);
            senders.push(sender);
            workers.push(scope.spawn(move || {
                jobs.into_iter().try_for_each(|(number, job)| write(number, job).map(|()| on_written()))
            }));
        }
        let mut turns = senders.iter().cycle();
        let drawn = draw(&mut |number, job| turns.next().is_some_and(|sender| sender.send((number, job)).is_ok()));
        drop(senders);
        let written =
            workers.into_iter().map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        written.fold(drawn, Result::and)
    })
}

/// Carries the bands of one picture to its writer, one at a time.
pub(super) fn bands<T: Send + 'static>(tiling: &Tiling) -> (SyncSender<T>, Bands<T>) {
    let (sender, receiver) = mpsc::sync_channel(0);
    (sender, Box::new(tiling.tops().map(move |_| receiver.recv().map_err(io::Error::other))))
}
