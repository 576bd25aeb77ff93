use std::collections::BTreeSet;

use celwright::picture::Aov;
use glam::{Mat4, Quat, Vec3, Vec4};
use serde_json::json;

use super::BYTE;
use crate::support::{gltf::*, studio::*};

/// The distance between two unit vectors that are this many degrees apart.
fn chord(degrees: f32) -> f32 {
    2.0 * (degrees.to_radians() / 2.0).sin()
}

#[track_caller]
fn assert_directions(plate: &Plate, degrees: f32, expected: impl Fn(Vec3) -> Vec3) {
    let normals = plate.pixels().filter_map(|(place, value)| Some((sphere_normal(place)?, value.truncate())));
    let errors: Vec<_> = normals.map(|(normal, value)| value.distance(expected(normal))).collect();
    let worst = errors.iter().copied().fold(0.0, f32::max);
    assert!(errors.len() > 10_000 && worst < chord(degrees), "{} degrees off", worst.to_degrees());
}

fn ids(plate: &Plate) -> BTreeSet<u32> {
    plate.values.iter().map(|value| value.x as u32).filter(|&id| id != 0).collect()
}

#[test]
fn a_sphere_has_its_own_normal_tangent_bitangent_and_depth() {
    let mut studio = Studio::sphere();
    let east = |normal: Vec3| Vec3::Y.cross(normal).normalize();
    assert_directions(&studio.capture(Aov::Normal), 1.0, |normal| normal);
    assert_directions(&studio.capture(Aov::Tangent), 3.0, east);
    assert_directions(&studio.capture(Aov::Bitangent), 3.0, |normal| normal.cross(east(normal)));
    let depth = |place| sphere_normal(place).map(|normal| Vec3::X * (Studio::DISTANCE - normal.z));
    studio.capture(Aov::Depth).assert_matches(2e-3, depth);
    studio.capture(Aov::Albedo).assert_matches(BYTE, |place| sphere_normal(place).map(|_| Studio::BASE));
}

#[test]
fn directions_are_in_world_space_whatever_the_camera() {
    let mut studio = Studio::sphere();
    studio.stage.view = Default::default();
    let plate = studio.set("camera.azimuth=90 camera.fov=0").capture(Aov::Normal);
    assert!(plate.at(0.0, 0.0).truncate().distance(Vec3::X) < chord(1.0));
    assert!(plate.at(0.5, 0.0).z < -0.3);
}

#[test]
fn a_mirrored_sphere_faces_outwards_and_its_tangent_is_mirrored() {
    let mirror = Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    let mut studio = Studio::new(&arrange(&[("ball", &Shape::sphere(96), mirror, json!({}))]));
    assert_directions(&studio.capture(Aov::Normal), 1.0, |normal| normal);
    assert_directions(&studio.capture(Aov::Tangent), 3.0, |normal| normal.cross(Vec3::Y).normalize());
    assert_directions(&studio.capture(Aov::Bitangent), 3.0, |normal| Vec3::Y.reject_from(normal).normalize());
}

#[test]
fn a_turned_cube_shows_three_faces_and_a_sphere_one() {
    let turn = Mat4::from_quat(Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.7)) * placed(0.6, 0.0, 0.0, 0.0);
    let mut studio = Studio::new(&arrange(&[("cube", &Shape::cube(), turn, json!({}))]));
    assert_eq!(ids(&studio.capture(Aov::FaceId)).len(), 3);
    assert_eq!(ids(&studio.set("lines.crease_angle=100").capture(Aov::FaceId)).len(), 1);
    studio.set("lines.crease_angle=40").show(&Gltf::of(&Shape::sphere(8)));
    assert_eq!(ids(&studio.capture(Aov::FaceId)).len(), 1);
}

