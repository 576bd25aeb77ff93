//! The kinds of file that can be written.

use std::{path::Path, str::FromStr};

use super::ExportError;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One file a frame.
    Still(Still),
    /// One file for all frames.
    Movie(Movie),
}

/// A kind of file that holds one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Still {
    /// sRGB with straight alpha.
    Png,
    /// With no alpha.
    Jpeg,
    /// Lossless.
    WebP,
    /// Linear and premultiplied, with the AOVs as channels.
    Exr,
    /// Layers, for a painting program.
    OpenRaster,
    /// The lines, as vectors.
    Svg,
}

/// A kind of file that holds many frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movie {
    /// With one palette for all frames.
    Gif,
    /// Animated PNG.
    Apng,
    /// H.264 with no alpha, through the `ffmpeg` program.
    Mp4,
    /// VP9 with alpha, through the `ffmpeg` program.
    WebM,
    /// ProRes 4444 with alpha, for video editors, through the `ffmpeg` program.
    Mov,
}

const EXTENSIONS: [(&str, Format); 12] = [
    ("png", Format::Still(Still::Png)),
    ("jpg", Format::Still(Still::Jpeg)),
    ("jpeg", Format::Still(Still::Jpeg)),
    ("webp", Format::Still(Still::WebP)),
    ("exr", Format::Still(Still::Exr)),
    ("ora", Format::Still(Still::OpenRaster)),
    ("svg", Format::Still(Still::Svg)),
    ("gif", Format::Movie(Movie::Gif)),
    ("apng", Format::Movie(Movie::Apng)),
    ("mp4", Format::Movie(Movie::Mp4)),
    ("webm", Format::Movie(Movie::WebM)),
    ("mov", Format::Movie(Movie::Mov)),
];

impl Format {
    /// Every extension that names a format.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        EXTENSIONS.into_iter().map(|(extension, _)| extension)
    }

    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, ExportError> {
        path.extension().unwrap_or_default().to_string_lossy().parse()
    }

    /// Whether its background can be clear.
    pub fn has_alpha(self) -> bool {
        !matches!(self, Self::Still(Still::Jpeg) | Self::Movie(Movie::Mp4))
    }
}

impl FromStr for Format {
    type Err = ExportError;

    fn from_str(extension: &str) -> Result<Self, ExportError> {
        let known = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
        known.map(|&(_, format)| format).ok_or_else(|| {
            let known = Self::extensions().collect::<Vec<_>>().join(", ");
            ExportError::Request(format!("the output's extension picks its format: one of {known}, not `{extension}`"))
        })
    }
}
