//! `celwright sheet`.

use std::path::PathBuf;

use celwright::export::{Layout, Sheet};
use clap::value_parser;
use glam::{UVec2, uvec2};

use super::{
    Failure,
    arguments::{self, GpuArgs, LookArgs},
    load, progress,
};

#[derive(clap::Args)]
pub struct Args {
    /// .glb, .gltf or .vrm files [default: builtin:character]
    #[arg(value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// The sheet. Its JSON and its normal map go beside it
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    look: LookArgs,
    /// The size of one view [default: 128x128, or 640x1080 for a turnaround]
    #[arg(long, value_name = "WxH", value_parser = arguments::size)]
    size: Option<UVec2>,
    /// One clip, a file to take clips from, or none for the rest pose
    #[arg(long, value_name = "NAME|INDEX|FILE|none")]
    animation: Option<String>,
    /// Several clips, by name or index, or `all`
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    clips: Vec<String>,
    /// How many ways the models face, turning anticlockwise from the camera
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=360))]
    directions: u32,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 12.0, value_parser = arguments::fps)]
    fps: f32,
    /// Remove root motion, so that a travelling clip stays on the spot
    #[arg(long)]
    in_place: bool,
    /// Also write a matching sheet of normals
    #[arg(long)]
    normal_map: bool,
    /// Hard pixels, one-pixel lines and a limited palette
    #[arg(long)]
    pixel_art: bool,
    /// The size of the pixel art's palette
    #[arg(long, value_name = "N", default_value_t = 32, requires = "pixel_art", value_parser = value_parser!(u8).range(2..))]
    colors: u8,
    /// Whole cells, a row for each clip and direction, in place of trimming and packing
    #[arg(long)]
    grid: bool,
    /// The front, the side and the back on one page
    #[arg(long, conflicts_with_all = ["grid", "directions", "clips"])]
    turnaround: bool,
    #[command(flatten)]
    gpu: GpuArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let rig = args.look.rig()?;
    let (mut stage, mut renderer) = load::with_renderer(&args.gpu, &rig, || load::stage(&args.models))?;
    stage.fps = args.fps;
    if let Some(animation) = &args.animation {
        stage.animate(animation)?;
    }
    let (layout, cell) = match (args.turnaround, args.grid) {
        (true, _) => (Layout::Turnaround, uvec2(640, 1080)),
        (_, grid) => (if grid { Layout::Grid } else { Layout::Packed }, UVec2::splat(128)),
    };
    let every_index = || (0..).map(|index: u32| index.to_string()).take_while(|index| stage.has_clip(index)).collect();
    let sheet = Sheet {
        path: args.output.clone(),
        layout,
        cell: args.size.unwrap_or(cell),
        clips: if args.clips == ["all"] { every_index() } else { args.clips.clone() },
        directions: args.directions,
        in_place: args.in_place,
        normal_map: args.normal_map,
        pixel_art: args.pixel_art.then_some(args.colors),
    };
    Ok(progress::show(|progress| sheet.run(&mut renderer, &mut stage, &rig, progress))?)
}
