//! From a stage to files: stills, sequences and movies.

mod destination;
mod ffmpeg;
mod format;
mod frames;
mod gif;
mod movie;
mod openexr;
mod openraster;
mod palette;
mod pipeline;
mod raster;
mod rectangle;
mod run;
mod sheet;
mod stills;
mod strip;
mod svg;
mod timeline;
mod trace;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use destination::Destination;
pub use format::{Format, Movie, Still};
use glam::UVec2;
pub use sheet::{Layout, Sheet};
use stills::Stills;
pub use svg::SvgOptions;
pub use timeline::{FrameRange, MAX_FRAME, Timeline};
pub use trace::Trace;

pub use crate::files::discard_unfinished;
use crate::{gpu::GpuError, picture::Aov, stage::StageError};

/// The most pixels that a picture has each way.
pub const MAX_SIDE: u32 = 16384;

/// The most samples that a pixel has each way.
pub const MAX_SAMPLES: u32 = 8;

/// Why an export was not written. It leaves no part of a file behind.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum ExportError {
    /// What was asked for does not go together.
    #[error("{0}")]
    Request(String),
    /// The kind of `cause` tells a full disk, a folder that is read-only and a closed pipe apart.
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// The output is one of the stage's or the rig's own files.
    #[error("{} is an input, so it cannot be an output too", .0.display())]
    OverwritesInput(PathBuf),
    /// [`Export::run_while`] was told to stop.
    #[error("the export was stopped")]
    Stopped,
    /// A frame could not be posed.
    #[error(transparent)]
    Stage(#[from] StageError),
    /// A frame could not be drawn.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// What to write, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    /// Where it goes.
    pub destination: Destination,
    /// The kind of file.
    pub format: Format,
    /// In pixels, up to [`MAX_SIDE`] each way.
    pub size: UVec2,
    /// Each pixel is the mean of this many samples each way.
    pub samples: u32,
    /// Which frames.
    pub timeline: Timeline,
    /// PNG files beside the picture, or channels of an EXR.
    pub aovs: Vec<Aov>,
    /// For PNG.
    pub sixteen_bit: bool,
    /// From 1 to 100, for JPEG, MP4 and WebM.
    pub quality: u8,
    /// For SVG.
    pub svg: SvgOptions,
    /// Leaves out the frames whose files are there already.
    pub skip_existing: bool,
}

impl Export {
    /// What [`Export::quality`] starts as.
    pub const DEFAULT_QUALITY: u8 = 92;

    /// A still of time 0, in the format that the extension names.
    pub fn new(path: impl AsRef<Path>, size: UVec2) -> Result<Self, ExportError> {
        Ok(Self::to(Destination::File(path.as_ref().into()), Format::of(path.as_ref())?, size))
    }

    /// A still of time 0, in any format.
    pub fn to(destination: Destination, format: Format, size: UVec2) -> Self {
        let timeline = Timeline { frames: FrameRange::up_to(1), held: None, turntable: None };
        let quality = Self::DEFAULT_QUALITY;
        Self {
            destination,
            format,
            size,
            samples: 1,
            svg: SvgOptions::default(),
            timeline,
            aovs: vec![],
            sixteen_bit: false,
            quality,
            skip_existing: false,
        }
    }

    /// Refuses what does not go together. [`Export::run`] does too, but this needs nothing loaded.
    pub fn check(&self, fps: f32) -> Result<(), ExportError> {
        self.timeline.check().and(check_size(self.size)).map_err(ExportError::Request)?;
        let to_stdout = self.destination == Destination::Stdout;
        let has_own_files = self.timeline.frames.numbers().len() == 1 || self.destination.is_numbered() || to_stdout;
        let problem = match self.format {
            format if self.sixteen_bit && format != Format::Still(Still::Png) => "only PNG has a choice of bit depth",
            format if self.svg != SvgOptions::default() && format != Format::Still(Still::Svg) => {
                "only SVG has a choice of fills and tapered outlines"
            }
            _ if !(1..=100).contains(&self.quality) => "quality is from 1 to 100",
            _ if !(1..=MAX_SAMPLES).contains(&self.samples) => "a pixel has from 1 to 8 samples each way",
            Format::Still(Still::OpenRaster | Still::Svg) if !self.aovs.is_empty() => {
                "OpenRaster and SVG cannot hold AOVs: write PNG or EXR"
            }
            Format::Still(_) if !has_own_files => {
                "several frames need #### in the output's name for the frame number, or a movie such as .gif or .mp4"
            }
            Format::Still(still) if to_stdout && still != Still::Exr && !self.aovs.is_empty() => {
                "only EXR can carry AOVs to standard output"
            }
            Format::Movie(_) if to_stdout => "a movie needs a file, not standard output",
            Format::Movie(_) if !self.aovs.is_empty() => "a movie cannot hold AOVs: write numbered PNG or EXR files",
            Format::Movie(Movie::Gif) if self.rate(fps) > gif::MAX_RATE => "GIF plays at most 50 frames a second",
            _ => return Ok(()),
        };
        Err(ExportError::Request(problem.into()))
    }

    /// Whether any file that it would write is there already.
    pub fn replaces_files(&self) -> bool {
        let Format::Still(format) = self.format else { return self.destination.exists() };
        let stills = Stills { export: self, format, id_tables: &[] };
        self.timeline.frames.numbers().any(|number| stills.files(number).iter().any(Destination::exists))
    }

    /// A movie that skips frames keeps its speed.
    fn rate(&self, fps: f32) -> f32 {
        fps / self.timeline.frames.step as f32
    }
}

fn check_size(size: UVec2) -> Result<(), String> {
    let fits = size.min_element() >= 1 && size.max_element() <= MAX_SIDE;
    if fits {
        Ok(())
    } else {
        Err(format!("a picture has from 1 to {MAX_SIDE} pixels each way, not {}x{}", size.x, size.y))
    }
}
