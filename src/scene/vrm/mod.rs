//! What a VRM does beyond glTF. Version 0.x is converted on loading, so this knows only 1.0.
//!
//! Sources: VRMC_vrm, VRMC_node_constraint, VRMC_springBone and VRMC_vrm_animation, each 1.0.

pub mod constraint;
pub mod expression;
pub mod gaze;
pub mod springs;
pub mod stance;

use super::clip::Target;

/// All empty for a plain glTF.
#[derive(Debug, Default)]
pub struct Vrm {
    pub expressions: Vec<expression::Expression>,
    pub look_at: Option<gaze::LookAt>,
    /// Each after those that it depends on.
    pub constraints: Vec<constraint::Constraint>,
    pub springs: springs::Springs,
    /// In a VRM animation: the name of each expression, and the track whose X is its weight.
    pub expression_tracks: Vec<(String, Target)>,
    /// In a VRM animation: the track that turns the gaze.
    pub gaze_track: Option<Target>,
}

impl Vrm {
    pub fn find_expression(&self, name: &str) -> Option<usize> {
        self.expressions.iter().position(|expression| expression.name == name)
    }
}
