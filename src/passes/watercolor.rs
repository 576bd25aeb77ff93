//! Gives the composite an anti-aliased picture of the surfaces alone, for wet colour to spread.

use super::{
    draws::Draws,
    tiles::{self, Tiles},
    view::Canvas,
};
use crate::{
    gpu::{Format, Result, Sampler},
    graph::{Graph, Inputs},
};

pub(crate) fn wash(
    graph: &mut Graph,
    draws: &Draws,
    canvas: &Canvas,
    tiles: &Tiles,
    sampler: &Sampler,
    frame: Inputs,
) -> Result<Inputs> {
    if draws.greatest(|part| part.wet_reach()) == 0.0 {
        return Ok(frame.constant("WET", false));
    }
    let wash = graph.image("wash", Format::R8G8B8A8_UNORM, canvas.size)?;
    graph.commands().pass("wash", |commands| commands.zero_image(&wash));
    tiles::run(graph, "wash", "wash.comp", frame.clone().bind("wash", &wash), &tiles.drawn)?;
    Ok(frame.constant("WET", true).bind("wet_wash", (&wash, sampler)))
}
