//! The real window: clicking, dragging and typing in it, and checking what it shows and writes.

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
const EXPORT_TAB: UVec2 = uvec2(SIZE.x - 205, 33);
const WHOLE_TIMELINE: UVec2 = uvec2(SIZE.x - 165, 63);

const SAVED: &str = "blocks - look.toml - celwright";
const UNSAVED: &str = "blocks - look.toml* - celwright";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("look.toml", PLAIN_RIG);
    desk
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

#[test]
fn with_no_display_it_points_to_render() {
    assert_mentions(&Desk::new().refusal(1, "blocks.gltf"), &["no display", "celwright render"]);
}

#[test]
fn it_orbits_pans_zooms_and_survives_resizing_and_hiding_and_then_rests() {
    let desk = desk();
    let (mut window, first) = open(&desk, 1, "");
    let is_first = |picture: &Picture| picture.pixels == first.pixels;
    let body = first.size_of(RED);

    // A box seen from its corner is wider than from its front.
    window.drag(1, first.center(), ivec2(128, 0));
    window.wait_for_picture("an orbit", |picture| picture.size_of(RED).x > body.x * 12 / 10);
    window.press("0");
    window.wait_for_picture("the rig's camera", is_first);

    window.drag(2, first.center(), ivec2(60, 0));
    let has_moved = |picture: &Picture, by| picture.has(RED) && picture.place_of(RED).x >= first.place_of(RED).x + by;
    window.wait_for_picture("a pan", |picture| has_moved(picture, 58) && !has_moved(picture, 70));
    window.xdotool("click --repeat 5 5");
    window.wait_for_picture("a zoom", |picture| picture.has(RED) && picture.size_of(RED).y < body.y * 6 / 10);

    // From the front with no perspective, the hat is exactly half as wide as the body.
    window.press("0 5");
    let is_half =
        |picture: &Picture| picture.has(RED) && picture.size_of(RED).x.abs_diff(2 * picture.size_of(BLUE).x) <= 3;
    assert!(!is_half(&first));
    window.wait_for_picture("an orthographic view", is_half);
    window.press("0");
    window.xdotool("keydown a");
    window.wait_for_picture("flying to the left", |picture| !picture.has(RED) || has_moved(picture, 10));
    window.xdotool("keyup a key 0");
    window.wait_for_picture("the rig's camera", is_first);

    window.on_window("windowsize", "900 500");
    let is_resized = |picture: &Picture| picture.pixels.size == first.pixels.size - 100;
    window.wait_for_picture("a smaller picture", |picture| {
        is_resized(picture) && picture.pixels == rendered(&desk, picture, "")
    });
    window.on_window("windowunmap --sync", "");
    window.on_window("windowsize", &format!("{} {}", SIZE.x, SIZE.y));
    window.on_window("windowmap --sync", "");
    window.on_window("windowfocus", "");
    window.wait_for_picture("the window to come back", is_first);

    let mut times = Vec::new();
    window.wait("the CPU to rest", |window| {
        times.push(window.cpu_time());
        times.last_chunk().filter(|[first, _, _, _, _, _, _, last]| first == last).map(drop)
    });
    window.quit();
}

#[test]
fn at_twice_the_density_the_picture_has_every_pixel_and_clicks_land() {
    let desk = desk();
    let (mut window, picture) = open(&desk, 2, "");
    assert!(picture.pixels.size.y > SIZE.y, "{}", picture.pixels.size);
    window.click(picture.place_of(GREEN));
    window.press("ctrl+f");
    window.enter("base.color");
    window.click(FIRST_FOUND_KEY * 2);
    window.press("ctrl+a");
    window.enter("#ffff00ff");
    window.wait_for_picture("a yellow feather", |picture| {
        picture.has(YELLOW) && !picture.has(GREEN) && picture.has(BLUE)
    });
    window.press("ctrl+s");
    window.wait_for_message("Saved", 1);
    window.quit();
}

