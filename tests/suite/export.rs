//! Stills, sequences and movies, opened by other people's programs.

use std::{path::Path, process::Stdio, time::Duration};

use celwright::{Renderer, gpu::GpuOptions, picture::Aov, rig::Rig, stage::Stage};
use glam::uvec2;
use serde_json::json;

use crate::support::{
    blocks,
    desk::{Desk, PROGRAM, Pixels, assert_mentions},
};

const RED: [u8; 4] = [255, 0, 0, 255];
const CLEAR: &str = "--set background.color=#ffffff00";
/// Smooth shading and ink, for many colours and soft edges.
const RICH: &str =
    "--set shading.model=gooch --set lines.silhouette.width=30 --set camera.azimuth=30 --set rotation=0,0,20";
const SLIDE: &str = "--animation Slide --fps 6";

/// All frames, one below the other, as ffmpeg reads them.
fn decoded(desk: &Desk, input: &str, width: u32) -> Pixels {
    Pixels::new(width, &desk.tool("ffmpeg", &format!("-v error {input} -f rawvideo -pix_fmt rgba -")))
}

fn probe(desk: &Desk, name: &str, entries: &str) -> String {
    desk.says("ffprobe", &format!("-v error -count_frames -show_entries {entries} -of csv=p=0 {name}"))
}

#[test]
fn a_png_is_rgb_when_opaque_and_rgba_when_not() {
    let desk = Desk::new();
    desk.render("--size 100x100 --set camera.fov=0 -o new/folder/solid.PNG");
    desk.render(&format!("--size 100x100 {CLEAR} -o clear.png"));
    assert_eq!(desk.says("identify", "-format %[channels], new/folder/solid.PNG clear.png"), "srgb,srgba,");
    assert_eq!(desk.image("new/folder/solid.PNG").extent(|pixel| pixel == RED), [uvec2(35, 35), uvec2(65, 95)]);
    let clear = desk.image("clear.png");
    assert_eq!((clear.at(0, 0)[3], clear.at(50, 60)), (0, RED));
}

#[test]
fn every_still_format_holds_the_same_picture() {
    let desk = Desk::new();
    let render = |output: &str| desk.render(&format!("--size 61x47 {RICH} {output}"));
    for output in ["-o a.png", "-o a.webp", "-o deep.png --bit-depth 16", &format!("-o a.jpg --quality 100 {CLEAR}")] {
        render(output);
    }
    let png = desk.image("a.png");
    assert_eq!(render("-o -"), desk.read("a.png"));
    assert_eq!(render("-o - --format webp"), desk.read("a.webp"));
    assert_eq!(desk.says("identify", "-format %m%z, a.webp deep.png a.jpg"), "WEBP8,PNG16,JPEG8,");
    for (name, tolerance) in [("a.webp", 0), ("deep.png", 1)] {
        assert!(desk.image(name).distance(&png) <= tolerance, "{name}: {}", desk.image(name).distance(&png));
    }
    // JPEG is lossy, so its bound is on the mean error.
    let jpeg = desk.image("a.jpg");
    let errors = jpeg.rgba.as_flattened().iter().zip(png.rgba.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b)));
    assert!(errors.sum::<u32>() < 61 * 47 * 3);
}

#[test]
fn a_deep_png_has_straight_alpha_too() {
    let desk = Desk::new();
    desk.render("--size 16x16 --set background.color=#4080c080 --bit-depth 16 -o deep.png");
    let corner = desk.image("deep.png").at(0, 0);
    assert!(corner.iter().zip([0x40, 0x80, 0xc0, 0x80]).all(|(a, b)| a.abs_diff(b) <= 1), "{corner:?}");
}

