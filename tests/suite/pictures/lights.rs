use celwright::{
    camera::{Camera, Lens},
    picture::Aov,
    stage::View,
};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use super::{BYTE, shading::tones};
use crate::support::{gltf::*, studio::*};

/// White where lit, and black in shade.
const STARK: &str = "shading.model=cel cel.shade=#000000";

/// A small ball in front of a wall at Z = 0.
fn ball_and_wall() -> Studio {
    let mut studio = Studio::new(&arrange(&[
        ("wall", &Shape::square(), placed(1.3, 0.0, 0.0, 0.0), json!({})),
        ("ball", &Shape::sphere(48), placed(RADIUS, BALL.x, BALL.y, BALL.z), json!({})),
    ]));
    studio.set(STARK).set("lights.key.shadow=true lights.key.space=world");
    studio
}

const BALL: Vec3 = Vec3::new(0.4, 0.3, 0.8);
const RADIUS: f32 = 0.25;

/// The wall is dark exactly where the way to the light passes through the ball.
#[track_caller]
fn assert_shadow(studio: &mut Studio, to_light: impl Fn(Vec3) -> Vec3) {
    let plate = studio.capture(Aov::Color);
    plate.assert_matches(0.02, |place| {
        let point = place.extend(0.0);
        let miss = (BALL - point).reject_from(to_light(point)).length() - RADIUS;
        let clear = place.distance(BALL.xy()) > RADIUS + 0.02 && miss.abs() > 0.025;
        clear.then(|| Vec3::splat(f32::from(miss > 0.0)))
    });
    assert!(plate.mean(|place| place.distance(BALL.xy()) > RADIUS).x < 0.98, "there is no shadow");
}

#[test]
fn a_distant_light_casts_a_parallel_shadow() {
    let mut studio = ball_and_wall();
    let to_light = studio.aim("key", 40.0, 30.0);
    assert_shadow(&mut studio, |_| to_light);
}

#[test]
fn a_point_light_casts_a_spreading_shadow_from_afar_and_from_among_the_models() {
    let mut studio = ball_and_wall();
    for light @ Vec3 { x, y, z } in [Vec3::new(2.5, 2.0, 4.0), Vec3::new(0.8, 0.6, 1.5)] {
        studio.set(&format!("lights.key.kind=point lights.key.range=100 lights.key.position=[{x},{y},{z}]"));
        assert_shadow(&mut studio, |point| light - point);
    }
}

#[test]
fn casting_and_receiving_are_per_material() {
    for setting in ["materials.ball.shadow.cast=false", "materials.wall.shadow.receive=0"] {
        let mut studio = ball_and_wall();
        studio.set(setting).aim("key", 40.0, 30.0);
        let wall = |place: Vec2| (place.distance(BALL.xy()) > RADIUS + 0.02).then_some(Vec3::ONE);
        studio.capture(Aov::Color).assert_matches(BYTE, wall);
    }
}

#[test]
fn a_spot_lights_its_cone_and_a_light_its_own_objects() {
    let mut studio = ball_and_wall();
    studio.set("lights.key.kind=spot lights.key.shadow=false lights.key.position=[-0.3,-0.3,2] lights.key.range=100");
    studio.set("lights.key.cone=15 lights.key.cone_softness=0").aim("key", 0.0, 0.0);
    studio.capture(Aov::Color).assert_matches(BYTE, |place| {
        let outside = (place + 0.3).length() - 2.0 * 15f32.to_radians().tan();
        (outside.abs() > 0.02).then(|| Vec3::splat(f32::from(outside < 0.0)))
    });
    let plate = studio.set("lights.key.kind=directional lights.key.objects=b*").capture(Aov::Color);
    assert_eq!([plate.at(BALL.x, BALL.y).x, plate.at(-0.5, -0.5).x], [1.0, 0.0]);
}

#[test]
fn shadows_move_a_coarse_spheres_terminator_by_at_most_a_pixel() {
    let mut studio = Studio::new(&Gltf::of(&Shape::sphere(8)));
    studio.sized(720, 720).set(STARK);
    for (azimuth, elevation) in [(60.0, 20.0), (-85.0, 5.0), (20.0, 70.0)] {
        studio.aim("key", azimuth, elevation);
        let [off, on] =
            [false, true].map(|shadow| studio.set(&format!("lights.key.shadow={shadow}")).capture(Aov::Color));
        // Whatever changes lies within a pixel of where the picture without shadows is not fully lit.
        let pixel = off.pixels_per_unit().recip();
        for ((place, before), after) in off.pixels().zip(&on.values).filter(|((place, _), _)| place.length() < 0.97) {
            let near_shade = || {
                (0..9)
                    .any(|i| off.at(place.x + (i % 3 - 1) as f32 * pixel, place.y + (i / 3 - 1) as f32 * pixel).x < 0.5)
            };
            assert!((before.x - after.x).abs() < 0.1 || near_shade(), "{place} went from {before} to {after}");
        }
    }
}

