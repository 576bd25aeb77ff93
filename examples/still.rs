//! Draws a model to `still.png`: `cargo run --example still -- [MODEL]`.

use celwright::{GpuOptions, Renderer, Rig, Stage, builtin, glam::uvec2};

fn main() -> Result<(), celwright::Error> {
    let model = std::env::args_os().nth(1).unwrap_or(builtin::CHARACTER.into());
    let mut stage = Stage::new([builtin::open(model)?]);
    let mut rig = Rig::preset("sketch")?;
    rig.set("camera.azimuth=30")?;

    let size = uvec2(640, 640);
    let mut renderer = Renderer::new(&GpuOptions::default())?;
    let picture = renderer.render(&stage.shot(&rig, 0.0, size)?, size, &[])?;
    Ok(picture.save("still.png")?)
}
