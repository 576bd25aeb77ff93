//! An open device, and its memory.

use std::{
    ffi::{CStr, CString},
    mem::ManuallyDrop,
    sync::{Arc, Mutex},
};

use ash::{ext::debug_utils, khr::push_descriptor, vk};
use gpu_allocator::{
    AllocationSizes, MemoryLocation,
    vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc},
};

use super::{DeviceInfo, Result, adapter::Adapter, instance::Instance};

/// Which device to draw on, and how.
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// An index into [`devices`](super::devices), or part of a name. Without it, the fastest kind of device that will do.
    pub device: Option<String>,
    /// Runs the validation layer, with synchronization validation, and turns any message into an error.
    pub validate: bool,
}

/// An open device with one queue.
pub(crate) struct Gpu {
    pub info: DeviceInfo,
    pub limits: vk::PhysicalDeviceLimits,
    #[cfg(feature = "viewer")]
    pub(super) adapter: vk::PhysicalDevice,
    pub(super) raw: ash::Device,
    pub(super) queue: Mutex<vk::Queue>,
    pub(super) queue_family: u32,
    pub(super) debug_utils: debug_utils::Device,
    pub(super) push_descriptor: push_descriptor::Device,
    allocator: ManuallyDrop<Mutex<Allocator>>,
    pub(super) instance: Instance,
}

impl Gpu {
    /// Opens a device that needs no display.
    pub fn new(options: &GpuOptions) -> Result<Arc<Self>> {
        Self::open(Instance::new(options.validate, &[])?, options, &[])
    }

    pub(super) fn open(instance: Instance, options: &GpuOptions, extensions: &[&CStr]) -> Result<Arc<Self>> {
        let adapter = Adapter::choose(&instance, options.device.as_deref())?;
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = extensions.iter().chain([&push_descriptor::NAME]).map(|name| name.as_ptr()).collect();
        let v10 = vk::PhysicalDeviceFeatures::default()
            // Users' own shaders run too. A CPU checks its bounds anyway.
            .robust_buffer_access(adapter.info.kind != "cpu")
            .geometry_shader(true)
            .sampler_anisotropy(true)
            .depth_clamp(true)
            .independent_blend(true)
            .shader_storage_image_write_without_format(true)
            .shader_int64(true);
        let mut v12 =
            vk::PhysicalDeviceVulkan12Features::default().shader_buffer_int64_atomics(true).scalar_block_layout(true);
        let mut v13 = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .maintenance4(true);
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&v10)
            .push_next(&mut v12)
            .push_next(&mut v13);
        // SAFETY: `Adapter::describe` found the queue family and every feature that is asked for.
        let (raw, queue) = unsafe {
            let raw = instance.raw.create_device(adapter.raw, &info, None)?;
            let queue = raw.get_device_queue(adapter.queue_family, 0);
            (raw, queue)
        };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(32 << 20, 16 << 20),
        })?;
        Ok(Arc::new(Self {
            info: adapter.info,
            limits: adapter.limits,
            #[cfg(feature = "viewer")]
            adapter: adapter.raw,
            queue: Mutex::new(queue),
            queue_family: adapter.queue_family,
            debug_utils: debug_utils::Device::new(&instance.raw, &raw),
            push_descriptor: push_descriptor::Device::new(&instance.raw, &raw),
            allocator: ManuallyDrop::new(Mutex::new(allocator)),
            raw,
            instance,
        }))
    }

    /// Fails if the validation layer has said anything since the last call.
    pub fn check_validation(&self) -> Result<()> {
        self.instance.check_validation()
    }

    /// Names an object for RenderDoc and the validation layer.
    pub(super) fn name(&self, handle: impl vk::Handle, name: &str) -> Result<()> {
        let name = CString::new(name.replace('\0', " ")).unwrap_or_default();
        let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
        // SAFETY: callers pass an object of this device that they have just made.
        Ok(unsafe { self.debug_utils.set_debug_utils_object_name(&info) }?)
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let description = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        Ok(self.allocator.lock().unwrap().allocate(&description)?)
    }

    pub(super) fn free(&self, allocation: Allocation) {
        self.allocator.lock().unwrap().free(allocation).expect("the allocation came from this allocator");
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every object and command list holds the device, so none is left; the allocator is not used again.
        unsafe {
            ManuallyDrop::drop(&mut self.allocator);
            self.raw.destroy_device(None);
        }
    }
}