#[test]
fn each_object_has_ids_of_its_own_and_the_background_none() {
    let square = Shape::square();
    let mut gltf = arrange(&[
        ("left", &square, placed(0.3, -0.8, 0.0, 0.0), json!({})),
        ("right", &square, placed(0.3, 0.8, 0.0, 0.0), json!({})),
    ]);
    gltf.push("nodes", json!({ "mesh": 0, "scale": [0.3, 0.3, 0.3] }));
    let mut studio = Studio::new(&gltf);
    let mut across = |aov| {
        let plate = studio.capture(aov);
        [-0.8, 0.8, 0.0, 1.2].map(|x| plate.at(x, 0.0).x)
    };
    assert_eq!(across(Aov::ObjectId), [1.0, 2.0, 3.0, 0.0]);
    assert_eq!(across(Aov::MaterialId), [1.0, 2.0, 1.0, 0.0]);
    assert_eq!(across(Aov::FaceId), [1.0, 2.0, 3.0, 0.0]);
}

#[test]
fn textures_keep_their_bytes_and_shrink_in_linear_light() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&png_file(1, &[[200, 100, 7, 255]]));
    let mut studio = Studio::new(&gltf);
    let inside = |color: Vec3| move |place: glam::Vec2| (place.abs().max_element() < 0.9).then_some(color);
    studio.display().assert_matches(0.1 * BYTE, inside(Vec3::new(200.0, 100.0, 7.0) * BYTE));

    let checks: Vec<_> =
        (0..1024 * 1024).map(|i| if (i + i / 1024) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }).collect();
    gltf.paint_image(&png_file(1024, &checks));
    studio.show(&gltf).display().assert_matches(2.0 * BYTE, inside(srgb(Vec3::splat(0.5))));
}

#[test]
fn a_normal_map_tilts_the_normal_along_the_tangent_and_bitangent() {
    let mut gltf = Gltf::of(&Shape::square());
    let texture = gltf.add_texture(&png_file(1, &[[189, 209, 204, 255]]));
    gltf.paint(json!({ "normalTexture": { "index": texture } }));
    let tilted = (Vec3::new(189.0, 209.0, 204.0) / 127.5 - 1.0).normalize();
    Studio::new(&gltf).capture(Aov::Normal).assert_matches(0.01, |place| (place.length() < 0.9).then_some(tilted));
}

#[test]
fn morphs_and_joints_move_positions_and_normals() {
    let shape = Shape::sphere(96);
    let mut gltf = Gltf::of(&shape);
    // The morph halves the sphere's radius; the joint then turns it and moves it.
    let offsets: Vec<_> = shape.positions.iter().map(|position| (-*position).to_array()).collect();
    gltf.primitive()["targets"] = json!([{ "POSITION": gltf.add_accessor(&offsets) }]);
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    gltf.primitive()["attributes"]["JOINTS_0"] = json!(gltf.add_accessor(&vec![[0u8; 4]; offsets.len()]));
    gltf.primitive()["attributes"]["WEIGHTS_0"] = json!(gltf.add_accessor(&vec![Vec4::X.to_array(); offsets.len()]));
    let joint = gltf.push("nodes", json!({ "rotation": Quat::from_rotation_y(1.0).to_array() }));
    gltf.json["nodes"][0]["skin"] = json!(gltf.push("skins", json!({ "joints": [joint] })));
    gltf.animate(joint, "translation", &[0.0, 2.0], &[[0.0; 3], [1.0, 0.5, 0.0]]);

    let mut studio = Studio::new(&gltf);
    studio.seconds = 1.0;
    let normal = |place: glam::Vec2| sphere_normal((place - glam::Vec2::new(0.5, 0.25)) * 2.0);
    studio.capture(Aov::Normal).assert_matches(chord(1.0), normal);
}

#[test]
fn a_double_sided_shell_shows_its_inside_through_a_gap_from_within_and_when_inside_out() {
    let (whole, mut open, mut inverted) = (Shape::cube(), Shape::cube(), Shape::cube());
    open.triangles.drain(..2);
    inverted.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    let mut studio = Studio::sphere();
    for (shape, z, depth) in [(&whole, 0.0, 9.0), (&open, 0.0, 11.0), (&inverted, 0.0, 9.0), (&whole, 10.0, 1.0)] {
        studio.show(&arrange(&[("box", shape, placed(1.0, 0.0, 0.0, z), json!({ "doubleSided": true }))]));
        assert!((studio.capture(Aov::Depth).at(0.0, 0.0).x - depth).abs() < 1e-3);
    }
}
