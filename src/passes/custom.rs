//! Gives a rig's own shaders their inputs, and runs its filter.

use glam::UVec2;

use super::{
    draws::Draws,
    output::Output,
    scene::Order,
    tiles::TILE,
    view::{Canvas, View},
};
use crate::{
    gpu::{Image, Rect, Result},
    graph::{Graph, Inputs, Launch},
    picture::Aov,
    shot::{Custom, Shot},
};

/// In a rig's pixels.
const FILTER_REACH: f32 = 32.0;

/// Puts the shot's shaders in place of ours, tells each part which is its own, and returns their properties.
pub(crate) fn prepare(graph: &mut Graph, shot: &Shot, draws: &mut Draws) -> Result<Inputs> {
    graph.customise(shot.custom.as_ref().map(|custom| &custom.program.spirv));
    let Some(Custom { program, properties }) = &shot.custom else { return Ok(Inputs::default()) };
    draws.parts.iter_mut().for_each(|part| part.block.shader = program.number(&part.style.shading.shader.0));
    let mut words = Vec::new();
    for values in [properties].into_iter().chain(shot.styles.iter().map(|style| &style.properties)) {
        program.pack(values, &mut words);
    }
    Ok(Inputs::default().bind("PropertiesBlock", &graph.upload("properties", &words)?))
}

pub(crate) fn reads_fields(shot: &Shot) -> bool {
    let reads = |custom: &Custom| ["silhouette_field", "group_mask"].iter().any(|name| custom.program.mentions(name));
    shot.custom.as_ref().is_some_and(reads)
}

/// The rig's filter, for a frame that has one.
#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    shot: &'a Shot,
    order: Order<'a>,
}

impl<'a> Filter<'a> {
    pub fn of(shot: &'a Shot, order: Order<'a>) -> Option<Self> {
        let is_compiled = shot.custom.as_ref().is_some_and(|custom| custom.program.has_filter());
        let is_seen = order.outputs.iter().any(|output| output.aov == Aov::Color);
        (is_compiled && is_seen && shot.settings.filter.shader.is_given()).then_some(Self { shot, order })
    }

    /// How many pixels away it can count on reading, when a picture is drawn in pieces.
    pub fn reach(self) -> f32 {
        FILTER_REACH * View::new(self.shot, self.order.size, self.order.window).scale()
    }

    /// The window with a margin to read from. The last tile of a picture may hang over its edge.
    fn wider_window(self) -> Rect {
        let (Order { size, window, .. }, margin) = (self.order, UVec2::splat(self.reach().ceil() as u32));
        Rect { min: window.min.saturating_sub(margin), max: (window.max + margin).min(size).max(window.max) }
    }

    /// What to draw first, in place of what was ordered: the filter reads true values.
    pub fn sources(self) -> (Rect, Vec<Output>) {
        let source = |&output: &Output| Output { display: output.display && output.aov != Aov::Color, ..output };
        (self.wider_window(), self.order.outputs.iter().map(source).collect())
    }

    /// Turns the images of [`Self::sources`] into the frame's outputs. `gbuffer` gives a canvas's surfaces.
    pub fn run(
        self,
        graph: &mut Graph,
        canvases: &[Canvas],
        sources: &[Image],
        mut gbuffer: impl FnMut(&mut Graph, &Canvas) -> Result<Inputs>,
    ) -> Result<Vec<Image>> {
        let Order { window, outputs, .. } = self.order;
        let mut images = Vec::new();
        for (output, source) in outputs.iter().zip(sources) {
            let name = if output.aov == Aov::Color { "filtered picture" } else { output.aov.name() };
            let image = graph.image(name, output.format(), window.size())?;
            if output.aov != Aov::Color && source.size() != image.size() {
                graph.commands().copy_part(source, window.min - self.wider_window().min, &image);
            }
            images.push(image);
        }
        for canvas in canvases {
            // Even a region with nothing in it needs a G-buffer to say so.
            let area = if canvas.area.is_empty() { Rect::of_size(UVec2::splat(TILE)) } else { canvas.area };
            let frame = gbuffer(graph, &Canvas { area, ..*canvas })?;
            let pictures = outputs.iter().zip(sources).zip(&images);
            for ((output, source), image) in pictures.filter(|((output, _), _)| output.aov == Aov::Color) {
                let inputs =
                    output.inputs(image, &self.shot.settings, &frame).bind("unfiltered", source).push(&window.min);
                graph.compute("custom filter", "filter.comp", &inputs, Launch::Threads(canvas.region.size()))?;
            }
        }
        Ok(images)
    }
}
