//! From arguments to a stage and a renderer.

use std::{panic, path::PathBuf, thread};

use celwright::{
    Renderer,
    rig::Rig,
    stage::{Cast, Stage},
};

use super::{
    Failure,
    arguments::{GpuArgs, SceneArgs},
    terminal,
};

/// The models at these paths, or the built-in character if there are none.
pub fn stage(paths: &[PathBuf]) -> Result<Stage, Failure> {
    Ok(Cast { models: paths.into(), ..Cast::default() }.load()?)
}

impl SceneArgs {
    pub fn cast(&self) -> Cast {
        Cast { models: self.models.clone(), camera: self.camera.clone(), animation: self.animation.clone() }
    }

    pub fn stage(&self) -> Result<Stage, Failure> {
        let mut stage = self.cast().load()?;
        stage.fps = self.fps;
        Ok(stage)
    }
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
            if let Some(message) = model.missing_textures_message() {
                return Err(Failure::Other(format!("{name}: {message}")));
            }
            if model.objects.is_empty() && !model.clips.is_empty() {
                terminal::say("warning", format_args!("{name} holds only clips: to play them, give it as --animation"));
            }
            model.notices.iter().for_each(|notice| terminal::say("note", format_args!("{name}: {notice}")));
        }
        stage.unmatched(rig).iter().for_each(|notice| terminal::say("warning", notice));
        Ok((stage, renderer.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?))
    })
}
