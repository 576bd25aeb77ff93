//! Writes Celwright's built-in character and scene to `assets/`.

mod character;
mod gltf;
mod scene;
mod shape;

use std::path::{Path, PathBuf};

/// A file's name, and what makes its bytes.
type Asset = (&'static str, fn() -> Vec<u8>);

const ASSETS: [Asset; 2] = [("character.glb", character::glb), ("scene.glb", scene::glb)];

fn asset_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(name)
}

fn main() -> std::io::Result<()> {
    for (name, generate) in ASSETS {
        let bytes = generate();
        std::fs::write(asset_path(name), &bytes)?;
        println!("assets/{name}: {} bytes", bytes.len());
    }
    Ok(())
}

#[cfg(test)]
mod tests;
