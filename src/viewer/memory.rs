//! What the viewer remembers between runs, in the user's configuration folder.

use std::{fs, path::PathBuf};

use crate::files;

pub fn recall(name: &str) -> Option<String> {
    fs::read_to_string(path(name)?).ok()
}

/// It is only a convenience, so a home that cannot be written is no reason to interrupt.
pub fn keep(name: &str, text: &str) {
    drop(path(name).map(|path| files::write_whole(&path, text.as_bytes())));
}

pub fn path(name: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("celwright").join(name))
}
