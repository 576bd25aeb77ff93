//! Why a command failed, and the exit status for it.

use std::{io, process::ExitCode};

use celwright::{
    export::ExportError,
    gpu::{CaptureError, GpuError},
    rig::{Origin, RigError},
    stage::StageError,
};

use super::terminal;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{model}: cannot read the texture {textures}")]
    MissingTextures { model: String, textures: String },
    #[cfg(not(feature = "viewer"))]
    #[error("this build has no viewer: use `celwright render`")]
    NoViewer,
    #[cfg(feature = "viewer")]
    #[error(transparent)]
    Viewer(#[from] celwright::viewer::ViewerError),
    #[error("cannot write standard output: {0}")]
    Stdout(io::Error),
    #[error(transparent)]
    Rig(#[from] RigError),
    #[error(transparent)]
    Stage(#[from] StageError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Capture(#[from] CaptureError),
    #[error(transparent)]
    Export(#[from] ExportError),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match &self {
            // The reader, such as `head`, has all that it wants.
            Self::Stdout(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Gpu(error) | Self::Export(ExportError::Gpu(error)) => terminal::say_lines("error", error),
            #[cfg(feature = "viewer")]
            Self::Viewer(error) => terminal::say_lines("error", error),
            _ => terminal::say("error", &self),
        }
        match self {
            Self::Usage(_)
            | Self::Export(ExportError::Request(_))
            | Self::Rig(RigError { origin: Origin::Assignment(_), .. }) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }
}
