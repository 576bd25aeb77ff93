//! From arguments to a stage and a renderer.

use std::{
    panic,
    path::{Path, PathBuf},
    thread,
};

use celwright::{
    Renderer, builtin,
    rig::Rig,
    scene::{LoadError, Model},
    stage::{ClipChoice, Stage},
};
use rayon::prelude::*;

use super::{
    Failure,
    arguments::{GpuArgs, SceneArgs},
    terminal,
};

pub fn model(path: &Path) -> Result<Model, LoadError> {
    let name = path.to_str().and_then(|path| path.strip_prefix("builtin:"));
    name.and_then(builtin::model).unwrap_or_else(|| Model::load(path))
}

/// The models at these paths, or the built-in character if there are none.
pub fn models(paths: &[PathBuf]) -> Result<Vec<Model>, LoadError> {
    if paths.is_empty() {
        return Ok(vec![model(Path::new("builtin:character"))?]);
    }
    // Collected in two steps, so that the error is always the first file's.
    paths.par_iter().map(|path| model(path)).collect::<Vec<_>>().into_iter().collect()
}

impl SceneArgs {
    pub fn stage(&self) -> Result<Stage, Failure> {
        let mut stage = Stage::new(models(&self.models)?);
        stage.fps = self.fps;
        if let Some(camera) = &self.camera {
            stage.use_camera(camera)?;
        }
        if let Some(animation) = &self.animation {
            animate(&mut stage, animation)?;
        }
        Ok(stage)
    }
}

/// Carries out `--animation`.
pub fn animate(stage: &mut Stage, wanted: &str) -> Result<(), Failure> {
    let is_file = |path: &str| {
        let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        Path::new(path).is_file() || ["vrma", "vrm", "glb", "gltf"].iter().any(|known| extension == *known)
    };
    if wanted == "none" {
        return Ok(stage.play(&ClipChoice::Rest)?);
    }
    // A clip's name may hold colons too.
    let mut splits = wanted.match_indices(':').map(|(at, _)| (&wanted[..at], Some(&wanted[at + 1..])));
    let from_file = splits.find(|(file, _)| is_file(file)).or(is_file(wanted).then_some((wanted, None)));
    let clip = match from_file.filter(|_| !stage.has_clip(wanted)) {
        Some((file, clip)) => {
            stage.borrow_clips(&model(Path::new(file))?)?;
            clip
        }
        None => Some(wanted),
    };
    Ok(stage.play(&clip.map_or(ClipChoice::Default, |clip| ClipChoice::Named(clip.into())))?)
}

/// Starts the GPU while `load` reads the models, then refuses missing textures and passes on notices.
pub fn with_renderer(
    gpu: &GpuArgs,
    rig: &Rig,
    load: impl FnOnce() -> Result<Stage, Failure>,
) -> Result<(Stage, Renderer), Failure> {
    thread::scope(|scope| {
        let renderer = scope.spawn(|| Renderer::new(&gpu.options()));
        let stage = load()?;
        for (name, model) in stage.models() {
            if !model.missing_textures.is_empty() {
                return Err(Failure::MissingTextures {
                    model: name.into(),
                    textures: model.missing_textures.join(", "),
                });
            }
            model.notices.iter().for_each(|notice| terminal::say("note", format_args!("{name}: {notice}")));
        }
        stage.unmatched(rig).iter().for_each(|notice| terminal::say("warning", notice));
        Ok((stage, renderer.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?))
    })
}
