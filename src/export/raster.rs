//! PNG, JPEG and WebP.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use glam::{UVec2, Vec4};
use image::{
    ExtendedColorType,
    codecs::{jpeg::JpegEncoder, webp::WebPEncoder},
};
use png::{BitDepth, ColorType};

use crate::srgb;

const PNG_CHUNK: usize = 1 << 18;

pub(super) fn png(size: UVec2, rgba: &[[u8; 4]]) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let layout = PngLayout { has_alpha: has_alpha(rgba), depth: BitDepth::Eight };
    pngs([(&mut file, layout)], size, [Ok(rgba)], |rgba, _| layout.bytes(rgba))?;
    Ok(file)
}

#[derive(Clone, Copy)]
pub(super) struct PngLayout {
    pub has_alpha: bool,
    pub depth: BitDepth,
}

impl PngLayout {
    pub const RGBA: Self = Self { has_alpha: true, depth: BitDepth::Eight };

    pub fn bytes(self, rgba: &[[u8; 4]]) -> Cow<'_, [u8]> {
        if self.has_alpha { rgba.as_flattened().into() } else { rgb(rgba).into() }
    }

    /// Sixteen bits a channel, from linear, premultiplied colour.
    pub fn deep_bytes(self, color: &[Vec4]) -> Vec<u8> {
        let encode = |pixel: &Vec4| {
            let channels = srgb::encode_rgba(srgb::straight(*pixel)).to_array();
            let channels = channels.map(|c| ((c * 65535.0).round() as u16).to_be_bytes());
            channels.into_iter().take(if self.has_alpha { 4 } else { 3 }).flatten()
        };
        color.iter().flat_map(encode).collect()
    }
}

/// Writes several files of one size in step, so that only one band of rows need be in memory.
///
/// `rows` gives what a band holds for the file of that index.
pub(super) fn pngs<Band>(
    files: impl IntoIterator<Item = (impl Write, PngLayout)>,
    size: UVec2,
    bands: impl IntoIterator<Item = io::Result<Band>>,
    rows: impl Fn(&Band, usize) -> Cow<[u8]>,
) -> io::Result<()> {
    let start = |(file, layout): (_, PngLayout)| {
        let mut encoder = png_encoder(file, size, layout.has_alpha);
        encoder.set_depth(layout.depth);
        encoder.write_header()
    };
    let mut writers = files.into_iter().map(start).collect::<Result<Vec<_>, _>>()?;
    let streams = writers.iter_mut().map(|writer| writer.stream_writer_with_size(PNG_CHUNK));
    let mut streams = streams.collect::<Result<Vec<_>, _>>()?;
    for band in bands {
        let band = band?;
        streams.iter_mut().enumerate().try_for_each(|(index, stream)| stream.write_all(&rows(&band, index)))?;
    }
    streams.into_iter().try_for_each(png::StreamWriter::finish)?;
    Ok(writers.into_iter().try_for_each(png::Writer::finish)?)
}

pub(super) fn png_encoder<W: Write>(output: W, size: UVec2, has_alpha: bool) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(output, size.x, size.y);
    encoder.set_color(if has_alpha { ColorType::Rgba } else { ColorType::Rgb });
    encoder.set_compression(png::Compression::Fast);
    // Choosing a filter for each row takes half as long again, for a few percent.
    encoder.set_filter(png::Filter::Paeth);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder
}

pub(super) fn jpeg(file: impl Write, size: UVec2, rgb: &[u8], quality: u8) -> io::Result<()> {
    JpegEncoder::new_with_quality(file, quality)
        .encode(rgb, size.x, size.y, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)
}

/// Lossless.
pub(super) fn webp(file: impl Write, size: UVec2, bytes: &[u8], has_alpha: bool) -> io::Result<()> {
    let color = if has_alpha { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
    WebPEncoder::new_lossless(file).encode(bytes, size.x, size.y, color).map_err(io::Error::other)
}

pub(super) fn has_alpha(rgba: &[[u8; 4]]) -> bool {
    rgba.iter().any(|pixel| pixel[3] < u8::MAX)
}

fn rgb(rgba: &[[u8; 4]]) -> Vec<u8> {
    rgba.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened()
}
