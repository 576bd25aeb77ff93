use celwright::picture::Aov;
use glam::{Vec2, Vec3};
use serde_json::json;

use super::{BYTE, shading::tones};
use crate::support::{gltf::*, studio::*};

const BASE: Vec3 = Studio::BASE;
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

#[track_caller]
fn assert_sphere_shows(settings: &str, expected: Vec3) {
    Studio::sphere().set(settings).display().assert_matches(1.5 * BYTE, |place| sphere_normal(place).map(|_| expected));
}

#[test]
fn filters_work_on_display_values_of_the_whole_picture() {
    let shown = srgb(BASE);
    assert_sphere_shows("filter.negative=true", 1.0 - shown);
    assert_sphere_shows("filter.grayscale=true", Vec3::splat(shown.dot(LUMA)));
    assert_sphere_shows("filter.posterize=3", (shown * 2.0).round() / 2.0);
    assert_sphere_shows("filter.threshold=0.65", Vec3::ONE);
    assert_sphere_shows("filter.threshold=0.75", Vec3::ZERO);
    assert_eq!(Studio::sphere().set("filter.negative=true").display().at(1.2, 1.2), glam::Vec4::W);
}

#[test]
fn the_base_colour_can_be_tinted_replaced_or_flattened() {
    assert_sphere_shows("base.tint=#bcffff", srgb(BASE * Vec3::new(0.503, 1.0, 1.0)));
    assert_sphere_shows("base.color=#204080", Vec3::new(32.0, 64.0, 128.0) * BYTE);
    assert_sphere_shows("base.saturation=0", srgb(Vec3::splat(BASE.dot(LUMA))));
    assert_sphere_shows("flatten.tones=2", srgb(BASE / BASE.z));
}

#[test]
fn the_shifter_wraps_round() {
    assert_sphere_shows("shifter.hue=120", srgb(Vec3::new(BASE.z, BASE.x, BASE.y)));
    assert_sphere_shows("shifter.rgb=[-0.6,0.1,0.3]", (srgb(BASE) + Vec3::new(-0.6, 0.1, 0.3)).fract_gl());
}

#[test]
fn twice_the_pigment_squares_the_colour() {
    assert_sphere_shows("watercolor.density=2", srgb(BASE) * srgb(BASE));
}

#[test]
fn a_wash_darkens_at_its_edge_and_not_in_its_middle() {
    let plate = Studio::sphere().sized(540, 540).set("watercolor.edges=1").display();
    plate.assert_matches(1.5 * BYTE, |place| sphere_normal(place).map(|_| srgb(BASE)));
    assert!(plate.mean(|place| (0.993..0.997).contains(&place.length())).y < srgb(BASE).y - 0.05);
}

#[test]
fn fresnel_and_highlight_cover_what_their_cosines_say() {
    let mut studio = Studio::sphere();
    let halfway = (studio.aim("key", 40.0, 20.0) + Vec3::Z).normalize();
    studio.set("fresnel.color=#ff0000 fresnel.size=0.6 reflection.mode=highlight reflection.color=#00ff00 reflection.size=0.25");
    studio.capture(Aov::Color).assert_matches(BYTE, |place| {
        let normal = sphere_normal(place)?;
        let (rim, gloss) = (0.6 - normal.z, normal.dot(halfway) - 22.5f32.to_radians().cos());
        let color = if rim > 0.0 {
            Vec3::X
        } else if gloss > 0.0 {
            Vec3::Y
        } else {
            BASE
        };
        (rim.abs() > 0.02 && gloss.abs() > 0.01).then_some(color)
    });
}

#[test]
fn a_drawn_matcap_stays_put_as_the_light_moves_and_facets_do_not() {
    for (mode, moves) in [("matcap", false), ("facets", true)] {
        let mut studio = Studio::sphere();
        let bare = studio.display();
        studio.set(&format!("reflection.mode={mode}"));
        let [left, right] = [-50.0, 50.0].map(|azimuth| studio.set(&format!("lights.key.azimuth={azimuth}")).display());
        assert!(left.difference(&bare) > 0.1);
        assert_eq!(left != right, moves);
    }
}

