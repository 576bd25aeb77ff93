//! The command line: arguments in, messages and an exit status out.

mod arguments;
mod bench;
mod capture;
mod devices;
mod failure;
mod guesses;
mod info;
mod islands;
mod keys;
mod load;
mod manual;
mod progress;
mod render;
mod rigs;
mod sheet;
mod signals;
mod terminal;

use std::{path::PathBuf, process::ExitCode};

use arguments::SceneArgs;
use clap::{Parser, Subcommand};
use failure::Failure;

const EXAMPLES: &str = "Examples:
  celwright hero.glb                                   open the viewer
  celwright render hero.glb -o hero.png                draw a picture
  celwright render hero.glb --rig sketch --turntable 48 -o turn.gif
  celwright render hero.glb --set cel.levels=3 --frames 1-48 -o walk/####.png";

/// Turns a glTF or VRM character into a finished drawing. With no command, opens the viewer.
#[derive(Parser)]
#[command(name = "celwright", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a still, a sequence or a movie; needs no display
    Render(render::Args),
    /// Draw a sprite sheet for a game, or a turnaround
    Sheet(sheet::Args),
    /// Describe a model: triangles, animations, materials, nodes, morphs, cameras and licence
    Info(info::Args),
    /// Time finished frames of a turning model
    Bench(bench::Args),
    /// List presets, show a rig in full, or list every key
    #[command(subcommand)]
    Rig(rigs::Command),
    /// List the Vulkan devices
    Devices,
    /// Print a script that completes commands and options in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages
    Man {
        /// Where to, such as ~/.local/share/man/man1
        #[arg(value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Sheet(args)) => sheet::run(&args),
        Some(Command::Info(args)) => info::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Rig(command)) => rigs::run(&command),
        Some(Command::Devices) => devices::run(),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man { folder }) => manual::pages(&folder),
        None => view(&cli.scene),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

#[cfg(feature = "viewer")]
fn view(scene: &SceneArgs) -> Result<(), Failure> {
    signals::tidy_up();
    let options = celwright::viewer::Options {
        cast: scene.cast(),
        look: scene.look.recipe(&[]),
        size: scene.size.pixels,
        fps: scene.fps,
        time: scene.time,
        gpu: scene.gpu.options(),
        log: |level, message| terminal::say_lines(level, message),
    };
    celwright::viewer::run(options, scene.look.rig()?).map_err(|error| Failure::Report(error.to_string()))
}

#[cfg(not(feature = "viewer"))]
fn view(_: &SceneArgs) -> Result<(), Failure> {
    Err(Failure::Other("this build has no viewer: use `celwright render`".into()))
}
