use std::sync::{Arc, Mutex};

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;
use gpu_allocator::vulkan::Allocation;

use super::{Format, Gpu, GpuError, Memory, Result, hazards::History};

pub(crate) fn texel_bytes(format: Format) -> u64 {
    match format {
        Format::R32G32B32A32_SFLOAT | Format::R32G32B32A32_UINT => 16,
        Format::R16G16B16A16_SFLOAT | Format::R32G32_UINT => 8,
        Format::R32_UINT | Format::R32_SFLOAT | Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB => 4,
        other => unimplemented!("the size of {other:?}"),
    }
}

fn is_depth(format: Format) -> bool {
    matches!(format, Format::D16_UNORM | Format::D32_SFLOAT)
}

/// A shared handle to a 2D image.
#[derive(Clone)]
pub(crate) struct Image(pub(super) Arc<Owned>);

pub(super) struct Owned {
    gpu: Arc<Gpu>,
    pub raw: vk::Image,
    pub view: vk::ImageView,
    pub range: vk::ImageSubresourceRange,
    pub history: Mutex<History>,
    format: Format,
    size: UVec2,
    /// `None` for an image that something else owns, such as a swapchain.
    allocation: Option<Allocation>,
}

impl Image {
    /// An image for passes to draw into, write, read and copy.
    pub fn target(gpu: &Arc<Gpu>, name: &str, format: Format, size: UVec2) -> Result<Self> {
        let usage = match is_depth(format) {
            true => Usage::DEPTH_STENCIL_ATTACHMENT,
            false => Usage::COLOR_ATTACHMENT | Usage::STORAGE | Usage::TRANSFER_SRC | Usage::TRANSFER_DST,
        };
        Self::new(gpu, name, format, size, 1, usage)
    }

    /// An image to fill once and then sample.
    pub fn texture(gpu: &Arc<Gpu>, name: &str, format: Format, size: UVec2, levels: u32) -> Result<Self> {
        Self::new(gpu, name, format, size, levels, Usage::TRANSFER_DST)
    }

    fn new(gpu: &Arc<Gpu>, name: &str, format: Format, size: UVec2, levels: u32, usage: Usage) -> Result<Self> {
        GpuError::check_size(&format!("a side of the {name}"), size.max_element(), gpu.limits.max_image_dimension2_d)?;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width: size.x, height: size.y, depth: 1 })
            .mip_levels(levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::SAMPLED);
        // SAFETY: the image goes straight into `owned`, whose `drop` frees whatever was made.
        unsafe {
            let mut owned = Owned::new(gpu, gpu.raw.create_image(&info, None)?, format, size, levels);
            let allocation = owned.allocation.insert(Allocation::default());
            *allocation =
                gpu.allocate(name, gpu.raw.get_image_memory_requirements(owned.raw), Memory::GpuOnly, false)?;
            gpu.raw.bind_image_memory(owned.raw, allocation.memory(), allocation.offset())?;
            owned.into_image(name)
        }
    }

    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    pub fn format(&self) -> Format {
        self.0.format
    }

    /// The size of its finest level, tightly packed.
    pub fn bytes(&self) -> u64 {
        u64::from(self.0.size.x) * u64::from(self.0.size.y) * texel_bytes(self.0.format)
    }
}

impl Owned {
    /// Wraps an image without taking charge of it or its memory.
    pub fn new(gpu: &Arc<Gpu>, raw: vk::Image, format: Format, size: UVec2, levels: u32) -> Self {
        let aspect = if is_depth(format) { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(levels).layer_count(1);
        let history = Mutex::new(History::after(vk::PipelineStageFlags2::NONE));
        Self { gpu: gpu.clone(), raw, view: Default::default(), range, history, format, size, allocation: None }
    }

    pub fn into_image(mut self, name: &str) -> Result<Image> {
        let info = vk::ImageViewCreateInfo::default()
            .image(self.raw)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(self.format)
            .subresource_range(self.range);
        // SAFETY: the image is live and bound to memory.
        self.view = unsafe { self.gpu.raw.create_image_view(&info, None) }?;
        self.gpu.name(self.raw, name)?;
        Ok(Image(Arc::new(self)))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: command lists hold what they use until it has run.
        unsafe {
            self.gpu.raw.destroy_image_view(self.view, None);
            if let Some(allocation) = self.allocation.take() {
                self.gpu.raw.destroy_image(self.raw, None);
                self.gpu.free(allocation);
            }
        }
    }
}