#[test]
fn subsurface_glows_at_the_terminator_and_fades_into_the_shade() {
    let mut studio = Studio::sphere();
    let to_light = studio.set("subsurface.color=#000000 subsurface.width=0.4").aim("key", 90.0, 0.0);
    studio.capture(Aov::Color).assert_matches(2.0 * BYTE, |place| {
        let past = -sphere_normal(place)?.dot(to_light) / 0.4;
        (!(-0.6..0.0).contains(&past)).then(|| BASE * if past > 0.0 { 1.0 - (-2.0 * past * past).exp() } else { 1.0 })
    });
}

#[test]
fn patterns_stay_on_the_surface() {
    let mut studio = Studio::sphere();
    let still = studio.set("pattern.amount=1 pattern.size=0.2 pattern.softness=1 pattern.gradient=#808080").display();
    assert!(still.at(0.0, 0.8).y > still.at(0.0, -0.8).y + 0.1);
    let moved = studio.set("rotation=[0,0,90]").display();
    moved.assert_matches(2.0 * BYTE, |place| sphere_normal(place).map(|_| still.at(place.y, -place.x).truncate()));
    assert!(tones(&studio.set("pattern.softness=0 pattern.size=0.6 pattern.gradient=#00000000").display()) > 2);
}

#[test]
fn paper_shows_through_background_and_ink_and_leaves_alpha_alone() {
    let mut studio = Studio::sphere();
    studio.sized(540, 540).set("background.color=#c0c0c0 lines.silhouette.width=40 lines.silhouette.color=#202020");
    let (smooth, rough) = (studio.display(), studio.set("paper.grain=0.5").display());
    for band in [0.0..0.9, 0.98..1.02, 1.1..2.0] {
        let changes = rough.pixels().zip(&smooth.values).filter(|((place, _), _)| band.contains(&place.length()));
        let changes: Vec<_> = changes.map(|((_, rough), smooth)| rough.y - smooth.y).collect();
        let mean = |of: fn(f32) -> f32| changes.iter().copied().map(of).sum::<f32>() / changes.len() as f32;
        assert!(mean(f32::abs) > 2.0 * BYTE && mean(|change| change).abs() < 2.0 * BYTE, "in {band:?}");
    }
    let rough = studio.set("background.color=#00000000").display();
    let smooth = studio.set("paper.grain=0").display();
    assert!(rough.values.iter().zip(&smooth.values).all(|(rough, smooth)| rough.w == smooth.w));
}

#[test]
fn a_gradient_runs_across_the_background_in_linear_light() {
    let mut studio = Studio::sphere();
    studio.set("background.color=#ff0000 background.gradient=#0000ff background.angle=90");
    let expected = |place: Vec2| (place.length() > 1.02).then(|| Vec3::X.lerp(Vec3::Z, 0.5 + place.y / Studio::HEIGHT));
    studio.capture(Aov::Color).assert_matches(BYTE, expected);
}

#[test]
fn subsurface_follows_an_mtoon_materials_own_terminator() {
    let mut material = plain(BASE.extend(1.0));
    material["extensions"] = json!({ "VRMC_materials_mtoon": { "specVersion": "1.0", "shadingShiftFactor": 0.6 } });
    let mut studio = Studio::new(&arrange(&[("ball", &Shape::sphere(96), placed(1.0, 0.0, 0.0, 0.0), material)]));
    studio.set("shading.model=auto subsurface.color=#000000 subsurface.width=0.2").aim("key", 90.0, 0.0);
    let plate = studio.capture(Aov::Color);
    plate.assert_matches(2.0 * BYTE, |place| sphere_normal(place).filter(|normal| normal.x > -0.4).map(|_| BASE));
    assert!(plate.at(-0.61, 0.0).y < 0.05);
}

