//! Which models take the stage, and what they do there, as the command line names them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{ClipChoice, Stage, StageError};
use crate::{
    builtin,
    scene::{LoadError, Progress},
};

/// All that it takes to load a stage, or to load it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cast {
    /// Files or [built-in models](builtin::open). None stands for the built-in character.
    pub models: Vec<PathBuf>,
    /// For [`Stage::use_camera`].
    pub camera: Option<String>,
    /// For [`Stage::animate`].
    pub animation: Option<String>,
}

impl Cast {
    /// What is loaded: at least one model.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.models.is_empty() { vec![builtin::CHARACTER.into()] } else { self.models.clone() }
    }

    pub fn load(&self) -> Result<Stage, StageError> {
        self.load_counting(&Progress::default())
    }

    /// As [`Cast::load`], while another thread watches `progress`.
    pub fn load_counting(&self, progress: &Progress) -> Result<Stage, StageError> {
        // Collected in two steps, so that the error is always the first file's.
        let models: Vec<_> = self.paths().par_iter().map(|path| builtin::open_counting(path, progress)).collect();
        let mut stage = Stage::new(models.into_iter().collect::<Result<Vec<_>, LoadError>>()?);
        self.camera.iter().try_for_each(|camera| stage.use_camera(camera))?;
        self.animation.iter().try_for_each(|animation| stage.animate(animation))?;
        Ok(stage)
    }

    /// The animation, spelt so that it is found from any folder.
    pub fn absolute_animation(&self) -> Option<String> {
        let wanted = self.animation.as_deref()?;
        let file = clip_file(wanted).and_then(|(file, _)| Some((Path::new(file).canonicalize().ok()?, file.len())));
        Some(file.map_or_else(|| wanted.into(), |(file, end)| format!("{}{}", file.display(), &wanted[end..])))
    }

    /// Names another clip to play, from the file that the clips come from now.
    pub fn choose_clip(&mut self, clip: &str) {
        let file = self.animation.as_deref().and_then(clip_file);
        self.animation = Some(file.map_or_else(|| clip.into(), |(file, _)| format!("{file}:{clip}")));
    }
}

impl Stage {
    /// Plays a clip by name or index, the clips of `FILE` or `FILE:CLIP`, or `none`.
    pub fn animate(&mut self, wanted: &str) -> Result<(), StageError> {
        let clip = match clip_file(wanted).filter(|_| !self.has_clip(wanted)) {
            Some((file, clip)) => {
                self.borrow_clips(&builtin::open(file)?)?;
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
}

/// The parts of `FILE` or `FILE:CLIP`.
fn clip_file(wanted: &str) -> Option<(&str, Option<&str>)> {
    let is_file = |path: &str| {
        let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        Path::new(path).is_file() || ["vrma", "vrm", "glb", "gltf"].iter().any(|known| extension == *known)
    };
    // A clip's name may hold colons too.
    let mut splits = wanted.match_indices(':').map(|(at, _)| (&wanted[..at], Some(&wanted[at + 1..])));
    splits.find(|(file, _)| is_file(file)).or(is_file(wanted).then_some((wanted, None)))
}
