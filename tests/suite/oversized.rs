//! Small inputs that ask for a great deal. Unchecked, each takes gigabytes or hours.

use celwright::{Problem, Rig};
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
