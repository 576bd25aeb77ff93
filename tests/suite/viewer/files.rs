//! Reloading what is saved, and losing nothing that is not.

use super::*;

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
    let (mut window, first) = open(&desk, 1, "");
    window.drag(2, first.center(), ivec2(60, 0));
    let moved = window.wait_for_picture("a pan", |picture| picture.place_of(RED).x > first.place_of(RED).x + 50);
    let body_is = |color| {
        let place = moved.place_of(RED);
        move |picture: &Picture| picture.has(color) && picture.place_of(color).x == place.x
    };

    desk.write("blocks.gltf", textured_blocks());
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
fn the_rig_of_a_killed_viewer_is_offered_to_the_next_but_that_of_a_living_one_is_not() {
    let desk = desk();
    let (mut killed, _) = open(&desk, 1, "");
    type_key(&killed, "cel.levels", "7");
    killed.press("ctrl+shift+s");
    killed.enter("blocks.gltf/look.toml");
    killed.wait_for_message("cannot save the rig", 1);
    killed.wait_for_title(UNSAVED);

    // Had it recovered anything, quitting would ask.
    let other = Window::open(&desk, 1, "blocks.gltf --rig flat --time 0");
    other.press("ctrl+r");
    other.quit();
    drop(killed);

    let mut next = Window::open(&desk, 1, "blocks.gltf --rig flat --time 0");
    next.press("ctrl+r");
    next.wait_for_title(UNSAVED);
    assert_eq!(desk.text("look.toml"), PLAIN_RIG);
    next.press("ctrl+s");
    next.wait_for_message("Saved", 1);
    assert_eq!(desk.text("look.toml"), format!("{PLAIN_RIG}\n[cel]\nlevels = 7\n"));
    next.quit();
    assert!(desk.list("config/celwright/unsaved").is_empty());
}

#[test]
fn neither_the_file_nor_the_window_loses_changes_without_a_question() {
    let desk = desk();
    let (mut window, _) = open(&desk, 1, "");
    let is_asking = |window: &Window| (!window.screen().rgba.contains(&RED)).then_some(());
    let levels = || saved(&desk, &Scope::All, &["cel", "levels"], 0.0);
    let edit_file = |levels: u32| desk.write("look.toml", format!("{PLAIN_RIG}[cel]\nlevels = {levels}\n"));

    // Keep mine.
    type_key(&window, "cel.levels", "7");
    window.wait_for_title(UNSAVED);
    edit_file(3);
    window.wait("a question", is_asking);
    window.click(SECOND_ANSWER);
    window.press("ctrl+s");
    window.wait_for_message("Saved", 1);
    assert_eq!(levels(), Some(Value::Number(7.0)));

    // The file changes while the question of saving is open, so the first Enter only leads to another.
    type_key(&window, "cel.levels", "6");
    window.press("ctrl+n");
    window.wait("a question", is_asking);
    edit_file(4);
    window.press("Return");
    window.wait_for_rest();
    assert_eq!(levels(), Some(Value::Number(4.0)));
    window.press("Return");
    window.wait_for_title("blocks - cel - celwright");
    assert_eq!(levels(), Some(Value::Number(6.0)));

    // Discard.
    type_key(&window, "cel.levels", "5");
    window.press("ctrl+o");
    window.enter("look.toml");
    window.wait_for_rest();
    window.click(SECOND_ANSWER);
    window.wait_for_title(SAVED);
    assert_eq!(levels(), Some(Value::Number(6.0)));
    window.quit();
}
