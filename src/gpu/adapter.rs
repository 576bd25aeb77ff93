//! The devices that there are, and choosing one.

use std::ffi::CStr;

use ash::{khr::push_descriptor, vk};

use super::{GpuError, Result, instance::Instance};

/// One Vulkan device of this machine.
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    /// As its driver gives it.
    pub name: String,
    /// `discrete`, `integrated`, `virtual`, `cpu` or `other`.
    pub kind: &'static str,
    /// The driver's name for its own version.
    pub driver: String,
    /// The Vulkan version, such as `1.3.230`.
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

pub(super) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    rank: usize,
    pub limits: vk::PhysicalDeviceLimits,
    pub queue_family: u32,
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

    pub fn choose(instance: &Instance, wanted: Option<&str>) -> Result<Self> {
        let mut adapters = adapters(instance)?;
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
