//! Gives glass its own edges: anti-aliased, and inked.
//!
//! Once the solids are done with the G-buffer, the glass is drawn into it as if it were solid, and the tiles that
//! hold any go through the edge passes again.

use super::{geometry::GBuffer, layer::Layer, lighting, lines, part::Part, scene::Scene, tiles, view::Canvas};
use crate::{
    gpu::{Blend, Format, Image, Result},
    graph::{Graph, Inputs},
    scene::Alpha,
};

/// Glass fainter than this is taken to be hidden on purpose.
const FAINTEST: f32 = 0.02;

impl Part<'_> {
    /// Whether it is see-through all over, and so has no solid texels to be outlined by.
    pub fn is_glass(&self) -> bool {
        matches!(self.material.alpha, Alpha::Blend { .. }) && !self.is_solid() && self.material.base_color.w >= FAINTEST
    }
}

/// `nearest` is the transparent layer's depth. Returns the inputs that read the finished layer.
pub(crate) fn outline(
    graph: &mut Graph,
    scene: &Scene,
    canvas: &Canvas,
    gbuffer: &GBuffer,
    nearest: &Image,
    frame: Inputs,
) -> Result<Inputs> {
    let is_glass = |part: &Part| part.is_glass() && !part.is_hull();
    if !scene.draws.in_view().any(is_glass) {
        return Ok(frame);
    }
    let canvas = &Canvas { area: canvas.transparent_area, ..*canvas };
    let inputs = scene.on_canvas(graph, canvas, &frame)?.constant("GLASS", true);
    gbuffer.draw(graph, scene, canvas, Layer::Glass, is_glass, &inputs)?;
    let only_nearest = inputs.clone().bind("depth_buffer", nearest).constant("TRANSPARENCY", false);
    let tiles = tiles::find(graph, scene, canvas, Layer::Glass, &only_nearest)?;
    let (suspects, inputs) = lighting::paint(graph, scene, canvas, Layer::Glass, &tiles, inputs)?;
    lines::draw(graph, scene, canvas, &suspects, &inputs, None)?;

    let outlined = graph.image("transparent colour, outlined", Format::R16G16B16A16_SFLOAT, canvas.size)?;
    graph.raster("outline glass", canvas.area).color(&outlined, Blend::Replace).finish(&scene.indices);
    tiles::run(graph, "outline glass", "outline_glass.comp", inputs.bind("outlined", &outlined), &tiles.drawn)?;
    Ok(frame.bind("transparent_color", &outlined))
}
