//! Noticing that files have been saved.

use std::{
    collections::BTreeSet,
    path::{self, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Waker;
use crate::files::identity;

/// A save is several writes, and often several files. It is over once they have been quiet this long.
const QUIET: Duration = Duration::from_millis(200);

pub struct Watch {
    waker: Waker,
    watching: Option<(BTreeSet<PathBuf>, RecommendedWatcher)>,
    touched: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    pub fn new(waker: Waker) -> Self {
        Self { waker, watching: None, touched: Arc::default() }
    }

    /// Watches these files and no others.
    pub fn cover(&mut self, files: &[PathBuf]) -> Result<(), String> {
        // A link can be replaced, and so can what it points to.
        let in_real_folder = |file: &PathBuf| {
            let file = path::absolute(file).ok()?;
            Some(identity(file.parent()?).join(file.file_name()?))
        };
        let files: BTreeSet<_> = files.iter().filter_map(in_real_folder).flat_map(|f| [identity(&f), f]).collect();
        if self.watching.as_ref().map_or(files.is_empty(), |(watched, _)| *watched == files) {
            return Ok(());
        }
        let watcher = self.start(files.clone()).map_err(|error| format!("saved files will not reload: {error}"))?;
        self.watching = Some((files, watcher));
        Ok(())
    }

    fn start(&self, files: BTreeSet<PathBuf>) -> notify::Result<RecommendedWatcher> {
        // Editors replace a file to save it, which only its folder sees.
        let folders: BTreeSet<_> = files.iter().filter_map(|file| Some(file.parent()?.to_owned())).collect();
        let (waker, touched) = (self.waker.clone(), self.touched.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| files.contains(path))) {
                *touched.lock().unwrap() = Some(Instant::now());
                waker();
            }
        })?;
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(watcher)
    }

    /// When the save that is going on will count as over.
    pub fn due(&self) -> Option<Instant> {
        self.touched.lock().unwrap().map(|touched| touched + QUIET)
    }

    /// True once for each save.
    pub fn take_change(&self) -> bool {
        self.touched.lock().unwrap().take_if(|touched| touched.elapsed() >= QUIET).is_some()
    }
}
