//! Scenes, visibility, placement, variants, cameras and lights.

use celwright::{
    camera::Lens,
    rig::keys::Placement,
    scene::{LightShape, Pose},
};
use glam::{Mat4, Quat, Vec3};
use serde_json::json;

use super::{assert_near, pose_at, pose_with};
use crate::support::gltf::{Gltf, Shape};

fn shown(pose: &Pose) -> Vec<bool> {
    pose.objects.iter().map(|object| object.visible).collect()
}

#[test]
fn one_scene_is_shown_less_its_hidden_nodes() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.push("nodes", json!({ "mesh": 0 }));
    gltf.push("nodes", json!({ "mesh": 0 }));
    gltf.push("nodes", json!({ "children": [2], "extensions": { "KHR_node_visibility": { "visible": false } } }));
    assert_eq!(shown(&pose_at(&gltf, 0.0)), [true, true, false]);
    gltf.json["scenes"] = json!([{}, { "name": "one", "nodes": [0] }, { "nodes": [1, 3] }]);
    assert_eq!(shown(&pose_at(&gltf, 0.0)), [true, false, false]);
    gltf.json["scene"] = json!(2);
    assert_eq!(shown(&pose_at(&gltf, 0.0)), [false, true, false]);
    for scene in ["one", "1"] {
        assert_eq!(
            shown(&pose_with(&gltf, 0.0, &Placement { scene: scene.into(), ..Default::default() })),
            [true, false, false]
        );
    }
}

#[test]
fn a_placement_scales_then_turns_then_moves() {
    let placement = Placement { position: Vec3::X, rotation: Vec3::Y * 90.0, scale: 2.0, ..Default::default() };
    let pose = pose_with(&Gltf::of(&Shape::square()), 0.0, &placement);
    assert_near(pose.objects[0].world_from_mesh.transform_point3(Vec3::X), [1.0, 0.0, -2.0]);
    assert_near(pose.objects[0].bounds.max, [1.0, 2.0, 2.0]);
}

#[test]
fn variants_and_morphs_are_set_by_name_and_other_names_are_reported() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint(json!({}));
    gltf.push("materials", json!({}));
    gltf.json["extensions"]["KHR_materials_variants"]["variants"] = json!([{ "name": "day" }, { "name": "night" }]);
    gltf.primitive()["extensions"]["KHR_materials_variants"]["mappings"] = json!([{ "material": 1, "variants": [1] }]);
    gltf.primitive()["targets"] = json!([{ "POSITION": 0 }, { "POSITION": 1 }]);
    gltf.json["meshes"][0]["extras"]["targetNames"] = json!(["grow"]);
    gltf.json["meshes"][0]["weights"] = json!([1, 0]);
    let morphs = [("grow".into(), 0.0), ("morph_1".into(), 0.5), ("shrink".into(), 1.0)].into();
    let placement = Placement { variant: "night".into(), morphs, ..Default::default() };
    let (plain, posed) = (pose_at(&gltf, 0.0).objects.remove(0), pose_with(&gltf, 0.0, &placement).objects.remove(0));
    assert_eq!((plain.materials, plain.morphs), (vec![0], vec![(0, 1.0)]));
    assert_eq!((posed.materials, posed.morphs), (vec![1], vec![(1, 0.5)]));
    let [unknown] = &gltf.load().unknown_names(&placement)[..] else { panic!("one name is unknown") };
    assert_eq!((unknown.key, &*unknown.name, unknown.known.join(" ")), ("morphs", "shrink", "grow morph_1".into()));
}

#[test]
fn cameras_ignore_scale_and_lights_are_listed() {
    let (mut gltf, turn) = (Gltf::new(), Quat::from_rotation_x(0.5));
    gltf.push(
        "cameras",
        json!({ "type": "orthographic", "orthographic": { "xmag": 1, "ymag": 2, "znear": 0, "zfar": 9 } }),
    );
    gltf.json["extensions"]["KHR_lights_punctual"]["lights"] = json!([{ "type": "point", "intensity": 7 }]);
    let light = json!({ "KHR_lights_punctual": { "light": 0 } });
    gltf.push("nodes", json!({ "camera": 0, "translation": [1, 2, 3], "rotation": turn.to_array(), "scale": [5, 5, 5], "extensions": light }));
    let model = gltf.load();
    let camera = model.camera(0, &pose_at(&gltf, 0.0));
    assert!(camera.world_from_view.abs_diff_eq(Mat4::from_rotation_translation(turn, Vec3::new(1.0, 2.0, 3.0)), 1e-6));
    assert_eq!((camera.lens, &*model.cameras[0].name), (Lens::Orthographic { height: 4.0 }, "camera_0"));
    assert_eq!((model.lights[0].shape, model.lights[0].intensity), (LightShape::Point, 7.0));
}

#[test]
fn points_and_lines_are_skipped_with_a_notice() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.primitive()["mode"] = json!(1);
    let model = gltf.load();
    assert!(model.objects.is_empty() && model.notices[0].contains("points or lines"));
}

#[test]
fn skins_that_share_or_nest_joints_form_one_character_with_what_hangs_from_them() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.primitive()["attributes"]["JOINTS_0"] = json!(gltf.add_accessor(&[[0u8, 99, 99, 99]; 4]));
    gltf.primitive()["attributes"]["WEIGHTS_0"] = json!(gltf.add_normalized(&[[255u8, 0, 0, 0]; 4]));
    gltf.json["skins"] = json!([{ "joints": [5] }, { "joints": [7] }, { "joints": [6] }]);
    gltf.json["nodes"] = json!([
        { "mesh": 0, "skin": 0 }, { "mesh": 0, "skin": 1 }, { "mesh": 0, "skin": 2 }, { "mesh": 0 }, { "mesh": 0 },
        { "children": [6] }, {}, { "children": [3], "scale": [-1, 1, 1] },
    ]);
    let characters: Vec<_> = gltf.load().objects.iter().map(|object| object.character).collect();
    assert_eq!(characters, [Some(0), Some(1), Some(0), Some(1), None]);
    let mirrored: Vec<_> = pose_at(&gltf, 0.0).objects.iter().map(|object| object.mirrored).collect();
    assert_eq!(mirrored, [false, true, false, true, false]);
}
