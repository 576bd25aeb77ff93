//! SVG, as rsvg-convert draws it and xmllint reads it.

use std::path::Path;

use celwright::{export::Export, rig::Rig, stage::Stage};
use glam::{IVec2, uvec2};
use serde_json::json;

use crate::support::{
    blocks,
    desk::{Desk, PROGRAM, Pixels},
    gltf::{Gltf, Shape},
    studio::validated_renderer,
};

const CORNER_VIEW: &str = "--set camera.azimuth=30 --set camera.elevation=20";

fn drawn(desk: &Desk, name: &str) -> Pixels {
    desk.tool("rsvg-convert", &format!("{name} -o drawn.png"));
    desk.image("drawn.png")
}

/// What an XPath expression, with no spaces in it, comes to.
fn query(desk: &Desk, name: &str, expression: &str) -> String {
    desk.says("xmllint", &format!("--xpath {expression} {name}"))
}

/// The share of the ink in `from` that has ink in `to` within 2 pixels.
fn share_near(from: &Pixels, to: &Pixels) -> f32 {
    let size = from.size.as_ivec2();
    let is_ink = |image: &Pixels, at: IVec2| {
        at == at.clamp(IVec2::ZERO, size - 1) && image.at(at.x as u32, at.y as u32)[3] >= 128
    };
    let square = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let disc: Vec<_> = square(IVec2::splat(5)).map(|at| at - 2).filter(|step| step.length_squared() <= 4).collect();
    let ink: Vec<_> = square(size).filter(|&at| is_ink(from, at)).collect();
    assert!(ink.len() > 500, "only {} pixels of ink", ink.len());
    ink.iter().filter(|&&at| disc.iter().any(|&step| is_ink(to, at + step))).count() as f32 / ink.len() as f32
}

#[track_caller]
fn assert_ink_agrees(desk: &Desk, scene: &str, svg_options: &str) {
    let render = format!("render {scene} --set background.color=#ffffff00 --validate");
    desk.tool(PROGRAM, &format!("{render} {svg_options} -o a.svg"));
    desk.tool(PROGRAM, &format!("{render} --aov lines -o a.png"));
    let (vector, raster) = (drawn(desk, "a.svg"), desk.image("a.lines.png"));
    let shares = [share_near(&vector, &raster), share_near(&raster, &vector)];
    assert!(shares.iter().all(|&share| share >= 0.98), "{scene} {svg_options}: {shares:?}");
}

#[test]
fn a_cube_is_a_handful_of_paths() {
    let desk = Desk::new();
    desk.write("cube.glb", Gltf::of(&Shape::cube()).glb());
    for (options, most_paths) in [("", 12), ("--outlines", 12), ("--fills", 15)] {
        desk.tool(PROGRAM, &format!("render cube.glb {CORNER_VIEW} {options} -o cube.svg"));
        let paths: u32 = query(&desk, "cube.svg", "count(//*[local-name()='path'])").parse().unwrap();
        assert!((2..=most_paths).contains(&paths) && desk.read("cube.svg").len() < 6000, "{}", desk.text("cube.svg"));
    }
    assert_ink_agrees(&desk, &format!("cube.glb {CORNER_VIEW}"), "");
}

#[test]
fn a_sphere_is_one_closed_stroke_of_the_rigs_width_and_colour() {
    let desk = Desk::new();
    desk.write("ball.glb", Gltf::of(&Shape::sphere(96)).glb());
    let look = "--rig flat --set lines.silhouette.width=8 --set lines.silhouette.color=#204080 --size 540x540";
    for samples in [1, 2] {
        desk.tool(PROGRAM, &format!("render ball.glb {look} --samples {samples} -o ball.svg"));
        let attribute = |name| query(&desk, "ball.svg", &format!("string(//*[@id='silhouette']//@{name}[../@d])"));
        assert_eq!(query(&desk, "ball.svg", "count(//@d)"), "1");
        assert_eq!([attribute("stroke"), attribute("stroke-width")], ["#204080", "4"]);
        let path = attribute("d");
        assert!(path.ends_with('Z') && (2..=16).contains(&path.matches(['C', 'L']).count()), "{path}");
    }
}

