//! Which models take the stage, and what they do there, as the command line names them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;

use super::{Stage, StageError, clips::clip_file};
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
        let paths = self.paths();
        let first = |path: &PathBuf| paths.iter().position(|other| other == path).expect("it is one of them");
        let open = |(index, path)| (first(path) == index).then(|| builtin::open_counting(path, progress).map(Arc::new));
        // Collected in two steps, so that the error is always the first file's.
        let opened: Vec<_> = paths.par_iter().enumerate().map(open).collect();
        let opened = opened.into_iter().map(Option::transpose).collect::<Result<Vec<_>, LoadError>>()?;
        // A file that is named again is shared, and so drawn as instances.
        let mut stage = Stage::new(paths.iter().filter_map(|path| opened[first(path)].clone()));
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
