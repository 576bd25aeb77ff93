//! Choosing what the models do.

use std::{path::Path, sync::Arc};

use super::{Stage, StageError, names::pick};
use crate::scene::{Clip, Model};

/// What the models play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ClipChoice {
    /// The clip called idle in any letter case, else the first. A VRM with none stands with its arms lowered.
    #[default]
    Default,
    /// The first clip, else the rest pose.
    First,
    /// The rest pose.
    Rest,
    /// A name or an index. Models that lack it play their default.
    Named(String),
}

impl ClipChoice {
    pub(super) fn among<'a>(&self, clips: &'a [Arc<Clip>]) -> Option<&'a Arc<Clip>> {
        let default = || clips.iter().find(|clip| clip.name.eq_ignore_ascii_case("idle")).or(clips.first());
        match self {
            Self::Default => default(),
            Self::First => clips.first(),
            Self::Rest => None,
            Self::Named(wanted) => named(clips, wanted).or_else(default),
        }
    }
}

fn named<'a>(clips: &'a [Arc<Clip>], wanted: &str) -> Option<&'a Arc<Clip>> {
    clips.get(pick(&clips.iter().map(|clip| clip.name.as_str()).collect::<Vec<_>>(), wanted)?)
}

impl Stage {
    /// Plays a clip by name or index, the clips of `FILE` or `FILE:CLIP`, or `none`.
    pub fn animate(&mut self, wanted: &str) -> Result<(), StageError> {
        let clip = match clip_file(wanted).filter(|_| !self.has_clip(wanted)) {
            Some((file, clip)) => {
                self.borrow_clips(&Model::load(file)?)?;
                clip
            }
            None => Some(wanted),
        };
        self.play(&match clip {
            Some("none") => ClipChoice::Rest,
            Some(clip) => ClipChoice::Named(clip.into()),
            None => ClipChoice::Default,
        })
    }

    /// Chooses a clip for each model.
    pub fn play(&mut self, choice: &ClipChoice) -> Result<(), StageError> {
        if let ClipChoice::Named(wanted) = choice
            && !self.has_clip(wanted)
        {
            return Err(StageError::no_such("animation", wanted, self.clips().map(|clip| clip.name.as_str())));
        }
        self.players.iter_mut().for_each(|player| player.play(choice));
        (self.choice, self.measured) = (choice.clone(), None);
        Ok(())
    }

    /// Gives the models the clips of a .vrma or another glTF, where they fit, and plays the default one.
    pub fn borrow_clips(&mut self, source: &Model) -> Result<(), StageError> {
        let mut refusals = Vec::new();
        for player in &mut self.players {
            match player.model.retarget(source) {
                Ok(clips) => player.clips = clips,
                Err(refusal) => refusals.push(refusal),
            }
        }
        if refusals.len() == self.players.len()
            && let Some(refusal) = refusals.pop()
        {
            return Err(refusal.into());
        }
        self.clip_files.extend_from_slice(&source.files);
        self.play(&ClipChoice::Default)
    }

    /// The clips that can be played, through all the models.
    pub fn clips(&self) -> impl Iterator<Item = &Arc<Clip>> {
        self.players.iter().flat_map(|player| &player.clips)
    }

    /// Whether any model can play this clip.
    pub fn has_clip(&self, name_or_index: &str) -> bool {
        self.players.iter().any(|player| named(&player.clips, name_or_index).is_some())
    }

    /// The clips that are playing: at most one a model.
    pub fn playing(&self) -> impl Iterator<Item = &Arc<Clip>> {
        self.players.iter().filter_map(|player| player.playing.as_ref())
    }

    /// What was last given to [`Stage::play`].
    pub fn choice(&self) -> &ClipChoice {
        &self.choice
    }

    /// The length in seconds of the longest clip that is playing, or 0.
    pub fn duration(&self) -> f32 {
        self.playing().map(|clip| clip.duration).fold(0.0, f32::max)
    }
}

/// The parts of `FILE` or `FILE:CLIP`.
pub(super) fn clip_file(wanted: &str) -> Option<(&str, Option<&str>)> {
    let is_file = |path: &str| {
        let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        Path::new(path).is_file() || ["vrma", "vrm", "glb", "gltf"].iter().any(|known| extension == *known)
    };
    // A clip's name may hold colons too.
    let mut splits = wanted.match_indices(':').map(|(at, _)| (&wanted[..at], Some(&wanted[at + 1..])));
    splits.find(|(file, _)| is_file(file)).or(is_file(wanted).then_some((wanted, None)))
}
