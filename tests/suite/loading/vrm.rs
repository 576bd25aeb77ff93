//! VRM expressions, constraints and licence terms.

use celwright::{
    rig::keys::{Gaze, Placement},
    scene::Pose,
};
use glam::{Quat, Vec2, Vec3};
use serde_json::{Value, json};

use super::{animation::borrowed, assert_near, assert_refused, pose_at, pose_with};
use crate::support::gltf::{Gltf, Shape, png_file};

/// A textured square with three morph targets, and this extension.
fn face(extension: &str, json: Value) -> Gltf {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&png_file(1, &[[255; 4]]));
    gltf.primitive()["targets"] = json!(vec![json!({ "POSITION": 1 }); 3]);
    gltf.json["extensions"][extension] = json;
    gltf
}

fn bind(morph: usize) -> Value {
    json!([{ "node": 0, "index": morph, "weight": 1 }])
}

fn wearing(gltf: &Gltf, expressions: &[(&str, f32)]) -> Pose {
    let expressions = expressions.iter().map(|&(name, weight)| (name.into(), weight)).collect();
    pose_with(gltf, 0.0, &Placement { expressions, ..Default::default() })
}

#[test]
fn expressions_override_each_other_as_specified() {
    let presets = json!({
        "happy": { "overrideBlink": "blend", "overrideMouth": "block" },
        "blink": { "morphTargetBinds": bind(0) },
        "blinkLeft": { "morphTargetBinds": bind(1), "isBinary": true },
        "aa": { "morphTargetBinds": bind(2) },
    });
    let gltf = face("VRMC_vrm", json!({ "expressions": { "preset": presets } }));
    let morphs = |happy, rest| {
        wearing(&gltf, &[("happy", happy), ("blink", rest), ("blinkLeft", rest), ("aa", rest)]).objects.remove(0).morphs
    };
    assert_eq!(morphs(0.0, 0.5), [(0, 0.5), (2, 0.5)]);
    assert_eq!(morphs(0.0, 0.75), [(0, 0.75), (1, 1.0), (2, 0.75)]);
    assert_eq!(morphs(0.25, 1.0), [(0, 0.75)]);
}

#[test]
fn expressions_of_both_versions_move_morphs_colours_and_textures() {
    let current = json!({ "expressions": { "preset": { "happy": {
        "morphTargetBinds": [{ "node": 0, "index": 1, "weight": 0.5 }, { "node": 0, "index": 77, "weight": 1 }],
        "materialColorBinds": [{ "material": 0, "type": "color", "targetValue": [1, 0, 0, 1] }],
        "textureTransformBinds": [{ "material": 0, "scale": [3, 1], "offset": [0, -0.5] }],
    } } } });
    let legacy = json!({ "blendShapeMaster": { "blendShapeGroups": [{
        "name": "Smile",
        "presetName": "joy",
        "binds": [{ "mesh": 0, "index": 1, "weight": 50 }],
        "materialValues": [
            { "materialName": "material_0", "propertyName": "_Color", "targetValue": [1, 0, 0, 1] },
            { "materialName": "material_0", "propertyName": "_MainTex_ST", "targetValue": [3, 1, 0, 0.5] },
        ],
    }] } });
    let mut clip = Gltf::new();
    clip.push("nodes", json!({}));
    clip.json["extensions"]["VRMC_vrm_animation"]["expressions"]["preset"]["happy"]["node"] = json!(0);
    clip.animate(0, "translation", &[0.0, 1.0], &[[0.0; 3], [1.0, 0.0, 0.0]]);
    for gltf in [face("VRMC_vrm", current), face("VRM", legacy)] {
        assert_eq!(gltf.load().expression_names(), ["happy"]);
        for pose in [wearing(&gltf, &[("happy", 0.5)]), borrowed(&gltf, &clip, 0.5)] {
            let transform = pose.materials[0].base_texture.unwrap().transform;
            assert_eq!(pose.objects[0].morphs, [(1, 0.25)]);
            assert_near(pose.materials[0].base_color.truncate(), [1.0, 0.5, 0.5]);
            assert_eq!((transform.scale, transform.offset), (Vec2::new(2.0, 1.0), Vec2::new(0.0, -0.25)));
        }
    }
}

