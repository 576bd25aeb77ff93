//! All frames in one file.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::Path,
};

use glam::UVec2;

use super::{Destination, ExportError, Movie, ffmpeg::Ffmpeg, frames::Frame, gif::Gif, raster};
use crate::{files::Draft, picture::Picture};

/// What an encoder needs to know before the first frame.
#[derive(Clone, Copy)]
pub(super) struct Reel {
    pub size: UVec2,
    pub frames: u32,
    /// Frames a second.
    pub rate: f32,
    pub quality: u8,
}

pub(super) trait Encoder: Send {
    fn add(&mut self, rgba: &[[u8; 4]]) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub(super) struct MovieFile {
    // Declared first, so that ffmpeg has stopped before an unfinished draft is deleted.
    encoder: Box<dyn Encoder>,
    draft: Draft,
    destination: Destination,
}

impl MovieFile {
    pub fn create(path: &Path, format: Movie, reel: Reel) -> Result<Self, ExportError> {
        let destination = Destination::File(path.into());
        let start = || {
            let (draft, file) = Draft::create(path)?;
            let encoder: Box<dyn Encoder> = match format {
                Movie::Gif => Box::new(Gif::new(file, &draft.path, reel)?),
                Movie::Apng => Box::new(apng(file, reel)?),
                Movie::Mp4 => Box::new(Ffmpeg::mp4(&draft.path, reel)?),
                Movie::WebM => Box::new(Ffmpeg::webm(&draft.path, reel)?),
                Movie::Mov => Box::new(Ffmpeg::mov(&draft.path, reel)?),
            };
            Ok((encoder, draft))
        };
        let (encoder, draft) = start().map_err(|cause| destination.failed(cause))?;
        Ok(Self { encoder, draft, destination })
    }

    pub fn add(&mut self, frame: Frame) -> Result<(), ExportError> {
        let added = Picture::stack(frame.bands).and_then(|picture| self.encoder.add(&picture.rgba));
        added.map_err(|cause| self.destination.failed(cause))
    }

    pub fn finish(self) -> Result<(), ExportError> {
        self.encoder.finish().and_then(|()| self.draft.publish()).map_err(|cause| self.destination.failed(cause))
    }
}

fn apng(file: File, reel: Reel) -> io::Result<png::Writer<BufWriter<File>>> {
    let mut encoder = raster::png_encoder(BufWriter::new(file), reel.size, true);
    encoder.set_animated(reel.frames, 0)?;
    // The delay is a fraction of two 16-bit numbers: the largest pair is the most exact.
    let ticks = (f32::from(u16::MAX) / reel.rate) as u16;
    encoder.set_frame_delay(ticks, (f32::from(ticks) * reel.rate).round() as u16)?;
    Ok(encoder.write_header()?)
}

impl Encoder for png::Writer<BufWriter<File>> {
    fn add(&mut self, rgba: &[[u8; 4]]) -> io::Result<()> {
        Ok(self.write_image_data(rgba.as_flattened())?)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(png::Writer::finish(*self)?)
    }
}