#[test]
fn more_lights_add_no_tones_and_do_not_brighten_the_colours() {
    let mut studio = Studio::sphere();
    studio.set("shading.model=cel cel.threshold=0.7");
    let mut directions = vec![studio.aim("key", 60.0, 10.0)];
    for count in [3, 16] {
        while directions.len() < count {
            let index = directions.len() as f32;
            directions.push(studio.aim(&format!("light{index}"), 60.0 + 15.0 * index, 40.0 - 6.0 * index));
        }
        let plate = studio.display();
        assert_eq!(tones(&plate), 2);
        let lit = |normal: &Vec3| directions.iter().any(|to_light| normal.dot(*to_light) > 0.73);
        plate.assert_matches(BYTE, |place| sphere_normal(place).filter(lit).map(|_| srgb(Studio::BASE)));
    }
}

#[test]
fn a_second_light_fills_the_first_ones_shadow() {
    let mut studio = ball_and_wall();
    studio.aim("key", 40.0, 30.0);
    studio.aim("fill", -60.0, 0.0);
    let wall = |place: Vec2| (place.distance(BALL.xy()) > RADIUS + 0.02).then_some(Vec3::ONE);
    studio.capture(Aov::Color).assert_matches(BYTE, wall);
}

#[test]
fn a_files_light_shines_along_its_node() {
    let mut gltf = Gltf::of(&Shape::sphere(48));
    gltf.json["extensions"] =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "directional", "intensity": 683 }] } });
    let matrix = Mat4::from_rotation_y(1.0).to_cols_array();
    gltf.push("nodes", json!({ "matrix": matrix, "extensions": { "KHR_lights_punctual": { "light": 0 } } }));
    let mut studio = Studio::new(&gltf);
    studio.set(STARK).set("lights.key.intensity=0 file_lights.intensity=1").capture(Aov::Color).assert_matches(
        BYTE,
        |place| {
            let cosine = sphere_normal(place)?.dot(Vec3::new(1f32.sin(), 0.0, 1f32.cos()));
            (cosine.abs() > 0.03).then(|| Vec3::splat(f32::from(cosine > 0.0)))
        },
    );
}

#[test]
fn the_ground_shows_only_its_shadow_even_on_a_transparent_background() {
    let mut studio = Studio::new(&arrange(&[("ball", &Shape::sphere(48), placed(0.4, 0.0, 0.4, 0.0), json!({}))]));
    let from_above = Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2) * Mat4::from_translation(Vec3::Z * 10.0);
    let lens = Lens::Orthographic { height: Studio::HEIGHT };
    studio.stage.view = View::Given(Camera { world_from_view: from_above, lens });
    studio.set("background.color=#00000000 ground.shadow=#0000ff80 lights.key.shadow=true lights.key.space=world");
    let to_light = studio.aim("key", 70.0, 35.0);
    let mut plate = studio.capture(Aov::Color);
    plate.values.iter_mut().for_each(|value| value.x = value.w);
    plate.assert_matches(0.02, |place| {
        let miss = Vec3::new(-place.x, 0.4, place.y).reject_from(to_light).length() - 0.4;
        (place.length() > 0.42 && miss.abs() > 0.025).then(|| Vec3::new(0.5, 0.0, 0.5) * f32::from(miss < 0.0))
    });
}

#[test]
fn a_vast_floor_leaves_a_shadow_as_sharp_as_a_small_one() {
    let level = Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    let mut studio = Studio::new(&arrange(&[
        ("floor", &Shape::square(), level * placed(500.0, 0.0, 0.0, 0.0), json!({})),
        ("ball", &Shape::sphere(48), placed(0.4, 0.0, 0.4, 0.0), json!({})),
    ]));
    let camera =
        Camera { world_from_view: level * placed(1.0, 0.0, 0.0, 900.0), lens: Lens::Orthographic { height: 2.5 } };
    studio.stage.view = View::Given(camera);
    let to_light = studio.set(STARK).set("lights.key.shadow=true lights.key.space=world").aim("key", 70.0, 35.0);
    studio.capture(Aov::Color).assert_matches(0.02, |place| {
        let miss = Vec3::new(-place.x, 0.4, place.y).reject_from(to_light).length() - 0.4;
        (place.length() > 0.42 && miss.abs() > 0.025).then(|| Vec3::splat(f32::from(miss > 0.0)))
    });
}

