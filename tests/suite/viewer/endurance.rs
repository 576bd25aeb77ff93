//! A short run of what a long day in the viewer does.

use super::*;

const ROUNDS: usize = 16;
/// Of the model's texture, 2048 pixels a side, with its mip levels.
const TEXTURE_MEGABYTES: usize = 21;

/// What the GPU times say as they are closed.
fn gpu_objects(window: &mut Window) -> usize {
    let readings = window.messages().matches(" GPU objects").count() + 1;
    window.press("F3 F3");
    window.wait_for_message(" GPU objects", readings);
    window.messages().rsplit_once(" GPU objects").unwrap().0.rsplit(' ').next().unwrap().parse().unwrap()
}

/// Loads the model and resizes the window while the clip plays, and then puts all back.
fn work(window: &mut Window, rounds: usize) {
    let loads = window.messages().matches("Reloaded the model").count();
    window.press("space");
    for round in 1..=rounds {
        window.on_window("windowsize", &format!("{} {}", 700 + round, 300 + round));
        window.press("F5");
        window.wait_for_message("Reloaded the model", loads + round);
    }
    window.on_window("windowsize", "700 300");
    window.press("Home");
    window.wait_for_rest();
}

#[test]
fn loads_resizes_and_frames_leave_nothing_behind() {
    let desk = desk();
    desk.write("blocks.gltf", textured_blocks());
    desk.tool("convert", "-size 2048x2048 xc:red skin.png");
    let (mut window, _) = open(&desk, 1, "--animation Slide");
    work(&mut window, 2);
    // Images of an earlier size are kept for a few frames.
    let objects = (0..3).map(|_| gpu_objects(&mut window)).min().unwrap();
    let [threads, files] = ["task", "fd"].map(|kind| window.count_of(kind));
    let megabytes = window.resident_megabytes();
    work(&mut window, ROUNDS);
    let grown = window.resident_megabytes().saturating_sub(megabytes);
    assert!(grown < ROUNDS * TEXTURE_MEGABYTES / 2, "it grew by {grown} MB");
    // The counts waver with the frames in flight, but by less than one for each round.
    let now = (0..10).map(|_| gpu_objects(&mut window)).find(|&now| now < objects + ROUNDS / 2);
    assert!(now.is_some(), "{}", window.messages());
    assert!(window.count_of("task") < threads + ROUNDS / 2 && window.count_of("fd") < files + ROUNDS / 2);
    window.quit();
}
