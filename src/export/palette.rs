//! A few colours to stand for many, with a drawing's flat colours kept exact.

use std::array;

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

/// A pixel's colour, unless it is more clear than solid.
fn solid([r, g, b, alpha]: [u8; 4]) -> Option<Rgb> {
    (alpha >= 128).then_some([r, g, b])
}

/// How many pixels have each colour.
#[derive(Default)]
pub(super) struct Histogram {
    counts: FxHashMap<Rgb, u64>,
    pub has_clear: bool,
}

impl Histogram {
    pub fn add(&mut self, rgba: &[[u8; 4]]) {
        for run in rgba.chunk_by(PartialEq::eq) {
            match solid(run[0]) {
                Some(color) => *self.counts.entry(color).or_default() += run.len() as u64,
                None => self.has_clear = true,
            }
        }
    }

    /// Splits the cluster with the most error, at its mean, until there are `size`. Source: Wan, Prusinkiewicz and
    /// Wong, "Variance-based color image quantization for frame buffer display", 1990, with a simpler cut.
    pub fn palette(&self, size: usize) -> Palette {
        let mut colors: Vec<_> = self.counts.iter().map(|(&color, &count)| (color, count as f64)).collect();
        colors.sort_by_key(|&(color, _)| color);
        let mut clusters = vec![Cluster::new(colors)];
        while clusters.len() < size {
            let divisible = clusters.iter().enumerate().filter(|(_, cluster)| cluster.colors.len() > 1);
            let worst = divisible.max_by(|(_, a), (_, b)| a.error.iter().sum::<f64>().total_cmp(&b.error.iter().sum()));
            let Some((worst, _)) = worst else { break };
            let halves = clusters.swap_remove(worst).split();
            clusters.extend(halves);
        }
        Palette { colors: clusters.iter().map(Cluster::color).collect(), nearest: FxHashMap::default() }
    }
}

struct Cluster {
    colors: Vec<(Rgb, f64)>,
    pixels: f64,
    mean: [f64; 3],
    /// The summed squared distance from the mean, by channel.
    error: [f64; 3],
}

impl Cluster {
    fn new(colors: Vec<(Rgb, f64)>) -> Self {
        let sum = |c: usize, of: &dyn Fn(f64) -> f64| colors.iter().map(|(color, n)| of(color[c].into()) * n).sum();
        let pixels: f64 = sum(0, &|_| 1.0);
        let mean = array::from_fn(|c| sum(c, &|level| level) / pixels);
        let error = array::from_fn(|c| sum(c, &|level| (level - mean[c]).powi(2)));
        Self { colors, pixels, mean, error }
    }

    fn split(self) -> [Self; 2] {
        let axis = (0..3).max_by(|&a, &b| self.error[a].total_cmp(&self.error[b])).unwrap_or(0);
        let (low, high) = self.colors.into_iter().partition(|(color, _)| f64::from(color[axis]) <= self.mean[axis]);
        [Self::new(low), Self::new(high)]
    }

    /// A colour that makes up much of the cluster is a flat area, where any error would show.
    fn color(&self) -> Rgb {
        match self.colors.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some(&(color, count)) if count > self.pixels / 3.0 => color,
            _ => self.mean.map(|channel| channel.round() as u8),
        }
    }
}

pub(super) struct Palette {
    /// At most 255.
    pub colors: Vec<Rgb>,
    nearest: FxHashMap<Rgb, u8>,
}

impl Palette {
    /// The index that stands for a clear pixel: one past the colours.
    pub fn clear(&self) -> u8 {
        self.colors.len() as u8
    }

    pub fn indices(&mut self, rgba: &[[u8; 4]]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(rgba.len());
        for run in rgba.chunk_by(PartialEq::eq) {
            let index = solid(run[0]).map_or(self.clear(), |color| self.index(color));
            indices.resize(indices.len() + run.len(), index);
        }
        indices
    }

    /// Drops each colour that is within `levels` of an earlier one in every channel.
    pub fn merge(&mut self, levels: u8) {
        self.nearest.clear();
        for color in std::mem::take(&mut self.colors) {
            if !self.colors.iter().any(|kept| kept.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= levels)) {
                self.colors.push(color);
            }
        }
    }

    /// Changes each pixel to the nearest colour, or to clear.
    pub fn reduce(&mut self, rgba: &mut [[u8; 4]]) {
        let indices = self.indices(rgba);
        for (pixel, index) in rgba.iter_mut().zip(indices) {
            *pixel = self.colors.get(usize::from(index)).map_or([0; 4], |&[r, g, b]| [r, g, b, u8::MAX]);
        }
    }

    fn index(&mut self, color: Rgb) -> u8 {
        let distance = |other: &Rgb| (0..3).map(|c| u32::from(color[c].abs_diff(other[c])).pow(2)).sum::<u32>();
        let search = || (0..=u8::MAX).zip(&self.colors).min_by_key(|(_, other)| distance(other)).map_or(0, |(i, _)| i);
        *self.nearest.entry(color).or_insert_with(search)
    }
}
