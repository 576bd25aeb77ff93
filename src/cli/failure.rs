//! Why a command failed, and the exit status for it.

use std::{io, process::ExitCode};

use celwright::{Error, Origin, export::ExportError, gpu::CaptureError};

use super::terminal;

#[derive(Debug)]
pub enum Failure {
    Usage(String),
    /// One line.
    Other(String),
    /// A message whose line breaks are its own.
    Report(String),
    /// The reader of standard output, such as `head`, has all that it wants.
    Unwanted,
}

impl Failure {
    pub fn of_stdout(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::Unwanted,
            _ => Self::Other(format!("cannot write standard output: {cause}")),
        }
    }

    pub fn of_capture(error: CaptureError) -> Self {
        Self::Other(error.to_string())
    }

    pub fn report(self) -> ExitCode {
        match &self {
            Self::Unwanted => return ExitCode::SUCCESS,
            Self::Usage(message) | Self::Other(message) => terminal::say("error", message),
            Self::Report(message) => terminal::say_lines("error", message),
        }
        if matches!(self, Self::Usage(_)) { ExitCode::from(2) } else { ExitCode::FAILURE }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let kind = match &error {
            Error::Export(ExportError::Request(_)) => Self::Usage,
            Error::Rig(error) if matches!(error.origin, Origin::Assignment(_)) => Self::Usage,
            Error::Gpu(_) => Self::Report,
            _ => Self::Other,
        };
        kind(error.to_string())
    }
}
