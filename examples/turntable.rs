//! Turns a model once, on a clear ground, in `turntable.gif`: `cargo run --example turntable -- [MODEL]`.

use celwright::{
    GpuOptions, Renderer, Rig, Stage, builtin,
    export::{Export, FrameRange, Timeline},
    glam::uvec2,
};

const FRAMES: u32 = 24;

fn main() -> Result<(), celwright::Error> {
    let model = std::env::args_os().nth(1).unwrap_or(builtin::CHARACTER.into());
    let mut stage = Stage::new([builtin::open(model)?]);
    let mut rig = Rig::preset("cel")?;
    rig.set("background.color=#00000000")?;

    let mut export = Export::new("turntable.gif", uvec2(240, 240))?;
    export.timeline = Timeline { frames: FrameRange::up_to(FRAMES), held: Some(0.0), turntable: Some(FRAMES) };
    stage.framing = export.timeline.framing();
    let mut renderer = Renderer::new(&GpuOptions::default())?;
    Ok(export.run(&mut renderer, &mut stage, &rig, |done, all| eprintln!("{done}/{all}"))?)
}
