//! The picture and its AOVs as the channels of one EXR file.

use std::{
    io::{self, Seek, Write},
    iter,
};

use exr::{
    block::{self, UncompressedBlock, lines::LineRefMut, writer::ChunksWriter},
    meta::{BlockDescription, header::Header},
    prelude::{AttributeValue, ChannelDescription, Compression, LineOrder, SampleType, Text},
};
use glam::UVec2;
use rayon::prelude::*;
use serde_json::{Map, Value};

use crate::{
    picture::{Aov, Picture},
    scene::Model,
};

/// What the numbers in an ID channel stand for, as a JSON object from number to name.
pub(super) fn id_table<'a>(aov: Aov, models: impl Iterator<Item = &'a Model>) -> Option<(Aov, String)> {
    let names: Vec<&str> = match aov {
        Aov::ObjectId => models.flat_map(|model| &model.objects).map(|object| object.name.as_str()).collect(),
        Aov::MaterialId => models.flat_map(|model| &model.materials).map(|material| material.name.as_str()).collect(),
        _ => return None,
    };
    let table: Map<_, _> = (1..).zip(names).map(|(id, name): (u32, _)| (id.to_string(), name.into())).collect();
    Some((aov, Value::Object(table).to_string()))
}

/// Each band has a layer for each of `aovs`, and all but the last have a multiple of 16 rows.
pub(super) fn write(
    file: impl Write + Seek,
    size: UVec2,
    aovs: &[Aov],
    id_tables: &[(Aov, String)],
    bands: impl Iterator<Item = io::Result<Picture>>,
) -> io::Result<()> {
    let channels = channels(aovs);
    let descriptions = channels.iter().map(|channel| channel.description.clone()).collect();
    let mut header = Header::new(Text::default(), (size.x as usize, size.y as usize), descriptions).with_encoding(
        Compression::ZIP16,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    let attributes = &mut header.own_attributes;
    (attributes.layer_name, attributes.software_name) = (None, Some("Celwright".into()));
    // The crate keeps attributes in a hash map, so with two of them the same frame would not give the same bytes.
    let tables: Vec<_> = id_tables.iter().map(|(aov, table)| format!("\"{}\":{table}", aov.name())).collect();
    if !tables.is_empty() {
        // The crate takes text as Latin-1, where OpenEXR takes UTF-8.
        let text = Text::from_slice_unchecked(format!("{{{}}}", tables.join(",")).as_bytes());
        attributes.other.insert("celwright/names".into(), AttributeValue::Text(text));
    }

    let written = block::write(file, vec![header].into(), true, |meta, chunks| {
        let (mut blocks, mut top) = (meta.enumerate_ordered_header_block_indices().peekable(), 0);
        for band in bands {
            let band = band?;
            let bottom = top + band.size.y as usize;
            let fill = |line: LineRefMut| channels[line.location.channel].fill(line, &band, top);
            let compress = |(index, block)| {
                (
                    index,
                    UncompressedBlock::from_lines(&meta.headers[0].channels, block, fill)
                        .compress_to_chunk(&meta.headers),
                )
            };
            let own: Vec<_> =
                iter::from_fn(|| blocks.next_if(|(_, block)| block.pixel_position.y() < bottom)).collect();
            for (index, chunk) in own.into_par_iter().map(compress).collect::<Vec<_>>() {
                chunks.write_chunk(index, chunk?)?;
            }
            top = bottom;
        }
        Ok(())
    });
    written.map_err(io::Error::other)
}

struct Channel {
    description: ChannelDescription,
    layer: usize,
    component: usize,
}

/// In the order of their names, as the format requires.
fn channels(aovs: &[Aov]) -> Vec<Channel> {
    let mut channels = Vec::new();
    for (layer, &aov) in aovs.iter().enumerate() {
        let is_id = matches!(aov, Aov::FaceId | Aov::ObjectId | Aov::MaterialId | Aov::IslandId);
        for (component, &channel) in aov.channels().iter().enumerate() {
            let name = if aov == Aov::Color { channel.into() } else { format!("{}.{channel}", aov.name()) };
            let kind = if is_id { SampleType::U32 } else { SampleType::F32 };
            channels.push(Channel { description: ChannelDescription::named(name.as_str(), kind), layer, component });
        }
    }
    channels.sort_by(|a, b| a.description.name.as_slice().cmp(b.description.name.as_slice()));
    channels
}

impl Channel {
    /// `top` is the picture's row at which the band starts.
    fn fill(&self, line: LineRefMut, band: &Picture, top: usize) {
        let row = &band.layers[self.layer].values[(line.location.position.y() - top) * band.size.x as usize..];
        let filled = match self.description.sample_type {
            SampleType::U32 => line.write_samples(|x| row[x][self.component] as u32),
            _ => line.write_samples(|x| row[x][self.component]),
        };
        filled.expect("the line has this channel's type");
    }
}
