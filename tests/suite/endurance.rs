//! When the device, the disk or a pipe fails: a typed error, a clear message, and nothing half done.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::Path,
};

use celwright::{
    Aov, Error, GpuError, GpuOptions, Model, Picture, Renderer, Rig, Stage,
    export::{Export, ExportError, Format},
};
use glam::{UVec2, uvec2};

use crate::support::{
    blocks,
    desk::{Desk, PROGRAM, assert_mentions},
    faults::{Faults, Word::*, small_disk},
    gltf::{Gltf, Shape, png_file},
    studio::validated_renderer,
};

const SMALL: UVec2 = uvec2(48, 32);

fn blocks() -> Stage {
    Stage::new([Model::from_bytes("blocks", blocks::gltf().to_string().as_bytes()).unwrap()])
}

fn textured() -> Stage {
    let mut gltf = Gltf::of(&Shape::cube());
    gltf.paint_image(&png_file(2, &[[200, 90, 30, 255]; 4]));
    Stage::new([gltf.load()])
}

fn draw(renderer: &mut Renderer, stage: &mut Stage, size: UVec2) -> Result<Picture, Error> {
    Ok(renderer.render(&stage.shot(&Rig::preset("cel")?, 0.0, size)?, size, &[Aov::Depth])?)
}

fn export(renderer: &mut Renderer, path: &Path) -> Result<(), Error> {
    Ok(Export::new(path, SMALL)?.run(renderer, &mut blocks(), &Rig::preset("flat")?, |_, _| {})?)
}

/// Runs out of memory at the first Vulkan call, then at the second, and so on until the attempt gets through.
fn despite_each_call<T>(faults: &Faults, failures: &mut u32, mut attempt: impl FnMut() -> Result<T, Error>) -> T {
    let through = (1..).find_map(|call| {
        faults.set(CallsUntilOutOfMemory, call);
        let outcome = attempt()
            .inspect_err(|error| assert!(matches!(error, Error::Gpu(GpuError::OutOfMemory)), "call {call}: {error}"));
        *failures += u32::from(outcome.is_err());
        outcome.ok()
    });
    through.unwrap()
}

#[test]
fn memory_can_run_out_at_any_call_and_the_renderer_goes_on() {
    let Some(faults) = Faults::install() else { return };
    let expected = draw(&mut validated_renderer(), &mut textured(), SMALL).unwrap().rgba;
    let options = GpuOptions { validate: true, ..Default::default() };
    let mut failures = 0;
    let mut renderer = despite_each_call(&faults, &mut failures, || Ok(Renderer::new(&options)?));
    // The first time makes the pipelines. They outlast a failure, so only the second meets every other call.
    for _ in 0..2 {
        let mut stage = textured();
        let picture = despite_each_call(&faults, &mut failures, || draw(&mut renderer, &mut stage, SMALL));
        assert!(picture.rgba == expected, "after {failures} failures");
    }
    assert!(failures > 50, "{failures}");
    drop(renderer);
    assert_eq!([LiveObjects, LiveBytes].map(|word| faults.get(word)), [0, 0]);
}

#[test]
fn a_smaller_picture_fits_after_a_large_one_did_not() {
    let Some(faults) = Faults::install() else { return };
    faults.set(MemoryLimit, 160 << 20);
    let (mut renderer, mut stage) = (validated_renderer(), blocks());
    assert!(matches!(draw(&mut renderer, &mut stage, uvec2(2400, 2400)), Err(Error::Gpu(GpuError::OutOfMemory))));
    assert!(faults.get(LiveBytes) <= 48 << 20, "{} bytes are kept", faults.get(LiveBytes));
    draw(&mut renderer, &mut stage, uvec2(640, 480)).unwrap();
}

#[test]
fn a_lost_device_stays_lost_and_a_new_renderer_works() {
    let Some(faults) = Faults::install() else { return };
    let (desk, mut renderer) = (Desk::new(), validated_renderer());
    faults.set(SubmissionsUntilLost, 1);
    for name in ["a.png", "a.gif", "a.svg"] {
        assert!(matches!(export(&mut renderer, &desk.path(name)), Err(Error::Gpu(GpuError::DeviceLost))));
    }
    assert_eq!(desk.list("."), ["blocks.gltf"]);
    drop(renderer);
    assert_eq!(faults.get(LiveObjects), 0);
    export(&mut validated_renderer(), &desk.path("a.png")).unwrap();
}

#[test]
fn the_program_names_a_device_fault_and_keeps_only_whole_files() {
    let Some(faults) = Faults::install() else { return };
    let desk = Desk::new();
    desk.write("a.gif", "earlier");
    let refusal = |arguments: &str| desk.refusal(1, &format!("{arguments} blocks.gltf --rig flat --size 48x32"));
    for arguments in ["render -o a.gif", "render -o a.webm", "render -o a.ora", "sheet -o a.png", "bench"] {
        faults.set(SubmissionsUntilLost, 2);
        assert_eq!(refusal(arguments), format!("error: {}\n", GpuError::DeviceLost), "{arguments}");
        faults.set(MemoryLimit, 1);
        assert_eq!(refusal(arguments), format!("error: {}\n", GpuError::OutOfMemory), "{arguments}");
        faults.set(MemoryLimit, 0);
    }
    assert_eq!((desk.list("."), desk.text("a.gif")), (vec!["a.gif".into(), "blocks.gltf".into()], "earlier".into()));

    faults.set(SubmissionsUntilLost, 4);
    refusal("render --frames 1-9 -o frames/#.png");
    assert_eq!(desk.list("frames"), ["1.png", "2.png"]);
    assert_eq!(desk.image("frames/2.png").size, SMALL);
}

