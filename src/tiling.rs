//! Pictures of any size and with any number of samples, drawn a tile at a time and given back in bands of rows.

use glam::{UVec2, Vec3, Vec4, uvec2};

use crate::{
    Renderer,
    frame::MAX_CANVAS_PIXELS,
    gpu::{GpuError, Rect},
    picture::{Aov, Layer, Picture},
    renderer::Pending,
    shot::Shot,
    srgb,
};

/// The most samples that a tile has each way, unless it is the whole picture.
const TILE_SIDE: u32 = 2048;
/// The most that the whole picture has.
const MAX_SAMPLED_SIDE: u32 = 1 << 17;
/// About the most memory that one band takes.
const BAND_BYTES: u32 = 1 << 28;
/// Bands start where a block of an EXR file does.
const ROW_STEP: u32 = 16;

/// How a picture is cut up. All tiles have one size, so the last may reach past the picture.
pub(crate) struct Tiling {
    pub size: UVec2,
    pub aovs: Vec<Aov>,
    samples: u32,
    tile: UVec2,
}

impl Tiling {
    pub fn new(size: UVec2, samples: u32, aovs: &[Aov]) -> Self {
        let row_bytes = size.x.max(1) * (4 + 20 * aovs.len() as u32);
        let most = UVec2::splat(TILE_SIDE / samples).min(uvec2(u32::MAX, (BAND_BYTES / row_bytes).max(ROW_STEP)));
        let even = |axis: usize| size[axis].div_ceil(size[axis].div_ceil(most[axis]).max(1)).next_multiple_of(ROW_STEP);
        let is_small = (size * samples).as_vec2().element_product() <= MAX_CANVAS_PIXELS as f32
            && (size * samples).max_element() <= 2 * TILE_SIDE;
        let tile = if is_small { size } else { uvec2(even(0), even(1)) };
        Self { size, aovs: aovs.to_vec(), samples, tile: tile.max(UVec2::ONE) }
    }

    /// The same tiles, for the picture alone.
    pub fn without_aovs(&self) -> Self {
        Self { aovs: Vec::new(), ..*self }
    }

    /// The first row of each band.
    pub fn tops(&self) -> impl ExactSizeIterator<Item = u32> + use<> {
        (0..self.size.y.max(1)).step_by(self.tile.y as usize)
    }

    /// The first pixel of each tile, row by row.
    pub fn corners(&self) -> impl Iterator<Item = UVec2> {
        self.tops()
            .flat_map(|top| (0..self.size.x.max(1)).step_by(self.tile.x as usize).map(move |left| uvec2(left, top)))
    }

    /// A tile's part of the picture of samples.
    pub fn window(&self, corner: UVec2) -> Rect {
        Rect { min: corner * self.samples, max: (corner + self.tile) * self.samples }
    }

    pub fn submit(&self, renderer: &mut Renderer, shot: &Shot, corner: UVec2) -> Result<Pending, GpuError> {
        // Samples are averaged in linear light, so the exact colour is needed.
        let exact = (self.samples > 1 && !self.aovs.contains(&Aov::Color)).then_some(Aov::Color);
        let aovs: Vec<_> = self.aovs.iter().copied().chain(exact).collect();
        renderer.submit_window(shot, self.size * self.samples, self.window(corner), &aovs)
    }

    /// Puts a drawn tile in the `band` being filled, and gives the band back if that completes it.
    pub fn add(&self, band: &mut Option<Picture>, corner: UVec2, drawn: Picture) -> Option<Picture> {
        let tile = if self.samples > 1 { self.average(&drawn) } else { drawn };
        if self.tile == self.size {
            return Some(tile);
        }
        let kept = self.tile.min(self.size - corner);
        let whole = band.get_or_insert_with(|| blank(self.size.with_y(kept.y), &self.aovs));
        let rows =
            (0..kept.y as usize).map(|y| (y * self.size.x as usize + corner.x as usize, y * tile.size.x as usize));
        for (to, from) in rows {
            let (to, from) = (to..to + kept.x as usize, from..from + kept.x as usize);
            whole.rgba[to.clone()].copy_from_slice(&tile.rgba[from.clone()]);
            for (whole, tile) in whole.layers.iter_mut().zip(&tile.layers) {
                whole.values[to.clone()].copy_from_slice(&tile.values[from.clone()]);
                whole.preview[to.clone()].copy_from_slice(&tile.preview[from.clone()]);
            }
        }
        band.take_if(|_| corner.x + kept.x == self.size.x)
    }

