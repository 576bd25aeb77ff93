//! A command list that places its own barriers and holds what it uses.

mod shading;
mod transfer;

use std::{any::Any, ffi::CString, ops::Range, sync::Arc};

use ash::vk;

pub(crate) use shading::{Attachment, Cull, Descriptor, Draw, Groups, Invocation};

use super::{Buffer, Gpu, Image, Result, hazards::Use};

/// Passes beyond this many in one list still run, but are not timed.
const MAX_TIMERS: usize = 1024;
/// Two for each timer, and then those that [`Commands::start_rasterising`] spends.
const QUERIES: u32 = 2 * MAX_TIMERS as u32 + 256;

/// When a pass ran on the GPU, in milliseconds from the start of its frame's first.
#[derive(Clone, Copy, Debug)]
pub struct PassTime {
    pub name: &'static str,
    pub start: f32,
    pub end: f32,
}

pub(crate) struct Commands {
    pub(super) gpu: Arc<Gpu>,
    pub(super) raw: vk::CommandBuffer,
    pool: vk::CommandPool,
    fence: vk::Fence,
    timestamps: vk::QueryPool,
    timers: Vec<&'static str>,
    spare_queries: Range<u32>,
    running: bool,
    pub(super) held: Vec<Arc<dyn Any + Send + Sync>>,
    /// What the next command is about to use.
    image_uses: Vec<(Image, Use)>,
    buffer_uses: Vec<(Buffer, Use)>,
    pub(super) waits: Vec<vk::Semaphore>,
    pub(super) signals: Vec<vk::Semaphore>,
}

