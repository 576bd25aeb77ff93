//! A window's images, and showing them.

use std::sync::Arc;

use ash::{khr, vk};
use glam::UVec2;
use winit::{
    raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle},
    window::Window,
};

use super::{
    Commands, Format, Gpu, GpuError, GpuOptions, Image, Result,
    hazards::{History, Use},
    image,
    instance::Instance,
};

/// What is drawn to a window is already encoded for display, so the format must not encode it again.
const FORMATS: [Format; 2] = [Format::B8G8R8A8_UNORM, Format::R8G8B8A8_UNORM];
/// Lists wait and signal at this stage, so barriers that name it are ordered with the window's own use.
const STAGE: vk::PipelineStageFlags2 = vk::PipelineStageFlags2::ALL_COMMANDS;
const PRESENT: Use = Use::new(STAGE, vk::AccessFlags2::NONE, vk::ImageLayout::PRESENT_SRC_KHR);

/// A window, and the device that draws in it. A frame acquires an image, draws, releases it, is submitted, and presents.
pub(crate) struct Swapchain {
    pub gpu: Arc<Gpu>,
    window: Arc<Window>,
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
    raw: vk::SwapchainKHR,
    /// Each with the semaphore that says that it has been drawn.
    images: Vec<(Image, Semaphore)>,
    /// Each says that an image is free. The list that waits for one holds it.
    acquisitions: Vec<Arc<Semaphore>>,
    acquired: Option<u32>,
    /// The size of the window that the images were made for, unless they are out of date.
    fits: Option<UVec2>,
}

impl Swapchain {
    pub fn new(window: Arc<Window>, options: &GpuOptions) -> Result<Self> {
        let failed = |error: HandleError| GpuError::Vulkan(error.to_string());
        let display = window.display_handle().map_err(failed)?.as_raw();
        let handle = window.window_handle().map_err(failed)?.as_raw();
        let instance = Instance::new(options.validate, ash_window::enumerate_required_extensions(display)?)?;
        let gpu = Gpu::open(instance, options, &[khr::swapchain::NAME])?;
        let Instance { entry, raw: instance, .. } = &gpu.instance;
        let swapchain = Self {
            surfaces: khr::surface::Instance::new(entry, instance),
            swapchains: khr::swapchain::Device::new(instance, &gpu.raw),
            // SAFETY: the window is held until `drop` has destroyed the surface.
            surface: unsafe { ash_window::create_surface(entry, instance, display, handle, None) }?,
            raw: vk::SwapchainKHR::null(),
            images: Vec::new(),
            acquisitions: Vec::new(),
            acquired: None,
            fits: None,
            window,
            gpu,
        };
        let Self { gpu, surfaces, surface, .. } = &swapchain;
        // SAFETY: a query on a device and a surface of one instance.
        match unsafe { surfaces.get_physical_device_surface_support(gpu.adapter, gpu.queue_family, *surface) }? {
            true => Ok(swapchain),
            false => Err(swapchain.lacks("a way to draw on this display")),
        }
    }

    /// The image that `list` is to draw on. `None` if the window has no pixels, or has just changed.
    pub fn acquire(&mut self, list: &mut Commands) -> Result<Option<Image>> {
        let size = UVec2::from_array(self.window.inner_size().into());
        if self.fits != Some(size) && !self.rebuild(size)? {
            return Ok(None);
        }
        let free = self.unused_acquisition()?;
        // SAFETY: no image is acquired, and nothing signals or waits for the semaphore.
        let outcome = unsafe { self.swapchains.acquire_next_image(self.raw, u64::MAX, free.raw, vk::Fence::null()) };
        self.acquired = self.unless_out_of_date(outcome)?.map(|(index, _)| index);
        Ok(self.acquired.map(|index| {
            let image = self.images[index as usize].0.clone();
            *image.0.history.lock().unwrap() = History::after(STAGE);
            list.waits.push(free.raw);
            list.held.push(free);
            image
        }))
    }

    /// Ends `list`'s use of the acquired image.
    pub fn release(&self, list: &mut Commands) {
        let Some((image, drawn)) = self.acquired.map(|index| &self.images[index as usize]) else { return };
        list.use_image(image, PRESENT);
        list.barrier();
        list.signals.push(drawn.raw);
    }

