//! `celwright rig keys`: every key as text, as JSON and as the manual's page.

use celwright::rig::{
    Declared, Group, declarations, describe, format_value,
    keys::{Kind, Value},
};
use serde_json::json;

use super::terminal;

pub fn as_text(Declared { group, key }: &Declared) -> String {
    let table = if *group == Group::Region { "regions.NAME." } else { "" };
    format!("{table}{} = {}  ({})\n    {}\n", key.path.join("."), format_value(&key.default), describe(key), key.help)
}

pub fn as_json(Declared { group, key }: &Declared) -> serde_json::Value {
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
        Group::Surface => &celwright::rig::Scope::SECTIONS,
        Group::Region => &["regions"],
    };
    json!({
        "key": key.path.join("."), "type": kind, "choices": choices, "auto": key.auto, "default": default,
        "range": key.range.as_ref().map(|range| [*range.start(), *range.end()].map(terminal::number)),
        "help": key.help, "overrides": overrides,
    })
}

pub fn reference_page() -> String {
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
