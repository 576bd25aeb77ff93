//! Pictures against closed-form answers.

mod alpha;
mod custom;
mod frames;
mod gbuffer;
mod hatching;
mod layers;
mod lights;
mod lines;
mod maps;
mod outlines;
mod regions;
mod shading;
mod silhouette;

/// One step of an 8-bit display value.
const BYTE: f32 = 1.0 / 255.0;
