//! VRM skeletons: how they stand, look, and take each other's clips.

use std::sync::Arc;

use celwright::{
    rig::keys::{Gaze, Placement},
    scene::{Animator, Motion},
};
use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::{animation::borrowed, assert_near, pose_at, pose_with, position};
use crate::support::gltf::Gltf;

/// Each bone's name in VRM and in Mixamo, its parent, and its place in a T pose that faces +Z.
const BONES: [(&str, &str, usize, [f32; 3]); 11] = [
    ("hips", "Hips", usize::MAX, [0.0, 1.0, 0.0]),
    ("upperChest", "Spine2", 0, [0.0, 1.5, 0.0]),
    ("leftUpperArm", "LeftArm", 1, [0.0, 1.5, 0.0]),
    ("leftLowerArm", "LeftForeArm", 2, [0.5, 1.5, 0.0]),
    ("leftHand", "LeftHand", 3, [1.0, 1.5, 0.0]),
    ("rightUpperArm", "RightArm", 1, [-0.1, 1.5, 0.0]),
    ("rightLowerArm", "RightForeArm", 5, [-0.6, 1.5, 0.0]),
    ("rightHand", "RightHand", 6, [-1.1, 1.5, 0.0]),
    ("leftUpperLeg", "LeftUpLeg", 0, [0.1, 1.0, 0.0]),
    ("leftEye", "LeftEye", 1, [0.1, 1.8, 0.1]),
    ("rightEye", "RightEye", 1, [-0.1, 1.8, 0.1]),
];
const CHEST: usize = 1;
const ELBOW: usize = 3;
const HAND: usize = 4;
const EYES: [usize; 2] = [9, 10];

/// The skeleton under `placed`, each joint's axes twisted by its own multiple of `twist`.
fn skeleton(placed: Mat4, twist: f32) -> Gltf {
    let world = |bone: usize| {
        let place = |&(.., at): &(_, _, _, [f32; 3])| {
            Mat4::from_rotation_translation(axes(bone, twist), placed.transform_point3(at.into()))
        };
        BONES.get(bone).map_or(Mat4::IDENTITY, place)
    };
    let mut gltf = Gltf::new();
    for (bone, &(_, name, parent, _)) in BONES.iter().enumerate() {
        let (_, rotation, translation) = (world(parent).inverse() * world(bone)).to_scale_rotation_translation();
        let children: Vec<_> = (0..BONES.len()).filter(|&child| BONES[child].2 == bone).collect();
        let name = format!("mixamorig:{name}");
        gltf.push("nodes", json!({ "name": name, "rotation": rotation.to_array(), "translation": translation.to_array(), "children": children }));
    }
    gltf
}

fn axes(bone: usize, twist: f32) -> Quat {
    Quat::from_scaled_axis(Vec3::new(1.0, bone as f32, 2.0) * twist)
}

fn as_vrm(mut gltf: Gltf, extension: &str) -> Gltf {
    let bones = BONES.iter().enumerate().map(|(node, bone)| (bone.0, json!({ "bone": bone.0, "node": node })));
    gltf.json["extensions"][extension]["humanoid"]["humanBones"] =
        if extension == "VRM" { bones.map(|(_, bone)| bone).collect::<Value>() } else { bones.collect() };
    gltf
}

/// A VRM 1.0 with twisted joints and a VRM 0.x, at this size.
fn both_versions(scale: f32) -> [Gltf; 2] {
    let size = Mat4::from_scale(Vec3::splat(scale));
    [
        as_vrm(skeleton(size, 0.3), "VRMC_vrm"),
        as_vrm(skeleton(size * Mat4::from_rotation_y(std::f32::consts::PI), 0.0), "VRM"),
    ]
}

#[test]
fn both_versions_face_the_camera_and_stand_with_lowered_arms() {
    for gltf in both_versions(1.0) {
        assert_near(position(&pose_at(&gltf, 0.0), EYES[0]), [0.1, 1.8, 0.1]);
        let pose = Animator::new(Arc::new(gltf.load()), Motion::Standing).pose(0.0, &Placement::default());
        let (down, out) = 68f32.to_radians().sin_cos();
        assert_near(position(&pose, ELBOW), [0.5 * out, 1.5 - 0.5 * down, 0.0]);
        assert_near(position(&pose, 7), position(&pose, HAND) * Vec3::new(-1.0, 1.0, 1.0) - 0.1 * Vec3::X);
        assert!(position(&pose, HAND).z > 0.05, "elbows bend forward");
    }
}

