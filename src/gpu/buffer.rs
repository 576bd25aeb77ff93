use std::sync::{Arc, Mutex};

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::vulkan::Allocation;

pub(crate) use gpu_allocator::MemoryLocation as Memory;

use super::{Format, Gpu, GpuError, Result, hazards::History, image::texel_bytes};

/// A shared handle to a buffer that can serve any purpose.
#[derive(Clone)]
pub(crate) struct Buffer(pub(super) Arc<Owned>);

pub(super) struct Owned {
    gpu: Arc<Gpu>,
    pub raw: vk::Buffer,
    pub view: vk::BufferView,
    pub history: Mutex<History>,
    bytes: u64,
    allocation: Mutex<Allocation>,
}

impl Buffer {
    /// With a `texel` format, shaders can also fetch from it. That has a far higher size limit than a storage block.
    pub fn new(gpu: &Arc<Gpu>, name: &str, bytes: u64, texel: Option<Format>, memory: Memory) -> Result<Self> {
        let bytes = bytes.max(1).next_multiple_of(16);
        if let Some(format) = texel {
            GpuError::check_size(name, bytes / texel_bytes(format), gpu.limits.max_texel_buffer_elements)?;
        }
        let usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::INDEX_BUFFER
            | Usage::INDIRECT_BUFFER;
        // SAFETY: each handle goes straight into `owned`, whose `drop` frees whatever was made.
        unsafe {
            let raw = gpu.raw.create_buffer(&vk::BufferCreateInfo::default().size(bytes).usage(usage), None)?;
            let history = Mutex::new(History::after(vk::PipelineStageFlags2::NONE));
            let (view, allocation) = Default::default();
            let mut owned = Owned { gpu: gpu.clone(), raw, view, history, bytes, allocation };
            let allocation = owned.allocation.get_mut().unwrap();
            *allocation = gpu.allocate(name, gpu.raw.get_buffer_memory_requirements(raw), memory, true)?;
            gpu.raw.bind_buffer_memory(raw, allocation.memory(), allocation.offset())?;
            if let Some(format) = texel {
                let info = vk::BufferViewCreateInfo::default().buffer(raw).format(format).range(vk::WHOLE_SIZE);
                owned.view = gpu.raw.create_buffer_view(&info, None)?;
            }
            gpu.name(raw, name)?;
            Ok(Self(Arc::new(owned)))
        }
    }

    pub fn bytes(&self) -> u64 {
        self.0.bytes
    }

    /// Whether no command list, nor anything else, holds another handle.
    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    /// Gives the contents of a host-visible buffer that no running command list uses.
    pub fn map<T>(&self, access: impl FnOnce(&mut [u8]) -> T) -> T {
        let mut allocation = self.0.allocation.lock().unwrap();
        access(allocation.mapped_slice_mut().expect("the buffer is in host memory"))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: command lists hold what they use until it has run.
        unsafe {
            self.gpu.raw.destroy_buffer_view(self.view, None);
            self.gpu.raw.destroy_buffer(self.raw, None);
        }
        self.gpu.free(std::mem::take(self.allocation.get_mut().unwrap()));
    }
}
