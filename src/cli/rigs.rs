//! `celwright rig`.

use std::path::PathBuf;

use celwright::rig::{
    Declared, Group, PRESETS, declarations, describe, format_value,
    keys::{Kind, Value},
};
use serde_json::json;

use super::{Failure, arguments::LookArgs, terminal};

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
            terminal::print(LookArgs { rigs: rigs.clone(), assignments: assignments.clone() }.rig()?.to_toml())
        }
        Command::Keys { json: true, .. } => terminal::print_json(&declarations().iter().map(key_json).collect()),
        Command::Keys { markdown: true, .. } => terminal::print(reference_page()),
        Command::Keys { .. } => terminal::print(declarations().iter().map(key_text).collect::<String>()),
    }
}

fn key_text(Declared { group, key }: &Declared) -> String {
    let table = if *group == Group::Region { "regions.NAME." } else { "" };
    format!("{table}{} = {}  ({})\n    {}\n", key.path.join("."), format_value(&key.default), describe(key), key.help)
}

fn key_json(Declared { group, key }: &Declared) -> serde_json::Value {
    let (kind, choices) = match key.kind {
        Kind::Bool => ("bool", None),
        Kind::Integer => ("integer", None),
        Kind::Number => ("number", None),
        Kind::Vector => ("vector", None),
        Kind::Color => ("color", None),
        Kind::Choice(names) => ("choice", Some(names)),
        Kind::Text => ("text", None),
        Kind::File(_) => ("file", None),
        Kind::Property => ("property", None),
        Kind::List => ("list", None),
    };
    let default: serde_json::Value = match &key.default {
        Value::Text(text) => text.as_str().into(),
        // The other types are spelt alike in TOML and JSON.
        value => format_value(value).parse().unwrap_or_default(),
    };
    let overrides: &[&str] = match group {
        Group::Picture => &[],
        Group::Model => &["models"],
        Group::Surface => &["characters", "scenery", "models", "objects", "materials", "regions"],
        Group::Region => &["regions"],
    };
    json!({
        "key": key.path.join("."), "type": kind, "choices": choices, "auto": key.auto, "default": default,
        "range": key.range.as_ref().map(|range| [*range.start(), *range.end()].map(terminal::number)),
        "help": key.help, "overrides": overrides,
    })
}

fn reference_page() -> String {
    let mut page = String::from(
        "# Keys\n\nEvery key of a [rig](rigs.md). The defaults are the `flat` look; `celwright rig show NAME` prints a \
         preset's values.\n`NAME` in a key is a name of your choosing.\n\n\
         This page is generated: `cargo run -- rig keys --markdown > docs/keys.md`.\n",
    );
    for group in declarations().chunk_by(|a, b| a.group == b.group) {
        page += match group[0].group {
            Group::Picture => "\n## For the whole picture\n",
            Group::Surface => {
                "\n## For everything, or under `characters`, `scenery`, `models`, `objects`, `materials` or `regions`\n"
            }
            Group::Region => "\n## Under `regions.NAME`\n",
            Group::Model => "\n## For every model, or under `models`\n",
        };
        page += "\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
        for Declared { key, .. } in group {
            let (name, default, help) = (key.path.join("."), format_value(&key.default), key.help.replace('|', "\\|"));
            page += &format!("| `{name}` | {} | `{default}` | {help} |\n", describe(key));
        }
    }
    page
}
