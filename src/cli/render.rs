//! `celwright render`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    str::FromStr,
};

use celwright::{
    export::{
        Destination, Export, ExportError, Format, FrameRange, MAX_FRAME, MAX_SAMPLES, Still, SvgOptions, Timeline,
    },
    picture::Aov,
    rig::Rig,
    stage::Framing,
};
use clap::{
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};

use super::{Failure, arguments::SceneArgs, capture::CaptureArg, load, progress, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write: .png, .jpg, .webp, .exr, .ora, .svg, .gif, .apng, .mp4, .webm or .mov, or - for standard output.
    /// #### stands for the frame number
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArgs,
    /// Which frames; frame 1 is time 0, and `all` is one loop of the animation [default for a movie: all]
    #[arg(long, value_name = "A-B[:STEP]|all")]
    frames: Option<Frames>,
    /// Turn the models once in N frames; with --time, they hold that pose
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAME)))]
    turntable: Option<u32>,
    /// What the automatic camera keeps in the picture [default: pose for a still, motion for frames, turn for a turntable, spin for one with --time]
    #[arg(long, value_parser = one_of(FRAMINGS))]
    framing: Option<Framing>,
    /// More images of the frame: PNG files beside the picture, or channels of an EXR
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(Aov::ALL.iter().map(|&aov| (aov.name(), aov))))]
    aov: Vec<Aov>,
    /// Supersampling for print: each pixel is the mean of N by N samples
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(MAX_SAMPLES)))]
    samples: u32,
    /// For SVG: trace flat cel colours under the lines
    #[arg(long)]
    fills: bool,
    /// For SVG: write lines that swell and taper as filled outlines, in place of strokes of even width
    #[arg(long)]
    outlines: bool,
    /// The format, in place of OUT's extension [default for standard output: png]
    #[arg(long, value_name = "EXTENSION")]
    format: Option<Format>,
    /// Bits a channel, for PNG
    #[arg(long, value_name = "BITS", default_value = "8", value_parser = one_of([("8", 8_u8), ("16", 16)]))]
    bit_depth: u8,
    /// From 1 to 100, for JPEG, MP4 and WebM
    #[arg(long, value_name = "N", default_value_t = Export::DEFAULT_QUALITY, value_parser = value_parser!(u8).range(1..=100))]
    quality: u8,
    /// Leave out the frames whose files are there already
    #[arg(long)]
    skip_existing: bool,
    #[command(flatten)]
    capture: CaptureArg,
}

const FRAMINGS: [(&str, Framing); 4] =
    [("pose", Framing::Pose), ("motion", Framing::Motion), ("turn", Framing::Turn), ("spin", Framing::Spin)];

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let (names, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    PossibleValuesParser::new(names.clone())
        .try_map(move |name| names.iter().position(|known| *known == name).map(|at| values[at]).ok_or("unknown name"))
}

#[derive(Clone, Copy)]
enum Frames {
    All,
    Range(FrameRange),
}

impl FromStr for Frames {
    type Err = ExportError;

    fn from_str(text: &str) -> Result<Self, ExportError> {
        if text == "all" { Ok(Self::All) } else { text.parse().map(Self::Range) }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut export = args.export()?;
    export.check(args.scene.fps)?;
    let rig = args.scene.look.rig()?;
    let capture = args.capture.prepare()?;
    let (mut stage, mut renderer) = load::with_renderer(&args.scene.gpu, &rig, || args.scene.stage())?;
    export.timeline = args.timeline(export.format, stage.duration().max(rig.duration()));
    stage.framing = args.framing.unwrap_or(export.timeline.framing());
    args.surprises(&export, &rig).for_each(|surprise| terminal::say("warning", surprise));
    if let Some(capture) = capture {
        let shot = stage.shot(&rig, export.timeline.moment(export.timeline.frames.first, stage.fps), export.size)?;
        capture.take(&mut renderer, &shot, export.size, &export.aovs)?;
    }
    Ok(progress::show(|progress| export.run(&mut renderer, &mut stage, &rig, progress))?)
}

impl Args {
    /// The export as far as it is known before anything is loaded.
    fn export(&self) -> Result<Export, Failure> {
        let refuse = |problem: &str| Err(Failure::Usage(problem.into()));
        let (destination, format) = match self.output.to_str() {
            Some("-") if io::stdout().is_terminal() => {
                return refuse("standard output is a terminal: pipe it, or name a file");
            }
            Some("-") => (Destination::Stdout, self.format.unwrap_or(Format::Still(Still::Png))),
            _ => (Destination::File(self.output.clone()), self.format.map_or_else(|| Format::of(&self.output), Ok)?),
        };
        match (self.frames, self.turntable, self.scene.time) {
            (Some(_), None, Some(_)) => refuse("--time and --frames both say when: give one"),
            (Some(Frames::Range(range)), Some(turn), _) if range.last > turn => {
                refuse(&format!("--frames goes to {}, but the turntable has {turn} frames", range.last))
            }
            _ => Ok(Export {
                timeline: self.timeline(format, 0.0),
                aovs: self.aov.clone(),
                samples: self.samples,
                svg: SvgOptions { fills: self.fills, outlines: self.outlines },
                sixteen_bit: self.bit_depth == 16,
                quality: self.quality,
                skip_existing: self.skip_existing,
                ..Export::to(destination, format, self.scene.size.pixels)
            }),
        }
    }

    /// How the output will differ from what was probably meant.
    fn surprises(&self, export: &Export, rig: &Rig) -> impl Iterator<Item = &str> {
        let is_short = self.frames.is_none() && export.timeline.frames.numbers().len() == 1;
        [
            (
                is_short && matches!(export.format, Format::Movie(_)),
                "nothing moves, so the movie has one frame: choose a clip or a .vrma with --animation, or add --turntable 48",
            ),
            (
                rig.settings(0.0).background.color.0[3] < u8::MAX && !export.format.has_alpha(),
                "JPEG and MP4 cannot be transparent: write .png, .webm or .mov",
            ),
        ]
        .into_iter()
        .filter_map(|(applies, surprise)| applies.then_some(surprise))
    }

    fn timeline(&self, format: Format, duration: f32) -> Timeline {
        let SceneArgs { time, fps, .. } = self.scene;
        let frames = match (self.frames, self.turntable) {
            (Some(Frames::Range(range)), _) => range,
            (_, Some(turn)) => FrameRange::up_to(turn),
            (None, None) if time.is_some() || matches!(format, Format::Still(_)) => {
                return Timeline::still(time.unwrap_or(0.0), fps);
            }
            (_, None) => FrameRange::lasting(duration, fps),
        };
        Timeline { frames, held: time, turntable: self.turntable }
    }
}
