//! Runs passes in the order written, and looks after their pipelines, images, labels and timers.
//!
//! A pass names its shaders and gives its inputs by name. Each shader says what it reads and writes,
//! which is all that the barriers need.

mod inputs;
mod pass;
mod pipelines;
mod pool;

use std::sync::Arc;

use bytemuck::Pod;
use glam::UVec2;

pub(crate) use inputs::Inputs;
pub(crate) use pass::Launch;
pub(crate) use pipelines::Spirv;

use crate::gpu::{Buffer, Commands, Format, Gpu, Image, Memory, PassTime, Result, texel_bytes};
use pipelines::Pipelines;
use pool::Pool;

const FRAMES_IN_FLIGHT: usize = 2;

/// A texel of four words. On a CPU, fetching one costs less than reading one word of a storage block.
pub(crate) const WORDS: Format = Format::R32G32B32A32_UINT;

/// Identifies a frame that has been submitted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket(usize);

/// Records frames, and keeps from one to the next whatever is costly to make.
pub(crate) struct Graph {
    pub gpu: Arc<Gpu>,
    lists: Vec<Commands>,
    frames: usize,
    pipelines: Pipelines,
    pool: Pool,
    timings: Vec<(&'static str, f32)>,
    /// Of the last finished frame.
    pub timeline: Vec<PassTime>,
}

impl Graph {
    pub fn new(gpu: Arc<Gpu>) -> Result<Self> {
        let lists = (0..FRAMES_IN_FLIGHT).map(|_| Commands::new(&gpu)).collect::<Result<_>>()?;
        Ok(Self {
            gpu,
            lists,
            frames: 0,
            pipelines: Pipelines::default(),
            pool: Pool::default(),
            timings: Vec::new(),
            timeline: Vec::new(),
        })
    }

    /// Records one frame and starts it running.
    pub fn frame<T>(&mut self, record: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Ticket)> {
        self.frames += 1;
        self.wait_for_list(self.frames % FRAMES_IN_FLIGHT)?;
        self.commands().begin()?;
        let recorded = record(self);
        // Even half a frame must run: later barriers count on the layouts that it leaves.
        self.commands().submit()?;
        self.pool.end_frame();
        Ok((recorded?, Ticket(self.frames)))
    }

    /// Records passes. If they lack pipelines, it only learns which, makes those on all cores, and records them again.
    pub fn rehearsed<T>(&mut self, mut record: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        self.pipelines.postponed = Some(Vec::new());
        let recorded = record(self);
        let lacking = self.pipelines.postponed.take().unwrap_or_default();
        if lacking.is_empty() || recorded.is_err() {
            return recorded;
        }
        self.pipelines.make(&self.gpu, lacking)?;
        record(self)
    }

    /// Waits until a frame has finished.
    pub fn wait(&mut self, Ticket(frame): Ticket) -> Result<()> {
        if frame + FRAMES_IN_FLIGHT > self.frames { self.wait_for_list(frame % FRAMES_IN_FLIGHT) } else { Ok(()) }
    }

    /// Frees every image and buffer that is kept between frames.
    pub fn release(&mut self) -> Result<()> {
        self.pool = Pool::default();
        (0..FRAMES_IN_FLIGHT).try_for_each(|list| self.wait_for_list(list))
    }

    fn wait_for_list(&mut self, index: usize) -> Result<()> {
        if let Some(passes) = self.lists[index].wait()? {
            self.timings.clear();
            self.timeline = passes;
            for (name, milliseconds) in self.timeline.iter().map(|pass| (pass.name, pass.end - pass.start)) {
                match self.timings.iter_mut().find(|(other, _)| *other == name) {
                    Some((_, total)) => *total += milliseconds,
                    None => self.timings.push((name, milliseconds)),
                }
            }
        }
        self.gpu.check_validation()
    }

