//! A drawing in layers, for Krita, GIMP and MyPaint. Source: the OpenRaster specification, openraster.org.

mod separate;

use std::{
    fs::File,
    io::{self, Seek, Write},
};

use glam::UVec2;
use separate::Steps;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{
    Destination, Export, ExportError,
    raster::{self, PngLayout},
    strip,
};
use crate::{Renderer, gpu::GpuError, picture::Aov, rig::keys::HatchMode, shot::Shot, tiling::Tiling};

/// Each layer's name, file and way of blending, from the bottom.
const LAYERS: [[&str; 3]; 6] = [
    ["Background", "data/background.png", "src-over"],
    ["Flat colour", "data/flat.png", "src-over"],
    ["Shade", "data/shade.png", "multiply"],
    ["Highlights", "data/highlights.png", "screen"],
    ["Hatching", "data/hatching.png", "src-over"],
    ["Ink", "data/ink.png", "src-over"],
];
const THUMBNAIL_SIDE: f32 = 256.0;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(super) fn write(
    renderer: &mut Renderer,
    shot: &Shot,
    export: &Export,
    to: &Destination,
) -> Result<(), ExportError> {
    let mut output = to.open()?;
    match encode(renderer, shot, export, &mut output.file) {
        Ok(()) => output.publish(),
        Err(Failure::Gpu(error)) => Err(error.into()),
        Err(Failure::Io(cause)) => Err(to.failed(cause)),
    }
}

fn encode(renderer: &mut Renderer, shot: &Shot, export: &Export, file: impl Write + Seek) -> Result<(), Failure> {
    let Export { size, samples, .. } = *export;
    let paths = LAYERS.map(|[_, path, _]| path).into_iter().chain(["mergedimage.png"]);
    let mut images: Vec<(&str, File)> =
        paths.map(|path| Ok((path, tempfile::tempfile()?))).collect::<io::Result<_>>()?;
    let tiling = Tiling::new(size, samples, &[Aov::Lines]);
    let bands = tiling.tops().map(|top| Ok::<_, Failure>(separate::layers(steps(renderer, shot, &tiling, top)?)));
    let files = images.iter_mut().map(|(_, file)| (file, PngLayout::RGBA));
    raster::pngs(files, size, bands, |band, index| PngLayout::RGBA.bytes(&band[index]))?;

    let small = (size.as_vec2() * (THUMBNAIL_SIDE / size.max_element() as f32).min(1.0)).as_uvec2().max(UVec2::ONE);
    let thumbnail = raster::png(small, &renderer.render_sampled(shot, small, 2, &[])?.rgba)?;
    let stack = stack(size);
    let texts = [
        ("mimetype", &b"image/openraster"[..]),
        ("stack.xml", stack.as_bytes()),
        ("Thumbnails/thumbnail.png", &thumbnail),
    ];
    Ok(archive(file, texts, images)?)
}

/// Draws one band again and again, with one more part of the look taken off each time.
fn steps(renderer: &mut Renderer, shot: &Shot, tiling: &Tiling, top: u32) -> Result<Steps, GpuError> {
    let mut inked = tiling.band(renderer, shot, top)?;
    let ink = inked.layers.remove(0).preview;
    let hatch = shot.styles.iter().map(|style| &style.hatch).find(|hatch| hatch.mode != HatchMode::Off);
    let (plain, mut shot) = (tiling.without_aovs(), shot.clone());
    let mut without = |parts: &[fn(&mut Shot)]| {
        parts.iter().for_each(|strip| strip(&mut shot));
        plain.band(renderer, &shot, top).map(|band| band.rgba)
    };
    let hatched = without(&[strip::ink])?;
    let lit = if hatch.is_some() { without(&[strip::hatching])? } else { hatched.clone() };
    let shaded = without(&[strip::highlights])?;
    let flat_on_background = without(&[strip::shade, strip::watercolor])?;
    let mut clear = shot.clone();
    strip::background(&mut clear);
    strip::models(&mut shot);
    let (flat, background) = (plain.band(renderer, &clear, top)?.rgba, plain.band(renderer, &shot, top)?.rgba);
    let hatch_color = hatch.map_or([0; 4], |hatch| hatch.color.0);
    Ok(Steps { background, flat, flat_on_background, shaded, lit, hatched, inked: inked.rgba, ink, hatch_color })
}

fn stack(size: UVec2) -> String {
    let layer = |[name, path, blend]: &[&str; 3]| {
        format!(
            "    <layer name=\"{name}\" src=\"{path}\" x=\"0\" y=\"0\" opacity=\"1.0\" visibility=\"visible\" composite-op=\"svg:{blend}\"/>\n"
        )
    };
    let layers: String = LAYERS.iter().rev().map(layer).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<image version=\"0.0.5\" w=\"{}\" h=\"{}\">\n  <stack>\n{layers}  </stack>\n</image>\n",
        size.x, size.y
    )
}

/// Nothing is compressed: the first entry must not be, and the images already are.
fn archive(file: impl Write + Seek, texts: [(&str, &[u8]); 3], images: Vec<(&str, File)>) -> io::Result<()> {
    let (mut zip, stored) =
        (ZipWriter::new(file), SimpleFileOptions::default().compression_method(CompressionMethod::Stored));
    for (path, bytes) in texts {
        zip.start_file(path, stored)?;
        zip.write_all(bytes)?;
    }
    for (path, mut image) in images {
        zip.start_file(path, stored)?;
        image.rewind()?;
        io::copy(&mut image, &mut zip)?;
    }
    Ok(zip.finish().map(drop)?)
}
