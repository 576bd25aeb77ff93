//! Parts of a picture that is held row by row.

use glam::UVec2;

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
