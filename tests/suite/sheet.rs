//! Sprite sheets, read back as a game would read them.

use std::collections::HashSet;

use glam::{UVec2, uvec2};
use serde_json::{Value, json};

use crate::support::desk::{Desk, PROGRAM, Pixels, assert_mentions};

fn draw(desk: &Desk, name: &str, arguments: &str) {
    desk.tool(PROGRAM, &format!("sheet blocks.gltf --rig flat --validate --size 64x64 -o {name}.png {arguments}"));
}

/// The sheet's JSON, and each frame put back in its whole cell.
fn cells(desk: &Desk, name: &str, arguments: &str) -> (Value, Vec<Pixels>) {
    draw(desk, name, &format!("--fps 4 {arguments}"));
    let json: Value = serde_json::from_slice(&desk.read(&format!("{name}.json"))).unwrap();
    let page = desk.image(json["meta"]["image"].as_str().unwrap());
    assert_eq!(pair(&json["meta"]["size"], ["w", "h"]), page.size);
    let cell = |frame: &Value| {
        let (from, size) = (pair(&frame["frame"], ["x", "y"]), pair(&frame["frame"], ["w", "h"]));
        let to = pair(&frame["spriteSourceSize"], ["x", "y"]);
        let mut rgba = vec![[0; 4]; 64 * 64];
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let pixel = page.at(from.x + x, from.y + y);
            rgba[((to.y + y) * 64 + to.x + x) as usize] = if pixel[3] > 0 { pixel } else { [0; 4] };
        }
        Pixels { size: UVec2::splat(64), rgba }
    };
    let cells = json["frames"].as_array().unwrap().iter().map(cell).collect();
    (json, cells)
}

fn pair(json: &Value, names: [&str; 2]) -> UVec2 {
    UVec2::from_array(names.map(|name| json[name].as_u64().unwrap() as u32))
}

fn body(cell: &Pixels) -> [UVec2; 2] {
    cell.extent(|[red, green, blue, alpha]| red > 128 && green < 128 && blue < 128 && alpha >= 128)
}

#[test]
fn a_packed_sheet_has_a_tag_for_each_clip_and_direction_and_loses_no_pixel() {
    let desk = Desk::new();
    let (json, packed) = cells(&desk, "packed", "--clips all --directions 2");
    let tags =
        json["meta"]["frameTags"].as_array().unwrap().iter().map(|tag| json!([tag["name"], tag["from"], tag["to"]]));
    let expected = json!([["Slide_000", 0, 3], ["Slide_180", 4, 7], ["IDLE_000", 8, 9], ["IDLE_180", 10, 11]]);
    assert_eq!(Value::from_iter(tags), expected);
    assert!(
        json["frames"].as_array().unwrap().iter().all(|frame| frame["duration"] == 250 && frame["trimmed"] == true)
    );
    assert!(packed == cells(&desk, "grid", "--clips Slide,IDLE --directions 2 --grid").1);
    assert_eq!(desk.image("grid.png").size, uvec2(4 * 64, 4 * 64));
    assert!(desk.image("packed.png").size.element_product() < 12 * 64 * 64 / 2);
}

#[test]
fn every_view_has_one_scale_and_stands_on_the_pivot() {
    let (json, cells) = cells(&Desk::new(), "sheet", "--clips all --directions 4");
    let pivot = pair(&json["meta"]["slices"][0]["keys"][0]["pivot"], ["x", "y"]);
    let first = body(&cells[0]);
    assert_eq!(first[0] + first[1], pivot * 2);
    assert!(cells.iter().all(|cell| body(cell).map(|corner| corner.y) == first.map(|corner| corner.y)));
    assert!(cells[16..].iter().all(|idle| body(idle) == first));
    assert!(body(&cells[3])[0].x > first[1].x, "the slide travels");
    for cell in &cells {
        let [min, end] = cell.extent(|pixel| pixel[3] > 0);
        assert!(min.min_element() > 0 && end.max_element() < 64);
    }
}

