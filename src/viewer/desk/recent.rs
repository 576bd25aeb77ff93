//! The files that were opened last.

use std::path::{Path, PathBuf};

use crate::{files, viewer::memory};

const FILE: &str = "recent.json";
const KEPT: usize = 12;

pub struct Recent {
    /// Newest first.
    pub paths: Vec<PathBuf>,
}

impl Recent {
    pub fn load() -> Self {
        Self { paths: memory::recall(FILE).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default() }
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
        if let Ok(text) = serde_json::to_string_pretty(&self.paths) {
            memory::keep(FILE, &text);
        }
    }
}
