//! `celwright info`.

use std::{path::PathBuf, sync::Arc};

use celwright::{
    passes::guesses::{Guess, guesses as guesses_of},
    scene::{Alpha, Material, Model},
};
use serde_json::{Map, json};

use super::{
    Failure, guesses, islands, load,
    terminal::{self, printable, table},
};

#[derive(clap::Args)]
pub struct Args {
    /// A .glb, .gltf, .vrm or .vrma file [default: builtin:character]
    model: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List the mesh islands instead, by the numbers that a rig's regions take
    #[arg(long)]
    islands: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let stage = load::stage(args.model.as_slice())?;
    let (_, model) = stage.models().next().expect("the stage has one model");
    let default_clip = stage.playing().next().map(|clip| clip.name.as_str());
    if args.islands {
        islands::print(model, args.json)
    } else if args.json {
        terminal::print_json(&as_json(model, default_clip))
    } else {
        terminal::print(as_text(model, default_clip))
    }
}

fn alpha(material: &Material) -> &'static str {
    match material.alpha {
        Alpha::Opaque => "opaque",
        Alpha::Mask { .. } => "mask",
        Alpha::Blend { .. } => "blend",
    }
}

/// The lists that are names alone.
fn name_lists(model: &Model) -> [(&'static str, Vec<&str>); 8] {
    [
        ("objects", model.objects.iter().map(|object| &*object.name).collect()),
        ("nodes", model.nodes.iter().map(|node| &*node.name).collect()),
        ("morphs", model.morph_names()),
        ("expressions", model.expression_names()),
        ("cameras", model.cameras.iter().map(|camera| &*camera.name).collect()),
        ("lights", model.lights.iter().map(|light| &*light.name).collect()),
        ("variants", model.variants.iter().map(String::as_str).collect()),
        ("scenes", model.scenes.iter().map(|scene| &*scene.name).collect()),
    ]
}

fn as_json(model: &Arc<Model>, default_clip: Option<&str>) -> serde_json::Value {
    let material = |(material, guess): (&Material, Guess)| {
        let mut json = guesses::as_json(&guess);
        (json["name"], json["alpha"]) = (json!(material.name), json!(alpha(material)));
        json
    };
    let mut json = json!({
        "name": model.name,
        "triangles": model.triangle_count(),
        "animations": model.clips.iter().map(|clip| &clip.name).collect::<Vec<_>>(),
        "animation_seconds": model.clips.iter().map(|clip| terminal::number(clip.duration)).collect::<Vec<_>>(),
        "default_animation": default_clip,
        "materials": model.materials.iter().zip(guesses_of(model)).map(material).collect::<Vec<_>>(),
        "licence": model.licence.iter().map(|(label, text)| (label.clone(), json!(text))).collect::<Map<_, _>>(),
        "missing_textures": model.missing_textures,
        "notices": model.notices,
    });
    for (key, names) in name_lists(model) {
        json[key] = json!(names);
    }
    json
}

fn as_text(model: &Arc<Model>, default_clip: Option<&str>) -> String {
    let mut text = format!("{}: {} triangles\n", printable(&model.name), model.triangle_count());
    let mut section = |title: &str, body: String| {
        if !body.is_empty() {
            text += &format!("\n{title}\n{body}");
        }
    };
    let clips = model.clips.iter().enumerate().map(|(index, clip)| {
        let mark = if Some(&*clip.name) == default_clip { "default" } else { "" };
        [index.to_string(), clip.name.clone(), format!("{:.2} s", clip.duration), mark.into()]
    });
    section("animations", table(2, clips));
    let row = |name: &str, alpha: &str, [shading, normals, width, color]: [String; 4]| {
        [name.into(), alpha.into(), shading, normals, width, color]
    };
    let materials = model
        .materials
        .iter()
        .zip(guesses_of(model))
        .map(|(m, guess)| row(&m.name, alpha(m), guesses::as_words(&guess)));
    let headings = model.materials.first().map(|_| row("", "alpha", guesses::HEADINGS.map(String::from)));
    section("materials, and what `auto` comes to for each", table(2, headings.into_iter().chain(materials)));
    for (title, names) in name_lists(model) {
        section(title, wrapped(&names));
    }
    section("licence", table(2, model.licence.iter().map(|(label, text)| [label.clone(), text.clone()])));
    section("missing textures", table(2, model.missing_textures.iter().map(|texture| [texture.clone()])));
    section("notes", table(2, model.notices.iter().map(|notice| [notice.clone()])));
    text
}

/// Names with commas between, on lines of about 100 characters.
fn wrapped(names: &[&str]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() < 100 => *line += &format!(", {name}"),
            _ => lines.push((*name).into()),
        }
    }
    table(2, lines.into_iter().map(|line| [line]))
}