#[test]
fn with_no_model_the_built_in_character_plays_and_every_aov_is_on_view() {
    let desk = desk();
    let mut window = Window::open(&desk, 1, "--rig look.toml");
    window.wait_for_title("character - look.toml - celwright");
    let first = window.wait_for_picture("the character", |_| true);
    window.wait_for_picture("it to move", |picture| picture.pixels != first.pixels);
    window.press("Home");

    let UVec2 { x, y } = first.pixels.size;
    desk.tool(PROGRAM, &format!("render --rig look.toml --framing motion --size {x}x{y} --aov normal -o x.png"));
    window.wait_for_picture("the first frame", |picture| picture.pixels == desk.image("x.png"));
    let (list, normals) = (uvec2(first.corner.x + x - 50, 38), desk.image("x.normal.png"));
    let line = celwright::picture::Aov::ALL.iter().position(|aov| aov.name() == "normal").unwrap() as u32;
    window.click(list);
    window.click(list + uvec2(0, 27 + 21 * line));
    window.wait("the normals", |window| {
        let shown = Picture::cut(&window.screen(), first.corner, first.pixels.size).pixels;
        shown.rgba.iter().zip(&normals.rgba).all(|(shown, normal)| normal[3] < 255 || shown == normal).then_some(())
    });
    window.quit();
}

#[test]
fn edits_are_undone_redone_keyed_reset_and_saved_with_the_comments() {
    let desk = desk();
    let (mut window, first) = open(&desk, 1, "");
    let hat = Scope::Materials("Hair.001".into());
    window.click(first.place_of(BLUE));
    type_key(&window, "base.saturation", "0");
    let is_grey = |picture: &Picture| !picture.has(BLUE) && picture.has(RED) && picture.has(GREEN);
    window.wait_for_picture("a grey hat", is_grey);
    window.wait_for_title(UNSAVED);
    window.press("ctrl+z");
    window.wait_for_picture("an undo", |picture| picture.has(BLUE));
    window.wait_for_title(SAVED);
    window.press("ctrl+shift+z");
    window.wait_for_picture("a redo", is_grey);

    // Straight above the middle of the picture, a light shines from above.
    window.press("Escape l");
    window.drag(1, first.center(), ivec2(0, -(first.pixels.size.y as i32) * 15 / 100));
    window.press("v");
    type_key(&window, "cel.levels", "5");
    window.click(ITS_RESET);
    type_key(&window, "cel.threshold", "0.25");
    window.click(ITS_KEYFRAME);
    window.press("Right Right Right Right Right Right");
    type_key(&window, "cel.threshold", "0.75");
    window.press("ctrl+s");
    window.wait_for_message("Saved", 1);
    window.wait_for_title(SAVED);
    assert_mentions(&desk.text("look.toml"), &["# Easy to find.\n[background]"]);
    assert!(!desk.text("look.toml").contains("levels"));
    assert_eq!(saved(&desk, &hat, &["base", "saturation"], 0.0), Some(Value::Number(0.0)));
    assert_eq!(saved(&desk, &Scope::All, &["cel", "threshold"], 0.125), Some(Value::Number(0.5)));
    let light = Rig::open(desk.path("look.toml")).unwrap().settings(0.0).lights["key"].clone();
    assert!(light.azimuth.abs() <= 1.0 && (light.elevation - 45.0).abs() <= 1.0, "{light:?}");
    window.wait_for_picture("what the saved rig draws", |picture| picture.pixels == rendered(&desk, picture, ""));

    // Quitting asks. Escape stays, and Enter saves.
    type_key(&window, "cel.levels", "3");
    window.press("ctrl+q Escape");
    type_key(&window, "cel.levels", "4");
    window.press("ctrl+q Return");
    window.wait_for_exit();
    assert_eq!(saved(&desk, &Scope::All, &["cel", "levels"], 0.0), Some(Value::Number(4.0)));
}

#[test]
fn a_dragged_joint_is_saved_and_renders_the_same() {
    let desk = desk();
    let (mut window, first) = open(&desk, 1, "--camera Front");
    // The camera looks at the origin, where the nodes are. From above it to its left is a quarter turn.
    window.press("p");
    window.click(first.center());
    window.drag(1, first.center() - uvec2(0, 60), ivec2(-60, 60));
    window.press("Escape ctrl+s");
    window.wait_for_message("Saved", 1);
    let Some(Value::Vector(turn)) = saved(&desk, &Scope::All, &["joints", "Body"], 0.0) else { panic!("no pose") };
    assert!(turn.abs_diff_eq(glam::vec3(0.0, 0.0, 90.0), 2.0), "{turn}");
    let lying = rendered(&desk, &first, "--camera Front");
    let [min, end] = lying.extent(|pixel| pixel == RED);
    assert!((end - min).x > (end - min).y * 18 / 10 && lying.extent(|pixel| pixel == BLUE)[1].x <= min.x + 1);
    window.wait_for_picture("the pose", |picture| picture.has(RED) && picture.size_of(RED) == end - min);
    window.quit();
}

