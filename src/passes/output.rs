//! Writes the picture and its AOVs.

use glam::UVec2;

use super::{tiles, tiles::Tiles, view::View};
use crate::{
    gpu::{Format, Image, Result},
    graph::{Graph, Inputs, Launch},
    picture::Aov,
    rig::keys::{Filters, Settings},
};

/// How many pixels of a plain backdrop are computed along an axis. Copying them costs far less than computing the rest.
const STRIP: u32 = 16;

fn has_paper(settings: &Settings) -> bool {
    settings.paper.grain > 0.0
}

fn is_uneven(settings: &Settings) -> bool {
    settings.background.gradient.0[3] > 0 || settings.background.image.is_given()
}

/// One image to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Output {
    pub aov: Aov,
    /// Whether it is RGBA8 for viewing, and not the true values as floats.
    pub display: bool,
}

impl Output {
    pub fn format(self) -> Format {
        if self.display { Format::R8G8B8A8_UNORM } else { Format::R32G32B32A32_SFLOAT }
    }

    pub fn inputs(self, target: &Image, settings: &Settings, frame: &Inputs) -> Inputs {
        (frame.clone())
            .bind("target", target)
            .constant("AOV", self.aov as u32)
            .constant("DISPLAY", self.display)
            .constant("FILTERS", settings.filter != Filters::default() || has_paper(settings) || is_uneven(settings))
            .constant("PAPER", has_paper(settings))
    }

    /// Makes the image, and fills it as if nothing were drawn.
    pub fn backdrop(self, graph: &mut Graph, view: &View, settings: &Settings, frame: &Inputs) -> Result<Image> {
        let size = view.window.size();
        let background = &settings.background;
        let repeat = if has_paper(settings) { view.paper_period() } else { STRIP };
        let strip_size = match self.aov {
            Aov::Color if background.image.is_given() => size,
            Aov::Color if is_uneven(settings) && background.angle.rem_euclid(180.0) == 90.0 => size.with_x(repeat),
            Aov::Color if is_uneven(settings) => size,
            _ if has_paper(settings) => UVec2::splat(repeat),
            _ => size.with_y(repeat),
        };
        let format = self.format();
        let target = graph.image(self.aov.name(), format, size)?;
        let strip = graph.image("backdrop strip", format, strip_size.min(size))?;
        graph.compute(
            "backdrop",
            "backdrop.comp",
            &self.inputs(&strip, settings, frame),
            Launch::Threads(strip.size()),
        )?;
        graph.commands().pass("backdrop", |commands| commands.repeat(&strip, &target));
        Ok(target)
    }

    /// Draws one region into it.
    pub fn compose(
        self,
        graph: &mut Graph,
        target: &Image,
        settings: &Settings,
        tiles: &Tiles,
        frame: &Inputs,
    ) -> Result<()> {
        let inputs = self.inputs(target, settings, frame);
        match self.is_drawing() {
            true => tiles::run(graph, "composite", "composite.comp", inputs, &tiles.drawn),
            false => tiles::run(graph, "AOVs", "aov.comp", inputs, &tiles.covered),
        }
    }

    /// Whether it is put together from paint and ink, and not read from the G-buffer.
    pub fn is_drawing(self) -> bool {
        matches!(self.aov, Aov::Color | Aov::Lines)
    }
}
