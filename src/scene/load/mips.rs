//! Mip levels, averaged in linear light.

use std::{ops::Range, sync::LazyLock};

use glam::Vec4;
use rayon::prelude::*;

use crate::srgb;

/// Enough steps of linear light to tell the darkest sRGB values apart.
const STEPS: usize = 1 << 13;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|code| srgb::decode(code as f32 / 255.0)));

/// For each step of linear light, the nearest sRGB value.
static SRGB: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
    let borders: Vec<f32> = LINEAR.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    std::array::from_fn(|step| borders.partition_point(|&border| border < step as f32 / STEPS as f32) as u8)
});

/// An RGBA8 image followed by each smaller level.
pub fn chain(pixels: Vec<u8>, mut width: usize, mut height: usize, srgb: bool) -> Vec<Vec<u8>> {
    let mut levels = vec![pixels];
    while width > 1 || height > 1 {
        let texels = levels[levels.len() - 1].as_chunks().0;
        levels.push(if srgb { halve_color(texels, width, height) } else { halve_data(texels, width, height) });
        (width, height) = (half(width), half(height));
    }
    levels
}

/// Texels count by their alpha, so that the colour of hidden ones does not bleed into visible ones.
fn halve_color(texels: &[[u8; 4]], width: usize, height: usize) -> Vec<u8> {
    /// The weight of a clear texel, which keeps the colour of wholly clear regions.
    const TRACE: f32 = 1.0 / 1024.0;
    let (linear, srgb) = (&*LINEAR, &*SRGB);
    let decode = |[r, g, b, a]: [u8; 4]| {
        Vec4::new(linear[r as usize], linear[g as usize], linear[b as usize], 1.0) * (f32::from(a) + TRACE)
    };
    halve(texels, width, height, decode, |mean| {
        let steps = mean * (STEPS as f32 / mean.w) + 0.5;
        [srgb[steps.x as usize], srgb[steps.y as usize], srgb[steps.z as usize], (mean.w + 0.5) as u8]
    })
}

fn halve_data(texels: &[[u8; 4]], width: usize, height: usize) -> Vec<u8> {
    let decode = |[r, g, b, a]: [u8; 4]| Vec4::new(r.into(), g.into(), b.into(), a.into());
    halve(texels, width, height, decode, |mean| (mean + 0.5).to_array().map(|channel| channel as u8))
}

fn halve(
    texels: &[[u8; 4]],
    width: usize,
    height: usize,
    decode: impl Fn([u8; 4]) -> Vec4 + Sync,
    encode: impl Fn(Vec4) -> [u8; 4] + Sync,
) -> Vec<u8> {
    let columns: Vec<_> = (0..half(width)).map(|x| footprint(x, width)).collect();
    let mut halved = vec![[0; 4]; half(width) * half(height)];
    halved.par_chunks_mut(half(width)).enumerate().with_min_len(64).for_each(|(y, row)| {
        let rows = footprint(y, height);
        for (texel, columns) in row.iter_mut().zip(&columns) {
            let mut sum = Vec4::ZERO;
            for y in rows.clone() {
                for &texel in &texels[y * width..][columns.clone()] {
                    sum += decode(texel);
                }
            }
            *texel = encode(sum / (rows.len() * columns.len()) as f32);
        }
    });
    halved.into_flattened()
}

fn half(size: usize) -> usize {
    (size / 2).max(1)
}

/// The texels under one of the next level: two, but for the middle one of an odd side, which takes three.
fn footprint(index: usize, size: usize) -> Range<usize> {
    let border = |index: usize| (index * size + half(size) / 2) / half(size);
    border(index)..border(index + 1)
}