#[test]
fn a_grazing_light_casts_an_edge_with_no_teeth() {
    let mut studio = Studio::sphere();
    let to_light = studio.sized(540, 540).set(STARK).set("lights.key.shadow=true").aim("key", -75.0, 0.0);
    // A map places an edge only to within a texel, which the light stretches to about this many pixels.
    let texel = to_light.z.recip();
    for tilt in [0.0, 0.1, 0.3] {
        let blind = Mat4::from_rotation_z(tilt) * placed(2.0, -3.2, 0.0, 0.3);
        studio.show(&arrange(&[
            ("wall", &Shape::square(), placed(1.3, 0.0, 0.0, 0.0), json!({})),
            ("blind", &Shape::square(), blind, json!({})),
        ]));
        let plate = studio.capture(Aov::Color);
        let miss = |row: i32| {
            let y = (row as f32 + 0.5) / plate.pixels_per_unit();
            let edge = -1.2 / tilt.cos() - y * tilt.tan() - 0.3 * to_light.x / to_light.z;
            plate.integral(Vec2::new(edge - 0.1, y), Vec2::new(edge + 0.1, y), |value| value.x - 0.5)
        };
        let misses: Vec<_> = (-80..80).map(miss).collect();
        let [least, most] = [f32::min, f32::max].map(|pick| misses.iter().copied().reduce(pick).unwrap());
        let tooth = misses.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        assert!(most - least < texel / 2.0 && most.abs() < 5.0, "{tilt}: it strays by {least} to {most} pixels");
        // Texels step by halves at worst, and the filter gives no row more than 35/128 of a step.
        assert!(tooth < texel / 2.0 * 35.0 / 128.0, "{tilt}: it jumps by {tooth} pixels from one row to the next");
    }
}

#[test]
fn with_shadows_on_an_mtoon_forms_far_side_is_one_flat_shade() {
    let mtoon = json!({ "specVersion": "1.0", "shadingShiftFactor": 0.8, "shadeColorFactor": [0, 0, 0] });
    let material = json!({ "extensions": { "VRMC_materials_mtoon": mtoon } });
    let mut studio = Studio::new(&arrange(&[("ball", &Shape::sphere(16), Mat4::IDENTITY, material)]));
    let to_light = studio.set("shading.model=auto mtoon.ambient=0 lights.key.shadow=true").aim("key", 80.0, 20.0);
    studio.capture(Aov::Color).assert_matches(BYTE, |place| {
        let past = sphere_normal(place)?.dot(to_light) - 0.1;
        (past.abs() > 0.04).then(|| Vec3::splat(f32::from(past > 0.0)))
    });
}

#[test]
fn heat_falls_in_a_cast_shadow_as_if_the_light_had_just_set() {
    let mut studio = Studio::new(&arrange(&[
        ("wall", &Shape::square(), Mat4::IDENTITY, json!({})),
        ("blind", &Shape::square(), placed(0.2, -0.6, 0.0, 0.6), json!({})),
    ]));
    studio.set("shading.model=heat heat.cold=#000000 heat.warm=#ffffff heat.distance=0 lights.key.shadow=true");
    let to_light = studio.aim("key", -45.0, 0.0);
    let plate = studio.capture(Aov::Color);
    assert!(
        (plate.at(0.6, 0.0).x - (0.5 + 0.5 * to_light.z)).abs() < BYTE && (plate.at(0.0, 0.0).x - 0.45).abs() < BYTE
    );
}

#[test]
fn sixteen_point_lights_among_the_models_all_cast_shadows() {
    let mut studio = Studio::new(&arrange(&[
        ("wall", &Shape::square(), Mat4::IDENTITY, json!({})),
        ("blind", &Shape::square(), placed(0.1, 0.3, 0.0, 0.25), json!({})),
    ]));
    studio.set(STARK).set("lights.key.intensity=0");
    for light in 0..16 {
        let keys = format!("kind=point space=world shadow=true range=9 position=[{},0,0.5]", light as f32 * 1e-3);
        keys.split(' ').for_each(|key| _ = studio.set(&format!("lights.l{light}.{key}")));
    }
    let plate = studio.capture(Aov::Color);
    assert!(plate.at(0.6, 0.0).x < 0.1 && plate.at(-0.6, 0.0).x > 0.9);
}

#[test]
fn a_caster_outside_the_picture_is_posed_and_casts_its_shadow_into_it() {
    let mut gltf = arrange(&[
        ("wall", &Shape::square(), Mat4::IDENTITY, json!({})),
        ("blind", &Shape::square(), placed(0.2, -3.0, 0.0, 3.0), json!({})),
    ]);
    gltf.json["meshes"][1]["primitives"][0]["targets"] =
        json!([{ "POSITION": gltf.add_accessor(&[[0f32, 2.5, 0.0]; 4]) }]);
    gltf.json["meshes"][1]["weights"] = json!([1]);
    let mut studio = Studio::new(&gltf);
    studio.set(STARK).set("lights.key.shadow=true").aim("key", -45.0, 0.0);
    let plate = studio.capture(Aov::Color);
    assert!(plate.at(0.0, 0.5).x < 0.1 && plate.at(0.0, 0.0).x > 0.9);
}
