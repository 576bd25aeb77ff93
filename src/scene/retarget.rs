//! Playing one file's clips on another's skeleton.

use std::sync::Arc;

use super::{
    Clip, Model,
    clip::{Target, Track},
};

#[derive(Debug, thiserror::Error)]
pub enum RetargetError {
    #[error("{0} has no animations")]
    NoClips(String),
    #[error("no joint that {clips} animates has a counterpart in {model}")]
    NoMatch { clips: String, model: String },
}

impl Model {
    /// The clips of `source`, bound to this model by joint name.
    pub fn retarget(&self, source: &Model) -> Result<Vec<Arc<Clip>>, RetargetError> {
        if source.clips.is_empty() {
            return Err(RetargetError::NoClips(source.name.clone()));
        }
        let find = |node: usize| self.nodes.iter().position(|ours| ours.name == source.nodes[node].name);
        let bind = |track: &Track| {
            let target = match track.target {
                Target::Translation(node) => Target::Translation(find(node)?),
                Target::Rotation(node) => Target::Rotation(find(node)?),
                Target::Scale(node) => Target::Scale(find(node)?),
                Target::Weights(node) => Target::Weights(find(node)?),
            };
            Some(Track { target, curve: track.curve.clone() })
        };
        let clips: Vec<_> = source
            .clips
            .iter()
            .map(|clip| {
                Arc::new(Clip {
                    name: clip.name.clone(),
                    duration: clip.duration,
                    tracks: clip.tracks.iter().filter_map(bind).collect(),
                })
            })
            .collect();
        if clips.iter().all(|clip| clip.tracks.is_empty()) {
            return Err(RetargetError::NoMatch { clips: source.name.clone(), model: self.name.clone() });
        }
        Ok(clips)
    }
}
