//! `celwright completions` and `celwright man`, both made from the definition of the command line.

use std::{fs, path::Path};

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure, terminal};

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics where a write fails, so it does not get standard output itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "celwright", &mut script);
    terminal::print(String::from_utf8_lossy(&script))
}

pub fn pages(folder: &Path) -> Result<(), Failure> {
    let written = fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
    written.map_err(|cause| Failure::Other(format!("cannot write in {}: {cause}", folder.display())))
}
