//! The built-in character.

use serde_json::json;

use crate::gltf::{Document, Track};
use crate::shape::*;

pub fn glb() -> Vec<u8> {
    let mut document = Document::default();
    let root = document.node(None, json!({ "name": "Hips" }));
    let head = document.node(Some(root), json!({ "name": "Head", "translation": [0, 0.8, 0] }));
    let skin = document.skin(&[(root, glam::Vec3::ZERO), (head, glam::Vec3::Y * 0.8)]);
    let hair = Material::matte("Hair", 0xe8623c).finished(Finish::Strands);
    let top = Part::of(Material::matte("Face", 0xffd9bd), ellipsoid(48, [0.19; 3]).moved([0.0, 0.97, 0.0]))
        .with(hair, ellipsoid(48, [0.21; 3]).moved([0.0, 1.01, -0.04]));
    let coat = lathe([48, 24], &[[0.0, 0.35], [0.22, 0.35], [0.14, 0.55], [0.1, 0.8], [0.0, 0.8]]);
    let leg =
        Part::of(Material::matte("Boots", 0x8a4f33), prism(6, &[[0.06, 0.0], [0.04, 0.4]]).moved([0.08, 0.0, 0.0]));
    let body = Part::of(Material::matte("Jacket", 0x2a9d9a), coat).and(leg.paired());
    let mesh = document.mesh("Body", &body.fixed_to(0).and(top.fixed_to(1)), &[]);
    document.node(None, json!({ "name": "Body", "mesh": mesh, "skin": skin }));
    for (name, reach) in [("idle", 5.0), ("walk", 10.0), ("wave", 20.0)] {
        let keys = steps(24).map(|t| turn(0.0, 0.0, compass(t).x * reach)).collect();
        document.clip(name, 1.0, 24, vec![(head, Track::Rotation(keys))]);
    }
    document.into_glb("Wren")
}
