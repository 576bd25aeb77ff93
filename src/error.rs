//! One type for a caller's `?`.

use crate::{GpuError, LoadError, RigError, StageError, export::ExportError};

/// Any of Celwright's errors, sorted by cause: a lost device is [`Error::Gpu`] even if an export met it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model or a clip could not be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A rig could not be read, changed or saved.
    #[error(transparent)]
    Rig(Box<RigError>),
    /// The models and the rig do not make a shot.
    #[error(transparent)]
    Stage(StageError),
    /// The device could not draw.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// A file could not be written as asked.
    #[error(transparent)]
    Export(ExportError),
}

impl From<RigError> for Error {
    fn from(error: RigError) -> Self {
        Self::Rig(error.into())
    }
}

impl From<StageError> for Error {
    fn from(error: StageError) -> Self {
        match error {
            StageError::Load(error) => Self::Load(error),
            StageError::Rig(error) => Self::Rig(error),
            other => Self::Stage(other),
        }
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Stage(error) => error.into(),
            ExportError::Gpu(error) => Self::Gpu(error),
            other => Self::Export(other),
        }
    }
}