#[test]
fn wide_lines_lie_on_the_same_side_of_the_edge_as_in_the_raster() {
    let desk = Desk::new();
    for look in ["silhouette.placement=inside", "silhouette.placement=center", "silhouette.placement=outside"] {
        let lines = format!("--set lines.silhouette.width=20 --set lines.crease.width=6 --set lines.{look}");
        assert_ink_agrees(&desk, &format!("blocks.gltf --rig flat --size 360x540 {CORNER_VIEW} {lines}"), "");
    }
}

#[test]
fn a_characters_ink_lies_where_the_rasters_does() {
    let desk = Desk::new();
    for (look, options) in [("--rig cel", ""), ("--rig wing-it", ""), ("--rig sketch", "--outlines")] {
        assert_ink_agrees(&desk, &format!("builtin:character --size 720x1080 {CORNER_VIEW} {look}"), options);
    }
    for name in ["kaykit_mage.glb", "big_buck_bunny.glb"] {
        match Path::new("../shared/models/characters").join(name).canonicalize() {
            Ok(path) => assert_ink_agrees(&desk, &format!("{} --size 1080x1080", path.display()), ""),
            Err(_) => eprintln!("skipped: {name} is not in ../shared/models"),
        }
    }
}

#[test]
fn fills_and_the_background_have_the_pictures_colours() {
    let desk = Desk::new();
    let look = format!("--size 200x300 {CORNER_VIEW} --set shading.model=cel --set lines.silhouette.width=9");
    let filtered = "--set filter.negative=true --set filter.grayscale=true --set background.gradient=#3060a0";
    for extra in ["", filtered] {
        desk.render(&format!("{look} {extra} --fills -o a.svg"));
        desk.render(&format!("{look} {extra} -o a.png"));
        let (vector, raster) = (drawn(&desk, "a.svg"), desk.image("a.png"));
        let far = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4);
        // What is left is anti-aliasing, which SVG does on display values.
        let wrong = vector.rgba.iter().zip(&raster.rgba).filter(far).count();
        assert!(wrong < raster.rgba.len() / 20, "{extra}: {wrong}");
    }
}

#[test]
fn names_stay_text() {
    let (desk, mut gltf) = (Desk::new(), blocks::gltf());
    gltf["nodes"][0]["name"] = json!("\"><script>&]]>\u{1b}顔");
    desk.write("a<&.gltf", gltf.to_string());
    desk.tool(PROGRAM, "render a<&.gltf --size 200x300 -o a.svg");
    let label = query(&desk, "a.svg", "string(//*[@id='silhouette']/*[1]/@*[local-name()='label'])");
    assert_eq!(label, "\"><script>&]]>\\u{1b}顔");
    assert!(query(&desk, "a.svg", "string(//*[local-name()='title'])").starts_with("a<&"));
}

#[test]
fn the_file_is_the_same_every_time_and_lines_run_on_across_regions() {
    let (desk, mut renderer) = (Desk::new(), validated_renderer());
    let mut stage = Stage::new([Gltf::of(&Shape::sphere(64)).load()]);
    let mut rig = Rig::preset("flat").unwrap();
    rig.set("lines.silhouette.width=6").unwrap();
    let mut write = |name: &str, region: u32| {
        renderer.limit_region(region);
        Export::new(desk.path(name), uvec2(300, 300)).unwrap().run(&mut renderer, &mut stage, &rig, |_, _| ()).unwrap();
        desk.text(name)
    };
    assert_eq!(write("a.svg", u32::MAX), write("b.svg", u32::MAX));
    assert_eq!(write("cut.svg", 30_000).matches("<path").count(), 1);
    assert!(share_near(&drawn(&desk, "cut.svg"), &drawn(&desk, "a.svg")) == 1.0);
}
