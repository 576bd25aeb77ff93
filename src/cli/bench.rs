//! `celwright bench`.

use std::{path::PathBuf, time::Instant};

use celwright::{
    export::{Export, Trace},
    stage::{ClipChoice, Framing, Moment},
    timings::{PassHistory, median},
};
use serde_json::{Map, json};

use super::{
    Failure,
    arguments::{self, GpuArgs, LookArgs, SizeArg},
    capture::CaptureArg,
    load, terminal,
};

/// A fixed stage, so that times compare across rigs and with other renderers. The sun is at (-1, 1, 1).
const STAGE: &[&str] = &[
    "camera.azimuth=0",
    "camera.elevation=0",
    "camera.fov=30",
    "camera.zoom=1",
    "camera.target=",
    "camera.offset=0,0,0",
    "lights.key.space=camera",
    "lights.key.azimuth=-45",
    "lights.key.elevation=35.26439",
];
const FPS: f32 = 30.0;

#[derive(clap::Args)]
pub struct Args {
    /// A .glb, .gltf or .vrm file [default: builtin:character]
    model: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    size: SizeArg,
    /// The model turns once in this many frames; the first is timed only if it is alone, and then drawn twice
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also save the first frame
    #[arg(short, long, value_name = "FIRST.png")]
    output: Option<PathBuf>,
    /// Also save every frame's and pass's times as a trace that Perfetto opens
    #[arg(long, value_name = "FILE.json", value_parser = |text: &str| arguments::file_of_type(text, "json"))]
    trace: Option<PathBuf>,
    #[command(flatten)]
    capture: CaptureArg,
    #[command(flatten)]
    gpu: GpuArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let size = args.size.pixels;
    let first = args.output.as_ref().map(|path| Export::new(path, size)).transpose()?;
    let rig = args.look.rig_with(STAGE)?;
    let capture = args.capture.prepare()?;
    let (mut stage, mut renderer) = load::with_renderer(&args.gpu, &rig, || load::stage(args.model.as_slice()))?;
    stage.play(&ClipChoice::First)?;
    (stage.framing, stage.fps) = (Framing::FirstPose, FPS);
    if let Some(first) = first {
        first.run(&mut renderer, &mut stage, &rig, |_, _| {})?;
    }

    if let Some(capture) = capture {
        capture.take(&mut renderer, &stage.shot(&rig, 0.0, size)?, size, &[])?;
    }

    renderer.draw(&stage.shot(&rig, 0.0, size)?, size)?;
    let mut trace = args.trace.as_ref().map(|path| (Trace::new(renderer.device_name()), path));
    let (mut frame_ms, mut passes) = (Vec::new(), PassHistory::default());
    for frame in u32::from(args.frames > 1)..args.frames {
        let moment = Moment { seconds: frame as f32 / FPS, turn_degrees: 360.0 * frame as f32 / args.frames as f32 };
        let start = Instant::now();
        let shot = stage.shot(&rig, moment, size)?;
        let posed = Instant::now();
        renderer.draw(&shot, size)?;
        let end = Instant::now();
        frame_ms.push((end - start).as_secs_f32() * 1000.0);
        trace.iter_mut().for_each(|(trace, _)| trace.add_frame(frame, [start, posed, end], renderer.timeline()));
        passes.record(renderer.timings());
    }
    trace.map(|(trace, path)| trace.save(path)).transpose()?;

    let timed = frame_ms.len();
    let (name, model) = stage.models().next().expect("the stage has one model");
    let (device, triangles, frame_ms) = (renderer.device_name(), model.triangle_count(), median(frame_ms));
    let passes = passes.medians();
    if args.json {
        let passes: Map<_, _> = passes.map(|(pass, ms)| (pass.into(), terminal::number(ms))).collect();
        return terminal::print_json(&json!({
            "device": device, "model": name, "triangles": triangles, "size": size.to_array(), "frames": args.frames,
            "frame_ms_median": terminal::number(frame_ms), "passes": passes,
        }));
    }
    let title = terminal::printable(format_args!("{name}, {triangles} triangles, {}x{}, on {device}", size.x, size.y));
    let passes = terminal::table(2, passes.map(|(pass, ms)| [pass.into(), format!("{ms:8.2}")]));
    terminal::print(format_args!("{title}\n{frame_ms:.2} ms a frame, the median of {timed}. GPU ms by pass:\n{passes}"))
}
