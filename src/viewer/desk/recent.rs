//! The files that were opened last.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::files;

const KEPT: usize = 12;

pub struct Recent {
    /// Newest first.
    pub paths: Vec<PathBuf>,
}

impl Recent {
    pub fn load() -> Self {
        let text = list_file().and_then(|file| fs::read(file).ok()).unwrap_or_default();
        Self { paths: serde_json::from_slice(&text).unwrap_or_default() }
    }

    pub fn add(&mut self, path: &Path) {
        if !path.is_file() {
            return;
        }
        let path = files::identity(path);
        // Another window may have added some.
        *self = Self::load();
        self.paths.retain(|earlier| *earlier != path);
        self.paths.insert(0, path);
        self.paths.truncate(KEPT);
        if let (Some(file), Ok(text)) = (list_file(), serde_json::to_vec_pretty(&self.paths)) {
            // The list is a convenience: a home that cannot be written is no reason to interrupt.
            drop(files::write_whole(&file, &text));
        }
    }
}

fn list_file() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("celwright/recent.json"))
}