#[test]
fn a_humanoid_clip_moves_any_vrm_alike() {
    // The hips step forward, the chest turns the left arm to the back, and the elbow raises the forearm.
    let (mut mixamo, twist) = (skeleton(Mat4::IDENTITY, 0.7), 0.7);
    mixamo.animate(0, "translation", &[0.0, 1.0], &[[0.0, 1.0, 0.0], [0.0, 1.0, 0.5]]);
    for (bone, axis) in [(CHEST, Vec3::Y), (ELBOW, Vec3::Z)] {
        let turn = Quat::from_axis_angle(axis, 90f32.to_radians());
        mixamo.animate(
            bone,
            "rotation",
            &[0.0],
            &[(axes(BONES[bone].2, twist).inverse() * turn * axes(bone, twist)).to_array()],
        );
    }
    let [current, legacy] = both_versions(2.0);
    let mut chestless = current.clone();
    chestless.json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"]["upperChest"].take();
    for source in [as_vrm(mixamo.clone(), "VRMC_vrm_animation"), mixamo] {
        for model in [&current, &legacy, &chestless] {
            assert_near(position(&borrowed(model, &source, 1.0), HAND), [0.0, 4.0, 0.0]);
        }
    }
}

#[test]
fn eyes_turn_through_their_range_maps() {
    let [mut current, mut legacy] = both_versions(1.0);
    current.json["extensions"]["VRMC_vrm"]["lookAt"] = json!({
        "rangeMapHorizontalOuter": { "inputMaxValue": 60, "outputScale": 20 },
        "rangeMapHorizontalInner": { "inputMaxValue": 10, "outputScale": 4 },
        "rangeMapVerticalUp": { "inputMaxValue": 90, "outputScale": 30 },
    });
    legacy.json["extensions"]["VRM"]["firstPerson"] = json!({
        "lookAtHorizontalOuter": { "xRange": 60, "yRange": 20 },
        "lookAtHorizontalInner": { "xRange": 10, "yRange": 4 },
        "lookAtVerticalUp": { "xRange": 90, "yRange": 30 },
    });
    let direction =
        |left: f32, up: f32| Quat::from_rotation_y(left.to_radians()) * Quat::from_rotation_x(-up.to_radians());
    let mut clip = as_vrm(skeleton(Mat4::IDENTITY, 0.0), "VRMC_vrm_animation");
    let gaze = clip.push("nodes", json!({}));
    clip.json["extensions"]["VRMC_vrm_animation"]["lookAt"]["node"] = json!(gaze);
    clip.animate(gaze, "rotation", &[0.0], &[direction(30.0, 45.0).to_array()]);
    for gltf in [current, legacy] {
        let placement = Placement { gaze: Gaze { yaw: 30.0, pitch: 45.0 }, ..Default::default() };
        let rest = pose_at(&gltf, 0.0);
        for pose in [pose_with(&gltf, 0.0, &placement), borrowed(&gltf, &clip, 0.0)] {
            for (eye, left) in EYES.into_iter().zip([10.0, 4.0]) {
                assert_near(
                    (pose.nodes[eye] * rest.nodes[eye].inverse()).transform_vector3(Vec3::Z),
                    direction(left, 15.0) * Vec3::Z,
                );
            }
        }
    }
}

#[test]
fn a_joint_is_posed_by_its_own_name_or_as_a_bone_and_only_once() {
    let mut gltf = as_vrm(skeleton(Mat4::IDENTITY, 0.0), "VRMC_vrm");
    for (own, posed) in [("elbow", "elbow"), ("elbow", "leftLowerArm"), ("leftLowerArm", "leftLowerArm")] {
        gltf.json["nodes"][ELBOW]["name"] = json!(own);
        let placement = Placement { joints: [(posed.into(), Vec3::Z * 90.0)].into(), ..Default::default() };
        assert_eq!(gltf.load().unknown_names(&placement), []);
        assert_near(position(&pose_with(&gltf, 0.0, &placement), HAND), [0.5, 2.0, 0.0]);
    }
}
