use celwright::{camera::Lens, picture::Aov};
use glam::{Quat, Vec2, Vec3, Vec4};
use serde_json::json;

use crate::support::{gltf::*, studio::*};

/// A white sheet that is hatched in black.
fn sheet(settings: &str) -> Studio {
    let mut studio = Studio::new(&Gltf::of(&Shape::square()));
    studio.sized(360, 360).set("hatch.color=#000000 hatch.threshold=1 hatch.spacing=24 hatch.width=7").set(settings);
    studio
}

fn ink(studio: &mut Studio, light_azimuth: f32) -> Plate {
    studio.aim("key", light_azimuth, 0.0);
    let mut plate = studio.capture(Aov::Color);
    plate.values.iter_mut().for_each(|value| *value = 1.0 - *value);
    plate
}

fn on_sheet(place: Vec2) -> bool {
    place.abs().max_element() < 0.9
}

#[test]
fn every_kind_of_hatching_darkens_with_tone_and_only_adds_ink() {
    for (mode, mark) in
        ["screen", "surface"].into_iter().flat_map(|mode| ["lines", "stipple", "halftone"].map(|mark| (mode, mark)))
    {
        let mut studio = sheet(&format!("hatch.mode={mode} hatch.mark={mark}"));
        let plates = [0.0, 50.0, 90.0, 130.0, 180.0].map(|azimuth| ink(&mut studio, azimuth));
        assert!(plates[0].mean(on_sheet).x < 1e-3, "{mode} {mark} marks the lightest tone");
        for pair in plates.windows(2) {
            assert!(pair[1].mean(on_sheet).x > pair[0].mean(on_sheet).x + 0.004, "{mode} {mark}");
            assert!(
                pair[0].values.iter().zip(&pair[1].values).all(|(light, dark)| dark.x >= light.x - 1e-3),
                "{mode} {mark}"
            );
        }
    }
}

#[test]
fn a_screentone_covers_as_much_as_its_tone() {
    let mut studio = sheet("hatch.mode=screen hatch.mark=halftone");
    for azimuth in [60f32, 90.0, 110.0] {
        let tone = (1.0 - azimuth.to_radians().cos()) / 2.0;
        assert!((ink(&mut studio, azimuth).mean(on_sheet).x - tone).abs() < 0.02);
    }
}

#[test]
fn surface_hatching_moves_with_a_pan_and_screen_hatching_does_not() {
    for (mode, follows) in [("surface", 1.0), ("screen", 0.0)] {
        let mut studio = sheet(&format!("hatch.mode={mode} hatch.roughness=0.8"));
        let before = ink(&mut studio, 120.0);
        let pan = Vec2::new(5.0, 2.0) / before.pixels_per_unit();
        studio.look(pan.extend(Studio::DISTANCE), Lens::Orthographic { height: Studio::HEIGHT });
        let source = |place: Vec2| place + follows * pan;
        ink(&mut studio, 120.0)
            .assert_matches(0.03, |p| on_sheet(p).then(|| before.at(source(p).x, source(p).y).truncate()));
    }
}

#[test]
fn surface_hatching_stays_on_both_sides_of_a_bending_joint() {
    // A limb in two lengths, with an elbow between them that stretches.
    let mut limb = Shape::default();
    for (middle, half) in [(-0.7, 0.4), (0.0, 0.3), (0.7, 0.4)] {
        limb.add_square(Vec3::X * middle, Vec3::X * half, Vec3::Y * 0.25);
    }
    let mut gltf = Gltf::of(&limb);
    let joints: Vec<_> = limb.positions.iter().map(|position| [u8::from(position.x > 0.0), 0, 0, 0]).collect();
    gltf.primitive()["attributes"]["JOINTS_0"] = json!(gltf.add_accessor(&joints));
    gltf.primitive()["attributes"]["WEIGHTS_0"] = json!(gltf.add_accessor(&[Vec4::X.to_array(); 12]));
    let [shoulder, elbow] = [(); 2].map(|()| gltf.push("nodes", json!({})));
    gltf.json["nodes"][0]["skin"] = json!(gltf.push("skins", json!({ "joints": [shoulder, elbow] })));
    let turns = [Quat::IDENTITY, Quat::from_rotation_z(90f32.to_radians())];
    gltf.animate(elbow, "rotation", &[0.0, 1.0], &turns.map(Into::into));

    let mut studio = sheet("hatch.mode=surface");
    let before = ink(studio.show(&gltf), 120.0);
    studio.seconds = 1.0;
    let after = ink(&mut studio, 120.0);
    let on_length = |rest: Vec2| (rest.x.abs() - 0.7).abs() < 0.35 && rest.y.abs() < 0.2;
    assert!((0.1..0.9).contains(&before.mean(on_length).x));
    let source = |rest: Vec2| on_length(rest).then(|| before.at(rest.x, rest.y).truncate());
    after.assert_matches(0.03, |place| source(place).filter(|_| place.x < 0.0));
    after.assert_matches(0.03, |place| source(-place.perp()).filter(|_| place.y > 0.0));
}

#[test]
fn a_material_with_hatching_off_gets_no_solid_fill() {
    let dark = plain(Vec3::splat(0.02).extend(1.0));
    let mut studio = Studio::new(&arrange(&[
        ("on", &Shape::square(), placed(0.5, -0.6, 0.0, 0.0), dark.clone()),
        ("off", &Shape::square(), placed(0.5, 0.6, 0.0, 0.0), dark),
    ]));
    studio.set("hatch.mode=screen hatch.color=#ff0000 hatch.solid=0.5 materials.off.hatch.mode=off");
    let plate = studio.capture(Aov::Color);
    assert!(plate.at(-0.6, 0.0).x > 0.99 && plate.at(0.6, 0.0).x < 0.03);
}

#[test]
fn surface_strokes_keep_their_size_on_the_picture_as_the_camera_zooms() {
    let mut studio = sheet("hatch.mode=surface hatch.layers=1 hatch.angle=0");
    for zoom in [1.0, 1.3, 1.7, 4.0, 37.0] {
        studio.look(Vec3::Z * Studio::DISTANCE, Lens::Orthographic { height: Studio::HEIGHT / zoom });
        let plate = ink(&mut studio, 180.0);
        let column: Vec<_> =
            plate.values.iter().skip(180).step_by(360).skip(60).take(240).map(|value| value.x > 0.5).collect();
        let strokes = column.windows(2).filter(|pair| pair[1] && !pair[0]).count();
        // The spacing asked for is 8 pixels here, and doubling rulings keep within a factor of 1.5 of it.
        assert!((20..=45).contains(&strokes), "{strokes} strokes at a zoom of {zoom}");
    }
}
