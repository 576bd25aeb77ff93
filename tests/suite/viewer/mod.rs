//! The real window: clicking, dragging and typing in it, and checking what it shows and writes.

mod editing;
mod endurance;
mod exports;
mod files;
mod view;

use celwright::rig::{Rig, Scope, keys::Value};
use glam::{UVec2, ivec2, uvec2};
use serde_json::json;

use crate::support::{
    blocks,
    desk::{Desk, PROGRAM, Pixels, assert_mentions},
    window::{PLAIN_RIG, Picture, SIZE, Window},
};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];
const PURPLE: [u8; 4] = [255, 0, 255, 255];

/// Places in the default layout.
const FIRST_FOUND_KEY: UVec2 = uvec2(SIZE.x - 180, 139);
const ITS_KEYFRAME: UVec2 = uvec2(SIZE.x - 43, 139);
const ITS_RESET: UVec2 = uvec2(SIZE.x - 21, 139);
const FIRST_LOOK: UVec2 = uvec2(40, 85);
const FIRST_EYE: UVec2 = uvec2(20, 429);
const SECOND_ANSWER: UVec2 = uvec2(453, 331);

const SAVED: &str = "blocks - look.toml - celwright";
const UNSAVED: &str = "blocks - look.toml* - celwright";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("look.toml", PLAIN_RIG);
    desk
}

/// With `skin.png` on the body.
fn textured_blocks() -> String {
    let mut gltf = blocks::gltf();
    gltf["materials"][0]["pbrMetallicRoughness"] = json!({ "baseColorTexture": { "index": 0 } });
    (gltf["textures"], gltf["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "skin.png" }]));
    gltf.to_string()
}

/// The blocks, standing still, once they are on show.
fn open<'a>(desk: &'a Desk, scale: u32, arguments: &str) -> (Window<'a>, Picture) {
    let mut window = Window::open(desk, scale, &format!("blocks.gltf --rig look.toml --time 0 {arguments}"));
    let picture = window.wait_for_picture("the blocks", |picture| picture.pixels == rendered(desk, picture, arguments));
    (window, picture)
}

/// What `render` draws at the picture's size.
fn rendered(desk: &Desk, picture: &Picture, arguments: &str) -> Pixels {
    let UVec2 { x, y } = picture.pixels.size;
    desk.tool(
        PROGRAM,
        &format!("render blocks.gltf --rig look.toml --framing motion --size {x}x{y} -o x.png {arguments}"),
    );
    desk.image("x.png")
}

fn type_key(window: &Window, key: &str, value: &str) {
    window.press("ctrl+f");
    window.enter(key);
    window.click(FIRST_FOUND_KEY);
    window.enter(value);
}

fn saved(desk: &Desk, scope: &Scope, path: &[&str], seconds: f32) -> Option<Value> {
    Rig::open(desk.path("look.toml")).unwrap().get(scope, path, seconds)
}
