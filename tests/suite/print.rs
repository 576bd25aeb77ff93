//! Supersampling, and pictures that are drawn in tiles.

use celwright::{
    picture::Aov,
    rig::Rig,
    stage::{Cast, Stage},
};
use glam::{Vec4, uvec2};

use crate::support::{
    blocks,
    desk::{Desk, assert_mentions},
    studio::validated_renderer,
};

#[test]
fn samples_are_averaged_in_linear_light_and_ids_and_normals_stay_true() {
    let (mut renderer, size) = (validated_renderer(), uvec2(40, 60));
    let mut rig = Rig::preset("cel").unwrap();
    rig.set("camera.azimuth=30").unwrap();
    let shot = Stage::new([blocks::model()]).shot(&rig, 0.0, size).unwrap();
    let aovs = [Aov::Color, Aov::Normal, Aov::FaceId, Aov::Depth];
    let (small, large) =
        (renderer.render_sampled(&shot, size, 3, &aovs).unwrap(), renderer.render(&shot, size * 3, &aovs).unwrap());
    for (at, first) in (0..60).flat_map(|y| (0..40).map(move |x| (y * 40 + x, y * 360 + x * 3))) {
        let samples =
            |layer: usize| [0, 1, 2, 120, 121, 122, 240, 241, 242].map(|step| large.layers[layer].values[first + step]);
        let [color, normal, id, depth] = [0, 1, 2, 3].map(|layer| small.layers[layer].values[at]);
        assert!(color.abs_diff_eq(samples(0).iter().sum::<Vec4>() / 9.0, 1e-5));
        assert!((normal.length() - id.x.min(1.0)).abs() < 1e-3, "{normal} on face {id}");
        assert_eq!([id, depth], [samples(2)[4], samples(3)[4]]);
    }
}

#[test]
fn tiles_leave_no_seam() {
    // Tall and narrow, so that it takes several tiles and few pixels.
    let (mut renderer, size) = (validated_renderer(), uvec2(96, 4200));
    for preset in ["wing-it", "sketch", "watercolor"] {
        let mut rig = Rig::preset(preset).unwrap();
        rig.set("camera.zoom=1.5").unwrap();
        let shot = Cast::default().load().unwrap().shot(&rig, 0.0, uvec2(100, 100)).unwrap();
        let (tiled, whole) =
            (renderer.render_sampled(&shot, size, 1, &[]).unwrap(), renderer.render(&shot, size, &[]).unwrap());
        let far = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 16);
        // Rounding moves a few edge pixels, where a seam would spoil much of one row.
        let rows = tiled.rgba.chunks(96).zip(whole.rgba.chunks(96));
        let worst = rows.map(|(a, b)| a.iter().zip(b).filter(far).count()).max().unwrap();
        assert!(tiled.size == size && worst <= 8, "{preset}: {worst}");
    }
}

#[test]
fn samples_may_outnumber_the_largest_image_of_the_device() {
    let desk = Desk::new();
    // 40,000 samples across, with a background that fades over all of them.
    let look = "--size 5000x16 --set background.gradient=#000000 --set background.angle=0 --set camera.fov=0";
    desk.render(&format!("{look} --samples 8 -o fine.png"));
    desk.render(&format!("{look} -o plain.png"));
    let (fine, plain) = (desk.image("fine.png"), desk.image("plain.png"));
    assert!((0..4990).all(|x| fine.at(x, 0)[0].abs_diff(plain.at(x, 0)[0]) <= 1 || (2490..2510).contains(&x)));
    assert_eq!(fine.at(2500, 10), [255, 0, 0, 255]);
}

#[test]
fn every_format_takes_a_picture_in_bands() {
    let desk = Desk::new();
    let look = "--size 24x4100 --set background.gradient=#204060 --set camera.zoom=30";
    for output in
        ["a.png --aov depth", "a.webp", "deep.png --bit-depth 16", "a.apng --frames 1", "a.exr --aov depth", "a.ora"]
    {
        desk.render(&format!("{look} -o {output}"));
    }
    desk.tool("ffmpeg", "-v error -apply_trc iec61966_2_1 -i a.exr exr.png");
    desk.tool("ffmpeg", "-v error -i a.apng -frames:v 1 apng.png");
    desk.tool("unzip", "-q a.ora mergedimage.png");
    let png = desk.image("a.png");
    assert_eq!((png.size, desk.image("a.depth.png").size), (uvec2(24, 4100), uvec2(24, 4100)));
    assert!(png.at(0, 0)[0] > 250 && png.at(0, 4099)[0] < 40);
    for name in ["a.webp", "deep.png", "apng.png", "exr.png", "mergedimage.png"] {
        assert!(desk.image(name).distance(&png) <= 1, "{name}: {}", desk.image(name).distance(&png));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_at_once() {
    let desk = Desk::new();
    assert_mentions(
        &desk.refusal(1, "render blocks.gltf --size 16384x16384 --samples 8 -o a.png"),
        &["reach", "too large"],
    );
    assert_mentions(&desk.refusal(2, "render blocks.gltf --samples 0 -o a.png"), &["--samples"]);
    assert_mentions(&desk.refusal(2, "render blocks.gltf --fills -o a.png"), &["only SVG"]);
    assert_mentions(&desk.refusal(2, "render blocks.gltf --aov depth -o a.svg"), &["AOVs"]);
    assert_eq!(desk.list("."), ["blocks.gltf"]);
}
