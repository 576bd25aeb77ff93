//! Clips, and clips borrowed by joint name.

use std::sync::Arc;

use celwright::scene::{Animator, Motion, Pose};
use glam::{Quat, Vec3};
use serde_json::json;

use super::{assert_near, pose_at, position};
use crate::support::gltf::{Gltf, Shape};

fn moving(interpolation: &str, times: &[f32], values: &[f32]) -> impl Fn(f32) -> f32 + use<> {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.animate(0, "translation", times, &values.iter().map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>());
    gltf.json["animations"][0]["samplers"][0]["interpolation"] = json!(interpolation);
    move |seconds| position(&pose_at(&gltf, seconds), 0).x
}

/// The pose of `model` under the first clip of `source`.
pub fn borrowed(model: &Gltf, source: &Gltf, seconds: f32) -> Pose {
    let model = model.load();
    let clip = model.retarget(&source.load()).unwrap().remove(0);
    Animator::new(Arc::new(model), Motion::Clip(clip)).pose(seconds, &Default::default())
}

#[test]
fn clips_hold_before_their_first_key_end_on_their_last_and_loop() {
    let times = [0.0, 1.0, 1.5, 2.0, 4.0, 5.5];
    assert_eq!(times.map(moving("LINEAR", &[1.0, 2.0, 4.0], &[2.0, 4.0, 8.0])), [2.0, 2.0, 3.0, 4.0, 8.0, 3.0]);
    assert_eq!(times.map(moving("STEP", &[1.0, 2.0, 4.0], &[2.0, 4.0, 8.0])), [2.0, 2.0, 2.0, 4.0, 8.0, 2.0]);
}

#[test]
fn a_cubic_curve_reproduces_a_cubic() {
    // t^3 + t has slope 1 at 0, and value 10 and slope 13 at 2.
    let curve = moving("CUBICSPLINE", &[0.0, 2.0], &[99.0, 0.0, 1.0, 13.0, 10.0, 99.0]);
    assert_eq!([0.5, 1.0, 1.5].map(curve), [0.625, 2.0, 4.875]);
}

#[test]
fn rotations_take_the_short_way_at_a_steady_rate() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.animate(0, "rotation", &[0.0, 1.0], &[Quat::IDENTITY.to_array(), (-Quat::from_rotation_z(2.0)).to_array()]);
    assert_near(pose_at(&gltf, 0.25).nodes[0].transform_vector3(Vec3::X), [0.5f32.cos(), 0.5f32.sin(), 0.0]);
}

#[test]
fn morph_weights_are_animated_and_a_zero_scale_hides() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.primitive()["targets"] = json!([{ "POSITION": 0 }, { "POSITION": 1 }]);
    gltf.animate(0, "weights", &[0.0, 1.0], &[[0.0], [0.0], [0.0], [1.0]]);
    gltf.animate(0, "scale", &[0.5, 1.0], &[[1.0; 3], [0.0; 3]]);
    let posed = pose_at(&gltf, 0.5).objects.remove(0);
    assert_eq!((posed.morphs, posed.bounds.max, posed.visible), (vec![(1, 0.5)], Vec3::new(1.0, 1.0, 0.5), true));
    assert!(!pose_at(&gltf, 1.0).objects[0].visible);
}

#[test]
fn pointer_channels_move_nodes_and_are_otherwise_skipped() {
    let mut gltf = Gltf::of(&Shape::square());
    for (channel, pointer) in ["/materials/0/emissiveFactor", "/nodes/0/translation"].into_iter().enumerate() {
        gltf.animate(0, "scale", &[0.0], &[[1.0, 2.0, 3.0]]);
        let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
        gltf.json["animations"][0]["channels"][channel]["target"] = target;
    }
    gltf.animate(0, "scale", &[0.0], &[[2.0; 3]]);
    assert_near(pose_at(&gltf, 0.0).nodes[0].transform_point3(Vec3::ONE), [3.0, 4.0, 5.0]);
    assert!(gltf.load().notices[0].contains("1 KHR_animation_pointer"));
}

#[test]
fn a_clip_matched_by_name_keeps_the_models_proportions() {
    let (mut source, mut model) = (Gltf::new(), Gltf::new());
    source.json["nodes"] = json!([{ "name": "rig:Root", "translation": [0, 1, 0], "children": [1] }, { "name": "rig:Tip", "translation": [1, 0, 0] }]);
    source.animate(0, "translation", &[0.0, 1.0], &[[0.0, 1.0, 0.0], [0.0, 1.0, 1.0]]);
    source.animate(0, "rotation", &[0.0], &[Quat::from_rotation_z(90f32.to_radians()).to_array()]);
    source.animate(1, "translation", &[0.0], &[[1.0, 0.0, 0.0]]);
    model.json["nodes"] = json!([{ "name": "tip", "translation": [1, 0, 0] }, { "name": "root", "translation": [0, 3, 0], "children": [0] }]);
    assert_near(position(&borrowed(&model, &source, 1.0), 0), [0.0, 4.0, 2.0]);
    let stranger = Gltf::of(&Shape::square()).load();
    assert!(stranger.retarget(&source.load()).unwrap_err().to_string().contains("counterpart"));
    for joint in 0..3 {
        let [theirs, _] = [(&mut source, "bone"), (&mut model, "joint")]
            .map(|(gltf, kind)| gltf.push("nodes", json!({ "name": format!("{kind}{joint}") })));
        source.animate(theirs, "scale", &[0.0], &[[1.0; 3]]);
    }
    assert!(model.load().retarget(&source.load()).is_err(), "two names in five are a coincidence");
    assert!(source.load().retarget(&stranger).unwrap_err().to_string().contains("no animations"));
}
