//! `celwright rig`.

use std::path::PathBuf;

use celwright::rig::{PRESETS, Recipe, declarations};
use serde_json::json;

use super::{Failure, keys, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the presets
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a rig as complete TOML, with its parents and every default resolved
    Show {
        /// Presets or TOML files; later wins
        #[arg(value_name = "RIG", required = true)]
        rigs: Vec<PathBuf>,
        /// Set one key, over the rig; repeatable
        #[arg(long = "set", value_name = "KEY=VALUE")]
        assignments: Vec<String>,
    },
    /// List every key with its type, range, default and meaning
    Keys {
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Print the reference page
        #[arg(long, conflicts_with = "json")]
        markdown: bool,
    },
}

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::List { json: true } => terminal::print_json(
            &PRESETS.iter().map(|preset| json!({ "name": preset.name, "description": preset.description() })).collect(),
        ),
        Command::List { .. } => {
            terminal::print(terminal::table(0, PRESETS.iter().map(|p| [p.name.into(), p.description().into()])))
        }
        Command::Show { rigs, assignments } => {
            terminal::print(Recipe { rigs: rigs.clone(), assignments: assignments.clone() }.load()?.to_toml())
        }
        Command::Keys { json: true, .. } => terminal::print_json(&declarations().iter().map(keys::as_json).collect()),
        Command::Keys { markdown: true, .. } => terminal::print(keys::reference_page()),
        Command::Keys { .. } => terminal::print(declarations().iter().map(keys::as_text).collect::<String>()),
    }
}
