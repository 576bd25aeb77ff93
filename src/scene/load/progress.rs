//! How far loading has come.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Counts the meshes and images of the models that are being loaded, for another thread to show.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    all: AtomicUsize,
}

impl Progress {
    /// How many are ready, and how many the files read so far hold.
    pub fn count(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.all.load(Relaxed))
    }

    pub(super) fn expect(&self, pieces: usize) {
        self.all.fetch_add(pieces, Relaxed);
    }

    pub(super) fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}
