//! Compute and raster passes.

use glam::UVec2;

use super::{Graph, Inputs};
use crate::gpu::{Attachment, Blend, Buffer, Draw, Groups, Image, Invocation, RasterState, Rect, Result};

/// How many invocations of a compute shader to run.
pub(crate) enum Launch<'a> {
    /// At least this many across and down.
    Threads(UVec2),
    /// This many workgroups.
    Groups(UVec2),
    /// The workgroup counts that an earlier pass left at the start of this buffer.
    Indirect(&'a Buffer),
}

impl Graph {
    /// Runs a compute shader as a pass called `name`.
    pub fn compute(&mut self, name: &'static str, shader: &'static str, inputs: &Inputs, launch: Launch) -> Result<()> {
        let Some(invocation) = self.pipelines.prepare(&self.gpu, &[shader], None, inputs)? else { return Ok(()) };
        let [width, height] = invocation.pipeline.group_size;
        let groups = match launch {
            Launch::Threads(threads) => Groups::Count([threads.x.div_ceil(width), threads.y.div_ceil(height), 1]),
            Launch::Groups(groups) => Groups::Count([groups.x, groups.y, 1]),
            Launch::Indirect(buffer) => Groups::Indirect(buffer),
        };
        self.commands().pass(name, |commands| commands.dispatch(&invocation, groups));
        Ok(())
    }

    /// Starts a pass that draws triangles into `area` of its targets.
    pub fn raster(&mut self, name: &'static str, area: Rect) -> Raster<'_> {
        Raster {
            graph: self,
            name,
            area,
            colors: Vec::new(),
            depth: None,
            write_depth: false,
            shadow_caster: false,
            batches: Vec::new(),
        }
    }
}

/// A raster pass being put together: first its targets, then its draws.
#[must_use = "nothing is drawn until `finish`"]
pub(crate) struct Raster<'a> {
    graph: &'a mut Graph,
    name: &'static str,
    area: Rect,
    colors: Vec<Attachment>,
    depth: Option<Attachment>,
    write_depth: bool,
    shadow_caster: bool,
    batches: Vec<(Invocation, Vec<Draw>)>,
}

impl Raster<'_> {
    /// Adds a colour target that starts at zero.
    pub fn color(mut self, image: &Image, blend: Blend) -> Self {
        self.colors.push(Attachment { image: image.clone(), blend, clear: true });
        self
    }

    /// Adds a colour target that keeps what it holds.
    pub fn color_over(mut self, image: &Image, blend: Blend) -> Self {
        self.colors.push(Attachment { image: image.clone(), blend, clear: false });
        self
    }

    /// Clears, tests and writes this depth buffer.
    pub fn depth(mut self, image: &Image) -> Self {
        self.depth = Some(Attachment { image: image.clone(), blend: Blend::Replace, clear: true });
        Self { write_depth: true, ..self }
    }

    /// Tests and writes this depth buffer, starting from what it holds.
    pub fn depth_over(self, image: &Image) -> Self {
        Self { write_depth: true, ..self.behind(image) }
    }

    /// Tests against this depth buffer and leaves it as it is.
    pub fn behind(mut self, image: &Image) -> Self {
        self.depth = Some(Attachment { image: image.clone(), blend: Blend::Replace, clear: false });
        self
    }

    /// As [`Self::depth`], with the clamping and bias that a shadow map needs.
    pub fn shadow_map(self, image: &Image) -> Self {
        Self { shadow_caster: true, ..self.depth(image) }
    }

    /// Adds draws that share their shaders and inputs.
    pub fn draw(&mut self, shaders: &[&'static str], inputs: &Inputs, draws: Vec<Draw>) -> Result<()> {
        let state = RasterState {
            colors: self.colors.iter().map(|color| (color.image.format(), color.blend)).collect(),
            depth: self.depth.as_ref().map(|depth| depth.image.format()),
            write_depth: self.write_depth,
            shadow_caster: self.shadow_caster,
        };
        let invocation = self.graph.pipelines.prepare(&self.graph.gpu, shaders, Some(state), inputs)?;
        self.batches.extend(invocation.map(|invocation| (invocation, draws)));
        Ok(())
    }

    /// Records the pass. Its draws take their 32-bit indices from `indices`.
    pub fn finish(self, indices: &Buffer) {
        let Self { graph, name, area, colors, depth, batches, .. } = self;
        if !graph.pipelines.is_waiting() {
            graph.commands().pass(name, |commands| commands.render(area, &colors, depth.as_ref(), indices, &batches));
        }
    }
}
