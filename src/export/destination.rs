//! Where output goes, and what its files are called.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::PathBuf,
};

use super::{ExportError, Format};
use crate::{
    files::{self, Draft},
    picture::Aov,
};

/// Where an export goes. Folders are created.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The last run of `#` in the file's name, and any `##` or more in a folder's, stands for the frame number, padded with zeros to its length.
    File(PathBuf),
    /// Standard output, for stills.
    Stdout,
}

impl Destination {
    pub(super) fn is_numbered(&self) -> bool {
        self.frame(0) != *self
    }

    pub(super) fn frame(&self, number: u32) -> Self {
        let Self::File(path) = self else { return Self::Stdout };
        let last = path.iter().count().saturating_sub(1);
        // A folder called `C#` is not a pattern.
        let numbered = path.iter().enumerate().map(|(index, name)| match name.to_str().and_then(around_number) {
            Some((before, digits, after)) if digits > 1 || index == last => {
                format!("{before}{number:0digits$}{after}").into()
            }
            _ => name.to_owned(),
        });
        Self::File(numbered.collect())
    }

    /// `x.png` has its normals in `x.normal.png`.
    pub(super) fn beside(&self, aov: Aov) -> Self {
        self.with_extension(&format!("{}.png", aov.name()))
    }

    pub(super) fn with_extension(&self, extension: &str) -> Self {
        match self {
            Self::File(path) if Format::of(path).is_ok() => Self::File(path.with_extension(extension)),
            // What follows the last dot may be the frame number.
            Self::File(path) => Self::File(path.with_added_extension(extension)),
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
        self.write_with(|file| file.write_all(&bytes?))
    }

    pub(super) fn write_with(
        &self,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        let mut output = self.open()?;
        fill(&mut output.file).map_err(|cause| self.failed(cause))?;
        output.publish()
    }

    /// Starts a file that is seen only once it is whole.
    pub(super) fn open(&self) -> Result<Output, ExportError> {
        let opened = match self {
            Self::File(path) => Draft::create(path).map(|(draft, file)| (Some(draft), file)),
            Self::Stdout => tempfile::tempfile().map(|file| (None, file)),
        };
        let (draft, file) = opened.map_err(|cause| self.failed(cause))?;
        Ok(Output { file: BufWriter::new(file), draft, destination: self.clone() })
    }

    pub(super) fn failed(&self, cause: io::Error) -> ExportError {
        let path = match self {
            Self::File(path) => path.clone(),
            Self::Stdout => "standard output".into(),
        };
        ExportError::Write { path, cause: system_error(&cause).unwrap_or(cause) }
    }
}

/// The error under an encoder's own. The PNG encoder keeps only its text, which ends in its number.
fn system_error(wrapped: &io::Error) -> Option<io::Error> {
    let text = wrapped.to_string();
    text.strip_suffix(')')?.rsplit_once("(os error ")?.1.parse().ok().map(io::Error::from_raw_os_error)
}

/// A file being written. Dropping it leaves no trace.
pub(super) struct Output {
    pub file: BufWriter<File>,
    /// Standard output has none.
    draft: Option<Draft>,
    destination: Destination,
}

impl Output {
    pub fn publish(self) -> Result<(), ExportError> {
        let publish = |mut file: File| match self.draft {
            Some(draft) => draft.publish(),
            None => {
                file.rewind().and_then(|()| io::copy(&mut file, &mut io::stdout())).and_then(|_| io::stdout().flush())
            }
        };
        self.file
            .into_inner()
            .map_err(io::Error::from)
            .and_then(publish)
            .map_err(|cause| self.destination.failed(cause))
    }
}

/// What comes before the frame number in a file's name, its digits, and what comes after.
fn around_number(name: &str) -> Option<(&str, usize, &str)> {
    let (start, after) = name.rsplit_once('#')?;
    let before = start.trim_end_matches('#');
    Some((before, start.len() - before.len() + 1, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_are_numbered_too_unless_they_have_a_single_hash() {
        let frame = |path: &str| Destination::File(path.into()).frame(7);
        assert_eq!(frame("C#/take###/a#b#.png"), Destination::File("C#/take007/a#b7.png".into()));
        assert!(!Destination::File("./C#/x.png".into()).is_numbered());
    }

    #[test]
    fn an_aov_keeps_a_frame_number_that_stands_where_an_extension_would() {
        let normals = Destination::File("shot.####".into()).frame(7).beside(Aov::Normal);
        assert_eq!(normals, Destination::File("shot.0007.normal.png".into()));
    }
}