#[test]
fn a_gaze_can_drive_expressions() {
    let presets = json!({ "lookLeft": { "morphTargetBinds": bind(0) }, "lookRight": { "morphTargetBinds": bind(1) }, "lookDown": { "morphTargetBinds": bind(2) } });
    let gltf = face("VRMC_vrm", json!({ "expressions": { "preset": presets }, "lookAt": { "type": "expression" } }));
    let placement = Placement { gaze: Gaze { yaw: -45.0, pitch: -22.5 }, ..Default::default() };
    assert_eq!(pose_with(&gltf, 0.0, &placement).objects[0].morphs, [(1, 0.5), (2, 0.25)]);
}

fn constrained(constraint: Value) -> Value {
    json!({ "extensions": { "VRMC_node_constraint": { "constraint": constraint } } })
}

#[test]
fn constraints_copy_roll_and_aim_in_order_of_dependence() {
    let mut gltf = Gltf::new();
    gltf.json["nodes"] = json!([
        constrained(json!({ "rotation": { "source": 1, "weight": 0.5 } })),
        constrained(json!({ "roll": { "source": 3, "rollAxis": "X" } })),
        constrained(json!({ "aim": { "source": 3, "aimAxis": "NegativeY" } })),
        { "translation": [3, 0, 4] },
    ]);
    gltf.animate(3, "rotation", &[0.0], &[(Quat::from_rotation_z(0.4) * Quat::from_rotation_x(1.0)).to_array()]);
    let pose = pose_at(&gltf, 0.0);
    assert_near(pose.nodes[1].transform_vector3(Vec3::ONE), Quat::from_rotation_x(1.0) * Vec3::ONE);
    assert_near(pose.nodes[0].transform_vector3(Vec3::ONE), Quat::from_rotation_x(0.5) * Vec3::ONE);
    assert_near(pose.nodes[2].transform_vector3(Vec3::NEG_Y), [0.6, 0.0, 0.8]);
    gltf.json["nodes"][3] = constrained(json!({ "rotation": { "source": 0 } }));
    assert_refused(gltf.try_load(), &["constraint", "cycle"]);
}

#[test]
fn licence_terms_are_listed_with_their_defaults() {
    let mut gltf = face("VRMC_vrm", json!({ "meta": { "authors": ["A", "B"], "allowRedistribution": true } }));
    gltf.json["asset"]["copyright"] = json!("2025 A");
    let terms: Vec<_> = gltf.load().licence.iter().map(|(label, text)| format!("{label}: {text}")).collect();
    for term in ["Copyright: 2025 A", "Authors: A, B", "Redistribution: allowed", "Modification: prohibited"] {
        assert!(terms.contains(&term.into()), "{term} is not in {terms:?}");
    }
    let legacy = face("VRM", json!({ "meta": { "commercialUssageName": "Disallow", "title": "" } }));
    assert_eq!(legacy.load().licence, [("Commercial use".into(), "Disallow".into())]);
}

#[test]
fn what_only_the_wearer_sees_is_left_out() {
    let current =
        |kind| face("VRMC_vrm", json!({ "firstPerson": { "meshAnnotations": [{ "node": 0, "type": kind }] } }));
    let legacy =
        |kind| face("VRM", json!({ "firstPerson": { "meshAnnotations": [{ "mesh": 0, "firstPersonFlag": kind }] } }));
    let files = [current("firstPersonOnly"), current("thirdPersonOnly"), legacy("FirstPersonOnly"), legacy("Auto")];
    assert_eq!(files.map(|gltf| gltf.load().objects.len()), [0, 1, 0, 1]);
}

#[test]
fn borrowed_morph_weights_go_by_name() {
    let [mut source, model] = [["blink", "smile", "frown"], ["smile", "pout", "blink"]].map(|names| {
        let mut gltf = face("none", json!({}));
        gltf.json["nodes"][0]["name"] = json!("face");
        gltf.json["meshes"][0]["extras"] = json!({ "targetNames": names });
        gltf
    });
    source.animate(0, "weights", &[0.0], &[[0.25], [0.5], [0.75]]);
    let (source, model) = (source.load(), std::sync::Arc::new(model.load()));
    let motion = celwright::scene::Motion::Clip(model.retarget(&source).unwrap().remove(0));
    let pose = celwright::scene::Animator::new(model, motion).pose(0.0, &Placement::default());
    assert_eq!(pose.objects[0].morphs, [(0, 0.5), (2, 0.25)]);
}
