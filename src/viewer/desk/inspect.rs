//! Makes any of the graph's images viewable.

use glam::UVec2;

use crate::{
    gpu::{Format, Image, Result},
    graph::{Graph, Inputs, Launch},
};

pub fn viewable(graph: &mut Graph, source: &Image, size: UVec2) -> Result<Image> {
    // A format's name lists its channels and ends with their type, as in R32G32_UINT.
    let format = format!("{:?}", source.format());
    let shader = if format.ends_with("UINT") { "inspect_words.comp" } else { "inspect_numbers.comp" };
    let target = graph.image("inspected", Format::R8G8B8A8_UNORM, size)?;
    let inputs = Inputs::default().bind("source", source).bind("target", &target);
    graph.compute("inspect", shader, &inputs.constant("SINGLE", !format.contains('G')), Launch::Threads(size))?;
    Ok(target)
}