#[test]
fn detail_inks_a_pale_mark_and_leaves_plain_paint_and_gradients() {
    // A stripe down the middle, on paint that lightens towards the right.
    let grey = |x: u32| (170 + x / 4) as u8 - if (126..130).contains(&x) { 50 } else { 0 };
    let texels: Vec<_> = (0..256 * 256).map(|texel| grey(texel % 256)).map(|grey| [grey, grey, grey, 255]).collect();
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&png_file(256, &texels));
    let mut studio = Studio::new(&gltf);
    let plain = studio.sized(540, 540).capture(Aov::Color);
    let inked = studio.set("detail.color=#ff0000 detail.size=32").capture(Aov::Color);
    inked.assert_matches(BYTE, |place| match place.x.abs() {
        _ if place.abs().max_element() > 0.85 => None,
        ..0.008 => Some(Vec3::X),
        ..0.02 => None,
        _ => Some(plain.at(place.x, place.y).truncate()),
    });
}

#[test]
fn every_grey_of_a_texture_comes_out_unchanged() {
    let texels: Vec<_> = (0..256 * 256).map(|texel| texel as u8).map(|grey| [grey, grey, grey, 255]).collect();
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&png_file(256, &texels));
    // One texel a pixel.
    let plate = Studio::new(&gltf).sized(320, 320).display();
    let grey = |place: Vec2| Vec3::splat((128.0 + 128.0 * place.x).floor() / 255.0);
    plate.assert_matches(0.1 * BYTE, |place| (place.abs().max_element() < 1.0).then(|| grey(place)));
}

#[test]
fn wet_colour_strays_past_its_own_outline_and_no_further_than_it_may() {
    let black = plain(glam::Vec4::W);
    let mut studio = Studio::new(&arrange(&[
        ("dry", &Shape::square(), placed(0.5, -0.6, 0.0, 0.0), black.clone()),
        ("wet", &Shape::square(), placed(0.5, 0.6, 0.0, 0.0), black),
    ]));
    studio.sized(540, 540);
    for key in ["wobble", "bleed"] {
        studio.set("materials.wet.watercolor.wobble=0 materials.wet.watercolor.bleed=0");
        let plate = studio.set(&format!("materials.wet.watercolor.{key}=8")).capture(Aov::Color);
        // The darkest pixel in a band outside a square, in pixels of a rig.
        let darkest = |middle: f32, band: std::ops::Range<f32>| {
            let outside =
                |place: Vec2| ((place - Vec2::X * middle).abs().max_element() - 0.5) * 1080.0 / Studio::HEIGHT;
            plate
                .pixels()
                .filter(|(place, _)| band.contains(&outside(*place)))
                .map(|(_, value)| value.x)
                .fold(1.0, f32::min)
        };
        assert!(darkest(0.6, 2.0..6.0) < 0.95 && darkest(0.6, 16.0..30.0) > 0.999, "{key}");
        assert!(darkest(-0.6, 2.0..30.0) > 0.999, "{key}");
    }
}

#[test]
fn granulation_varies_the_pigment_about_its_mean() {
    let plate = Studio::sphere().sized(540, 540).set("watercolor.granulation=0.6").display();
    let inside = |place: Vec2| place.length() < 0.9;
    assert!(plate.mean(inside).truncate().abs_diff_eq(srgb(BASE), 0.02));
    assert!(
        plate.pixels().filter(|(place, value)| inside(*place) && (value.x - srgb(BASE).x).abs() > 0.02).count() > 9000
    );
}

#[test]
fn glass_ignores_the_alpha_of_its_texture() {
    let [clear, solid] = [0, 255].map(|alpha| {
        let mut gltf = Gltf::of(&Shape::square());
        gltf.paint_image(&png_file(1, &[[0, 0, 0, alpha]]));
        gltf.json["materials"][0]["extensions"] =
            json!({ "KHR_materials_transmission": { "transmissionFactor": 0.5 } });
        Studio::new(&gltf).capture(Aov::Color).at(0.0, 0.0)
    });
    assert!(clear == solid && solid.x < 0.5);
}