#[test]
fn in_place_takes_out_the_travel() {
    let (_, cells) = cells(&Desk::new(), "sheet", "--animation Slide --directions 1 --in-place");
    assert!(cells.len() == 4 && cells.iter().all(|cell| body(cell) == body(&cells[0])));
}

#[test]
fn the_normal_map_matches_and_is_in_the_cameras_space() {
    let desk = Desk::new();
    draw(&desk, "sheet", "--animation none --directions 1 --grid --normal-map --set camera.azimuth=45");
    let (color, normals) = (desk.image("sheet.png"), desk.image("sheet.normal.png"));
    assert!(color.rgba.iter().map(|pixel| pixel[3]).eq(normals.rgba.iter().map(|pixel| pixel[3])));
    for (x, expected) in [(26, [37, 128, 218]), (38, [218, 128, 218])] {
        assert!(normals.at(x, 45).iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{:?}", normals.at(x, 45));
    }
}

#[test]
fn a_thin_line_stays_a_pixel_wide_in_a_small_cell() {
    let (_, cells) = cells(&Desk::new(), "sheet", "--animation none --directions 1 --set lines.silhouette.width=3");
    let ink = |[red, _, _, alpha]: [u8; 4]| f32::from(alpha) / 255.0 * (1.0 - (f32::from(red) / 255.0).powf(2.2));
    let width: f32 = (0..32).map(|x| ink(cells[0].at(x, 45))).sum();
    assert!((0.9..1.4).contains(&width), "{width}");
}

#[test]
fn pixel_art_has_hard_pixels_one_pixel_lines_and_few_colours() {
    let look = "--set lines.silhouette.width=3 --set shading.model=gooch --set camera.elevation=20";
    let (_, cells) = cells(&Desk::new(), "sheet", &format!("--directions 5 --pixel-art --colors 8 {look}"));
    let colors: HashSet<_> = cells.iter().flat_map(|cell| &cell.rgba).filter(|pixel| pixel[3] > 0).collect();
    assert!(colors.len() == 8 && colors.iter().all(|pixel| pixel[3] == 255), "{colors:?}");
    for cell in &cells {
        let row: Vec<_> = (0..64).map(|x| cell.at(x, 45)).filter(|pixel| pixel[3] > 0).collect();
        let inked: Vec<_> = (0..row.len()).filter(|&x| row[x] == [0, 0, 0, 255]).collect();
        assert_eq!(inked, [0, row.len() - 1]);
    }
}

#[test]
fn a_turnaround_shows_three_sides_on_the_rigs_background() {
    let desk = Desk::new();
    draw(&desk, "out/page", "--turnaround --set background.color=#ffffff --set rotation=90,0,0");
    let page = desk.image("out/page.png");
    assert_eq!((page.size, page.at(0, 0), desk.list("out").len()), (uvec2(192, 64), [255; 4], 1));
    // Lying towards the camera, the blocks show their feather, their side with the feather to the right, and their base.
    let (red, green) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    assert_eq!([22, 64 + 22, 64 + 56, 128 + 22].map(|x| page.at(x, 32)), [green, red, green, red]);
}

#[test]
fn a_sheet_that_cannot_fit_is_refused_at_once() {
    let refusal = Desk::new().refusal(2, "sheet blocks.gltf -o a.png --directions 360 --fps 1000");
    assert_mentions(&refusal, &["at most 50000 views"]);
}

#[test]
fn lines_of_no_weight_stay_off_however_small_the_cell() {
    let desk = Desk::new();
    for style in ["", "--pixel-art"] {
        draw(&desk, "none", &format!("--directions 1 --fps 1 {style}"));
        draw(
            &desk,
            "light",
            &format!("--directions 1 --fps 1 {style} --set lines.silhouette.width=auto --set lines.weight=0"),
        );
        assert!(desk.image("none.png") == desk.image("light.png"), "{style}");
    }
}
