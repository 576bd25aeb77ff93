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
    pipeline::{self, Bands, Deal},
    raster::{self, PngLayout},
    strip,
};
use crate::{
    Renderer,
    gpu::GpuError,
    picture::{Aov, Picture},
    rig::keys::HatchMode,
    shot::Shot,
    tiling::Tiling,
};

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

/// One frame, as its bands are drawn.
pub(super) struct Drawing {
    thumbnail: Picture,
    bands: Bands<Steps>,
}

pub(super) fn draw(
    renderer: &mut Renderer,
    shots: impl Iterator<Item = Result<(u32, Shot), ExportError>>,
    &Export { size, samples, .. }: &Export,
    deal: Deal<Drawing>,
) -> Result<(), ExportError> {
    let tiling = Tiling::new(size, samples, &[Aov::Lines]);
    let small = (size.as_vec2() * (THUMBNAIL_SIDE / size.max_element() as f32).min(1.0)).as_uvec2().max(UVec2::ONE);
    for shot in shots {
        let ((number, shot), (sender, bands)) = (shot?, pipeline::bands(&tiling));
        // A writer that has failed drops the bands, so the first send fails too.
        deal(number, Drawing { thumbnail: renderer.render_sampled(&shot, small, 2, &[])?, bands });
        for top in tiling.tops() {
            if sender.send(steps(renderer, &shot, &tiling, top)?).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}

impl Drawing {
    pub fn write(self, size: UVec2, to: &Destination) -> Result<(), ExportError> {
        to.write_with(|file| {
            let paths = LAYERS.map(|[_, path, _]| path).into_iter().chain(["mergedimage.png"]);
            let mut images: Vec<(&str, File)> =
                paths.map(|path| Ok((path, tempfile::tempfile()?))).collect::<io::Result<_>>()?;
            let files = images.iter_mut().map(|(_, file)| (file, PngLayout::RGBA));
            let bands = self.bands.map(|steps| steps.map(separate::layers));
            raster::pngs(files, size, bands, |band, index| PngLayout::RGBA.bytes(&band[index]))?;

            let (stack, thumbnail) = (stack(size), raster::png(self.thumbnail.size, &self.thumbnail.rgba)?);
            let texts = [
                ("mimetype", &b"image/openraster"[..]),
                ("stack.xml", stack.as_bytes()),
                ("Thumbnails/thumbnail.png", &thumbnail),
            ];
            archive(file, texts, images)
        })
    }
}

/// Draws one band again and again, with one more part of the look taken off each time.
fn steps(renderer: &mut Renderer, shot: &Shot, tiling: &Tiling, top: u32) -> Result<Steps, GpuError> {
    let mut inked = tiling.band(renderer, shot, top)?;
    let ink = inked.layers.remove(0).preview;
    let hatch = shot.styles.iter().map(|style| &style.hatch).find(|hatch| hatch.mode != HatchMode::Off);
    let has_detail = shot.styles.iter().any(|style| style.detail.color.0[3] > 0);
    let (plain, mut shot) = (tiling.without_aovs(), shot.clone());
    let mut without = |parts: &[fn(&mut Shot)]| {
        parts.iter().for_each(|strip| strip(&mut shot));
        plain.band(renderer, &shot, top).map(|band| band.rgba)
    };
    let hatched = without(&[strip::ink])?;
    let lit = if hatch.is_some() || has_detail { without(&[strip::hatching, strip::detail])? } else { hatched.clone() };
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