#[test]
fn aovs_go_beside_a_png_and_inside_an_exr() {
    let desk = Desk::new();
    let aovs = "--size 40x40 --set background.color=#bcbcbc --aov normal,depth --aov object_id,normal";
    desk.render(&format!("{aovs} -o out/x.png"));
    desk.render(&format!("{aovs} -o out/x.exr"));
    assert_eq!(desk.list("out"), ["x.depth.png", "x.exr", "x.normal.png", "x.object_id.png", "x.png"]);
    assert_eq!(desk.image("out/x.normal.png").at(20, 25)[2], 255);

    let header = desk.says("exrheader", "out/x.exr");
    let channels =
        header.lines().filter(|line| line.contains("sampling")).flat_map(|line| line.trim().split(',').next());
    assert!(
        channels.eq(["A", "B", "G", "R", "depth.Z", "normal.X", "normal.Y", "normal.Z", "object_id.V"]),
        "{header}"
    );
    assert_mentions(&header, &["object_id.V, 32-bit unsigned", r#"{"object_id":{"1":"Body","2":"Hat"}}"#]);

    // ffmpeg gives whole planes of green, blue and red.
    let rgb_at = |options: &str, at: usize| {
        let bytes = desk.tool("ffmpeg", &format!("-v error {options} -i out/x.exr -f rawvideo -"));
        [2, 0, 1].map(|plane| (f32::from_le_bytes(bytes.as_chunks().0[plane * 1600 + at]) * 100.0).round())
    };
    assert_eq!((rgb_at("", 0), rgb_at("", 25 * 40 + 20)), ([50.0; 3], [100.0, 0.0, 0.0]));
    assert_eq!(rgb_at("-layer normal", 25 * 40 + 20), [0.0, 0.0, 100.0]);
}

#[test]
fn a_frame_alone_is_the_same_as_in_the_whole_run() {
    let desk = Desk::new();
    for (folder, turntable) in [("walk", ""), ("turn", "--turntable 6")] {
        let look = format!("--size 48x32 {SLIDE} {RICH} --set noise.amount=16 {turntable}");
        desk.render(&format!("{look} --frames all -o {folder}/##.png"));
        desk.render(&format!("{look} --frames 2-6:3 -o {folder}-some/f###.png"));
        assert_eq!(desk.list(folder), ["01.png", "02.png", "03.png", "04.png", "05.png", "06.png"]);
        assert_eq!(desk.list(&format!("{folder}-some")), ["f002.png", "f005.png"]);
        assert_eq!(desk.read(&format!("{folder}-some/f005.png")), desk.read(&format!("{folder}/05.png")));
        assert_ne!(desk.read(&format!("{folder}/04.png")), desk.read(&format!("{folder}/05.png")));
    }
}

#[test]
fn skip_existing_draws_only_the_missing_frames() {
    let desk = Desk::new();
    desk.write("out/2.png", "kept");
    desk.render("--size 8x8 --frames 1-3 --skip-existing -o out/#.png");
    assert_eq!((desk.list("out").len(), desk.text("out/2.png")), (3, "kept".into()));
}

#[test]
fn the_documented_parallel_recipe_gives_the_frames_of_one_run() {
    let desk = Desk::new();
    let page = std::fs::read_to_string("docs/exports.md").unwrap();
    let recipe = page.lines().find(|line| line.starts_with("parallel ")).unwrap();
    let small = "--size 32x24 --animation Slide";
    let folder = Path::new(PROGRAM).parent().unwrap().display();
    desk.write(
        "farm.sh",
        format!("PATH='{folder}':$PATH\n{}", recipe.replace("hero.glb", &format!("blocks.gltf {small}"))),
    );
    desk.write("shot.toml", "extends = 'flat'");
    desk.tool("env", "PARALLEL_HOME=. sh farm.sh");
    desk.tool(PROGRAM, &format!("render blocks.gltf {small} --rig shot.toml --frames 1-96 -o whole/####.png"));
    assert_eq!(desk.list("frames"), desk.list("whole"));
    for name in desk.list("whole") {
        assert_eq!(desk.read(&format!("frames/{name}")), desk.read(&format!("whole/{name}")), "{name}");
    }
}

#[test]
fn gif_and_apng_hold_every_frame_of_one_loop() {
    let desk = Desk::new();
    for background in ["", CLEAR] {
        for output in ["--frames all -o #.png", "-o a.gif", "-o a.apng"] {
            desk.render(&format!("--size 61x47 {SLIDE} {background} {output}"));
        }
        let (frames, gif) = (decoded(&desk, "-i %d.png", 61), desk.image("a.gif"));
        assert_eq!(decoded(&desk, "-i a.apng", 61).distance(&frames), 0);
        assert_eq!(gif.size, uvec2(61, 47 * 6));
        for (gif, frame) in gif.rgba.iter().zip(&frames.rgba) {
            assert!(if frame[3] < 128 { gif[3] == 0 } else { gif[..3] == frame[..3] }, "{gif:?} for {frame:?}");
        }
    }
    assert_eq!(desk.says("identify", "-format %T, a.gif"), "17,16,17,17,16,17,");
    let seconds: f32 = probe(&desk, "a.apng", "packet=duration_time").lines().map(|s| s.parse::<f32>().unwrap()).sum();
    assert!((seconds - 1.0).abs() < 1e-3, "{seconds}");
}

#[test]
fn a_gif_of_many_colours_keeps_flat_ones_exact_and_the_rest_close() {
    let desk = Desk::new();
    for output in ["#.png", "a.gif"] {
        desk.render(&format!("--size 96x96 --turntable 12 {RICH} --set background.color=#f2eee6 -o {output}"));
    }
    let (frames, gif) = (decoded(&desk, "-i %d.png", 96), desk.image("a.gif"));
    assert!(frames.rgba.iter().collect::<std::collections::HashSet<_>>().len() > 256);
    assert_eq!(gif.at(0, 0), [0xf2, 0xee, 0xe6, 255]);
    assert!(gif.distance(&frames) <= 24, "{}", gif.distance(&frames));
}

#[test]
fn videos_have_the_right_colours_at_odd_sizes() {
    let desk = Desk::new();
    let look = "--size 97x65 --fps 6 --set base.color=#30a060 --set background.color=#4060c000";
    desk.render(&format!("{look} --output=-a:b.mp4"));
    desk.render(&format!("{look} -o a.webm"));
    desk.render(&format!("{look} -o a.mov"));
    let entries = "stream=codec_name,width,height,color_space,r_frame_rate,nb_read_frames";
    assert_eq!(probe(&desk, "./-a:b.mp4", entries), "h264,98,66,bt709,6/1,3");
    assert_eq!(probe(&desk, "a.webm", entries), "vp9,97,65,bt709,6/1,3");
    assert_eq!(probe(&desk, "a.mov", entries), "prores,97,65,bt709,6/1,3");
    let mov = decoded(&desk, "-i a.mov", 97);
    let (mp4, webm) = (decoded(&desk, "-i ./-a:b.mp4", 98), decoded(&desk, "-c:v libvpx-vp9 -i a.webm", 97));
    let green = [0x30, 0xa0, 0x60, 255];
    for (found, expected) in [
        (mp4.at(48, 40), green),
        (webm.at(48, 40), green),
        (mov.at(48, 40), green),
        (mp4.at(97, 65), [0x40, 0x60, 0xc0, 255]),
    ] {
        assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?} for {expected:?}");
    }
    assert_eq!([webm.at(2, 2)[3], mov.at(2, 2)[3]], [0, 0]);
}

#[test]
fn without_ffmpeg_the_message_says_what_to_install() {
    let desk = Desk::new();
    let output = desk.command(PROGRAM, "render blocks.gltf -o a.mp4").env("PATH", desk.path("none")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["a.mp4", "install ffmpeg"]);
    assert_eq!(desk.list("."), ["blocks.gltf"]);
}

#[test]
fn a_write_that_fails_leaves_the_earlier_file_and_nothing_else() {
    let Some(disk) = crate::support::faults::small_disk("rw") else { return };
    let (desk, out) = (Desk::new(), disk.to_str().unwrap());
    let paths = ["png", "jpg", "webp", "exr", "ora", "svg", "apng", "gif"]
        .map(|format| disk.join(format!("a.{format}")).display().to_string());
    paths.iter().for_each(|path| drop(desk.write(path, "earlier")));
    assert!(std::fs::write(disk.join("filler"), vec![0; 1 << 20]).is_err());
    for path in &paths {
        let message = desk.refusal(1, &format!("render blocks.gltf --rig flat --size 256x256 {RICH} -o {path}"));
        assert_mentions(&message, &["cannot write", path]);
        assert_eq!(desk.text(path), "earlier");
    }
    assert_eq!(desk.list(out).len(), paths.len() + 1);
}

#[test]
fn a_render_that_is_stopped_leaves_the_earlier_file_and_nothing_else() {
    let desk = Desk::new();
    desk.write("out/a.apng", "earlier");
    let mut render =
        desk.command(PROGRAM, "render blocks.gltf --rig flat --size 32x32 --frames 1-1000000 -o out/a.apng");
    let mut render = render.stderr(Stdio::null()).spawn().unwrap();
    while desk.list("out").len() == 1 {
        assert!(render.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    desk.write("stop.sh", format!("kill {}", render.id()));
    desk.tool("sh", "stop.sh");
    assert!(!render.wait().unwrap().success());
    assert_eq!((desk.list("out"), desk.text("out/a.apng")), (vec!["a.apng".into()], "earlier".into()));
}

#[test]
fn the_library_saves_what_the_program_does() {
    let (desk, size) = (Desk::new(), uvec2(40, 30));
    let shot = Stage::new([blocks::model()]).shot(&Rig::open("cel").unwrap(), 0.0, size).unwrap();
    let mut renderer = Renderer::new(&GpuOptions { device: None, validate: true }).unwrap();
    renderer.render(&shot, size, &[Aov::Normal]).unwrap().save(desk.path("library.png")).unwrap();
    desk.tool(PROGRAM, "render blocks.gltf --size 40x30 --aov normal -o program.png");
    assert_eq!(desk.read("library.png"), desk.read("program.png"));
    assert_eq!(desk.read("library.normal.png"), desk.read("program.normal.png"));
}

#[test]
fn a_frame_alone_has_the_same_spring_bones_and_noise_in_every_format() {
    let (desk, mut gltf) = (Desk::new(), blocks::gltf());
    gltf["nodes"][1]["children"] = json!([3]);
    gltf["nodes"].as_array_mut().unwrap().push(json!({ "translation": [0, 2, 0] }));
    let joints = json!([{ "node": 1, "stiffness": 1, "dragForce": 0.2 }, { "node": 3 }]);
    gltf["extensions"]["VRMC_springBone"] = json!({ "springs": [{ "joints": joints }] });
    desk.write("blocks.gltf", gltf.to_string());
    let look = format!("--size 96x64 {SLIDE} {RICH} --set noise.amount=16");
    for (extension, options) in
        [("png", "--samples 2"), ("exr", "--aov object_id,material_id"), ("ora", ""), ("svg", "--fills")]
    {
        desk.render(&format!("{look} {options} --frames 1-5 -o #.{extension}"));
        let alone = desk.render(&format!("{look} {options} --frames 5 --format {extension} -o -"));
        assert!(alone == desk.read(&format!("5.{extension}")), "{extension}");
    }
    assert!(desk.render(&format!("{look} --samples 2 --frames 5 --set springs=false -o -")) != desk.read("5.png"));
}

#[test]
fn an_output_that_is_probably_not_what_was_meant_gets_a_warning() {
    let (desk, mut clips) = (Desk::new(), blocks::gltf());
    clips["nodes"] = json!([{ "name": "Body" }, {}, {}]);
    desk.write("clips.gltf", clips.to_string());
    for (arguments, warning) in [
        ("--animation none -o a.gif", "one frame"),
        ("--transparent -o a.jpg", "cannot be transparent"),
        ("clips.gltf -o a.png", "give it as --animation"),
        ("--transparent --fps 4 -o a.apng", ""),
    ] {
        let output =
            desk.command(PROGRAM, &format!("render --rig flat --size 16x16 blocks.gltf {arguments}")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains(warning) && said.is_empty() == warning.is_empty(), "{said}");
    }
    assert_eq!(decoded(&desk, "-i a.apng", 16).at(0, 0)[3], 0);
}

#[test]
fn a_texture_that_is_not_drawn_is_safe_from_an_export_too() {
    let (desk, mut gltf) = (Desk::new(), crate::support::blocks::gltf());
    gltf["images"] = serde_json::json!([{ "uri": "metal.png" }]);
    desk.write("blocks.gltf", gltf.to_string());
    desk.write("metal.png", "mine");
    assert!(!desk.command(PROGRAM, "render blocks.gltf --size 8x8 -o metal.png").output().unwrap().status.success());
    assert_eq!(desk.text("metal.png"), "mine");
}
