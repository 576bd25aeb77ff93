//! The real program: its commands, messages and exit statuses.

use std::process::Stdio;

use celwright::rig::{PRESETS, declarations};
use serde_json::{Value, json};

use crate::support::{
    blocks,
    desk::{Desk, PROGRAM, assert_mentions},
};

fn json_of(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_slice(&desk.tool(PROGRAM, arguments)).unwrap()
}

#[test]
fn a_wrong_command_line_exits_2_and_writes_nothing() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("", "--output"),
        ("-o a.bmp", "png, jpg"),
        ("-o a.png --size 0x10", "1 to 16384"),
        ("-o a.png --size 16385x10", "1 to 16384"),
        ("-o a.png --time nan", "from 0 to"),
        ("-o a.png --fps 0", "from 0.1"),
        ("-o a.png --aov normals", "shading_normal"),
        ("-o a.png --set cel.level=3", "`cel.levels`"),
        ("-o a.png --set cel.levels", "KEY=VALUE"),
        ("-o a.png --frames 1-3", "####"),
        ("-o #.png --frames 0-3", "1 <= A <= B"),
        ("-o #.png --frames 3-2", "1 <= A <= B"),
        ("-o #.png --frames 1-3 --time 1", "give one"),
        ("-o #.png --frames 9 --turntable 8", "has 8 frames"),
        ("-o a.gif --aov depth", "cannot hold AOVs"),
        ("-o a.gif --fps 60", "50 frames"),
        ("-o a.jpg --bit-depth 16", "only PNG"),
    ] {
        assert_mentions(&desk.refusal(2, &format!("render blocks.gltf {arguments}")), &[cause]);
    }
    assert_eq!(desk.list("."), ["blocks.gltf"]);
}

