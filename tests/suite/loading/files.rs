//! Files as people have them, and what URIs may reach.

use std::{fs, path::Path, process::Command};

use celwright::scene::{LoadError, Model};
use serde_json::json;

use super::assert_refused;
use crate::support::gltf::{Gltf, Shape, png_file};

/// Loads a model from a folder that holds its buffer and its image, under these URIs.
fn load_with(buffer: &str, image: &str, prepare: impl FnOnce(&Path)) -> Result<Model, LoadError> {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&[]);
    gltf.json["images"][0] = json!({ "uri": image });
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("мои модели");
    fs::create_dir_all(folder.join("Maps")).unwrap();
    fs::write(folder.join("Data 100%25.bin"), &gltf.binary).unwrap();
    fs::write(folder.join("data.bin"), &gltf.binary).unwrap();
    fs::write(folder.join("Maps/Café 顔.png"), png_file(1, &[[255; 4]])).unwrap();
    fs::write(folder.join("MODEL.GLTF"), gltf.text(Some(buffer))).unwrap();
    prepare(&folder);
    Model::load(folder.join("MODEL.GLTF"))
}

#[test]
fn uris_may_be_raw_or_escaped_and_sloppy_as_windows_allows() {
    let spellings = [
        ("Data 100%25.bin", "Maps/Café 顔.png"),
        ("Data%20100%2525.bin", "Maps/Caf%C3%A9%20%E9%A1%94.png"),
        ("./DATA.BIN", "maps\\CAFÉ 顔.PNG"),
        ("..\\Мои Модели\\data.bin", "Maps%5CCafe\u{301} 顔.png"),
    ];
    for (buffer, image) in spellings {
        let model = load_with(buffer, image, |_| {}).unwrap();
        assert_eq!((model.triangle_count(), model.images.len(), model.files.len(), &*model.name), (2, 1, 3, "MODEL"));
    }
}

#[test]
fn text_may_have_a_byte_order_mark_or_be_utf_16() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.json["nodes"][0]["name"] = json!("顔");
    let text = format!("\u{feff}\r\n{}\r\n", gltf.embedded());
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        assert_eq!(Model::from_bytes("face.gltf", &bytes).unwrap().objects[0].name, "顔");
    }
}

#[test]
fn the_harmless_slips_of_exporters_are_forgiven() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint(json!({ "normalTexture": { "index": -1 }, "name": null }));
    gltf.json["accessors"][0]["count"] = json!(4.0);
    gltf.json["bufferViews"][0]["byteStride"] = json!(0);
    gltf.json["nodes"][0]["skin"] = json!(-1);
    gltf.primitive()["targets"] = json!([{ "POSITION": 0, "NORMAL": -1 }]);
    gltf.primitive()["attributes"]["BATCH"] = json!(0);
    gltf.json["extensionsRequired"] = json!(["KHR_materials_clearcoat"]);
    assert_eq!(gltf.load().triangle_count(), 2);
}

#[test]
fn a_missing_texture_is_listed_and_a_missing_buffer_is_an_error() {
    let model = load_with("data.bin", "Maps/skin.png", |_| {}).unwrap();
    assert_eq!((model.missing_textures, model.materials[0].base_texture), (vec!["Maps/skin.png".into()], None));
    assert_refused(load_with("gone.bin", "", |_| {}), &["MODEL.GLTF", "gone.bin", "no such file"]);
    assert_refused(Model::load("nowhere.glb"), &["nowhere.glb"]);
}

#[test]
fn uris_reach_only_regular_local_files() {
    let prepare = |folder: &Path| {
        assert!(Command::new("mkfifo").arg(folder.join("pipe")).status().unwrap().success());
        fs::write(folder.join("pointer"), "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n")
            .unwrap();
    };
    let cases = [
        ("https://example.invalid/data.bin", "network"),
        ("\\\\example.invalid\\share\\data.bin", "network"),
        ("pipe", "not a regular file"),
        ("Maps", "not a regular file"),
        ("pointer", "Git LFS"),
    ];
    for (uri, cause) in cases {
        assert_refused(load_with(uri, "", prepare), &[uri, cause]);
        let missing = load_with("data.bin", uri, prepare).unwrap().missing_textures;
        assert!(missing[0].contains(uri) && missing[0].contains(cause), "{missing:?}");
    }
}
