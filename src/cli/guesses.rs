//! What each `auto` comes to for a material, in words and as JSON.

use celwright::{
    passes::guesses::{Guess, InkColor, InkWidth},
    rig::{
        format_value,
        keys::{Leaf, Lines},
    },
};
use serde_json::{Map, Value, json};

use super::terminal::number;

fn word(value: &impl Leaf) -> String {
    format_value(&value.to_value()).replace('"', "")
}

fn normals(guess: &Guess) -> &'static str {
    if guess.is_face { "face" } else { "mesh" }
}

fn color(guess: &Guess) -> String {
    match guess.color {
        InkColor::Surface => "surface".into(),
        InkColor::File(color) => word(&color),
    }
}

pub const HEADINGS: [&str; 4] = ["shading", "normals", "line width", "line colour"];

pub fn as_words(guess: &Guess) -> [String; 4] {
    let width = match guess.width {
        InkWidth::Pixels(widths) => format!("{} px", widths.map(|width| format!("{width:.1}")).join(" ")),
        InkWidth::Metres(metres) => format!("{metres} m"),
    };
    [word(&guess.shading), normals(guess).into(), width, color(guess)]
}

pub fn as_json(guess: &Guess) -> Value {
    let width = match guess.width {
        InkWidth::Pixels(widths) => {
            let kinds = Lines::KIND_NAMES.into_iter().zip(widths).map(|(kind, width)| (kind.into(), number(width)));
            json!({ "pixels": kinds.collect::<Map<_, _>>() })
        }
        InkWidth::Metres(metres) => json!({ "metres": number(metres) }),
    };
    json!({
        "auto_shading": word(&guess.shading),
        "auto_normals": normals(guess),
        "auto_line_width": width,
        "auto_line_color": color(guess),
    })
}