    /// The GPU milliseconds of each pass of the last finished frame. Passes of one name are summed.
    pub fn timings(&self) -> &[(&'static str, f32)] {
        &self.timings
    }

    /// How many images, buffers and pipelines have been made for passes so far.
    pub fn objects_created(&self) -> usize {
        self.pool.created + self.pipelines.len()
    }

    /// Chooses the rig's own shaders for the passes that follow, or none.
    pub fn customise(&mut self, custom: Option<&Arc<Spirv>>) {
        self.pipelines.customise(custom);
    }

    /// The list being recorded.
    pub fn commands(&mut self) -> &mut Commands {
        &mut self.lists[self.frames % FRAMES_IN_FLIGHT]
    }

    /// Nests the passes that `record` adds under one label.
    pub fn scope<T>(&mut self, name: &str, record: impl FnOnce(&mut Self) -> T) -> T {
        self.commands().begin_label(name);
        let result = record(self);
        self.commands().end_label();
        result
    }

    /// An image for this frame, with undefined contents. The same arguments give the same image.
    pub fn image(&mut self, name: &'static str, format: Format, size: UVec2) -> Result<Image> {
        self.pool.image(&self.gpu, name, format, size)
    }

    /// Every image of this frame so far, by name.
    #[cfg(feature = "viewer")]
    pub fn images(&self) -> Vec<(&'static str, Image)> {
        self.pool.images()
    }

    /// A buffer for this frame, with undefined contents, that shaders can fetch from too. The same arguments give the same one.
    pub fn texels(&mut self, name: &'static str, format: Format, count: u64) -> Result<Buffer> {
        self.pool.buffer(&self.gpu, name, count * texel_bytes(format), format)
    }

    /// A buffer that starts with `data`, for this frame. Its texels are four words.
    pub fn upload<T: Pod>(&mut self, name: &'static str, data: &[T]) -> Result<Buffer> {
        let data: &[u8] = bytemuck::cast_slice(data);
        let buffer = self.pool.host_buffer(&self.gpu, name, data.len().next_power_of_two() as u64, Memory::CpuToGpu)?;
        buffer.map(|bytes| bytes[..data.len()].copy_from_slice(data));
        Ok(buffer)
    }

    /// A buffer that starts with the image's texels once the frame has finished.
    pub fn download(&mut self, image: &Image) -> Result<Buffer> {
        let buffer = self.pool.host_buffer(&self.gpu, "read-back", image.bytes(), Memory::GpuToCpu)?;
        self.commands().pass("read back", |commands| commands.copy_to_host(image, &buffer));
        Ok(buffer)
    }

    /// The same for a buffer.
    pub fn download_buffer(&mut self, source: &Buffer) -> Result<Buffer> {
        let buffer = self.pool.host_buffer(&self.gpu, "read-back", source.bytes(), Memory::GpuToCpu)?;
        self.commands().pass("read back", |commands| commands.copy_buffer_to_host(source, &buffer));
        Ok(buffer)
    }

    /// A lasting buffer of `bytes` that starts with `pieces`, end to end.
    pub fn create_buffer(&mut self, name: &str, texel: Option<Format>, bytes: u64, pieces: &[&[u8]]) -> Result<Buffer> {
        let buffer = Buffer::new(&self.gpu, name, bytes, texel, Memory::GpuOnly)?;
        let staging = self.stage(pieces)?;
        self.commands().copy_buffer(&staging, &buffer);
        Ok(buffer)
    }

    /// A lasting RGBA8 texture with these mip levels.
    pub fn create_texture(&mut self, name: &str, format: Format, size: UVec2, levels: &[&[u8]]) -> Result<Image> {
        let image = Image::texture(&self.gpu, name, format, size, levels.len() as u32)?;
        let staging = self.stage(levels)?;
        self.commands().copy_levels(&staging, &image);
        Ok(image)
    }

    fn stage(&self, pieces: &[&[u8]]) -> Result<Buffer> {
        let bytes = pieces.iter().map(|piece| piece.len() as u64).sum();
        let staging = Buffer::new(&self.gpu, "staging", bytes, None, Memory::CpuToGpu)?;
        staging.map(|mut rest| {
            for piece in pieces {
                rest.split_off_mut(..piece.len()).expect("the buffer holds every piece").copy_from_slice(piece);
            }
        });
        Ok(staging)
    }
}
