//! A long day in the viewer, and a device that fails under it.

use celwright::GpuError;

use super::*;
use crate::support::faults::{Faults, Word::*};

/// Of the model's texture, 2048 pixels a side, with its mip levels.
const TEXTURE_MEGABYTES: usize = 21;

/// Loads the model and resizes the window while the clip plays, draws more frames, and then puts all back.
fn work(window: &mut Window, faults: &Faults, [loads, resizes, frames]: [usize; 3]) {
    let loaded = window.messages().matches("Reloaded the model").count();
    window.press("space");
    for resize in 1..=resizes {
        window.on_window("windowsize --sync", &format!("{} {}", 701 + resize % 97, 301 + resize % 61));
        // So that no size is skipped.
        let before = faults.get(Submissions);
        window.wait("a frame", |_| (faults.get(Submissions) > before + 2).then_some(()));
        if resize * loads / resizes > (resize - 1) * loads / resizes {
            window.press("F5");
            window.wait_for_message("Reloaded the model", loaded + resize * loads / resizes);
        }
    }
    window.on_window("windowsize", "700 300");
    // With the GPU times open, it draws all the time: the picture, and then the panels.
    window.press("F3");
    let start = faults.get(Submissions);
    for frame in (0..=frames as i64).step_by(20) {
        window.wait("frames", |_| (faults.get(Submissions) >= start + 2 * frame).then_some(()));
    }
    window.press("F3 Home");
    window.wait_for_rest();
}

fn leaves_nothing_behind(amounts: [usize; 3]) {
    let Some(faults) = Faults::install() else { return };
    let desk = desk();
    desk.write("blocks.gltf", textured_blocks());
    desk.tool("convert", "-size 2048x2048 xc:red skin.png");
    let (mut window, _) = open(&desk, 1, "--animation Slide");
    let [before, after] = [[3, 3, 20], amounts].map(|amounts| {
        work(&mut window, &faults, amounts);
        let [objects, device_bytes] = [LiveObjects, LiveBytes].map(|word| faults.get(word) as usize);
        [objects, device_bytes >> 20, window.resident_megabytes(), window.count_of("task"), window.count_of("fd")]
    });
    eprintln!("Vulkan objects, device MiB, resident MiB, threads and files: {before:?}, then {after:?}");
    // The counts waver with the frames in flight and the allocators' blocks, but by less than one for each load.
    let slack = [8, 4 * TEXTURE_MEGABYTES, 6 * TEXTURE_MEGABYTES, 4, 4];
    assert!((0..slack.len()).all(|kind| after[kind] <= before[kind] + slack[kind]));
    window.quit();
}

#[test]
fn loads_resizes_and_frames_leave_nothing_behind() {
    leaves_nothing_behind([14, 20, 100]);
}

#[test]
#[ignore = "takes many minutes"]
fn a_long_day_leaves_nothing_behind() {
    leaves_nothing_behind([200, 500, 10_000]);
}

#[test]
fn the_window_outlives_a_lack_of_memory_and_its_rig_outlives_the_device() {
    let Some(faults) = Faults::install() else { return };
    let desk = desk();
    let (mut window, _) = open(&desk, 1, "");
    window.wait_for_rest();
    faults.set(MemoryLimit, faults.get(LiveBytes));
    desk.tool("convert", "-size 4096x4096 xc:yellow skin.png");
    desk.write("blocks.gltf", textured_blocks());
    window.wait_for_message(&GpuError::OutOfMemory.to_string(), 1);
    faults.set(MemoryLimit, 0);
    type_key(&window, "cel.levels", "7");
    window.wait_for_picture("the model, now that it fits", |picture| picture.has(YELLOW));
    window.wait_for_title(UNSAVED);
    window.wait_for_rest();

    faults.set(SubmissionsUntilLost, 1);
    window.press("Right");
    let (status, messages) = window.outcome();
    assert_eq!(status.code(), Some(1));
    assert_mentions(&messages, &[&GpuError::DeviceLost.to_string(), "the next viewer will offer it"]);
    let mut next = Window::open(&desk, 1, "blocks.gltf --rig flat --time 0");
    next.press("ctrl+r ctrl+s");
    next.wait_for_message("Saved", 1);
    assert_eq!(saved(&desk, &Scope::All, &["cel", "levels"], 0.0), Some(Value::Number(7.0)));
    next.quit();
}
