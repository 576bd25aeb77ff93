//! Decodes PNG, JPEG, WebP and KTX2 images, whatever type the file claims for them.

use std::{borrow::Cow, io::Cursor, ops::Range, path::Path};

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::ImageReader;
use rayon::prelude::*;

use super::{
    Progress, container,
    error::{Cause, LoadError, Result, Within},
    files,
    limits::{self, Budget},
    mips,
};
use crate::scene::Image;

/// How an image's bytes are to be understood.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Color,
    Data,
}

pub struct Encoded<'a> {
    name: String,
    bytes: Cow<'a, [u8]>,
    /// For each encoding in which it is wanted, its index among the model's images.
    slots: [Option<usize>; 2],
}

/// The model's images, in the order of their slots.
pub fn decode(images: &[Encoded], progress: &Progress) -> Result<Vec<Image>> {
    let named = |image: &Encoded| format!("image \"{}\"", image.name);
    let pixels = Budget::new(limits::TOTAL_PIXELS);
    let sizes = images.iter().map(|image| image.checked_size(&pixels).within(|| named(image)));
    let sizes = sizes.collect::<Result<Vec<_>>>()?;
    let decoded =
        images.par_iter().zip(sizes).with_max_len(1).map(|(image, size)| image.decode(size).within(|| named(image)));
    let mut decoded: Vec<_> =
        decoded.inspect(|_| progress.advance()).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    decoded.sort_by_key(|&(slot, _)| slot);
    Ok(decoded.into_iter().map(|(_, image)| image).collect())
}

impl Image {
    /// Loads a PNG, JPEG, WebP or KTX2 file, as sRGB colours or as data.
    pub fn load(path: impl AsRef<Path>, srgb: bool) -> Result<Self, LoadError> {
        let file = path.as_ref().display().to_string();
        let read = |bytes: Vec<u8>| {
            container::reject_stand_in(&bytes)?;
            let mut image = Encoded::new(file.clone(), bytes.into());
            *image.slot(if srgb { Encoding::Color } else { Encoding::Data }) = Some(0);
            Ok(image.decode(image.checked_size(&Budget::new(limits::TOTAL_PIXELS))?)?.remove(0).1)
        };
        files::read_regular(path.as_ref()).and_then(read).map_err(|cause| LoadError { file, cause })
    }
}

impl<'a> Encoded<'a> {
    pub fn new(name: String, bytes: Cow<'a, [u8]>) -> Self {
        Self { name, bytes, slots: [None; 2] }
    }

    pub fn slot(&mut self, encoding: Encoding) -> &mut Option<usize> {
        &mut self.slots[encoding as usize]
    }

    /// The size in its header, if that is within the limits.
    fn checked_size(&self, pixels: &Budget) -> Result<(u32, u32)> {
        let (width, height) = match self.ktx2() {
            Some(texture) => texture?.base_dimensions(),
            None => self.reader()?.into_dimensions().map_err(damaged)?,
        };
        require!(width > 0 && height > 0, "it has no pixels");
        let count = width as usize * height as usize;
        let checked = limits::IMAGE_SIDE.check(width.max(height)).and(limits::IMAGE_PIXELS.check(count));
        checked
            .and_then(|()| pixels.spend(count * self.slots.iter().flatten().count()))
            .within(|| format!("{width}x{height}"))?;
        Ok((width, height))
    }

    fn decode(&self, (width, height): (u32, u32)) -> Result<Vec<(usize, Image)>> {
        let pixels = match self.ktx2() {
            Some(texture) => self.transcode(&texture?)?,
            None => self.reader()?.decode().map_err(damaged)?.into_rgba8().into_raw(),
        };
        require!(pixels.len() == 4 * width as usize * height as usize, "its pixels do not match its size");
        let uses: Vec<_> =
            self.slots.into_iter().zip([true, false]).filter_map(|(slot, srgb)| Some((slot?, srgb))).collect();
        let copies = std::iter::repeat_n(pixels, uses.len());
        let image = |((slot, srgb), pixels)| {
            let levels = mips::chain(pixels, width as usize, height as usize, srgb);
            (slot, Image { name: self.name.clone(), width, height, srgb, levels })
        };
        Ok(uses.into_iter().zip(copies).map(image).collect())
    }

    fn transcode(&self, texture: &Transcoder) -> Result<Vec<u8>> {
        /// Where the finest level states its length once inflated. The transcoder would allocate that unchecked.
        const INFLATED_LENGTH: Range<usize> = 96..104;
        let (width, height) = texture.base_dimensions();
        let blocks = u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4));
        let claimed =
            self.bytes.get(INFLATED_LENGTH).map_or(0, |bytes| u64::from_le_bytes(bytemuck::pod_read_unaligned(bytes)));
        require!(claimed <= 16 * blocks, "it claims {claimed} bytes for {width}x{height} pixels");
        texture.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(damaged_ktx2)
    }

    fn ktx2(&self) -> Option<Result<Transcoder<'_>>> {
        self.bytes.starts_with(b"\xabKTX 20\xbb").then(|| Transcoder::new(&self.bytes).map_err(damaged_ktx2))
    }

    fn reader(&self) -> Result<ImageReader<Cursor<&[u8]>>> {
        let mut reader = ImageReader::new(Cursor::new(&*self.bytes)).with_guessed_format()?;
        require!(
            reader.format().is_some_and(|format| format.reading_enabled()),
            "it is not a PNG, JPEG, WebP or KTX2 image"
        );
        // Room for the largest image at 16 bits a channel.
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(9 * limits::IMAGE_PIXELS.most);
        reader.limits(limits);
        Ok(reader)
    }
}

fn damaged(error: image::ImageError) -> Cause {
    invalid!("it cannot be decoded: {}", error.to_string().trim_end())
}

fn damaged_ktx2(error: basisu::Error) -> Cause {
    invalid!("it cannot be decoded as Basis Universal KTX2: {error:?}")
}
