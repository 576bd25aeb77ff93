//! Changing the rig with the panels and the tools.

use super::*;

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
fn what_is_inherited_is_removed_and_the_second_rim_is_aimed() {
    let desk = desk();
    desk.write("base.toml", format!("{PLAIN_RIG}[ramp.stops]\ndark.at = 0.1\nlight.at = 0.9"));
    desk.write("look.toml", "extends = 'base.toml'");
    let (mut window, first) = open(&desk, 1, "");
    // Down the panel are Shading, Ramp and Lights. The first stop's heading is under the ramp's strip.
    let (heading, cross) = (|y| uvec2(SIZE.x - 200, y), |y| uvec2(SIZE.x - 32, y));
    for place in [heading(171), cross(198), heading(144), cross(211)] {
        window.click(place);
    }
    let radius = first.pixels.size.y as f32 * 0.24;
    let mark = (glam::Vec2::from_angle(-200_f32.to_radians()) * radius).as_ivec2();
    window.press("r");
    window.drag(1, first.center().saturating_add_signed(mark), ivec2(0, -100) - mark);
    window.press("ctrl+s");
    window.wait_for_message("Saved", 1);

    let rig = Rig::open(desk.path("look.toml")).unwrap();
    let style = rig.style(celwright::rig::Surface { model: "", object: "", material: "" }, 0.0);
    assert!(rig.settings(0.0).lights.is_empty() && style.ramp.stops.keys().eq(["light"]), "{}", desk.text("look.toml"));
    assert!((style.rim2.angle - 90.0).abs() <= 1.0 && style.rim2.width > 0.0 && style.rim.width == 0.0);
    window.quit();
}

#[test]
fn tones_ramps_morphs_and_time_are_dragged() {
    let (desk, mut gltf) = (desk(), blocks::gltf());
    gltf["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
    gltf["meshes"][0]["extras"] = json!({ "targetNames": ["swell"] });
    desk.write("blocks.gltf", gltf.to_string());
    let (mut window, first) = open(&desk, 1, "--animation Slide");
    window.drag(1, uvec2(270, 577), ivec2(300, 0));
    window.wait_for_picture("a later frame", |picture| picture.has(RED) && picture.place_of(RED).x > first.center().x);

    desk.write("look.toml", format!("{PLAIN_RIG}[shading]\nmodel = 'cel'\n"));
    window.wait_for_message("Reloaded", 1);
    // A strip runs from the far side of a form to the side that faces the light.
    let along_strip = |share: f32, y| uvec2(687 + (285.0 * share) as u32, y);
    window.drag(1, along_strip(0.5, 180), ivec2(57, 0));
    for place in [uvec2(800, 144), uvec2(800, 171), along_strip(0.2, 200)] {
        window.click(place);
    }
    window.drag(1, along_strip(0.2, 208), ivec2(28, 0));
    window.click(uvec2(740, 33));
    window.drag(1, uvec2(830, 171), ivec2(60, 0));
    window.press("ctrl+s");
    window.wait_for_message("Saved", 1);

    let rig = Rig::open(desk.path("look.toml")).unwrap();
    let (style, text) = (rig.style_table(0.0).general, desk.text("look.toml"));
    assert!((style.cel.threshold - 0.4).abs() < 0.02, "{text}");
    assert!(style.ramp.stops.values().any(|stop| (stop.at - 0.3).abs() < 0.02), "{text}");
    assert!(rig.placement("blocks", 0.0).morphs["swell"] > 0.2, "{text}");
    window.quit();
}