#[test]
fn parts_are_hidden_and_framed_and_views_are_keyframed() {
    let desk = desk();
    let (mut window, first) = open(&desk, 1, "");
    window.click(FIRST_EYE);
    window.wait_for_picture("no body", |picture| !picture.has(RED) && picture.has(BLUE));
    window.press("ctrl+z");
    window.wait_for_picture("the body again", |picture| picture.pixels == first.pixels);

    window.press("k Right Right Right Right Right Right");
    window.click(first.place_of(GREEN));
    window.press("f Escape");
    let is_close = |picture: &Picture| picture.size_of(GREEN).x > picture.pixels.size.min_element() * 8 / 10;
    let close = window.wait_for_picture("the feather alone", is_close);
    window.press("k ctrl+s");
    window.wait_for_message("Saved", 1);
    // The keys are rounded, which may move an edge into the next pixel.
    for (time, shown) in [("--time 0", &first), ("--time 0.25", &close)] {
        let [drawn, shown] =
            [&rendered(&desk, &first, time), &shown.pixels].map(|all| all.extent(|pixel| pixel == GREEN));
        assert!(drawn.iter().zip(shown).all(|(a, b)| a.chebyshev_distance(b) <= 1), "{time}: {drawn:?} {shown:?}");
    }
    window.quit();
}

#[test]
fn a_saved_shader_reloads_and_a_bad_one_leaves_the_last_good_one_at_work() {
    let desk = desk();
    let shader = |result: &str| {
        desk.write(
            "own.glsl",
            format!("vec3 custom_shade(Surface s, Lighting light, vec3 color) {{\nreturn {result};\n}}"),
        )
    };
    let rig = |ink: &str| {
        desk.write("look.toml", format!("{PLAIN_RIG}[shading]\nshader = 'own.glsl'\n[properties]\nink = '{ink}'\n"))
    };
    let (mut window, _) = open(&desk, 1, "");
    shader("properties.ink.rgb");
    rig("#ffff00");
    window.wait_for_picture("the shader's colour", |picture| picture.has(YELLOW));
    shader("shine");
    window.wait_for_message("own.glsl:2: 'shine'", 1);
    rig("#ff00ff");
    window.wait_for_picture("the last good shader with a new colour", |picture| picture.has(PURPLE));
    shader("1.0 - properties.ink.rgb");
    window.wait_for_picture("the mended shader", |picture| picture.has(GREEN) && !picture.has(PURPLE));
    window.quit();
}