impl Commands {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let (raw, pool, fence, timestamps, timers, held, image_uses, buffer_uses, waits, signals) = Default::default();
        let mut list = Self {
            gpu: gpu.clone(),
            running: false,
            spare_queries: 0..0,
            raw,
            pool,
            fence,
            timestamps,
            timers,
            held,
            image_uses,
            buffer_uses,
            waits,
            signals,
        };
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        let queries = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(QUERIES);
        // SAFETY: each handle goes straight into `list`, whose `drop` frees whatever was made.
        unsafe {
            list.pool = gpu.raw.create_command_pool(&pool, None)?;
            let buffers = vk::CommandBufferAllocateInfo::default().command_pool(list.pool).command_buffer_count(1);
            list.raw = gpu.raw.allocate_command_buffers(&buffers)?[0];
            list.fence = gpu.raw.create_fence(&Default::default(), None)?;
            list.timestamps = gpu.raw.create_query_pool(&queries, None)?;
        }
        Ok(list)
    }

    /// Starts recording, once the last run has finished.
    pub fn begin(&mut self) -> Result<()> {
        self.wait()?;
        self.timers.clear();
        self.spare_queries = 2 * MAX_TIMERS as u32..QUERIES;
        let info = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the list is not running.
        unsafe {
            self.gpu.raw.reset_command_pool(self.pool, Default::default())?;
            self.gpu.raw.begin_command_buffer(self.raw, &info)?;
            self.gpu.raw.cmd_reset_query_pool(self.raw, self.timestamps, 0, QUERIES);
        }
        Ok(())
    }

    pub fn submit(&mut self) -> Result<()> {
        let semaphores = |list: &mut Vec<vk::Semaphore>| -> Vec<_> {
            let all = vk::SemaphoreSubmitInfo::default().stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS);
            list.drain(..).map(|semaphore| all.semaphore(semaphore)).collect()
        };
        let (waits, signals) = (semaphores(&mut self.waits), semaphores(&mut self.signals));
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(self.raw)];
        let info = vk::SubmitInfo2::default()
            .wait_semaphore_infos(&waits)
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(&signals);
        let held = std::mem::take(&mut self.held);
        // SAFETY: the list is recording, nothing is to signal its fence, and the lock makes the queue ours.
        unsafe {
            self.gpu.raw.end_command_buffer(self.raw)?;
            self.gpu.raw.reset_fences(&[self.fence])?;
            self.gpu.raw.queue_submit2(*self.gpu.queue.lock().unwrap(), &[info], self.fence)?;
        }
        (self.running, self.held) = (true, held);
        Ok(())
    }

    /// If the list is running, waits for it and returns when each timed pass ran.
    pub fn wait(&mut self) -> Result<Option<Vec<PassTime>>> {
        if !self.running {
            return Ok(None);
        }
        let mut ticks = vec![0u64; 2 * self.timers.len()];
        // SAFETY: the fence was submitted, and each of these queries was written before it.
        unsafe {
            self.gpu.raw.wait_for_fences(&[self.fence], true, u64::MAX)?;
            self.running = false;
            self.held.clear();
            if !ticks.is_empty() {
                let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
                self.gpu.raw.get_query_pool_results(self.timestamps, 0, &mut ticks, flags)?;
            }
        }
        let time = |tick: u64| tick.saturating_sub(ticks[0]) as f32 * self.gpu.limits.timestamp_period / 1e6;
        let pass =
            |(&name, pair): (_, &[u64])| PassTime { name, start: time(pair[0]), end: time(pair[1].max(pair[0])) };
        Ok(Some(self.timers.iter().zip(ticks.chunks(2)).map(pass).collect()))
    }

    /// Opens a named region for RenderDoc.
    pub fn begin_label(&mut self, name: &str) {
        let name = CString::new(name).unwrap_or_default();
        let label = vk::DebugUtilsLabelEXT::default().label_name(&name);
        // SAFETY: the list is recording.
        unsafe { self.gpu.debug_utils.cmd_begin_debug_utils_label(self.raw, &label) }
    }

    pub fn end_label(&mut self) {
        // SAFETY: the list is recording.
        unsafe { self.gpu.debug_utils.cmd_end_debug_utils_label(self.raw) }
    }

    /// Records a pass under a label and a timer.
    pub fn pass(&mut self, name: &'static str, record: impl FnOnce(&mut Self)) {
        let timer = self.timers.len();
        let stamp = |list: &Self, query: usize| {
            if timer < MAX_TIMERS {
                list.stamp(query as u32);
            }
        };
        self.timers.extend((timer < MAX_TIMERS).then_some(name));
        self.begin_label(name);
        stamp(self, 2 * timer);
        record(self);
        stamp(self, 2 * timer + 1);
        self.end_label();
    }

    fn stamp(&self, query: u32) {
        let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
        // SAFETY: the list is recording, and `begin` reset this query.
        unsafe { self.gpu.raw.cmd_write_timestamp2(self.raw, stage, self.timestamps, query) }
    }

    /// Lavapipe sets up all of a pass's triangles on one core before the others draw any, unless it meets a timestamp.
    fn start_rasterising(&mut self) {
        if let Some(query) = self.spare_queries.next().filter(|_| self.gpu.info.kind == "cpu") {
            self.stamp(query);
        }
    }

    pub(super) fn use_image(&mut self, image: &Image, usage: Use) {
        match self.image_uses.iter_mut().find(|(other, _)| Arc::ptr_eq(&other.0, &image.0)) {
            Some((_, earlier)) => *earlier = earlier.and(usage),
            None => self.image_uses.push((image.clone(), usage)),
        }
    }

    fn use_buffer(&mut self, buffer: &Buffer, usage: Use) {
        let usage = Use { layout: vk::ImageLayout::UNDEFINED, ..usage };
        match self.buffer_uses.iter_mut().find(|(other, _)| Arc::ptr_eq(&other.0, &buffer.0)) {
            Some((_, earlier)) => *earlier = earlier.and(usage),
            None => self.buffer_uses.push((buffer.clone(), usage)),
        }
    }

    /// Records whatever barriers the uses declared since the last call need.
    pub(super) fn barrier(&mut self) {
        let (mut images, mut buffers) = (Vec::new(), Vec::new());
        for (Image(image), next) in self.image_uses.drain(..) {
            images.extend(image.history.lock().unwrap().advance(next).map(|last| vk::ImageMemoryBarrier2 {
                src_stage_mask: last.stage,
                src_access_mask: last.access,
                old_layout: last.layout,
                dst_stage_mask: next.stage,
                dst_access_mask: next.access,
                new_layout: next.layout,
                image: image.raw,
                subresource_range: image.range,
                ..Default::default()
            }));
            self.held.push(image);
        }
        for (Buffer(buffer), next) in self.buffer_uses.drain(..) {
            buffers.extend(buffer.history.lock().unwrap().advance(next).map(|last| vk::BufferMemoryBarrier2 {
                src_stage_mask: last.stage,
                src_access_mask: last.access,
                dst_stage_mask: next.stage,
                dst_access_mask: next.access,
                buffer: buffer.raw,
                size: vk::WHOLE_SIZE,
                ..Default::default()
            }));
            self.held.push(buffer);
        }
        if images.len() + buffers.len() > 0 {
            let info = vk::DependencyInfo::default().image_memory_barriers(&images).buffer_memory_barriers(&buffers);
            // SAFETY: the list is recording, outside any render pass, and holds these resources.
            unsafe { self.gpu.raw.cmd_pipeline_barrier2(self.raw, &info) }
        }
    }
}

impl Drop for Commands {
    fn drop(&mut self) {
        // This fails only with a lost device, which runs nothing.
        let _ = self.wait();
        // SAFETY: the list is not running.
        unsafe {
            self.gpu.raw.destroy_query_pool(self.timestamps, None);
            self.gpu.raw.destroy_fence(self.fence, None);
            self.gpu.raw.destroy_command_pool(self.pool, None);
        }
    }
}
