//! A copy of the unsaved rig, for whoever starts the viewer after one that did not live to ask.
//!
//! The copy is written after each gesture, so it needs no help from a signal or panic handler. Each viewer has its own
//! folder, and holds a lock in it. The system frees that however the process ends, which is how a copy is known to be left.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{Desk, Level, Topic, look::Look};
use crate::{files, rig::Rig, viewer::memory};

const SHELVES: &str = "unsaved";
const COPY: &str = "rig.toml";
/// Holds the path of the rig's own file, or nothing.
const ORIGIN: &str = "origin";
const LOCK: &str = "lock";

pub struct Recovery {
    /// What another viewer left.
    pub offer: Option<Shelf>,
    own: Option<Shelf>,
    /// The rig as it was last copied.
    copied: Option<Rig>,
}

/// The folder of one copy, which no other viewer touches while this is held.
pub struct Shelf {
    folder: PathBuf,
    /// The file that the rig is to be saved to.
    pub origin: Option<PathBuf>,
    lock: File,
}

impl Shelf {
    fn create() -> io::Result<Self> {
        let shelves = memory::path(SHELVES).ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(&shelves)?;
        Self::claim(tempfile::Builder::new().prefix("").tempdir_in(shelves)?.keep())
    }

    fn claim(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        let origin = fs::read_to_string(folder.join(ORIGIN)).ok().filter(|path| !path.is_empty());
        Ok(Self { origin: origin.map(PathBuf::from), folder, lock })
    }

    /// The newest copy whose viewer is gone.
    fn find_left() -> Option<Self> {
        let folders = fs::read_dir(memory::path(SHELVES)?).ok()?.flatten().map(|entry| entry.path());
        let mut copies: Vec<_> = folders.filter_map(|folder| Some((modified(&folder.join(COPY))?, folder))).collect();
        copies.sort();
        copies.into_iter().rev().find_map(|(_, folder)| Self::claim(folder).ok())
    }

    fn write(&self, look: &Look) -> io::Result<()> {
        let origin = look.file().map(files::identity).unwrap_or_default();
        files::write_whole(&self.folder.join(ORIGIN), origin.to_string_lossy().as_bytes())?;
        look.rig.clone().save(self.folder.join(COPY)).map_err(io::Error::other)
    }

    fn remove(self) {
        // The copy goes under the lock, lest it be offered. Windows removes the rest only once that is closed.
        drop((fs::remove_file(self.folder.join(COPY)), self.lock));
        drop(fs::remove_dir_all(self.folder));
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}

impl Recovery {
    pub(super) fn new() -> Self {
        Self { offer: Shelf::find_left(), own: None, copied: None }
    }

    fn keep(&mut self, look: &Look) -> io::Result<()> {
        self.copied = Some(look.rig.clone());
        let shelf = self.own.take().map_or_else(Shelf::create, Ok)?;
        self.own.insert(shelf).write(look)
    }

    pub(super) fn clear(&mut self) {
        self.copied = None;
        self.own.take().into_iter().for_each(Shelf::remove);
    }

    /// Deletes the copy on offer, and offers the next.
    pub(super) fn discard_offer(&mut self) {
        self.offer.take().into_iter().for_each(Shelf::remove);
        self.offer = Shelf::find_left();
    }
}

impl Desk {
    /// Ends a gesture: it is one step to undo, and now outlives a crash.
    pub fn settle(&mut self) {
        self.look.settle();
        if self.has_quit || !self.look.is_unsaved() {
            self.recovery.clear();
        } else if self.recovery.copied.as_ref() != Some(&self.look.rig) {
            let kept = self.recovery.keep(&self.look);
            let folder = memory::path(SHELVES).unwrap_or_default();
            let warning = |cause| format!("cannot keep a copy of the unsaved rig in {}: {cause}", folder.display());
            self.messages.report(Topic::Recovery, kept.map_err(warning));
        }
    }

    /// Takes up the rig on offer, still unsaved.
    pub(super) fn recover(&mut self) {
        let Some(Shelf { folder, origin, .. }) = &self.recovery.offer else { return };
        let copy = folder.join(COPY);
        let Some(unsaved) = self.messages.report(Topic::Rig, Rig::open(&copy)) else { return };
        self.look = Look::resuming(origin.as_deref(), unsaved);
        self.look.is_older_than_file = origin.as_deref().and_then(modified) > modified(&copy);
        self.recovery.clear();
        self.recovery.own = std::mem::replace(&mut self.recovery.offer, Shelf::find_left());
        self.messages.say(Topic::Rig, Level::Note, format_args!("Recovered your changes to {}", self.look.name()));
        self.greet_rig();
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        if let Some(copy) = self.recovery.own.as_ref().map(|own| own.folder.join(COPY)).filter(|copy| copy.exists()) {
            let note = format_args!("the unsaved rig is in {}, and the next viewer will offer it", copy.display());
            self.messages.say(Topic::Recovery, Level::Note, note);
        }
    }
}
