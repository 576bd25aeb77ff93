//! Spring bones.

use celwright::rig::keys::Placement;
use glam::Vec3;
use serde_json::{Value, json};

use super::{animator, assert_near, pose_at, pose_with, position};
use crate::support::gltf::Gltf;

const TIP: usize = 2;

/// A root, a joint at the origin and a tip at +X, in a clip that holds still.
fn strand() -> Gltf {
    let mut gltf = Gltf::new();
    gltf.json["nodes"] = json!([{ "children": [1] }, { "children": [2] }, { "translation": [1, 0, 0] }]);
    gltf.animate(0, "scale", &[0.0, 60.0], &[[1.0; 3]; 2]);
    gltf
}

fn spring(mut joint: Value, collider: Option<Value>) -> Gltf {
    let mut gltf = strand();
    joint["node"] = json!(1);
    gltf.json["extensions"]["VRMC_springBone"] = json!({
        "colliderGroups": [{ "colliders": Vec::from_iter(collider.is_some().then_some(0)) }],
        "colliders": Vec::from_iter(collider),
        "springs": [{ "joints": [joint, { "node": TIP }], "colliderGroups": [0] }],
    });
    gltf
}

/// A strand whose root starts to move along Z at one unit a second.
fn dragged(center: Value) -> Gltf {
    let mut gltf = spring(json!({ "stiffness": 2, "dragForce": 0.25 }), None);
    gltf.json["extensions"]["VRMC_springBone"]["springs"][0]["center"] = center;
    gltf.animate(0, "translation", &[0.0, 60.0], &[[0.0; 3], [0.0, 0.0, 60.0]]);
    gltf
}

#[test]
fn a_bone_settles_along_the_sum_of_stiffness_and_gravity() {
    let gltf = spring(json!({ "stiffness": 3, "gravityPower": 4 }), None);
    assert_near(position(&pose_at(&gltf, 0.0), TIP), [0.6, -0.8, 0.0]);
    assert_near(position(&pose_with(&gltf, 0.0, &Placement { springs: false, ..Default::default() }), TIP), Vec3::X);
    // VRM 0.x turns about, and its directions are in Unity's axes, where +Z is still the front.
    let mut legacy = strand();
    let group = json!({ "bones": [1], "center": -1, "stiffiness": 3, "gravityPower": 4, "gravityDir": { "x": 0, "y": 0, "z": 1 } });
    legacy.json["extensions"]["VRM"]["secondaryAnimation"]["boneGroups"] = json!([group]);
    assert_near(position(&pose_at(&legacy, 0.0), TIP), [-0.6, 0.0, 0.8]);
}

#[test]
fn the_first_steps_follow_the_specifications_equation() {
    let mut animator = animator(dragged(Value::Null).load());
    let (mut before, mut tail) = (Vec3::X, Vec3::X);
    for step in 1..30 {
        let head = Vec3::Z * step as f32 / 60.0;
        let free = tail + 0.75 * (tail - before) + Vec3::X * 2.0 / 60.0;
        (before, tail) = (tail, head + (free - head).normalize());
        assert!(tail.z < head.z - 0.01, "the tip trails behind");
        assert_near(position(&animator.pose(step as f32 / 60.0, &Placement::default()), TIP), tail);
    }
}

#[test]
fn the_motion_of_a_centre_causes_no_swing() {
    assert_near(position(&pose_at(&dragged(json!(0)), 0.5), TIP), [1.0, 0.0, 0.5]);
}

#[test]
fn a_falling_tip_comes_to_rest_on_each_kind_of_collider() {
    let extended =
        |shape: Value| json!({ "node": 0, "extensions": { "VRMC_springBone_extended_collider": { "shape": shape } } });
    // Each holds a ball of radius 0.1 on the unit circle at a height of -0.6.
    let colliders = [
        json!({ "node": 0, "shape": { "sphere": { "offset": [0, -1, 0], "radius": 0.8f32.sqrt() - 0.1 } } }),
        json!({ "node": 0, "shape": { "capsule": { "offset": [0, -1, -5], "tail": [0, -1, 3], "radius": 0.8f32.sqrt() - 0.1 } } }),
        extended(json!({ "plane": { "offset": [0, -0.7, 0], "normal": [0, 1, 0] } })),
        extended(json!({ "sphere": { "offset": [1, 0, 0], "radius": 0.4f32.sqrt() + 0.1, "inside": true } })),
    ];
    for collider in colliders {
        let gltf = spring(json!({ "stiffness": 0, "gravityPower": 0.3, "hitRadius": 0.1 }), Some(collider.clone()));
        let tip = position(&pose_at(&gltf, 5.0), TIP);
        assert!(tip.abs_diff_eq(Vec3::new(0.8, -0.6, 0.0), 0.01), "{tip} on {collider}");
    }
}

#[test]
fn a_moment_is_the_same_bit_for_bit_however_it_is_reached() {
    let gltf = dragged(Value::Null);
    let (mut kept, mut random) = (animator(gltf.load()), fastrand::Rng::with_seed(7));
    let scattered = std::iter::repeat_with(|| random.f32() * 8.0).take(40);
    for seconds in (0..60).map(|frame| frame as f32 / 24.0).chain(scattered).chain([599.99, 600.0, 1e9, 0.3]) {
        assert_eq!(kept.pose(seconds, &Placement::default()).nodes, pose_at(&gltf, seconds).nodes, "at {seconds}");
    }
}
