//! One file a frame, with the AOVs inside it or beside it.

use super::{Destination, Export, ExportError, Still, openexr, pipeline::Sink, raster};
use crate::picture::{Aov, Picture};

#[derive(Clone, Copy)]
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

    /// Every file that a frame is written to.
    pub fn files(&self, number: u32) -> Vec<Destination> {
        let main = self.export.destination.frame(number);
        let beside = self.export.aovs.iter().filter(|_| self.format != Still::Exr).map(|&aov| main.beside(aov));
        beside.chain([main.clone()]).collect()
    }
}

impl Sink for Stills<'_> {
    fn write(&mut self, number: u32, picture: Picture) -> Result<(), ExportError> {
        let (main, size) = (self.export.destination.frame(number), picture.size);
        if self.format != Still::Exr {
            for layer in picture.layers.iter().filter(|layer| self.export.aovs.contains(&layer.aov)) {
                main.beside(layer.aov).write(raster::png(size, &layer.preview))?;
            }
        }
        let exact = picture.layers.iter().find(|layer| self.export.sixteen_bit && layer.aov == Aov::Color);
        main.write(match (self.format, exact) {
            (Still::Png, Some(color)) => raster::png16(size, &color.values),
            (Still::Png, None) => raster::png(size, &picture.rgba),
            (Still::Jpeg, _) => raster::jpeg(size, &picture.rgba, self.export.quality),
            (Still::WebP, _) => raster::webp(size, &picture.rgba),
            (Still::Exr, _) => openexr::encode(&picture, self.id_tables),
        })
    }
}
