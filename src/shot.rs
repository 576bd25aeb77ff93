//! Everything that one frame is a function of.

use std::sync::Arc;

use crate::{
    camera::Camera,
    rig::keys::{Settings, Style},
    scene::{Model, Pose},
};

/// Posed models, a camera, and a rig resolved for one moment.
#[derive(Clone, Debug)]
pub struct Shot {
    pub actors: Vec<Actor>,
    pub camera: Camera,
    pub settings: Settings,
    /// The distinct styles that the actors use.
    pub styles: Vec<Style>,
    pub seconds: f32,
    /// The frame that `seconds` falls in, counted from 0.
    pub frame: u32,
}

/// One model in a shot.
#[derive(Clone, Debug)]
pub struct Actor {
    pub model: Arc<Model>,
    pub pose: Pose,
    /// For each object and each part of its mesh, an index into [`Shot::styles`].
    pub styles: Vec<Vec<usize>>,
}
