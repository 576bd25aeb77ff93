//! Starting, looking round and resting.

use super::*;

#[test]
fn with_no_display_it_points_to_render() {
    assert_mentions(&Desk::new().refusal(1, "blocks.gltf"), &["no display", "celwright render"]);
}

#[test]
fn a_model_that_it_cannot_start_with_ends_it_with_the_reason() {
    let desk = desk();
    let (status, messages) = Window::start(&desk, 1, "lost.glb").outcome();
    assert_eq!(status.code(), Some(1));
    assert_mentions(&messages, &["error", "lost.glb"]);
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

    window.wait_for_rest();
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
