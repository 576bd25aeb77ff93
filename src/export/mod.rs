//! From a stage to files: stills, sequences and movies.

mod destination;
mod ffmpeg;
mod format;
mod gif;
mod movie;
mod openexr;
mod openraster;
mod palette;
mod pipeline;
mod raster;
mod sheet;
mod stills;
mod strip;
mod svg;
mod timeline;
mod trace;

use std::{
    io,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
};

pub use destination::Destination;
pub use format::{Format, Movie, Still};
use glam::UVec2;
use movie::{MovieFile, Reel};
use pipeline::{Frame, Sink};
pub use sheet::{Layout, Sheet};
use stills::Stills;
pub use svg::SvgOptions;
pub use timeline::{FrameRange, MAX_FRAME, Timeline};
pub use trace::Trace;

pub use crate::files::discard_unfinished;
use crate::{
    Renderer,
    gpu::GpuError,
    picture::{Aov, Picture},
    rig::Rig,
    shot::Shot,
    stage::{Stage, StageError},
    tiling::Tiling,
};

/// The most pixels that a picture has each way.
pub const MAX_SIDE: u32 = 16384;

/// The most samples that a pixel has each way.
pub const MAX_SAMPLES: u32 = 8;

/// More than this many encoders of stills only hold more pictures in memory.
const MAX_ENCODERS: usize = 6;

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

    /// Draws and writes every frame. `progress` hears how many are written, and how many there are.
    pub fn run(
        &self,
        renderer: &mut Renderer,
        stage: &mut Stage,
        rig: &Rig,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<(), ExportError> {
        self.run_while(renderer, stage, rig, progress, || true)
    }

    /// As [`Export::run`], for as long as it is wanted. Finished stills stay, and an unfinished movie does not.
    pub fn run_while(
        &self,
        renderer: &mut Renderer,
        stage: &mut Stage,
        rig: &Rig,
        progress: impl Fn(usize, usize) + Sync,
        is_wanted: impl Fn() -> bool,
    ) -> Result<(), ExportError> {
        let shot = |stage: &mut Stage, number| {
            if is_wanted() { self.shot(stage, rig, number) } else { Err(ExportError::Stopped) }
        };
        self.check(stage.fps)?;
        let inputs = [stage.files(), rig.inputs()].concat();
        let mut numbers: Vec<u32> = self.timeline.frames.numbers().collect();
        match (self.format, &self.destination) {
            (Format::Still(format), destination) => {
                let id_table = |&aov: &Aov| openexr::id_table(aov, stage.models().map(|(_, model)| &**model));
                let id_tables: Vec<_> = self.aovs.iter().filter_map(id_table).collect();
                let stills = Stills { export: self, format, id_tables: &id_tables };
                numbers.iter().flat_map(|&number| stills.files(number)).try_for_each(|file| file.prepare(&inputs))?;
                numbers.retain(|&number| !(self.skip_existing && stills.files(number).iter().all(Destination::exists)));
                let shots = numbers.iter().map(|&number| shot(stage, number));
                if matches!(format, Still::OpenRaster | Still::Svg) {
                    return self.run_drawings(renderer, shots, progress);
                }
                let cores = thread::available_parallelism().map_or(1, NonZero::get);
                let encoders = if destination.is_numbered() { cores.min(MAX_ENCODERS) } else { 1 };
                let tiling = Tiling::new(self.size, self.samples, &stills.aovs());
                pipeline::run(renderer, shots, &tiling, &mut vec![stills; encoders], progress)
            }
            (Format::Movie(format), Destination::File(path)) if !(self.skip_existing && path.is_file()) => {
                self.destination.prepare(&inputs)?;
                let (frames, rate) = (numbers.len() as u32, self.rate(stage.fps));
                let reel = Reel { size: self.size, frames, rate, quality: self.quality };
                let mut movie = MovieFile::create(path, format, reel)?;
                let shots = numbers.iter().map(|&number| shot(stage, number));
                let tiling = Tiling::new(self.size, self.samples, &[]);
                pipeline::run(renderer, shots, &tiling, std::slice::from_mut(&mut movie), progress)?;
                movie.finish()
            }
            (Format::Movie(_), _) => Ok(()),
        }
    }

    /// OpenRaster and SVG take several renders a frame, and so use the renderer themselves.
    fn run_drawings(
        &self,
        renderer: &mut Renderer,
        shots: impl ExactSizeIterator<Item = Result<(u32, Shot), ExportError>>,
        progress: impl Fn(usize, usize),
    ) -> Result<(), ExportError> {
        let all = shots.len();
        for (done, shot) in shots.enumerate() {
            let (number, shot) = shot?;
            let destination = self.destination.frame(number);
            match self.format {
                Format::Still(Still::Svg) => destination.write(Ok(svg::draw(renderer, &shot, self)?.into_bytes()))?,
                _ => openraster::write(renderer, &shot, self, &destination)?,
            }
            progress(done + 1, all);
        }
        Ok(())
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

    fn shot(&self, stage: &mut Stage, rig: &Rig, number: u32) -> Result<(u32, Shot), ExportError> {
        let mut shot = stage.shot(rig, self.timeline.moment(number, stage.fps), self.size)?;
        if !self.format.has_alpha() {
            shot.settings.background.color.0[3] = u8::MAX;
        }
        Ok((number, shot))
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

impl Picture {
    /// Writes a PNG, JPEG or WebP with each layer beside it, or an EXR of the layers.
    pub fn save(self, path: impl AsRef<Path>) -> Result<(), ExportError> {
        let export =
            Export { aovs: self.layers.iter().map(|layer| layer.aov).collect(), ..Export::new(path, self.size)? };
        match export.format {
            Format::Still(Still::Exr) if self.layers.is_empty() => {
                Err(ExportError::Request("an EXR holds a picture's layers: render it with Aov::Color".into()))
            }
            Format::Still(Still::OpenRaster | Still::Svg) => {
                Err(ExportError::Request("OpenRaster and SVG are made from a stage: use Export".into()))
            }
            Format::Still(format) => {
                let aovs = export.aovs.clone();
                let frame = Frame {
                    number: 1,
                    has_alpha: raster::has_alpha(&self.rgba),
                    aovs,
                    bands: Box::new([Ok(self)].into_iter()),
                };
                Stills { export: &export, format, id_tables: &[] }.write(frame)
            }
            Format::Movie(_) => Err(ExportError::Request("one picture is not a movie".into())),
        }
    }
}
