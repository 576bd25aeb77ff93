//! Playing one file's clips on another's skeleton.

mod by_name;
mod humanoid;

use std::sync::Arc;

use self::{by_name::ByName, humanoid::Humanoids};
use super::{Clip, Model, clip::Track};

/// Why one file's clips cannot move another's model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum RetargetError {
    /// The file has no clips.
    #[error("{0} has no animations")]
    NoClips(String),
    /// The two skeletons have too little in common.
    #[error("too few of the joints that {clips} animates have a counterpart in {model}, by name or as VRM bones")]
    NoMatch { clips: String, model: String },
}

#[doc(hidden)]
impl Model {
    /// The clips of `source`, bound to this model: bone for bone between humanoids, and otherwise by joint name.
    pub fn retarget(&self, source: &Model) -> Result<Vec<Arc<Clip>>, RetargetError> {
        if source.clips.is_empty() {
            return Err(RetargetError::NoClips(source.name.clone()));
        }
        let bind_all = |bind: &dyn Fn(&Clip) -> Vec<Track>| -> Vec<_> {
            let bound = |clip: &Arc<Clip>| {
                Arc::new(Clip { name: clip.name.clone(), duration: clip.duration, tracks: bind(clip) })
            };
            source.clips.iter().map(bound).collect()
        };
        let clips = match Humanoids::new(source, self) {
            Some(humanoids) => bind_all(&|clip| humanoids.bind(clip)),
            None => ByName::new(source, self).map(|by_name| bind_all(&|clip| by_name.bind(clip))).unwrap_or_default(),
        };
        if clips.iter().all(|clip| clip.tracks.is_empty()) {
            return Err(RetargetError::NoMatch { clips: source.name.clone(), model: self.name.clone() });
        }
        Ok(clips)
    }
}

/// Every node, then the joints again. A mesh is often named like its joint, and in a map the later one wins.
fn joints_last(model: &Model) -> impl Iterator<Item = usize> + Clone {
    (0..model.nodes.len()).rev().chain(model.skins.iter().flat_map(|skin| &skin.joints).copied())
}

/// A joint's name without what exporters vary: letter case, punctuation, and a namespace such as `mixamorig:`.
fn plain_name(name: &str) -> String {
    let name = name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
    name.trim_start_matches("mixamorig").chars().filter(|letter| letter.is_alphanumeric()).collect()
}
