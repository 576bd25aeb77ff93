//! `--capture`.

use std::path::{Path, PathBuf};

use celwright::{Renderer, gpu::RenderDoc, picture::Aov, shot::Shot};
use glam::UVec2;

use super::{Failure, arguments};

#[derive(clap::Args)]
pub struct CaptureArg {
    /// Also save a RenderDoc capture of the first frame
    #[arg(long = "capture", value_name = "FILE.rdc", value_parser = |text: &str| arguments::file_of_type(text, "rdc"))]
    path: Option<PathBuf>,
}

pub struct Capture<'a>(RenderDoc, &'a Path);

impl CaptureArg {
    /// Must come before the device is opened.
    pub fn prepare(&self) -> Result<Option<Capture<'_>>, Failure> {
        self.path.as_deref().map(|path| Ok(Capture(RenderDoc::load().map_err(Failure::of_capture)?, path))).transpose()
    }
}

impl Capture<'_> {
    pub fn take(self, renderer: &mut Renderer, shot: &Shot, size: UVec2, aovs: &[Aov]) -> Result<(), Failure> {
        // The first time also uploads the models, which is no part of a frame.
        renderer.render(shot, size, aovs)?;
        self.0.capture(self.1, || renderer.render(shot, size, aovs)).map_err(Failure::of_capture)??;
        Ok(())
    }
}
