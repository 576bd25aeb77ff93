//! From files to models and poses.

mod animation;
mod bad_input;
mod damage;
mod encodings;
mod files;
mod humanoid;
mod materials;
mod meshes;
mod mutation;
mod real_models;
mod scenes;
mod sound;
mod springs;
mod vrm;

use celwright::{
    rig::keys::Placement,
    scene::{Model, Pose},
};
use glam::Vec3;
use sound::{animator, assert_sound};

use crate::support::gltf::Gltf;

fn pose_with(gltf: &Gltf, seconds: f32, placement: &Placement) -> Pose {
    animator(gltf.load()).pose(seconds, placement)
}

fn pose_at(gltf: &Gltf, seconds: f32) -> Pose {
    pose_with(gltf, seconds, &Placement::default())
}

fn position(pose: &Pose, node: usize) -> Vec3 {
    pose.nodes[node].w_axis.truncate()
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-4), "found {found}, expected {expected}");
}

#[track_caller]
fn assert_refused(result: Result<Model, celwright::scene::LoadError>, words: &[&str]) {
    let message = result.err().unwrap_or_else(|| panic!("loaded, where {words:?} was expected")).to_string();
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}
