//! GIF with one palette for all frames, so that flat colours do not flicker.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    path::Path,
};

use gif::{DisposalMethod, Frame, Repeat};
use glam::UVec2;

use super::{
    movie::{Encoder, Reel},
    palette::Histogram,
    raster,
    rectangle::Rectangle,
};

/// Browsers slow down any frame shorter than two hundredths of a second.
pub(super) const MAX_RATE: f32 = 50.0;

pub(super) struct Gif {
    file: File,
    reel: Reel,
    histogram: Histogram,
    /// The frames wait on disk, as PNG files of these lengths, until the palette is known.
    spool: File,
    lengths: Vec<usize>,
}

impl Gif {
    pub fn new(file: File, path: &Path, reel: Reel) -> io::Result<Self> {
        let spool = tempfile::tempfile_in(path.with_file_name(""))?;
        Ok(Self { file, reel, histogram: Histogram::default(), spool, lengths: Vec::new() })
    }

    fn unspool(&self, length: usize) -> io::Result<image::RgbaImage> {
        let mut png = vec![0; length];
        (&self.spool).read_exact(&mut png)?;
        let mut reader = image::ImageReader::with_format(io::Cursor::new(png), image::ImageFormat::Png);
        reader.no_limits();
        Ok(reader.decode().map_err(io::Error::other)?.into_rgba8())
    }

    /// In hundredths of a second, rounded so that the errors do not add up.
    fn delay(&self, frame: usize) -> u16 {
        let start = |frame: usize| (frame as f64 * 100.0 / f64::from(self.reel.rate)).round();
        (start(frame + 1) - start(frame)) as u16
    }
}

impl Encoder for Gif {
    fn add(&mut self, rgba: &[[u8; 4]]) -> io::Result<()> {
        self.histogram.add(rgba);
        let png = raster::png(self.reel.size, rgba)?;
        self.lengths.push(png.len());
        self.spool.write_all(&png)
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.spool.rewind()?;
        let (size, mut palette) = (self.reel.size, self.histogram.palette(255));
        let table = [palette.colors.as_flattened(), &[0; 3]].concat();
        let mut encoder = gif::Encoder::new(BufWriter::new(&self.file), size.x as u16, size.y as u16, &table)
            .map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

        // An opaque frame holds only what changed. A clear pixel cannot erase, so other frames start afresh.
        let dispose = if self.histogram.has_clear { DisposalMethod::Background } else { DisposalMethod::Keep };
        let mut canvas = vec![palette.clear(); size.element_product() as usize];
        for (index, &length) in self.lengths.iter().enumerate() {
            let indices = palette.indices(self.unspool(length)?.as_chunks().0);
            let frame =
                Frame { delay: self.delay(index), dispose, ..changes(&canvas, &indices, size, palette.clear()) };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            if dispose == DisposalMethod::Keep {
                canvas = indices;
            }
        }
        encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

/// The smallest rectangle that turns `before` into `after`, clear where they agree.
fn changes(before: &[u8], after: &[u8], size: UVec2, clear: u8) -> Frame<'static> {
    let area = Rectangle::around(before.iter().zip(after).map(|(before, after)| before != after), size.x);
    Frame {
        left: area.min.x as u16,
        top: area.min.y as u16,
        width: area.size.x as u16,
        height: area.size.y as u16,
        transparent: Some(clear),
        buffer: area.indices(size.x).map(|at| if before[at] == after[at] { clear } else { after[at] }).collect(),
        ..Frame::default()
    }
}