#[test]
fn other_failures_exit_1_and_leave_an_earlier_output_alone() {
    let desk = Desk::new();
    desk.write("a.png", "earlier");
    desk.write("bad.toml", "\ncel.levels = 0");
    desk.write("empty.gltf", r#"{ "asset": { "version": "2.0" } }"#);
    let mut textured = blocks::gltf();
    textured["images"] = json!([{ "uri": "lost.png" }]);
    textured["textures"] = json!([{ "source": 0 }]);
    textured["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    desk.write("textured.gltf", textured.to_string());
    for (arguments, cause) in [
        ("absent.glb", "absent.glb"),
        ("empty.gltf", "nothing to draw"),
        ("textured.gltf", "lost.png"),
        ("blocks.gltf --rig bad.toml", "bad.toml:2"),
        ("blocks.gltf --rig celll", "presets are"),
        ("blocks.gltf --camera Top", "`Front`"),
        ("blocks.gltf --animation Run", "`Slide`"),
        ("blocks.gltf --animation absent.vrma", "absent.vrma"),
        ("blocks.gltf --set camera.target=Head", "`Hat`"),
        ("blocks.gltf --device no-such-gpu", "no-such-gpu"),
    ] {
        assert_mentions(&desk.refusal(1, &format!("render -o a.png {arguments}")), &[cause]);
    }
    assert_eq!(desk.text("a.png"), "earlier");
}

#[test]
fn an_output_never_overwrites_an_input() {
    let desk = Desk::new();
    desk.render("--size 8x8 -o skin.normal.png");
    let (texture, mut textured) = (desk.read("skin.normal.png"), blocks::gltf());
    textured["images"] = json!([{ "uri": "skin.normal.png" }]);
    textured["textures"] = json!([{ "source": 0 }]);
    textured["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
    desk.write("model.json", textured.to_string());
    for arguments in [
        "render -o skin.normal.png",
        "render -o new/../skin.normal.png",
        "render -o skin.png --aov normal",
        "render -o model.json --format gif",
        "bench -o skin.normal.png",
        "sheet -o model.png",
    ] {
        assert_mentions(&desk.refusal(1, &format!("{arguments} model.json --size 8x8")), &["is an input"]);
    }
    assert_eq!(desk.read("skin.normal.png"), texture);
}

#[test]
fn cameras_clips_and_clip_files_are_chosen_by_name_or_index() {
    let desk = Desk::new();
    let mut without_clips = blocks::gltf();
    desk.write("clips.gltf", without_clips.to_string());
    let picture = |arguments: &str| desk.render(&format!("--size 64x48 -o - {arguments}"));
    let slid = picture("--camera Front --animation Slide --time 0.5");
    assert_eq!(picture("--camera 0 --animation 0 --frames 7 --fps 12"), slid);
    assert_ne!(picture("--camera 0 --animation none --time 0.5"), slid);
    without_clips["animations"] = json!([]);
    desk.write("blocks.gltf", without_clips.to_string());
    assert_eq!(picture("--camera 0 --animation clips.gltf:Slide --time 0.5"), slid);
}

#[test]
fn info_describes_the_model() {
    let info = json_of(&Desk::new(), "info blocks.gltf --json");
    assert_eq!((&info["triangles"], &info["animations"]), (&json!(36), &json!(["Slide", "IDLE"])));
    assert_eq!((&info["nodes"], &info["cameras"]), (&json!(["Body", "Hat", "Front"]), &json!(["Front"])));
    assert_eq!(
        info["materials"][1],
        json!({ "name": "Hair.001", "alpha": "opaque", "auto_shading": "hair", "auto_normals": "mesh", "auto_line_color": "surface",
"auto_line_width": { "pixels": { "silhouette": 3.6, "contour": 2.7, "crease": 1.9, "material": 1.4, "intersection": 1.9 } } })
    );
}

#[test]
fn the_built_in_models_are_there_by_name_and_the_character_by_default() {
    let desk = Desk::new();
    assert_eq!(json_of(&desk, "info --json"), json_of(&desk, "info builtin:character --json"));
    assert_eq!(json_of(&desk, "info builtin:scene --json")["name"], "scene");
}

#[test]
fn names_from_a_model_cannot_drive_the_terminal() {
    let desk = Desk::new();
    let (name, mut gltf) = ("髪\u{1b}[2J\u{9b}\nerror: fake", blocks::gltf());
    gltf["animations"][0]["name"] = name.into();
    desk.write("blocks.gltf", gltf.to_string());
    let json = desk.says(PROGRAM, "info blocks.gltf --json");
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["animations"][0], name);
    for text in
        [json, desk.says(PROGRAM, "info blocks.gltf"), desk.refusal(1, "render blocks.gltf -o a.png --animation x")]
    {
        assert!(
            text.contains('髪') && !text.contains(['\u{1b}', '\u{9b}']) && !text.contains("\nerror: fake"),
            "{text}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Desk::new().command(PROGRAM, "rig keys").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bench_reports_times_and_draws_the_fixed_stage() {
    let desk = Desk::new();
    desk.write("look.toml", "shading.model = 'gooch'\ncamera.azimuth = 70\nlights.key.azimuth = 90");
    let report =
        json_of(&desk, "bench blocks.gltf --rig look.toml --size 64x48 --frames 3 --json -o first.png --validate");
    assert!(desk.says(PROGRAM, "devices").contains(report["device"].as_str().unwrap()));
    assert!(report["frame_ms_median"].as_f64().unwrap() > 0.0);
    assert!(report["passes"].as_object().unwrap().values().map(|ms| ms.as_f64().unwrap()).sum::<f64>() > 0.0);
    let sun = "--set lights.key.azimuth=-45 --set lights.key.elevation=35.264";
    desk.tool(
        PROGRAM,
        &format!("render blocks.gltf --rig flat --set shading.model=gooch {sun} --size 64x48 -o stage.png"),
    );
    assert!(desk.image("first.png").distance(&desk.image("stage.png")) <= 1);
}

#[test]
fn a_shown_rig_draws_the_identical_picture() {
    let desk = Desk::new();
    let set = "--set materials.Hair*.base.tint=#808080 --set lights.fill.azimuth=70";
    desk.write("shown.toml", desk.tool(PROGRAM, &format!("rig show sketch {set}")));
    let picture = |rig: &str| desk.tool(PROGRAM, &format!("render blocks.gltf --size 96x96 -o - --rig {rig}"));
    assert_eq!(picture("shown.toml"), picture(&format!("sketch {set}")));
    assert_ne!(picture("shown.toml"), picture("sketch"));
}

#[test]
fn presets_and_keys_are_all_listed() {
    let desk = Desk::new();
    let listed = desk.says(PROGRAM, "rig list");
    assert!(listed.lines().map(|line| line.split(' ').next().unwrap()).eq(PRESETS.iter().map(|preset| preset.name)));
    let keys = json_of(&desk, "rig keys --json");
    assert_eq!(keys.as_array().unwrap().len(), declarations().len());
    let levels = keys.as_array().unwrap().iter().find(|key| key["key"] == "cel.levels").unwrap();
    assert_eq!(
        [&levels["type"], &levels["range"], &levels["default"]],
        [&json!("integer"), &json!([1, 16]), &json!(2)]
    );
}

#[test]
fn the_page_of_keys_is_up_to_date() {
    let page = std::fs::read_to_string("docs/keys.md").unwrap();
    let is_fresh = page.trim_end() == Desk::new().says(PROGRAM, "rig keys --markdown");
    assert!(is_fresh, "run: cargo run -- rig keys --markdown > docs/keys.md");
}

#[test]
fn info_reports_faces_and_the_files_own_outlines() {
    let (desk, mut gltf) = (Desk::new(), blocks::gltf());
    let outline =
        json!({ "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.02, "outlineColorFactor": [1, 0, 0] });
    gltf["materials"][0]["name"] = json!("Face");
    gltf["materials"][0]["extensions"] = json!({ "VRMC_materials_mtoon": outline });
    desk.write("face.gltf", gltf.to_string());
    let text = desk.says(PROGRAM, "info face.gltf");
    let row =
        |name: &str| text.lines().find(|line| line.contains(name)).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(row("Face"), ["Face", "opaque", "mtoon", "face", "0.02", "m", "#ff0000"]);
    assert_eq!(row("Feather")[2..4], ["cel", "mesh"]);
}

#[test]
fn bench_can_time_a_single_frame() {
    let report = json_of(&Desk::new(), "bench blocks.gltf --rig flat --size 16x16 --frames 1 --json");
    assert!(report["frames"] == 1 && report["frame_ms_median"].as_f64().unwrap() > 0.0);
}

#[test]
fn bash_completes_commands_options_and_values() {
    let desk = Desk::new();
    let script = desk.says(PROGRAM, "completions bash");
    for (before, word, expected) in
        [("", "ren", "render"), ("render", "--turn", "--turntable"), ("render --aov", "dep", "depth")]
    {
        let words = format!("COMP_WORDS=(celwright {before} {word}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))");
        let call =
            format!("_celwright celwright {word} \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; echo \"${{COMPREPLY[@]}}\"");
        desk.write("try", format!("{script}\n{words}\n{call}"));
        assert_eq!(desk.says("bash", "try"), expected);
    }
}

#[test]
fn each_command_has_a_man_page() {
    let desk = Desk::new();
    desk.tool(PROGRAM, "man pages");
    assert_mentions(&desk.text("pages/celwright.1"), &[".TH celwright 1", r"celwright\-render(1)"]);
    assert_mentions(&desk.text("pages/celwright-render.1"), &[r"\-\-turntable"]);
    assert_mentions(&desk.text("pages/celwright-rig-keys.1"), &[r"\-\-json"]);
}