    /// Shows the released image, once its list has been submitted. False if the frame must be drawn again.
    pub fn present(&mut self) -> Result<bool> {
        let Some(index) = self.acquired.take() else { return Ok(false) };
        let (drawn, swapchains, indices) = ([self.images[index as usize].1.raw], [self.raw], [index]);
        let info =
            vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&swapchains).image_indices(&indices);
        self.window.pre_present_notify();
        // SAFETY: the image is acquired, a submitted list signals the semaphore, and the lock makes the queue ours.
        let outcome = unsafe { self.swapchains.queue_present(*self.gpu.queue.lock().unwrap(), &info) };
        Ok(self.unless_out_of_date(outcome)?.is_some())
    }

    fn unless_out_of_date<T>(&mut self, outcome: ash::prelude::VkResult<T>) -> Result<Option<T>> {
        match outcome {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                self.fits = None;
                Ok(None)
            }
            outcome => Ok(Some(outcome?)),
        }
    }

    fn unused_acquisition(&mut self) -> Result<Arc<Semaphore>> {
        if let Some(unused) = self.acquisitions.iter().find(|semaphore| Arc::strong_count(semaphore) == 1) {
            return Ok(unused.clone());
        }
        let semaphore = Arc::new(Semaphore::new(&self.gpu)?);
        self.acquisitions.push(semaphore.clone());
        Ok(semaphore)
    }

    /// Makes images for a window of this size. False if it has no pixels.
    fn rebuild(&mut self, window_size: UVec2) -> Result<bool> {
        self.wait_idle()?;
        let Some(info) = self.describe(window_size)? else { return Ok(false) };
        self.images.clear();
        // SAFETY: the queue is idle, so nothing uses the old images.
        let images = unsafe {
            let new = self.swapchains.create_swapchain(&info, None)?;
            self.swapchains.destroy_swapchain(std::mem::replace(&mut self.raw, new), None);
            self.swapchains.get_swapchain_images(self.raw)?
        };
        let size = UVec2::new(info.image_extent.width, info.image_extent.height);
        for raw in images {
            let image = image::Owned::new(&self.gpu, raw, info.image_format, size, 1).into_image("window")?;
            self.images.push((image, Semaphore::new(&self.gpu)?));
        }
        self.fits = Some(window_size);
        Ok(true)
    }

    fn describe(&self, window_size: UVec2) -> Result<Option<vk::SwapchainCreateInfoKHR<'static>>> {
        // SAFETY: queries on a device and a surface of one instance.
        let (formats, limits) = unsafe {
            (
                self.surfaces.get_physical_device_surface_formats(self.gpu.adapter, self.surface)?,
                self.surfaces.get_physical_device_surface_capabilities(self.gpu.adapter, self.surface)?,
            )
        };
        let format = formats.iter().find(|offer| FORMATS.contains(&offer.format));
        let format = format.ok_or_else(|| self.lacks("an 8-bit format for this display"))?;
        // Where the window system dictates the size, the least and the greatest are both that size.
        let [least, most] = [limits.min_image_extent, limits.max_image_extent].map(|e| UVec2::new(e.width, e.height));
        let size = window_size.max(least).min(most);
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // The lowest bit is opaque, where that is offered.
        let alpha = 1 << limits.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(vk::Extent2D { width: size.x, height: size.y })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha))
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true)
            .old_swapchain(self.raw);
        Ok((size.min_element() > 0).then_some(info))
    }

    fn lacks(&self, missing: &'static str) -> GpuError {
        GpuError::Unsupported { device: self.gpu.info.name.clone(), missing }
    }

    fn wait_idle(&self) -> Result<()> {
        // SAFETY: the lock makes the queue ours.
        Ok(unsafe { self.gpu.raw.queue_wait_idle(*self.gpu.queue.lock().unwrap()) }?)
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // This fails only with a lost device, which runs nothing.
        let _ = self.wait_idle();
        self.images.clear();
        // SAFETY: the queue is idle.
        unsafe {
            self.swapchains.destroy_swapchain(self.raw, None);
            self.surfaces.destroy_surface(self.surface, None);
        }
    }
}

struct Semaphore {
    gpu: Arc<Gpu>,
    raw: vk::Semaphore,
}

impl Semaphore {
    fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        // SAFETY: `drop` frees it.
        Ok(Self { gpu: gpu.clone(), raw: unsafe { gpu.raw.create_semaphore(&Default::default(), None) }? })
    }
}

impl Drop for Semaphore {
    fn drop(&mut self) {
        // SAFETY: the swapchain lets go of a semaphore only once the queue is idle.
        unsafe { self.gpu.raw.destroy_semaphore(self.raw, None) }
    }
}
