//! The models that are built in.

use crate::scene::{LoadError, Model};

const MODELS: &[(&str, &[u8])] =
    &[("character", include_bytes!("../assets/character.glb")), ("scene", include_bytes!("../assets/scene.glb"))];

/// `character` or `scene`.
pub fn model(name: &str) -> Option<Result<Model, LoadError>> {
    MODELS.iter().find(|(known, _)| *known == name).map(|(name, bytes)| Model::from_bytes(name, bytes))
}
