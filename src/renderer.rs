//! Draws shots on a Vulkan device.

use std::sync::Arc;

use bytemuck::Pod;
use glam::UVec2;

use crate::{
    frame,
    gpu::{Buffer, Gpu, GpuError, GpuOptions, Image, PassTime, Rect},
    graph::{Graph, Ticket},
    passes::{
        output::Output,
        resident::Resident,
        scene::Order,
        trace::{Piece, Traces},
    },
    picture::{Aov, Layer, Picture},
    shot::Shot,
};

const PICTURE: Output = Output { aov: Aov::Color, display: true };

/// A device, and what has been put on it. Keep one for as many frames as you draw.
pub struct Renderer {
    graph: Graph,
    resident: Option<Resident>,
    max_canvas_pixels: u32,
}

/// A frame that is being drawn. [`Renderer::finish`] turns it into a picture.
pub(crate) struct Pending {
    ticket: Ticket,
    size: UVec2,
    aovs: Vec<Aov>,
    /// The picture, then the values and the preview of each AOV.
    buffers: Vec<Buffer>,
}

impl Renderer {
    /// Opens a device. It needs no display.
    pub fn new(options: &GpuOptions) -> Result<Self, GpuError> {
        Self::on(Gpu::new(options)?)
    }

    pub(crate) fn on(gpu: Arc<Gpu>) -> Result<Self, GpuError> {
        Ok(Self { graph: Graph::new(gpu)?, resident: None, max_canvas_pixels: frame::MAX_CANVAS_PIXELS })
    }

    /// As [`devices`](crate::devices) lists it.
    pub fn device_name(&self) -> &str {
        &self.graph.gpu.info.name
    }

    /// Draws pictures in regions of at most this many pixels, to save memory. They come out the same.
    pub fn limit_region(&mut self, pixels: u32) {
        self.max_canvas_pixels = pixels.min(frame::MAX_CANVAS_PIXELS);
    }

    /// Draws a picture, with the AOVs asked for. `size` is the one that the shot was framed for.
    pub fn render(&mut self, shot: &Shot, size: UVec2, aovs: &[Aov]) -> Result<Picture, GpuError> {
        let pending = self.submit_window(shot, size, Rect::of_size(size), aovs)?;
        self.finish(pending)
    }

    /// Starts drawing one part of a picture, which may be larger than any image of the device.
    pub(crate) fn submit_window(
        &mut self,
        shot: &Shot,
        size: UVec2,
        window: Rect,
        aovs: &[Aov],
    ) -> Result<Pending, GpuError> {
        let layers = aovs.iter().flat_map(|&aov| [false, true].map(|display| Output { aov, display }));
        let outputs: Vec<_> = [PICTURE].into_iter().chain(layers).collect();
        let download = |graph: &mut Graph, images: &[Image]| images.iter().map(|image| graph.download(image)).collect();
        let (buffers, _, ticket) = self.fill(shot, Order { window, ..Order::whole(size, &outputs) }, download)?;
        Ok(Pending { ticket, size: window.size(), aovs: aovs.to_vec(), buffers })
    }

    /// The visible pieces of line in one part of a picture, in no particular order.
    pub(crate) fn trace(&mut self, shot: &Shot, size: UVec2, window: Rect) -> Result<Vec<Piece>, GpuError> {
        let ((), traces, ticket) =
            self.fill(shot, Order { size, window, outputs: &[], traced: true }, |_, _| Ok(()))?;
        self.graph.wait(ticket)?;
        traces.map_or(Ok(Vec::new()), |traces| traces.pieces())
    }

    /// Waits for a picture.
    pub(crate) fn finish(&mut self, Pending { ticket, size, aovs, buffers }: Pending) -> Result<Picture, GpuError> {
        self.graph.wait(ticket)?;
        let layers = aovs.into_iter().zip(buffers[1..].chunks(2));
        let layers =
            layers.map(|(aov, pair)| Layer { aov, values: read(&pair[0], size), preview: read(&pair[1], size) });
        Ok(Picture { size, rgba: read(&buffers[0], size), layers: layers.collect() })
    }

    /// Draws a picture and waits for it, but leaves it on the device.
    #[doc(hidden)]
    pub fn draw(&mut self, shot: &Shot, size: UVec2) -> Result<(), GpuError> {
        let ((), ticket) = self.record(shot, size, &[PICTURE], |_, _| Ok(()))?;
        self.graph.wait(ticket)
    }

    /// Starts a frame: the shot's outputs, and then whatever `after` does with their images.
    pub(crate) fn record<T>(
        &mut self,
        shot: &Shot,
        size: UVec2,
        outputs: &[Output],
        after: impl FnOnce(&mut Graph, &[Image]) -> Result<T, GpuError>,
    ) -> Result<(T, Ticket), GpuError> {
        self.fill(shot, Order::whole(size, outputs), after).map(|(made, _, ticket)| (made, ticket))
    }

    fn fill<T>(
        &mut self,
        shot: &Shot,
        order: Order,
        after: impl FnOnce(&mut Graph, &[Image]) -> Result<T, GpuError>,
    ) -> Result<(T, Option<Traces>, Ticket), GpuError> {
        let started = self.graph.frame(|graph| {
            let resident = match self.resident.take().filter(|resident| resident.holds(shot)) {
                Some(resident) => resident,
                None => graph.scope("upload", |graph| Resident::upload(graph, shot))?,
            };
            let resident = self.resident.insert(resident);
            let draw = |graph: &mut Graph| frame::draw(graph, resident, shot, order, self.max_canvas_pixels);
            let (images, traces) = graph.scope("frame", |graph| graph.rehearsed(draw))?;
            Ok((after(graph, &images)?, traces))
        });
        // That leaves room for a smaller picture, and nothing that a frame which never ran should have filled.
        if let Err(GpuError::OutOfMemory) = started {
            self.resident = None;
            self.graph.release()?;
        }
        started.map(|((made, traces), ticket)| (made, traces, ticket))
    }

    /// The GPU milliseconds of each pass of the last finished frame, in order.
    pub fn timings(&self) -> &[(&'static str, f32)] {
        self.graph.timings()
    }

    /// When each pass of the last finished frame ran.
    #[doc(hidden)]
    pub fn timeline(&self) -> &[PassTime] {
        &self.graph.timeline
    }

    /// How many images, buffers and pipelines frames have had to make so far. It stands still while the rig does.
    #[doc(hidden)]
    pub fn objects_created(&self) -> usize {
        self.graph.objects_created()
    }
}

fn read<T: Pod>(buffer: &Buffer, size: UVec2) -> Vec<T> {
    buffer.map(|bytes| bytemuck::cast_slice(bytes)[..size.element_product() as usize].to_vec())
}
