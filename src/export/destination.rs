//! Where output goes, and what its files are called.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::ExportError;
use crate::{files, picture::Aov};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The last run of `#` in the file's name stands for the frame number, padded with zeros to its length.
    File(PathBuf),
    Stdout,
}

impl Destination {
    pub(super) fn is_numbered(&self) -> bool {
        matches!(self, Self::File(path) if around_number(path).is_some())
    }

    pub(super) fn frame(&self, number: u32) -> Self {
        if let Self::File(path) = self
            && let Some((before, digits, after)) = around_number(path)
        {
            return Self::File(path.with_file_name(format!("{before}{number:0digits$}{after}")));
        }
        self.clone()
    }

    /// `x.png` has its normals in `x.normal.png`.
    pub(super) fn beside(&self, aov: Aov) -> Self {
        self.with_extension(&format!("{}.png", aov.name()))
    }

    pub(super) fn with_extension(&self, extension: &str) -> Self {
        match self {
            Self::File(path) => Self::File(path.with_extension(extension)),
            Self::Stdout => Self::Stdout,
        }
    }

    pub(super) fn exists(&self) -> bool {
        matches!(self, Self::File(path) if path.is_file())
    }

    /// Creates its folders, and refuses to be one of `inputs`.
    pub(super) fn prepare(&self, inputs: &[PathBuf]) -> Result<(), ExportError> {
        let Self::File(path) = self else { return Ok(()) };
        let target = files::prepare(path).map_err(|cause| self.failed(cause))?;
        if target.exists() && inputs.iter().any(|input| files::identity(input) == target) {
            return Err(ExportError::OverwritesInput(path.clone()));
        }
        Ok(())
    }

    pub(super) fn write(&self, bytes: io::Result<Vec<u8>>) -> Result<(), ExportError> {
        let written = bytes.and_then(|bytes| match self {
            Self::File(path) => files::write_whole(path, &bytes),
            Self::Stdout => io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()),
        });
        written.map_err(|cause| self.failed(cause))
    }

    pub(super) fn failed(&self, cause: io::Error) -> ExportError {
        let path = match self {
            Self::File(path) => path.clone(),
            Self::Stdout => "standard output".into(),
        };
        ExportError::Write { path, cause }
    }
}

/// What comes before the frame number in a file's name, its digits, and what comes after.
fn around_number(path: &Path) -> Option<(&str, usize, &str)> {
    let (start, after) = path.file_name()?.to_str()?.rsplit_once('#')?;
    let before = start.trim_end_matches('#');
    Some((before, start.len() - before.len() + 1, after))
}
