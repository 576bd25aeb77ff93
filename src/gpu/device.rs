//! Choosing and opening a device.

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

use super::{GpuError, Result, instance::Instance};

/// Which device to draw on, and how.
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// An index into [`devices`], or part of a name. Without it, the fastest kind of device that will do.
    pub device: Option<String>,
    /// Runs the validation layer, with synchronization validation, and turns any message into an error.
    pub validate: bool,
}

/// One Vulkan device of this machine.
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    pub name: String,
    /// `discrete`, `integrated`, `virtual`, `cpu` or `other`.
    pub kind: &'static str,
    pub driver: String,
    pub api_version: String,
    /// Something that Celwright needs and the device lacks.
    pub missing: Option<&'static str>,
}

/// Fastest first.
const KINDS: [(vk::PhysicalDeviceType, &str); 4] = [
    (vk::PhysicalDeviceType::DISCRETE_GPU, "discrete"),
    (vk::PhysicalDeviceType::INTEGRATED_GPU, "integrated"),
    (vk::PhysicalDeviceType::VIRTUAL_GPU, "virtual"),
    (vk::PhysicalDeviceType::CPU, "cpu"),
];

/// Lists this machine's Vulkan devices.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    Ok(adapters(&Instance::new(false, &[])?)?.into_iter().map(|adapter| adapter.info).collect())
}

struct Adapter {
    raw: vk::PhysicalDevice,
    info: DeviceInfo,
    rank: usize,
    limits: vk::PhysicalDeviceLimits,
    queue_family: u32,
}

fn adapters(instance: &Instance) -> Result<Vec<Adapter>> {
    // SAFETY: a query on a live instance. It fails where drivers are installed but none finds its hardware.
    let found = unsafe { instance.raw.enumerate_physical_devices() }.unwrap_or_default();
    if found.is_empty() {
        return Err(GpuError::NoDriver);
    }
    found.into_iter().map(|raw| Adapter::describe(&instance.raw, raw)).collect()
}

impl Adapter {
    fn describe(instance: &ash::Instance, raw: vk::PhysicalDevice) -> Result<Self> {
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
        let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
        let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
        let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut v12).push_next(&mut v13);
        // SAFETY: queries on a device of this instance, into the locals above.
        let (extensions, families) = unsafe {
            instance.get_physical_device_properties2(raw, &mut properties);
            instance.get_physical_device_features2(raw, &mut features);
            (
                instance.enumerate_device_extension_properties(raw)?,
                instance.get_physical_device_queue_family_properties(raw),
            )
        };
        let (properties, v10) = (properties.properties, features.features);
        let queue_family = families.iter().position(|family| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
                && family.timestamp_valid_bits > 0
        });
        let needs = [
            // Not by the version: RenderDoc reports 1.2 where it cannot replay buffer addresses, which we do not use.
            ("Vulkan 1.3", v13.dynamic_rendering != 0 && v13.synchronization2 != 0 && v13.maintenance4 != 0),
            ("a graphics queue with timers", queue_family.is_some()),
            ("push descriptors", extensions.iter().any(|e| e.extension_name_as_c_str() == Ok(push_descriptor::NAME))),
            ("primitive IDs (geometryShader)", v10.geometry_shader != 0),
            ("anisotropic filtering", v10.sampler_anisotropy != 0),
            ("depth clamping", v10.depth_clamp != 0),
            ("independent blending", v10.independent_blend != 0),
            ("image writes without a format", v10.shader_storage_image_write_without_format != 0),
            ("64-bit buffer atomics", v10.shader_int64 != 0 && v12.shader_buffer_int64_atomics != 0),
            ("scalar block layout", v12.scalar_block_layout != 0),
        ];
        let text = |text: Option<&CStr>| text.unwrap_or_default().to_string_lossy().into_owned();
        let rank = KINDS.iter().position(|(kind, _)| *kind == properties.device_type);
        let version = properties.api_version;
        let version = [vk::api_version_major(version), vk::api_version_minor(version), vk::api_version_patch(version)];
        let info = DeviceInfo {
            name: text(properties.device_name_as_c_str().ok()),
            kind: rank.map_or("other", |rank| KINDS[rank].1),
            driver: text(driver.driver_info_as_c_str().ok()),
            api_version: version.map(|part| part.to_string()).join("."),
            missing: needs.iter().find(|(_, present)| !present).map(|(name, _)| *name),
        };
        let queue_family = queue_family.unwrap_or_default() as u32;
        Ok(Self { raw, info, rank: rank.unwrap_or(KINDS.len()), limits: properties.limits, queue_family })
    }

    fn choose(mut adapters: Vec<Self>, wanted: Option<&str>) -> Result<Self> {
        let devices: Vec<_> = adapters.iter().enumerate().map(|(i, a)| format!("{i} {}", a.info.name)).collect();
        let matches = |index: usize, adapter: &Self| match wanted.map(|text| (text.parse::<usize>(), text)) {
            None => true,
            Some((Ok(number), _)) if number < devices.len() || number < 10 => number == index,
            Some((_, text)) => adapter.info.name.to_lowercase().contains(&text.to_lowercase()),
        };
        let best = (0..adapters.len())
            .filter(|&index| matches(index, &adapters[index]))
            .min_by_key(|&index| (adapters[index].info.missing.is_some(), adapters[index].rank));
        let Some(best) = best else {
            return Err(GpuError::NoSuchDevice { wanted: wanted.unwrap_or_default().into(), devices });
        };
        let adapter = adapters.swap_remove(best);
        match adapter.info.missing {
            Some(missing) => Err(GpuError::Unsupported { device: adapter.info.name, missing }),
            None => Ok(adapter),
        }
    }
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
        let adapter = Adapter::choose(adapters(&instance)?, options.device.as_deref())?;
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = extensions.iter().chain([&push_descriptor::NAME]).map(|name| name.as_ptr()).collect();
        let v10 = vk::PhysicalDeviceFeatures::default()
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
