//! One file a frame, with the AOVs inside it or beside it.

use std::{io, path::Path};

use png::BitDepth;

use super::{
    Destination, Export, ExportError, Format, Still,
    destination::Output,
    frames::Frame,
    openexr,
    raster::{self, PngLayout},
};
use crate::picture::{Aov, Picture};

pub(super) struct Stills<'a> {
    pub export: &'a Export,
    pub format: Still,
    pub id_tables: &'a [(Aov, String)],
}

impl Stills<'_> {
    /// The AOVs to render: those asked for, and exact colour where the format keeps it.
    pub fn aovs(&self) -> Vec<Aov> {
        let exact = self.format == Still::Exr || self.export.sixteen_bit;
        let wanted = |aov: &Aov| self.export.aovs.contains(aov) || exact && *aov == Aov::Color;
        Aov::ALL.iter().copied().filter(wanted).collect()
    }

    /// The AOVs that go in PNG files of their own.
    fn beside(&self) -> impl Iterator<Item = Aov> {
        Aov::ALL.iter().copied().filter(|aov| self.format != Still::Exr && self.export.aovs.contains(aov))
    }

    /// Every file that a frame is written to. The picture's own is the last.
    pub fn files(&self, number: u32) -> Vec<Destination> {
        let main = self.export.destination.frame(number);
        self.beside().map(|aov| main.beside(aov)).chain([main.clone()]).collect()
    }

    /// PNG and EXR are written a band at a time. The encoders of JPEG and WebP need the whole picture.
    fn encode(&self, Frame { has_alpha, aovs, bands }: Frame, outputs: &mut [Output]) -> io::Result<()> {
        let Export { size, quality, sixteen_bit, .. } = *self.export;
        let (main, beside) = outputs.split_last_mut().expect("a frame has a file");
        if self.format == Still::Exr {
            return openexr::write(&mut main.file, size, &aovs, self.id_tables, bands);
        }
        let layer = |aov| aovs.iter().position(|&drawn| drawn == aov).expect("the AOV was drawn");
        let layers: Vec<usize> = self.beside().map(layer).collect();
        let depth = if sixteen_bit { BitDepth::Sixteen } else { BitDepth::Eight };
        let layout = PngLayout { has_alpha: has_alpha && self.format != Still::Jpeg, depth };

        let is_png = self.format == Still::Png;
        let pngs = beside.iter_mut().map(|output| (&mut output.file, PngLayout::RGBA));
        let mut whole = Vec::new();
        let keep = |band: &io::Result<Picture>| {
            band.iter().filter(|_| !is_png).for_each(|band| whole.extend_from_slice(&layout.bytes(&band.rgba)));
        };
        raster::pngs(
            pngs.chain(is_png.then_some((&mut main.file, layout))),
            size,
            bands.inspect(keep),
            |band, file| match layers.get(file) {
                Some(&layer) => PngLayout::RGBA.bytes(&band.layers[layer].preview),
                None if sixteen_bit => layout.deep_bytes(&band.layers[layer(Aov::Color)].values).into(),
                None => layout.bytes(&band.rgba),
            },
        )?;
        match self.format {
            Still::Jpeg => raster::jpeg(&mut main.file, size, &whole, quality),
            Still::WebP => raster::webp(&mut main.file, size, &whole, has_alpha),
            _ => Ok(()),
        }
    }

    pub fn write(&self, number: u32, frame: Frame) -> Result<(), ExportError> {
        let main = self.export.destination.frame(number);
        let mut outputs = self.files(number).iter().map(Destination::open).collect::<Result<Vec<_>, _>>()?;
        self.encode(frame, &mut outputs).map_err(|cause| main.failed(cause))?;
        outputs.into_iter().try_for_each(Output::publish)
    }
}

impl Picture {
    /// Writes a PNG, JPEG or WebP with each layer beside it, or an EXR of the layers.
    pub fn save(self, path: impl AsRef<Path>) -> Result<(), ExportError> {
        let export =
            Export { aovs: self.layers.iter().map(|layer| layer.aov).collect(), ..Export::new(path, self.size)? };
        match export.format {
            Format::Still(Still::Exr) if self.layers.is_empty() => {
                Err(ExportError::Request("an EXR holds a picture's layers: render it with Aov::Color".into()))
            }
            Format::Still(Still::OpenRaster | Still::Svg) => {
                Err(ExportError::Request("OpenRaster and SVG are made from a stage: use Export".into()))
            }
            Format::Still(format) => {
                let aovs = export.aovs.clone();
                let frame =
                    Frame { has_alpha: raster::has_alpha(&self.rgba), aovs, bands: Box::new([Ok(self)].into_iter()) };
                Stills { export: &export, format, id_tables: &[] }.write(1, frame)
            }
            Format::Movie(_) => Err(ExportError::Request("one picture is not a movie".into())),
        }
    }
}
