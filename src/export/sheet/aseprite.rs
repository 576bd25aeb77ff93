//! Where each sprite is, in the JSON (array form) that Aseprite exports and game engines import.

use glam::UVec2;
use serde_json::{Value, json};

use super::{Sheet, Strip};

pub(super) fn json(sheet: &Sheet, strips: &[Strip], page: UVec2, pivot: UVec2) -> String {
    let rectangle = |min: UVec2, size: UVec2| json!({ "x": min.x, "y": min.y, "w": size.x, "h": size.y });
    let share = |pixels: u32, side: u32| f64::from(pixels) / f64::from(side);
    let (mut frames, mut tags): (Vec<Value>, Vec<Value>) = Default::default();
    for Strip { name, frame_seconds, sprites } in strips {
        let (from, to) = (frames.len(), frames.len() + sprites.len() - 1);
        tags.push(json!({ "name": name, "from": from, "to": to, "direction": "forward" }));
        // Rounded so that the errors do not add up.
        let start_ms = |index: usize| (index as f32 * frame_seconds * 1000.0).round() as u32;
        frames.extend(sprites.iter().enumerate().map(|(index, sprite)| {
            json!({
                "filename": format!("{name}_{index:03}"),
                "frame": rectangle(sprite.place, sprite.kept.size),
                "rotated": false,
                "trimmed": sprite.kept.size != sheet.cell,
                "spriteSourceSize": rectangle(sprite.kept.min, sprite.kept.size),
                "sourceSize": { "w": sheet.cell.x, "h": sheet.cell.y },
                "pivot": { "x": share(pivot.x, sheet.cell.x), "y": share(pivot.y, sheet.cell.y) },
                "duration": start_ms(index + 1) - start_ms(index),
            })
        }));
    }
    let pivot =
        json!({ "frame": 0, "bounds": rectangle(UVec2::ZERO, sheet.cell), "pivot": { "x": pivot.x, "y": pivot.y } });
    let meta = json!({
        "app": "celwright",
        "version": env!("CARGO_PKG_VERSION"),
        "image": sheet.path.file_name().unwrap_or_default().to_string_lossy(),
        "format": "RGBA8888",
        "size": { "w": page.x, "h": page.y },
        "scale": "1",
        "frameTags": tags,
        "layers": [],
        "slices": [{ "name": "pivot", "color": "#0000ffff", "keys": [pivot] }],
    });
    format!("{:#}\n", json!({ "frames": frames, "meta": meta }))
}
