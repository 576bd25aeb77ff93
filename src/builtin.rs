//! The models that are built in.

use std::path::Path;

use crate::scene::{LoadError, Model, Progress};

/// Wren, a character with a skeleton and clips.
pub const CHARACTER: &str = "builtin:character";
/// Wren's island.
pub const SCENE: &str = "builtin:scene";

const MODELS: &[(&str, &[u8])] =
    &[("character", include_bytes!("../assets/character.glb")), ("scene", include_bytes!("../assets/scene.glb"))];

/// `character` or `scene`.
fn model(name: &str) -> Option<Result<Model, LoadError>> {
    MODELS.iter().find(|(known, _)| *known == name).map(|(name, bytes)| Model::from_bytes(name, bytes))
}

/// [`CHARACTER`], [`SCENE`], or else the file at this path.
pub fn open(path: impl AsRef<Path>) -> Result<Model, LoadError> {
    open_counting(path.as_ref(), &Progress::default())
}

pub(crate) fn open_counting(path: &Path, progress: &Progress) -> Result<Model, LoadError> {
    let name = path.to_str().and_then(|path| path.strip_prefix("builtin:"));
    name.and_then(model).unwrap_or_else(|| Model::load_counting(path, progress))
}
