//! Small inputs that ask for a great deal. Unchecked, each takes gigabytes or hours.

use celwright::{Problem, Rig};
use glam::{Vec2, Vec2Swizzles, Vec3};
use serde_json::json;

use crate::support::{
    desk::{Desk, assert_mentions},
    gltf::{Gltf, Shape},
};

#[test]
fn a_model_cannot_decode_to_far_more_than_its_size() {
    for accessor in [0, 3] {
        let mut gltf = Gltf::of(&Shape::square());
        gltf.json["accessors"][accessor]["bufferView"] = json!(null);
        gltf.json["accessors"][accessor]["count"] = json!(100_245_232);
        assert_mentions(&gltf.try_load().unwrap_err().to_string(), &["1024 bytes", "for each byte"]);
    }
}

#[test]
fn a_very_long_key_is_refused_with_the_nearest() {
    let long = "x".repeat(1 << 20);
    let error = Rig::default().set(&format!("materials.{long}.cel.level=3")).unwrap_err();
    assert!(matches!(error.problem, Problem::UnknownKey { nearest, .. } if nearest.ends_with("x.cel.levels")));
    let error = Rig::default().set(&format!("materials{}=3", ".a".repeat(60_000))).unwrap_err();
    assert!(matches!(error.problem, Problem::UnknownKey { .. }));
}

#[test]
fn a_rig_has_a_limited_number_of_keys_and_parents() {
    let desk = Desk::new();
    let keys: String = (0..100_000).map(|n| format!("properties.p{n} = 1\n")).collect();
    assert_mentions(&Rig::open(desk.write("keys.toml", keys)).unwrap_err().to_string(), &["keys.toml:", "5000 keys"]);
    (0..100).for_each(|n| drop(desk.write(&format!("{n}.toml"), format!("extends = '{}.toml'", n + 1))));
    assert_mentions(&Rig::open(desk.path("0.toml")).unwrap_err().to_string(), &["32 parents"]);
}

#[test]
fn a_great_many_triangles_can_meet_at_one_vertex() {
    let mut collapsed = Gltf::of(&Shape::square());
    collapsed.json["accessors"][3]["bufferView"] = json!(null);
    collapsed.json["accessors"][3]["count"] = json!(1_500_000);
    assert!(collapsed.load().meshes.is_empty());

    const SEGMENTS: u32 = 200_000;
    let rim = (0..SEGMENTS).map(|step| Vec2::from_angle(0.01 * step as f32));
    let places: Vec<_> = rim.chain([Vec2::ZERO]).collect();
    let disc = Shape {
        positions: places.iter().map(|place| place.extend(0.0)).collect(),
        normals: vec![Vec3::Z; places.len()],
        uvs: places.iter().map(|place| place.yx()).collect(),
        triangles: (0..SEGMENTS).map(|step| [SEGMENTS, step, (step + 1) % SEGMENTS]).collect(),
    };
    let mesh = Gltf::of(&disc).load().meshes.remove(0);
    let wrong: Vec<_> = mesh.tangents.iter().zip(&mesh.positions).filter(|(tangent, _)| tangent.y < 0.999).collect();
    assert!(wrong.is_empty(), "{} of {}, such as {:?}", wrong.len(), mesh.tangents.len(), wrong[0]);
}
