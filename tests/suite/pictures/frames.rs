//! What holds for every frame of every preset.

use celwright::{
    builtin,
    gpu::GpuError,
    picture::Aov,
    rig::{PRESETS, Rig},
    stage::Stage,
};
use glam::UVec2;

use crate::support::studio::{Studio, validated_renderer};

const SIZE: UVec2 = UVec2::new(250, 330);

#[test]
fn every_preset_is_steady_seamless_and_transparent_on_request() {
    let (mut stage, mut renderer) = (Stage::new([builtin::open(builtin::CHARACTER).unwrap()]), validated_renderer());
    let mut pictures = Vec::new();
    for preset in PRESETS {
        let mut rig = Rig::preset(preset.name).unwrap();
        let mut draw = |rig: &Rig, seconds: f32, region: u32| {
            renderer.limit_region(region);
            (
                renderer.render(&stage.shot(rig, seconds, SIZE).unwrap(), SIZE, &[]).unwrap().rgba,
                renderer.objects_created(),
            )
        };
        let (first, _) = draw(&rig, 0.5, u32::MAX);
        let (other, objects) = draw(&rig, 1.5, u32::MAX);
        assert!(first != other, "{} does not move", preset.name);
        let (again, objects_later) = draw(&rig, 0.5, u32::MAX);
        assert!(first == again, "{} depends on the frame before", preset.name);
        assert_eq!(objects, objects_later, "{} makes GPU objects in a steady frame", preset.name);

        // Regions round differently, which can tip a pixel here and there, but a seam would be a whole row.
        let (tiled, _) = draw(&rig, 0.5, 30_000);
        let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
        let changed = first.iter().zip(&tiled).filter(differs).count();
        assert!(changed < 30, "{changed} pixels of {} change when it is drawn in regions", preset.name);

        rig.set("background.color=#00000000").unwrap();
        let (clear, _) = draw(&rig, 0.5, u32::MAX);
        assert_eq!([clear[0][3], clear[(SIZE.x * SIZE.y / 2 + SIZE.x / 2) as usize][3]], [0, 255], "{}", preset.name);
        assert!(!pictures.contains(&first), "{} looks like another preset", preset.name);
        pictures.push(first);
    }
}

#[test]
fn every_aov_can_be_read_with_every_pass_timed() {
    let mut studio = Studio::sphere();
    let picture = studio.set("lines.silhouette.width=8 lights.key.shadow=true").picture(Aov::ALL);
    for layer in &picture.layers {
        assert!(layer.values.iter().all(|value| value.is_finite()), "{}", layer.aov.name());
        assert!(layer.preview.iter().any(|pixel| *pixel != layer.preview[0]), "{}", layer.aov.name());
    }
    let passes: Vec<_> = studio.renderer.timings().iter().map(|(name, _)| *name).collect();
    assert!(
        ["shadow maps", "G-buffer", "lighting", "edges", "ink", "composite"].iter().all(|pass| passes.contains(pass))
    );
}

#[test]
fn a_feature_that_is_off_runs_no_pass() {
    let mut studio = Studio::sphere();
    studio.display();
    let passes: Vec<_> = studio.renderer.timings().iter().map(|(name, _)| *name).collect();
    for pass in ["skin", "shadow maps", "silhouette masks", "inflate", "transparent", "link", "rims", "ink", "wash"] {
        assert!(!passes.contains(&pass), "{pass}");
    }
}

#[test]
fn odd_and_tiny_pictures_draw_and_impossible_ones_are_refused() {
    let mut studio = Studio::sphere();
    studio.set("lines.silhouette.width=64 lights.key.shadow=true");
    for (width, height) in [(1, 1), (3, 500), (501, 2)] {
        assert_eq!(studio.sized(width, height).picture(&[]).rgba.len() as u32, width * height);
    }
    let shot = studio.stage.shot(&studio.rig, 0.0, SIZE).unwrap();
    assert!(matches!(studio.renderer.render(&shot, UVec2::new(0, 9), &[]), Err(GpuError::EmptyPicture)));
    assert!(matches!(studio.renderer.render(&shot, UVec2::new(1 << 20, 9), &[]), Err(GpuError::TooLarge { .. })));
    assert_eq!(studio.sized(9, 9).picture(&[]).size, UVec2::splat(9));
}

#[test]
fn a_camera_that_sees_nothing_draws_the_background() {
    let mut studio = Studio::sphere();
    studio.set("lights.key.shadow=true shading.normals=silhouette lines.silhouette.width=4");
    for position in ["[9,0,0]", "[0,0,20]"] {
        assert!(studio.set(&format!("position={position}")).picture(&[]).rgba.iter().all(|pixel| *pixel == [255; 4]));
    }
}

#[test]
fn dragging_a_key_compiles_nothing_unless_it_switches_an_effect_on() {
    let mut studio = Studio::sphere();
    studio.rig = Rig::preset("anime").unwrap();
    studio.display();
    let objects = studio.renderer.objects_created();
    for key in ["cel.threshold", "phong.ambient.intensity", "base.saturation", "shadow.softness", "lines.by_noise"] {
        studio.set(&format!("{key}=0.3")).display();
        assert_eq!(studio.renderer.objects_created(), objects, "{key}");
    }
}

#[test]
fn the_keys_of_a_layer_that_is_off_bring_in_no_code() {
    let mut studio = Studio::sphere();
    studio.display();
    let objects = studio.renderer.objects_created();
    for key in ["pattern.size", "subsurface.width", "reflection.size", "fresnel.size", "detail.contrast", "hatch.tone"]
    {
        studio.set(&format!("{key}=0.3")).display();
        assert_eq!(studio.renderer.objects_created(), objects, "{key}");
    }
}
