//! Each fault gets one message that names the file and the cause.

use celwright::scene::Model;
use glam::Vec3;
use serde_json::{Value, json};

use super::{assert_refused, encodings};
use crate::support::gltf::{Gltf, Shape, png_file};

#[track_caller]
fn assert_edit_refused(words: &[&str], edit: impl FnOnce(&mut Gltf)) {
    let mut gltf = Gltf::of(&Shape::square());
    edit(&mut gltf);
    assert_refused(gltf.try_load(), &[words, &["test.glb: "]].concat());
}

#[test]
fn other_kinds_of_file_are_named() {
    let cases: [(&str, &[u8], &[&str]); 8] = [
        ("a.glb", b"", &["empty"]),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1\n", &["Git LFS", "git lfs pull"]),
        ("a.glb", b"Kaydara FBX Binary  \0", &["FBX", "Blender"]),
        ("a.OBJ", b"# cube\n", &["OBJ", "Blender"]),
        ("a.glb", b"PK\x03\x04", &["archive"]),
        ("a.glb", b"<!DOCTYPE html>", &["not a glTF"]),
        ("a.glb", b"glTF\x01\0\0\0", &["version 1"]),
        ("a.gltf", br#"{"asset":{"version":"2.0"},"nodes":[{"scale":[NaN,1,1]}]}"#, &["NaN", "line 1"]),
    ];
    for (name, bytes, words) in cases {
        assert_refused(Model::from_bytes(name, bytes), &[words, &[name]].concat());
    }
}

#[test]
fn a_file_cut_anywhere_is_said_to_be_truncated() {
    let gltf = Gltf::of(&Shape::square());
    for file in [gltf.glb(), gltf.embedded().into_bytes()] {
        (4..file.len()).for_each(|length| assert_refused(Model::from_bytes("cut", &file[..length]), &["truncated"]));
    }
}

#[test]
fn broken_structure() {
    let cases: [(&str, Value, &[&str]); 12] = [
        ("/nodes/0", json!({ "children": [0] }), &["cycle"]),
        ("/nodes", json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]), &["cycle"]),
        ("/nodes/0/mesh", json!(5), &["nodes[0].mesh", "out of range"]),
        ("/nodes/0", json!({ "scale": [1e39, 1, 1] }), &["infinite"]),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), &["accessor 9", "out of range"]),
        ("/accessors/0/count", json!(5), &["accessor 0", "count of 5"]),
        ("/accessors/0/count", json!(u64::MAX), &["accessor 0", "count"]),
        ("/accessors/1/count", json!(3), &["NORMAL", "count of 3 for 4"]),
        ("/accessors/3/count", json!(3_000_000_000u64), &["limit", "triangles"]),
        ("/accessors/0/type", json!("VEC2"), &["POSITION", "2 components"]),
        ("/accessors/0/componentType", json!("float"), &["accessors[0]: componentType"]),
        ("/bufferViews/0/byteLength", json!(9999), &["buffer view 0", "9999"]),
    ];
    for (pointer, value, words) in cases {
        assert_edit_refused(words, |gltf| *gltf.json.pointer_mut(pointer).unwrap() = value);
    }
    assert_edit_refused(&["ACME_hair"], |gltf| gltf.json["extensionsRequired"] = json!(["ACME_hair"]));
}

#[test]
fn broken_data() {
    assert_edit_refused(&["index 4", "out of range"], |gltf| {
        gltf.primitive()["indices"] = json!(gltf.add_scalars(&[0u8, 1, 4]))
    });
    assert_edit_refused(&["POSITION", "NaN"], |gltf| gltf.binary[..12].copy_from_slice(bytemuck::bytes_of(&Vec3::NAN)));
    assert_edit_refused(&["animation", "NaN"], |gltf| gltf.animate(0, "scale", &[0.0], &[[f32::NAN; 3]]));
    assert_edit_refused(&["backwards"], |gltf| gltf.animate(0, "scale", &[1.0, 0.0], &[[1.0; 3]; 2]));
    assert_edit_refused(&["1 values for 2 keys"], |gltf| gltf.animate(0, "scale", &[0.0, 1.0], &[[1.0; 3]]));
    assert_edit_refused(&["node 7", "out of range"], |gltf| gltf.animate(7, "scale", &[0.0], &[[1.0; 3]]));
    assert_edit_refused(&["joint 1", "out of range"], |gltf| {
        gltf.primitive()["attributes"]["JOINTS_0"] = json!(gltf.add_accessor(&[[1u8; 4]; 4]));
        gltf.primitive()["attributes"]["WEIGHTS_0"] = json!(gltf.add_accessor(&[[0.25f32; 4]; 4]));
        gltf.json["nodes"][0]["skin"] = json!(gltf.push("skins", json!({ "joints": [0] })));
    });
}

#[test]
fn broken_and_oversized_images() {
    let claiming = |side: u32| {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
        drop(writer);
        file
    };
    assert_edit_refused(&["image_0", "60000x60000", "limit"], |gltf| gltf.paint_image(&claiming(60_000)));
    assert_edit_refused(&["image_0", "not a PNG"], |gltf| gltf.paint_image(b"GIF89a"));
    assert_edit_refused(&["image_0", "cannot be decoded"], |gltf| gltf.paint_image(&png_file(8, &[[9; 4]; 64])[..50]));
    assert_edit_refused(&["image_0", "bytes for 32x32 pixels"], |gltf| {
        let mut file = encodings::ktx2();
        // Zstandard, inflating to 255 TiB.
        (file[44], file[101]) = (2, 255);
        gltf.paint_image(&file);
    });
    assert_edit_refused(&["over all images"], |gltf| {
        let (primitive, file) = (gltf.primitive().clone(), claiming(16_384));
        for _ in 0..9 {
            gltf.paint_image(&file);
            let painted = gltf.primitive().clone();
            gltf.add_object(json!([painted, primitive]));
        }
    });
}