#[test]
fn many_models_and_sizes_leave_no_objects_behind() {
    let Some(faults) = Faults::install() else { return };
    let mut renderer = Renderer::new(&GpuOptions::default()).unwrap();
    let mut after_rounds = |rounds: std::ops::Range<u32>| {
        for round in rounds {
            let mut stage = if round % 2 == 0 { blocks() } else { textured() };
            draw(&mut renderer, &mut stage, uvec2(20 + round, 250 - round)).unwrap();
        }
        let mut stage = blocks();
        (0..8).for_each(|_| drop(draw(&mut renderer, &mut stage, SMALL).unwrap()));
        [LiveObjects, LiveBytes].map(|word| faults.get(word))
    };
    let settled = after_rounds(0..2);
    assert!(settled[0] > 50, "{settled:?}");
    let [objects, bytes] = after_rounds(2..200);
    assert_eq!(objects, settled[0]);
    assert!(bytes <= 2 * settled[1], "the same objects may straddle two blocks of memory, but {bytes} bytes are more");
    drop(renderer);
    assert_eq!([LiveObjects, LiveBytes].map(|word| faults.get(word)), [0, 0]);
}

/// Every way to write a file, each of which must fail with `cause` and leave the folder as it was.
fn assert_cannot_write(folder: &Path, cause: &str, kind: ErrorKind) {
    let desk = Desk::new();
    let before = desk.list(folder.to_str().unwrap());
    let renders = Format::extensions().map(|extension| ("render --time 0 -o", extension));
    for (command, extension) in
        renders.chain([("sheet --directions 1 -o", "png"), ("bench --frames 1 --trace", "json")])
    {
        let file = folder.join("a").with_extension(extension).display().to_string();
        let message = desk.refusal(1, &format!("{command} {file} blocks.gltf --rig flat --size 48x32"));
        assert_mentions(&message, &[&format!("error: cannot write {file}: "), cause]);
        assert_eq!(desk.list(folder.to_str().unwrap()), before, "{extension}");
    }
    let mut renderer = validated_renderer();
    for extension in Format::extensions().filter(|extension| !["mp4", "webm", "mov"].contains(extension)) {
        match export(&mut renderer, &folder.join("a").with_extension(extension)) {
            Err(Error::Export(ExportError::Write { cause, .. })) => assert_eq!(cause.kind(), kind, "{extension}"),
            other => panic!("{extension}: {other:?}"),
        }
    }
}

#[test]
fn a_read_only_folder_is_named() {
    let Some(disk) = small_disk("ro") else { return };
    assert_cannot_write(&disk, "Read-only file system", ErrorKind::ReadOnlyFilesystem);
}

#[test]
fn a_full_disk_is_named_and_an_earlier_file_survives() {
    let Some(disk) = small_disk("rw") else { return };
    fs::write(disk.join("a.png"), "earlier").unwrap();
    assert_eq!(fs::write(disk.join("filler"), vec![0; 1 << 20]).unwrap_err().kind(), ErrorKind::StorageFull);
    assert_cannot_write(&disk, "No space left", ErrorKind::StorageFull);
    assert_eq!(fs::read(disk.join("a.png")).unwrap(), b"earlier");
}

#[test]
fn a_disk_that_fills_just_before_the_end_leaves_no_file() {
    const PAGE: usize = 4096;
    let Some(disk) = small_disk("rw") else { return };
    let desk = Desk::new();
    for extension in Format::extensions() {
        let command = "render blocks.gltf --rig flat --set paper.grain=1 --size 96x64 --time 0 -o";
        desk.tool(PROGRAM, &format!("{command} a.{extension}"));
        let room = (desk.read(&format!("a.{extension}")).len() - 1) / PAGE * PAGE;
        fs::write(disk.join("filler"), vec![0; (256 << 10) - room]).unwrap();
        assert_mentions(&desk.refusal(1, &format!("{command} {}/a.{extension}", disk.display())), &["No space left"]);
        assert_eq!(desk.list(disk.to_str().unwrap()), ["filler"]);
    }
}

#[test]
fn a_file_in_place_of_a_folder_is_named() {
    assert_mentions(
        &Desk::new().refusal(1, "render blocks.gltf -o blocks.gltf/a.png"),
        &["blocks.gltf/a.png", "not a folder"],
    );
}

#[test]
fn pictures_stop_at_a_closed_pipe_and_text_at_a_full_one() {
    let desk = Desk::new();
    let closed = || io::pipe().unwrap().1;
    let frames = "render blocks.gltf --rig flat --size 48x32 --frames 1-1000000 -o -";
    let full = || File::create("/dev/full").unwrap();
    for (command, cause) in [
        (desk.command(PROGRAM, frames).stdout(closed()), "Broken pipe"),
        (desk.command(PROGRAM, frames).stdout(full()), "No space left"),
        (desk.command(PROGRAM, "info blocks.gltf").stdout(full()), "No space left"),
        (desk.command(PROGRAM, "completions zsh").stdout(full()), "No space left"),
    ] {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &["error: cannot write standard output: ", cause]);
    }
    let unheard = desk.command(PROGRAM, "info absent.glb").stderr(closed()).status().unwrap();
    assert_eq!(unheard.code(), Some(1));
}
