use celwright::{
    picture::Aov,
    rig::{Rig, keys::Color},
};
use glam::{Vec2, Vec3, Vec4, vec2};

use super::BYTE;
use crate::support::{
    desk::{Desk, PROGRAM, assert_mentions},
    gltf::{Gltf, Shape, png_file},
    studio::*,
};

const BASE: Vec3 = Studio::BASE;

/// Writes a square image from the values at places from -1 to 1, Y up, and returns its path.
pub fn painting(desk: &Desk, name: &str, side: u32, value: impl Fn(Vec2) -> Vec4) -> String {
    let place = |index: u32| (vec2((index % side) as f32, (index / side) as f32) + 0.5) / side as f32 * 2.0 - 1.0;
    let texel = |index| (value(place(index) * vec2(1.0, -1.0)) * 255.0).round().to_array().map(|byte| byte as u8);
    desk.write(name, png_file(side, &(0..side * side).map(texel).collect::<Vec<_>>())).display().to_string()
}

fn grey(value: f32) -> Vec4 {
    Vec3::splat(value).extend(1.0)
}

fn linear(texel: [u8; 4]) -> Vec3 {
    Color(texel).linear().truncate()
}

/// A white square whose shade is black.
fn cel_square() -> Studio {
    let mut studio = Studio::new(&Gltf::of(&Shape::square()));
    studio.set("shading.model=cel cel.shade=#000000");
    studio
}

/// Checks that the square is lit where `cosine` is positive, and shaded where it is negative.
#[track_caller]
fn assert_lit(studio: &mut Studio, cosine: impl Fn(Vec2) -> f32) {
    studio.capture(Aov::Color).assert_matches(BYTE, |place| {
        (place.abs().max_element() < 0.95 && cosine(place).abs() > 0.04)
            .then(|| Vec3::splat(f32::from(cosine(place) > 0.0)))
    });
}

#[test]
fn a_ramp_image_runs_from_dark_on_the_left() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    let bands = [[60, 0, 90, 255], [200, 40, 40, 255], [40, 200, 120, 255], [255, 240, 200, 255]];
    let to_light = studio.aim("key", 70.0, 20.0);
    studio.set(&format!("shading.model=cel ramp.image={}", desk.write("ramp.png", png_file(4, &bands)).display()));
    studio.capture(Aov::Color).assert_matches(2.0 * BYTE, |place| {
        let at = 2.0 * (1.0 + sphere_normal(place)?.dot(to_light));
        ((at.fract() - 0.5).abs() < 0.42).then(|| BASE * linear(bands[at as usize]))
    });
}

#[test]
fn a_background_image_is_cropped_to_fill_the_picture_and_takes_the_colours_alpha() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    let value = |place: Vec2| (0.5 + 0.5 * place).extend(0.25);
    studio.set(&format!("background.image={}", painting(&desk, "sky.png", 300, |place| value(place).extend(1.0))));
    for (width, half_side) in [(540, 2.5), (135, 1.25)] {
        let behind = |place: Vec2| (place.length() > 1.05).then(|| value(place / half_side));
        studio.sized(width, 270).display().assert_matches(2.0 * BYTE, behind);
    }
    assert_eq!(studio.set("background.color=#ffffff00").display().at(0.5, 1.2).w, 0.0);
}

#[test]
fn a_matcap_is_looked_up_by_the_normal_and_adds_or_covers() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    let value = |place: Vec2| (0.3 + 0.25 * place).extend(0.2);
    let matcap = painting(&desk, "matcap.png", 128, |place| value(place).extend(1.0));
    studio.set(&format!("reflection.image={matcap} reflection.color=#ffffff"));
    for cover in [0.0, 1.0] {
        let added = |normal: Vec3| {
            linear((value(0.99 * normal.truncate()) * 255.0).round().extend(0.0).to_array().map(|c| c as u8))
        };
        let plate = studio.set(&format!("reflection.cover={cover}")).capture(Aov::Color);
        plate.assert_matches(2.0 * BYTE, |place| Some(BASE * (1.0 - cover) + added(sphere_normal(place)?)));
    }
}

#[test]
fn a_hair_shift_map_moves_the_highlights_as_the_shift_keys_do() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    studio.set("shading.model=hair hair.direction=combed");
    let plain = studio.capture(Aov::Color);
    let shifted = studio.set("hair.shift=0.3 hair.second_shift=0.3").capture(Aov::Color);
    let white = painting(&desk, "white.png", 4, |_| grey(1.0));
    let mapped = studio.set(&format!("hair.shift=0 hair.second_shift=0 hair.shift_map={white}")).capture(Aov::Color);
    assert!(mapped.difference(&shifted) < 2.0 * BYTE && mapped.difference(&plain) > 0.2);
}

