use celwright::picture::Aov;
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use super::BYTE;
use crate::support::{gltf::*, studio::*};

fn glass(color: Vec3, alpha: f32) -> serde_json::Value {
    let mut material = plain(color.extend(alpha));
    material["alphaMode"] = json!("BLEND");
    material
}

#[test]
fn panes_blend_from_the_back_and_show_the_lines_behind_them() {
    let square = Shape::square();
    let mut studio = Studio::new(&arrange(&[
        ("near", &square, placed(1.0, 0.0, 0.0, 2.0), glass(Vec3::X, 0.5)),
        ("far", &square, placed(1.0, 0.0, 0.0, 1.0), glass(Vec3::Z, 0.25)),
        ("behind", &square, placed(0.4, -0.5, 0.0, 0.0), plain(Vec3::Y.extend(1.0))),
        ("before", &square, placed(0.2, 0.5, 0.0, 3.0), plain(Vec3::Y.extend(1.0))),
    ]));
    let plate = studio.set("lines.silhouette.width=30").capture(Aov::Color);
    let through = |color: Vec3| color.lerp(Vec3::Z, 0.25).lerp(Vec3::X, 0.5);
    for (x, expected) in [
        (0.1, through(Vec3::ONE)),
        (-0.5, through(Vec3::Y)),
        (-0.09, through(Vec3::ZERO)),
        (0.5, Vec3::Y),
        (0.72, Vec3::ZERO),
    ] {
        assert!(plate.at(x, 0.0).truncate().abs_diff_eq(expected, 2.0 * BYTE), "{} at {x}", plate.at(x, 0.0));
    }
}

#[test]
fn panes_of_one_mesh_blend_from_the_back_too() {
    let mut panes = Shape::default();
    [2.0, 0.0, 1.0].into_iter().for_each(|z| panes.add_square(Vec3::Z * z, Vec3::X, Vec3::Y));
    let mut gltf = Gltf::of(&panes);
    let colors: Vec<_> = [Vec3::X, Vec3::Z, Vec3::Y].into_iter().flat_map(|color| [color.to_array(); 4]).collect();
    gltf.primitive()["attributes"]["COLOR_0"] = json!(gltf.add_accessor(&colors));
    gltf.paint(glass(Vec3::ONE, 0.5));
    let expected = Vec3::ONE.lerp(Vec3::Z, 0.5).lerp(Vec3::Y, 0.5).lerp(Vec3::X, 0.5);
    Studio::new(&gltf)
        .capture(Aov::Color)
        .assert_matches(2.0 * BYTE, |place| (place.length() < 0.9).then_some(expected));
}

#[test]
fn glass_gets_the_same_shading_as_a_solid() {
    let mut studio = Studio::sphere();
    let solid = studio.set("shading.model=gooch background.color=#000000").capture(Aov::Color);
    let mut gltf = Gltf::of(&Shape::sphere(96));
    gltf.paint(glass(Studio::BASE, 0.5));
    let half = |place: Vec2| sphere_normal(place).map(|_| solid.at(place.x, place.y).truncate() / 2.0);
    studio.show(&gltf).capture(Aov::Color).assert_matches(BYTE, half);
}

#[test]
fn solid_texels_get_depth_lines_and_shadows_and_holes_get_none() {
    for mode in ["MASK", "BLEND"] {
        let square = Shape::square();
        let mut gltf = arrange(&[
            ("card", &square, placed(0.4, 0.0, 0.5, 1.0), json!({})),
            ("wall", &square, placed(2.0, 0.0, 0.0, 0.0), json!({})),
        ]);
        let row: Vec<_> = (0..256).map(|x| [255, 255, 255, if x < 128 { 255 } else { 0 }]).collect();
        gltf.paint_image(&png_file(256, &row));
        gltf.json["materials"][2]["alphaMode"] = json!(mode);
        let mut studio = Studio::new(&gltf);
        studio
            .set("shading.model=cel cel.shade=#000000 lights.key.shadow=true lines.contour.width=16")
            .aim("key", 0.0, 45.0);
        let [depth, lines, color] = [Aov::Depth, Aov::Lines, Aov::Color].map(|aov| studio.capture(aov));
        assert_eq!([-0.2, 0.2].map(|x| depth.at(x, 0.5).x.round()), [9.0, 10.0], "{mode}");
        assert_eq!([-0.2, 0.2].map(|x| lines.at(x, 0.9).w), [1.0, 0.0], "{mode}");
        assert_eq!(lines.at(0.0, 0.5).w, 1.0, "{mode}");
        assert_eq!([-0.2, 0.2].map(|x| color.at(x, -0.5).x.round()), [0.0, 1.0], "{mode}");
    }
}

#[test]
fn a_transparent_picture_over_a_colour_is_the_picture_on_that_colour() {
    let mut studio = Studio::new(&arrange(&[
        ("ball", &Shape::sphere(32), placed(0.7, -0.2, 0.0, 0.0), plain(Studio::BASE.extend(1.0))),
        ("pane", &Shape::square(), placed(0.5, 0.5, 0.3, 1.0), glass(Vec3::X, 0.4)),
    ]));
    studio.set("lines.silhouette.width=9 lines.silhouette.color=#802000");
    let (on_green, clear) =
        (studio.set("background.color=#00ff00").display(), studio.set("background.color=#ff00ff00").display());
    let linear =
        |shown: Vec4| shown.truncate().map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
    for (on_green, clear) in on_green.values.iter().zip(&clear.values) {
        assert!(Vec3::Y.lerp(linear(*clear), clear.w).abs_diff_eq(linear(*on_green), 0.01), "{clear} and {on_green}");
    }
    assert_eq!(clear.at(1.2, -1.2).w, 0.0);
}

#[test]
fn glass_is_anti_aliased_and_outlined_but_stays_out_of_the_aovs() {
    let mut studio =
        Studio::new(&arrange(&[("ball", &Shape::sphere(96), placed(1.0, 0.0, 0.0, 0.0), glass(Vec3::Y, 0.5))]));
    let plate = studio.capture(Aov::Color);
    let inside = |place: Vec2| ((1.0 - place.length()) * plate.pixels_per_unit() + 0.5).clamp(0.0, 1.0);
    plate.assert_matches(0.08, |place| Some(Vec3::ONE.lerp(Vec3::Y, 0.5 * inside(place))));
    assert_eq!(studio.set("lines.silhouette.width=16").capture(Aov::Color).at(1.0, 0.0), Vec4::W);
    assert_eq!(studio.capture(Aov::ObjectId).at(0.0, 0.0).x, 0.0);
}

#[test]
fn a_glow_brighter_than_white_does_not_eat_its_outline() {
    let mut studio = Studio::sphere();
    studio.set("shading.model=cel lines.silhouette.width=6");
    let [white, glaring] = [1.0, 50.0].map(|strength| {
        let extensions = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": strength } });
        let material = json!({ "emissiveFactor": [1, 1, 1], "extensions": extensions });
        studio.show(&arrange(&[("ball", &Shape::sphere(32), placed(1.0, 0.0, 0.0, 0.0), material)])).display()
    });
    assert!(white == glaring);
}
