//! Loads the files that a rig names, once each.

use super::{Stage, StageError};
use crate::{
    rig::{
        Group, Rig, declarations,
        keys::{FileKind, Kind, Param, Value},
    },
    scene::{Image, LoadError},
    shot::{RigFiles, Shot},
};

/// The images that the shot's keys name, without repeats. A file that the rig has overridden is not among them.
fn named(shot: &Shot) -> Vec<(FileKind, String)> {
    let mut named = Vec::new();
    for declared in declarations() {
        let (Kind::File(kind @ (FileKind::Picture | FileKind::Map)), path) = (declared.key.kind, &declared.key.path)
        else {
            continue;
        };
        let values: Vec<_> = match declared.group {
            Group::Picture => vec![shot.settings.get(path)],
            Group::Surface => shot.styles.iter().map(|style| style.get(path)).collect(),
            Group::Region => shot.regions.iter().map(|region| region.get(path)).collect(),
            Group::Model => Vec::new(),
        };
        for value in values {
            match value {
                Some(Value::Text(file)) if !file.is_empty() => named.push((kind, file)),
                _ => {}
            }
        }
    }
    named.sort();
    named.dedup();
    named
}

impl Stage {
    /// Has the next shot read the rig's images and shaders again.
    pub fn forget_rig_files(&mut self) {
        self.rig_files = RigFiles::default();
        self.shaders.texts.clear();
    }

    /// Gives a shot its images. Those of the last shot are kept, and no others.
    pub(super) fn supply_images(&mut self, rig: &Rig, shot: &mut Shot) -> Result<(), StageError> {
        for key in named(shot) {
            let (kind, path) = &key;
            let image = match self.rig_files.images.get(&key) {
                Some(known) => known.clone(),
                None => Image::load(path, *kind == FileKind::Picture).map_err(|e| unreadable(rig, path, e))?.into(),
            };
            shot.files.images.insert(key, image);
        }
        self.rig_files = shot.files.clone();
        Ok(())
    }
}

pub(super) fn unreadable(rig: &Rig, path: &str, cause: LoadError) -> StageError {
    let entry = rig.entries().rfind(|entry| entry.files().any(|file| file == path));
    StageError::File { origin: entry.map(|entry| entry.origin.prefix()).unwrap_or_default(), cause }
}