#[test]
fn a_bias_map_adds_to_the_key_lights_cosine() {
    let (desk, mut studio) = (Desk::new(), cel_square());
    let map = painting(&desk, "bias.png", 256, |place| grey((128.0 + 127.0 * place.x) / 255.0));
    studio.set(&format!("shading.bias_map={map} lights.back.azimuth=180 lights.back.shadow=true"));
    for azimuth in [0.0, 60.0, 120.0] {
        let to_light = studio.aim("key", azimuth, 0.0);
        assert_lit(&mut studio, |place| to_light.z + 2.0 * place.x);
        studio.set("lights.back.intensity=0");
    }
}

#[test]
fn a_face_map_gives_each_side_its_own_shadow_whatever_the_lights_height() {
    let (desk, mut studio) = (Desk::new(), cel_square());
    let map = painting(&desk, "face.png", 256, |place| (0.5 + 0.5 * place).extend(0.0).extend(1.0));
    studio.set(&format!("shading.face_map={map}"));
    for azimuth in [75.0_f32, 100.0, -80.0] {
        studio.aim("key", azimuth, 50.0);
        assert_lit(&mut studio, |place| {
            azimuth.to_radians().cos() + 0.5 * if azimuth > 0.0 { place.x } else { place.y }
        });
    }
}

#[test]
fn a_line_mask_scales_the_width() {
    let (desk, mut studio) = (Desk::new(), Studio::new(&Gltf::of(&Shape::square())));
    let mask = painting(&desk, "mask.png", 64, |place| grey(0.5 + 0.5 * place.x));
    let plate = studio.set(&format!("lines.silhouette.width=32 lines.mask={mask}")).capture(Aov::Lines);
    for x in [-0.5, 0.0, 0.5] {
        let width = plate.integral(vec2(x, 0.8), vec2(x, 1.2), |value| value.w);
        assert!((width - 8.0 * (0.5 + 0.5 * x)).abs() < 0.25, "{x}: {width}");
    }
}

#[test]
fn paths_start_from_the_rig_that_states_them_and_stay_right_when_it_is_shown_or_saved() {
    let desk = Desk::new();
    desk.write("looks/maps/red sky.png", png_file(1, &[[255, 0, 0, 255]]));
    desk.write("green.png", png_file(1, &[[0, 255, 0, 255]]));
    let look = desk.write("looks/look.toml", "version = 1\nbackground.image = 'maps\\red sky.png' # mine\n");
    desk.write("shots/shot.toml", "extends = '../looks/look.toml'");
    desk.write("elsewhere/shown.toml", desk.tool(PROGRAM, "rig show shots/shot.toml"));
    let mut rig = Rig::open(&look).unwrap();
    rig.save(&look).unwrap();
    assert_eq!(desk.text("looks/look.toml"), "version = 1\nbackground.image = 'maps\\red sky.png' # mine\n");
    rig.save(desk.path("new/saved.toml")).unwrap();
    assert_eq!(desk.text("new/saved.toml"), "version = 1\nbackground.image = \"../looks/maps/red sky.png\" # mine\n");

    let corner = |arguments: &str| {
        desk.render(&format!("--size 40x20 -o out.png {arguments}"));
        desk.image("out.png").at(0, 0)
    };
    for rig in ["shots/shot.toml", "elsewhere/shown.toml", "new/saved.toml"] {
        assert_eq!(corner(&format!("--rig {rig}")), [255, 0, 0, 255], "{rig}");
    }
    assert_eq!(corner("--rig shots/shot.toml --set background.image=green.png"), [0, 255, 0, 255]);
}

#[test]
fn an_image_that_cannot_be_read_is_named_with_its_line_and_an_input_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("rig.toml", "[lines]\nmask = 'gone.png'");
    assert_mentions(&desk.refusal(1, "render --rig rig.toml -o out.png"), &["rig.toml:2:", "gone.png"]);
    desk.render("--rig rig.toml --set lines.mask= --size 8x8 -o out.png");
    assert_mentions(&desk.refusal(1, "render --set ramp.image=rig.toml -o other.png"), &["rig.toml", "not a PNG"]);

    let before = desk.read("out.png");
    let status = desk.command(PROGRAM, "render --set background.image=out.png -o out.png").output().unwrap().status;
    assert!(!status.success() && desk.read("out.png") == before);
}

#[test]
fn an_image_is_read_once_until_the_stage_is_told_to_forget_it() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    studio.set(&format!("background.image={}", painting(&desk, "sky.png", 1, |_| grey(0.0)))).display();
    painting(&desk, "sky.png", 1, |_| grey(1.0));
    assert_eq!(studio.display().at(1.2, 1.2), grey(0.0));
    studio.stage.forget_rig_files();
    assert_eq!(studio.display().at(1.2, 1.2), grey(1.0));
}
