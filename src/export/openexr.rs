//! The picture and its AOVs as the channels of one EXR file.

use std::io::{self, Cursor};

use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Blocks, Compression, Encoding, FlatSamples, Image, Layer as Part,
    LayerAttributes, LineOrder, Text, WritableImage,
};
use serde_json::{Map, Value};

use crate::{
    picture::{Aov, Layer, Picture},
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

pub(super) fn encode(picture: &Picture, id_tables: &[(Aov, String)]) -> io::Result<Vec<u8>> {
    let mut attributes = LayerAttributes { software_name: Some("Celwright".into()), ..LayerAttributes::default() };
    for (aov, table) in id_tables {
        // The crate takes text as Latin-1, where OpenEXR takes UTF-8.
        let table = Text::from_slice_unchecked(table.as_bytes());
        attributes.other.insert(format!("celwright/{}", aov.name()).as_str().into(), AttributeValue::Text(table));
    }
    let channels = AnyChannels::sort(picture.layers.iter().flat_map(channels).collect());
    let encoding =
        Encoding { compression: Compression::ZIP16, blocks: Blocks::ScanLines, line_order: LineOrder::Increasing };
    let part = Part::new((picture.size.x as usize, picture.size.y as usize), attributes, encoding, channels);
    let mut file = Cursor::new(Vec::new());
    Image::from_layer(part).write().to_unbuffered(&mut file).map_err(io::Error::other)?;
    Ok(file.into_inner())
}

fn channels(layer: &Layer) -> impl Iterator<Item = AnyChannel<FlatSamples>> {
    layer.aov.channels().iter().enumerate().map(|(index, &channel)| {
        let values = layer.values.iter().map(|value| value[index]);
        let samples = match layer.aov {
            Aov::FaceId | Aov::ObjectId | Aov::MaterialId | Aov::IslandId => {
                FlatSamples::U32(values.map(|id| id as u32).collect())
            }
            _ => FlatSamples::F32(values.collect()),
        };
        let name = if layer.aov == Aov::Color { channel.into() } else { format!("{}.{channel}", layer.aov.name()) };
        AnyChannel::new(name.as_str(), samples)
    })
}
