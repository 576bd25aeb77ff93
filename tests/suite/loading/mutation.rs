//! However a valid file is damaged, it is refused or it loads as a sound model. Nothing panics.

use std::panic;

use fastrand::Rng;
use serde_json::json;

use super::{
    damage::{mutate_bytes, mutate_json},
    encodings,
    sound::exercise,
};
use crate::support::gltf::{Gltf, Shape, image_file, keep_as_seed, png_file};

/// Each test makes this many mutants. Set `CELWRIGHT_MUTANTS` for a longer search.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CELWRIGHT_MUTANTS").map_or(2000, |count| count.parse().unwrap())
}

/// A small file that uses most of glTF, with either version of VRM.
fn sample(legacy: bool) -> Gltf {
    let mut gltf = Gltf::of(&Shape::cube());
    gltf.paint_image(&png_file(2, &[[200; 4]; 4]));
    gltf.primitive()["attributes"]["JOINTS_0"] = json!(gltf.add_accessor(&[[0u8, 1, 0, 0]; 24]));
    gltf.primitive()["attributes"]["WEIGHTS_0"] = json!(gltf.add_accessor(&[[0.5f32, 0.5, 0.0, 0.0]; 24]));
    let sparse =
        json!({ "count": 2, "indices": { "bufferView": 3, "componentType": 5125 }, "values": { "bufferView": 0 } });
    let sparse =
        gltf.push("accessors", json!({ "componentType": 5126, "count": 24, "type": "VEC3", "sparse": sparse }));
    gltf.primitive()["targets"] = json!([{ "POSITION": sparse, "NORMAL": 1 }]);
    gltf.primitive()["extensions"]["KHR_materials_variants"]["mappings"] = json!([{ "material": 0, "variants": [0] }]);
    let strip = json!({ "attributes": { "POSITION": 0, "COLOR_0": 1 }, "mode": 5 });
    gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(strip);
    let binds = gltf.add_accessor(&[glam::Mat4::IDENTITY.to_cols_array(); 2]);
    gltf.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]);
    gltf.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 0.1 } }]);
    gltf.json["scenes"] = json!([{ "nodes": [0, 1, 4] }]);
    gltf.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "weights": [0.5] },
        { "children": [2], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1], "camera": 0 },
        { "children": [3], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1] },
        { "translation": [1, 0, 0], "extensions": { "VRMC_node_constraint": { "constraint": { "aim": { "source": 4, "aimAxis": "PositiveX" } } } } },
        { "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } } },
    ]);
    gltf.animate(1, "rotation", &[0.0, 1.0], &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.6, 0.0, 0.8]]);
    gltf.animate(1, "translation", &[0.0, 1.0], &[[0.0; 3], [1.0; 3]]);
    gltf.animate(0, "weights", &[0.0, 1.0], &[[0.0], [1.0]]);
    gltf.json["extensions"] = if legacy {
        json!({ "VRM": {
            "humanoid": { "humanBones": [{ "bone": "hips", "node": 1 }, { "bone": "leftEye", "node": 3 }] },
            "materialProperties": [{ "shader": "VRM/MToon", "renderQueue": 3000, "textureProperties": { "_SphereAdd": 0 } }],
            "blendShapeMaster": { "blendShapeGroups": [{ "presetName": "joy", "binds": [{ "mesh": 0, "index": 0, "weight": 100 }] }] },
            "secondaryAnimation": {
                "boneGroups": [{ "bones": [2], "colliderGroups": [0], "stiffiness": 1 }],
                "colliderGroups": [{ "node": 1, "colliders": [{ "radius": 1 }] }],
            },
        } })
    } else {
        json!({
            "VRMC_vrm": {
                "humanoid": { "humanBones": { "hips": { "node": 1 }, "leftEye": { "node": 3 } } },
                "expressions": { "preset": { "happy": {
                    "morphTargetBinds": [{ "node": 0, "index": 0, "weight": 1 }], "textureTransformBinds": [{ "material": 0 }],
                } } },
            },
            "VRMC_springBone": {
                "colliders": [{ "node": 1, "shape": { "capsule": { "tail": [0, 1, 0], "radius": 1 } } }],
                "colliderGroups": [{ "colliders": [0] }],
                "springs": [{ "joints": [{ "node": 2, "gravityPower": 1 }, { "node": 3 }], "colliderGroups": [0], "center": 1 }],
            },
        })
    };
    gltf.json["extensions"]["KHR_materials_variants"]["variants"] = json!([{ "name": "only" }]);
    gltf
}

/// Tries a mutant for each seed, and checks that the mutations are neither all fatal nor all harmless.
fn assert_survives(mutant: impl Fn(&mut Rng) -> Vec<u8>) {
    let loads = |&seed: &u64| {
        let file = mutant(&mut Rng::with_seed(seed));
        panic::catch_unwind(|| exercise(&file)).unwrap_or_else(|_| panic!("the mutant of seed {seed} caused a panic"))
    };
    let (loaded, all) = (seeds().filter(loads).count(), seeds().count());
    assert!(loaded > all / 50 && loaded < all, "{loaded} of {all} loaded");
}

#[test]
fn damaged_json_and_data() {
    let samples = [sample(false), sample(true)];
    assert!(samples.iter().all(|sample| sample.load().objects.len() == 25));
    assert_survives(|random| {
        let mut gltf = random.choice(&samples).unwrap().clone();
        if random.u8(..4) == 0 {
            mutate_bytes(&mut gltf.binary, random)
        } else {
            mutate_json(&mut gltf.json, random)
        }
        gltf.glb()
    });
}

#[test]
fn damaged_compressed_geometry() {
    let files = [
        encodings::compressed("gltfpack", &["-cc"], "meshopt"),
        encodings::compressed("draco_transcoder", &[], "draco"),
    ];
    files.iter().for_each(|file| keep_as_seed(file));
    assert_survives(|random| {
        let mut file = random.choice(&files).unwrap().clone();
        let binary = file.windows(4).position(|word| word == b"BIN\0").unwrap();
        let start = if random.bool() { binary } else { 0 };
        mutate_bytes(&mut file[start..], random);
        file
    });
}

#[test]
fn damaged_images() {
    use image::ImageFormat::{Jpeg, Png, WebP};
    let image = image::RgbImage::from_fn(16, 16, |x, y| [16 * x as u8, 16 * y as u8, 99].into());
    let mut files = Vec::from([Png, Jpeg, WebP].map(|format| image_file(image.clone(), format)));
    files.push(encodings::ktx2());
    assert_survives(|random| {
        let (mut gltf, mut file) = (Gltf::of(&Shape::square()), random.choice(&files).unwrap().clone());
        mutate_bytes(&mut file, random);
        gltf.paint_image(&file);
        gltf.glb()
    });
}