    /// Draws the band that starts at `top`, and waits for it.
    pub fn band(&self, renderer: &mut Renderer, shot: &Shot, top: u32) -> Result<Picture, GpuError> {
        let (mut band, mut corner) = (None, uvec2(0, top));
        loop {
            let pending = self.submit(renderer, shot, corner)?;
            if let Some(band) = self.add(&mut band, corner, renderer.finish(pending)?) {
                return Ok(band);
            }
            corner.x += self.tile.x;
        }
    }

    fn average(&self, drawn: &Picture) -> Picture {
        let layer = |aov| drawn.layers.iter().find(|layer| layer.aov == aov).expect("the AOV was drawn");
        let layers: Vec<_> = self.aovs.iter().map(|&aov| self.average_layer(layer(aov))).collect();
        let rgba = match layers.iter().find(|layer| layer.aov == Aov::Color) {
            Some(color) => color.preview.clone(),
            None => self.average_layer(layer(Aov::Color)).preview,
        };
        Picture { size: self.tile, rgba, layers }
    }

    /// Paint is averaged. A blend of two IDs or depths would belong to nothing, so those are the middle sample's.
    fn average_layer(&self, Layer { aov, values, preview }: &Layer) -> Layer {
        let (samples, width) = (self.samples as usize, (self.tile.x * self.samples) as usize);
        let pixel = |first: usize| {
            let middle = first + samples / 2 * (width + 1);
            let block = || (0..samples).flat_map(|y| &values[first + y * width..][..samples]);
            let mean = || block().sum::<Vec4>() / (samples * samples) as f32;
            match aov {
                _ if block().all(|value| *value == values[middle]) => (values[middle], preview[middle]),
                Aov::Color | Aov::Lines => (mean(), srgb::to_bytes(srgb::straight(mean()))),
                Aov::Normal | Aov::Tangent | Aov::Bitangent | Aov::ShadingNormal if values[middle] != Vec4::ZERO => {
                    let unit: Vec3 = mean().truncate().normalize_or(values[middle].truncate());
                    (unit.extend(0.0), unit.extend(1.0).to_array().map(|axis| (axis * 127.5 + 127.5).round() as u8))
                }
                _ => (values[middle], preview[middle]),
            }
        };
        let rows = (0..self.tile.y as usize).map(|y| y * samples * width);
        let (values, preview) = rows.flat_map(|row| (row..row + width).step_by(samples)).map(pixel).unzip();
        Layer { aov: *aov, values, preview }
    }
}

fn blank(size: UVec2, aovs: &[Aov]) -> Picture {
    let pixels = size.element_product() as usize;
    let layer = |&aov| Layer { aov, values: vec![Vec4::ZERO; pixels], preview: vec![[0; 4]; pixels] };
    Picture { size, rgba: vec![[0; 4]; pixels], layers: aovs.iter().map(layer).collect() }
}

impl Picture {
    /// Joins bands, of which there is at least one, from top to bottom.
    pub(crate) fn stack<E>(mut bands: impl Iterator<Item = Result<Self, E>>) -> Result<Self, E> {
        let first = bands.next().expect("a picture has a band")?;
        bands.try_fold(first, |mut whole, band| {
            let band = band?;
            whole.size.y += band.size.y;
            whole.rgba.extend(band.rgba);
            for (whole, band) in whole.layers.iter_mut().zip(band.layers) {
                whole.values.extend(band.values);
                whole.preview.extend(band.preview);
            }
            Ok(whole)
        })
    }
}

impl Renderer {
    /// As [`Renderer::render`], with each pixel the mean of `samples` by `samples`, in linear light.
    ///
    /// The picture may be larger than any image of the device.
    pub fn render_sampled(
        &mut self,
        shot: &Shot,
        size: UVec2,
        samples: u32,
        aovs: &[Aov],
    ) -> Result<Picture, GpuError> {
        let samples = samples.clamp(1, TILE_SIDE);
        GpuError::check_size(
            "a side of the picture, in samples",
            u64::from(size.max_element()) * u64::from(samples),
            MAX_SAMPLED_SIDE,
        )?;
        let tiling = Tiling::new(size, samples, aovs);
        Picture::stack(tiling.tops().map(|top| tiling.band(self, shot, top)))
    }
}
