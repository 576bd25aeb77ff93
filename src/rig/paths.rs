//! The files that keys name. A rig file spells them from its own folder, and a [`Rig`] holds them absolute.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use super::{
    Entry, Origin, Rig, Track,
    keys::{Key, Kind, Value},
    schema,
};

impl Rig {
    /// The images and shaders that its keys name, at any time.
    pub fn named_files(&self) -> Vec<PathBuf> {
        self.entries().flat_map(Entry::files).map(PathBuf::from).collect()
    }

    /// Every file that its pictures depend on.
    pub fn inputs(&self) -> Vec<PathBuf> {
        [self.files(), &self.named_files()].concat()
    }
}

impl Entry {
    /// The files that it names.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let is_file = || schema::find(&self.parts()).is_some_and(|declared| matches!(declared.key.kind, Kind::File(_)));
        self.track.texts().filter(move |text| !text.is_empty() && is_file())
    }

    /// Its track, with any paths spelt from `folder`.
    pub(super) fn track_from(&self, folder: &Path) -> Track {
        let key = &schema::find(&self.parts()).expect("entries are checked when they are made").key;
        respell(key, self.track.clone(), |text| relative(text.as_ref(), folder).into())
    }
}

impl Origin {
    /// Where the paths that are stated here start.
    pub(super) fn folder(&self) -> &Path {
        if let Self::File { path, .. } = self { folder_of(path) } else { Path::new("") }
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The file that a rig in `folder` means, on whichever system it was typed.
pub(super) fn join(folder: &Path, text: &str) -> PathBuf {
    folder.join(text.replace('\\', "/"))
}

/// How a rig in `folder` spells an absolute path, so that every system reads it.
pub(super) fn relative(path: &Path, folder: &Path) -> String {
    match pathdiff::diff_paths(path, real(folder)).filter(|path| path.is_relative()) {
        Some(relative) => relative.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"),
        None => path.to_string_lossy().into(),
    }
}

/// A track with the paths that it spells from `folder` made absolute.
pub(super) fn anchored(key: &Key, track: Track, folder: &Path) -> Track {
    respell(key, track, |text| {
        let path = join(folder, text);
        // The file itself may be a link that the user points elsewhere later.
        path.file_name().map_or_else(|| real(&path), |name| real(folder_of(&path)).join(name))
    })
}

fn respell(key: &Key, mut track: Track, change: impl Fn(&str) -> PathBuf) -> Track {
    for value in track.values_mut() {
        match value {
            Value::Text(text) if matches!(key.kind, Kind::File(_)) && !text.is_empty() => {
                *text = change(text).to_string_lossy().into();
            }
            _ => {}
        }
    }
    track
}

/// One spelling for a folder, as far as it exists.
fn real(folder: &Path) -> PathBuf {
    let folder = path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into());
    let known =
        folder.ancestors().find_map(|start| Some((fs::canonicalize(start).ok()?, folder.strip_prefix(start).ok()?)));
    known.map_or_else(|| folder.clone(), |(start, rest)| start.join(rest))
}
