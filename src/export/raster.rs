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

/// Part of a picture.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub min: UVec2,
    pub size: UVec2,
}

impl Rectangle {
    /// The smallest that holds the marked pixels of a picture this wide, or its first pixel if none is.
    pub fn around(marks: impl Iterator<Item = bool>, width: u32) -> Self {
        let marked =
            (0..).zip(marks).filter(|&(_, marked)| marked).map(|(at, _)| [UVec2::new(at % width, at / width); 2]);
        let [min, max] = marked.reduce(|[min, max], [at, _]| [min.min(at), max.max(at)]).unwrap_or_default();
        Self { min, size: max - min + 1 }
    }

    /// What each pixel of a picture of `size` covers in one that is `factor` times as large, row by row.
    pub fn blocks(size: UVec2, factor: u32) -> impl Iterator<Item = Self> {
        let block = move |x, y| Self { min: UVec2::new(x, y) * factor, size: UVec2::splat(factor) };
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| block(x, y)))
    }

    /// Where its pixels are, row by row, in a picture this wide.
    pub fn indices(self, width: u32) -> impl Iterator<Item = usize> {
        let (min, end) = (self.min, self.min + self.size);
        (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| (y * width + x) as usize))
    }
}

pub(super) fn png(size: UVec2, rgba: &[[u8; 4]]) -> io::Result<Vec<u8>> {
    let (bytes, has_alpha) = without_idle_alpha(rgba);
    png_of_bytes(size, &bytes, has_alpha, BitDepth::Eight)
}

pub(super) fn straight(premultiplied: Vec4) -> Vec4 {
    let alpha = premultiplied.w;
    if alpha > 0.0 { (premultiplied / alpha).with_w(alpha) } else { Vec4::ZERO }
}

/// From linear, premultiplied colour.
pub(super) fn png16(size: UVec2, color: &[Vec4]) -> io::Result<Vec<u8>> {
    let has_alpha = color.iter().any(|pixel| pixel.w < 1.0);
    let encode = |pixel: &Vec4| {
        let channels =
            srgb::encode_rgba(straight(*pixel)).to_array().map(|c| ((c * 65535.0).round() as u16).to_be_bytes());
        channels.into_iter().take(if has_alpha { 4 } else { 3 }).flatten()
    };
    png_of_bytes(size, &color.iter().flat_map(encode).collect::<Vec<u8>>(), has_alpha, BitDepth::Sixteen)
}

pub(super) fn png_encoder<W: Write>(output: W, size: UVec2, has_alpha: bool) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(output, size.x, size.y);
    encoder.set_color(if has_alpha { ColorType::Rgba } else { ColorType::Rgb });
    encoder.set_compression(png::Compression::Fast);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder
}

fn png_of_bytes(size: UVec2, bytes: &[u8], has_alpha: bool, depth: BitDepth) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png_encoder(&mut file, size, has_alpha);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    Ok(file)
}

pub(super) fn jpeg(size: UVec2, rgba: &[[u8; 4]], quality: u8) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, quality);
    encoder.encode(&rgb(rgba), size.x, size.y, ExtendedColorType::Rgb8).map_err(io::Error::other)?;
    Ok(file)
}

/// Lossless.
pub(super) fn webp(size: UVec2, rgba: &[[u8; 4]]) -> io::Result<Vec<u8>> {
    let (bytes, has_alpha) = without_idle_alpha(rgba);
    let color = if has_alpha { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
    let mut file = Vec::new();
    WebPEncoder::new_lossless(&mut file).encode(&bytes, size.x, size.y, color).map_err(io::Error::other)?;
    Ok(file)
}

/// The pixels' bytes, and whether they include alpha: an opaque picture needs none.
fn without_idle_alpha(rgba: &[[u8; 4]]) -> (Cow<'_, [u8]>, bool) {
    let has_alpha = rgba.iter().any(|pixel| pixel[3] < u8::MAX);
    (if has_alpha { rgba.as_flattened().into() } else { rgb(rgba).into() }, has_alpha)
}

fn rgb(rgba: &[[u8; 4]]) -> Vec<u8> {
    rgba.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened()
}