#[test]
fn saved_files_reload_in_the_same_view_and_bad_ones_change_nothing() {
    let desk = desk();
    let mut gltf = blocks::gltf();
    let (mut window, first) = open(&desk, 1, "");
    window.drag(2, first.center(), ivec2(60, 0));
    let moved = window.wait_for_picture("a pan", |picture| picture.place_of(RED).x > first.place_of(RED).x + 50);
    let body_is = |color| {
        let place = moved.place_of(RED);
        move |picture: &Picture| picture.has(color) && picture.place_of(color).x == place.x
    };

    gltf["materials"][0]["pbrMetallicRoughness"] = json!({ "baseColorTexture": { "index": 0 } });
    (gltf["textures"], gltf["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "skin.png" }]));
    desk.write("blocks.gltf", gltf.to_string());
    window.wait_for_message("cannot read the texture skin.png", 1);
    for (name, color) in [("yellow", YELLOW), ("magenta", PURPLE)] {
        desk.tool("convert", &format!("-size 4x4 xc:{name} skin.png"));
        window.wait_for_picture(name, body_is(color));
    }

    desk.write("bad.glb", "not a model");
    window.press("ctrl+o");
    window.enter("bad.glb");
    window.wait_for_message("bad.glb", 1);
    desk.write("look.toml", format!("{PLAIN_RIG}[cel]\nlevles = 3\n"));
    window.wait_for_message("look.toml:8: unknown key `cel.levles`", 1);
    window.wait_for_title(SAVED);
    window.wait_for_picture("the scene as it was", body_is(PURPLE));

    let painted = |color| format!("{PLAIN_RIG}[materials.Skin.base]\ncolor = \"{color}\"\n");
    desk.write("look.toml", painted("#ffff00"));
    window.wait_for_picture("the rig's colour", body_is(YELLOW));

    // With changes on both sides it asks, which dims the window. Undo brings back what the reload replaced.
    type_key(&window, "cel.levels", "7");
    window.wait_for_title(UNSAVED);
    desk.write("look.toml", painted("#ff0000"));
    window.wait("a question", |window| (!window.screen().rgba.contains(&YELLOW)).then_some(()));
    window.press("Return");
    window.wait_for_picture("the file's colour", body_is(RED));
    window.press("ctrl+z");
    window.wait_for_picture("the window's colour", body_is(YELLOW));
    window.press("ctrl+s");
    window.wait_for_message("Saved", 1);
    assert_eq!(saved(&desk, &Scope::All, &["cel", "levels"], 0.0), Some(Value::Number(7.0)));

    window.press("ctrl+o");
    window.enter(desk.write("other one.gltf", blocks::gltf().to_string()).to_str().unwrap());
    window.wait_for_title("other one - look.toml - celwright");
    assert_mentions(&desk.text("config/celwright/recent.json"), &["other one.gltf", "look.toml", "blocks.gltf"]);
    window.quit();
}

#[test]
fn exports_match_the_view_and_the_copied_command() {
    let desk = desk();
    let mut window =
        Window::open(&desk, 1, "blocks.gltf --set background.color=#80ffff --time 0 --size 160x120 --fps 8");
    let first = window.wait_for_picture("the blocks", |_| true);
    window.click(FIRST_LOOK);
    window.wait_for_title("blocks - flat - celwright");
    window.drag(1, first.center(), ivec2(90, 40));
    window.drag(2, first.center(), ivec2(30, 0));
    window.xdotool("click --repeat 2 5");
    window.press("ctrl+e");
    window.enter("it's here.png");
    window.wait_for_message("Exported", 1);
    let run_copied = |window: &mut Window, output: &str| {
        window.press("ctrl+shift+c");
        let command = window.wait("the command", |window| window.clipboard().filter(|text| text.contains(output)));
        let command = command.replacen("celwright", "\"$0\"", 1);
        assert!(desk.command("sh", "-c").arg(&command).arg(PROGRAM).status().unwrap().success(), "{command}");
    };
    let take = |name: &str| {
        let bytes = desk.read(name);
        std::fs::remove_file(desk.path(name)).unwrap();
        bytes
    };
    let exported = take("it's here.png");
    run_copied(&mut window, "here.png");
    assert!(take("it's here.png") == exported);

    // The export has the view's height, so the body is where it is on show, to scale.
    desk.write("still.png", exported);
    let still = Picture { corner: UVec2::ZERO, pixels: desk.image("still.png") };
    let in_heights = |picture: &Picture| {
        let place = picture.place_of(RED).as_vec2() - picture.center().as_vec2();
        place.extend(picture.size_of(RED).y as f32) / picture.pixels.size.y as f32
    };
    window.wait_for_picture("the same view", |picture| in_heights(picture).abs_diff_eq(in_heights(&still), 0.025));

    window.click(EXPORT_TAB);
    window.click(WHOLE_TIMELINE);
    window.press("ctrl+e");
    window.enter("frames/f.png");
    window.wait_for_message("Exported", 2);
    let names = desk.list("frames");
    assert_eq!(names, ["f-0001.png", "f-0002.png", "f-0003.png", "f-0004.png"]);
    let take_all = || names.iter().map(|name| take(&format!("frames/{name}"))).collect::<Vec<_>>();
    let exported = take_all();
    run_copied(&mut window, "f-####.png");
    assert!(take_all() == exported);
    window.quit();
}
