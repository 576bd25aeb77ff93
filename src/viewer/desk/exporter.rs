//! What the artist has chosen for exports.

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::Desk;
use crate::{
    export::{Destination, Export, Format, FrameRange, MAX_FRAME, Movie, Still, SvgOptions, Timeline},
    picture::Aov,
};

/// What the frames of a sequence are told apart by, unless the name says.
const NUMBER: &str = "-####";

/// Which frames are exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Still,
    Timeline,
    Turntable,
}

/// A choice that the format lacks is kept for the next format, and has no effect.
pub struct Exporter {
    pub span: Span,
    pub extension: &'static str,
    pub size: UVec2,
    pub samples: u32,
    /// Of the timeline, as far as that goes.
    pub frames: FrameRange,
    pub turntable_frames: u32,
    /// Whether the animation runs during a turn.
    pub turntable_plays: bool,
    pub sixteen_bit: bool,
    pub quality: u8,
    pub svg: SvgOptions,
    pub aovs: Vec<Aov>,
    /// Where the last export went.
    pub output: Option<PathBuf>,
}

impl Exporter {
    pub(super) fn new(size: UVec2) -> Self {
        Self {
            span: Span::Still,
            extension: "png",
            size,
            samples: 1,
            frames: FrameRange::up_to(MAX_FRAME),
            turntable_frames: 48,
            turntable_plays: false,
            sixteen_bit: false,
            quality: Export::DEFAULT_QUALITY,
            svg: SvgOptions::default(),
            aovs: Vec::new(),
            output: None,
        }
    }

    fn format(&self) -> Format {
        self.extension.parse().expect("it is one of the formats' extensions")
    }

    pub fn has_bit_depth(&self) -> bool {
        self.format() == Format::Still(Still::Png)
    }

    pub fn has_quality(&self) -> bool {
        matches!(self.format(), Format::Still(Still::Jpeg) | Format::Movie(Movie::Mp4 | Movie::WebM))
    }

    pub fn is_svg(&self) -> bool {
        self.format() == Format::Still(Still::Svg)
    }

    pub fn has_aovs(&self) -> bool {
        matches!(self.format(), Format::Still(still) if !matches!(still, Still::OpenRaster | Still::Svg))
    }

    fn is_movie(&self) -> bool {
        matches!(self.format(), Format::Movie(_))
    }

    /// The chosen frames of a timeline that has this many.
    pub fn frames_of(&self, count: u32) -> FrameRange {
        let last = self.frames.last.min(count);
        FrameRange { first: self.frames.first.min(last), last, ..self.frames }
    }

    /// Takes the format from a name that has one.
    pub(super) fn choose_output(&mut self, mut path: PathBuf) {
        let typed = path.extension().unwrap_or_default().to_ascii_lowercase();
        match Format::extensions().find(|&known| typed == known) {
            Some(extension) => self.extension = extension,
            None => path = path.with_added_extension(self.extension),
        }
        if self.is_movie() && self.span == Span::Still {
            self.span = Span::Timeline;
        }
        self.output = Some(path);
    }

    /// Gives a name the extension and the place for a frame number that it needs.
    fn fit(&self, path: &Path) -> PathBuf {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = match self.span {
            _ if self.is_movie() => stem.trim_end_matches(NUMBER).into(),
            Span::Timeline | Span::Turntable if !stem.contains('#') => format!("{stem}{NUMBER}"),
            _ => stem.into(),
        };
        path.with_file_name(name).with_added_extension(self.extension)
    }
}

impl Desk {
    /// The file that an export would write now.
    pub fn export_path(&self) -> PathBuf {
        let model = self.stage.models().next().map_or("picture", |(name, _)| name);
        self.exporter.fit(self.exporter.output.as_ref().unwrap_or(&format!("{model}.png").into()))
    }

    pub(super) fn chosen_export(&self) -> Export {
        let (chosen, seconds) = (&self.exporter, self.playback.seconds());
        let timeline = match chosen.span {
            Span::Still => Timeline::still(seconds, self.stage.fps),
            Span::Timeline => Timeline { frames: chosen.frames_of(self.frame_count()), held: None, turntable: None },
            Span::Turntable => Timeline {
                frames: FrameRange::up_to(chosen.turntable_frames),
                held: (!chosen.turntable_plays).then_some(seconds),
                turntable: Some(chosen.turntable_frames),
            },
        };
        Export {
            timeline,
            samples: chosen.samples,
            sixteen_bit: chosen.sixteen_bit && chosen.has_bit_depth(),
            quality: if chosen.has_quality() { chosen.quality } else { Export::DEFAULT_QUALITY },
            svg: if chosen.is_svg() { chosen.svg } else { SvgOptions::default() },
            aovs: if chosen.has_aovs() { chosen.aovs.clone() } else { Vec::new() },
            ..Export::to(Destination::File(self.export_path()), chosen.format(), chosen.size)
        }
    }
}
