//! Exports from the window, each against what the copied command writes.

use super::*;

const EXPORT_TAB: UVec2 = uvec2(SIZE.x - 205, 33);
/// It opens a row of buttons at the pointer.
const TIMELINE_EXTRAS: UVec2 = uvec2(606, SIZE.y - 53);
const ON_TWOS: UVec2 = uvec2(TIMELINE_EXTRAS.x + 146, TIMELINE_EXTRAS.y + 19);

/// A place in a row of the Export panel, this far from the window's right.
fn row(index: u32, from_right: u32) -> UVec2 {
    uvec2(SIZE.x - from_right, 63 + 27 * index)
}

fn fill_in(window: &Window, place: UVec2, text: &str) {
    window.click(place);
    window.enter(text);
}

fn choose_format(window: &Window, list: UVec2, extension: &str) {
    let line = celwright::export::Format::extensions().position(|known| known == extension).unwrap();
    window.click(list);
    window.click(list + uvec2(0, 27 + 21 * line as u32));
}

/// The files of an export, once the copied command has been seen to write the very same.
fn export(desk: &Desk, window: &mut Window, name: &str) -> Vec<Vec<u8>> {
    let number = window.messages().matches("Exported").count() + 1;
    let folder = format!("out{number}");
    let take = || {
        let files: Vec<_> =
            desk.list(&folder).into_iter().map(|name| (desk.read(&format!("{folder}/{name}")), name)).collect();
        std::fs::remove_dir_all(desk.path(&folder)).unwrap();
        files
    };
    window.press("ctrl+e");
    window.enter(desk.path(&folder).join(name).to_str().unwrap());
    window.wait_for_message("Exported", number);
    let exported = take();
    window.press("ctrl+shift+c");
    let command = window.wait("the command", |window| window.clipboard().filter(|text| text.contains(&folder)));
    let command = command.replacen("celwright", "\"$0\"", 1);
    assert!(
        desk.command("sh", "-c").arg(&command).arg(PROGRAM).current_dir("/").status().unwrap().success(),
        "{command}"
    );
    assert!(take() == exported, "{command}");
    exported.into_iter().map(|(bytes, _)| bytes).collect()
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
    let exported = export(&desk, &mut window, "it's here.png").remove(0);

    // The export has the view's height, so the body is where it is on show, to scale.
    desk.write("still.png", exported);
    let still = Picture { corner: UVec2::ZERO, pixels: desk.image("still.png") };
    let in_heights = |picture: &Picture| {
        let place = picture.place_of(RED).as_vec2() - picture.center().as_vec2();
        place.extend(picture.size_of(RED).y as f32) / picture.pixels.size.y as f32
    };
    window.wait_for_picture("the same view", |picture| in_heights(picture).abs_diff_eq(in_heights(&still), 0.025));

    window.quit();
}

#[test]
fn every_choice_of_the_panel_reaches_the_files_and_the_command() {
    let desk = desk();
    let (mut window, _) = open(&desk, 1, "--animation blocks.gltf:Slide --fps 8");
    let [left, right, checkbox] = [165, 60, 204];
    for place in [TIMELINE_EXTRAS, ON_TWOS, EXPORT_TAB, EXPORT_TAB] {
        window.click(place);
    }
    fill_in(&window, row(2, left), "64");
    fill_in(&window, row(2, right), "48");

    choose_format(&window, row(4, left), "svg");
    window.click(row(5, checkbox));
    let drawing = String::from_utf8(export(&desk, &mut window, "drawing").remove(0)).unwrap();
    assert_mentions(&drawing, &["#ff0000"]);

    window.click(row(0, left));
    fill_in(&window, row(3, left), "2");
    fill_in(&window, row(4, left), "3");
    fill_in(&window, row(4, right), "6");
    choose_format(&window, row(6, left), "png");
    window.click(row(7, checkbox));
    let frames = export(&desk, &mut window, "frame.png");
    assert!(frames.len() == 4 && frames[0] == frames[1] && frames[1] != frames[2], "the poses are not on twos");
    assert_eq!(frames[0][24], 16, "the PNG's bit depth");
    assert_mentions(&window.clipboard().unwrap(), &["--frames 3-6", "--samples 2", "frame-####.png"]);

    fill_in(&window, row(5, left), "2");
    choose_format(&window, row(6, left), "mp4");
    fill_in(&window, row(7, left), "40");
    export(&desk, &mut window, "movie");
    assert_mentions(&window.clipboard().unwrap(), &["--frames 3-6:2", "--quality 40", "movie.mp4"]);

    window.click(row(0, right));
    fill_in(&window, row(4, left), "5");
    desk.write("turn.gif", export(&desk, &mut window, "turn.gif").remove(0));
    assert_eq!(desk.image("turn.gif").size, uvec2(64, 5 * 48));
    window.quit();
}
