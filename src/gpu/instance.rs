//! The Vulkan instance, and what its validation layer says.

use std::{
    ffi::{c_char, c_void},
    sync::{Arc, LazyLock, Mutex},
};

use ash::{ext::debug_utils, vk};

use super::{GpuError, Result};

// SAFETY: this loads the system's Vulkan loader, and being static it is never unloaded under a driver's threads.
static ENTRY: LazyLock<Option<ash::Entry>> = LazyLock::new(|| unsafe { ash::Entry::load() }.ok());

type Messages = Mutex<Vec<String>>;

pub(crate) struct Instance {
    pub(super) entry: &'static ash::Entry,
    pub(super) raw: ash::Instance,
    messenger: vk::DebugUtilsMessengerEXT,
    messages: Arc<Messages>,
}

impl Instance {
    pub(super) fn new(validate: bool, extensions: &[*const c_char]) -> Result<Self> {
        let entry = ENTRY.as_ref().ok_or(GpuError::NoDriver)?;
        let application =
            vk::ApplicationInfo::default().application_name(c"celwright").api_version(vk::API_VERSION_1_3);
        let extensions = [extensions, &[debug_utils::NAME.as_ptr()]].concat();
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let mut synchronization = vk::ValidationFeaturesEXT::default()
            .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        let mut info =
            vk::InstanceCreateInfo::default().application_info(&application).enabled_extension_names(&extensions);
        if validate {
            info = info.enabled_layer_names(&layers).push_next(&mut synchronization);
        }
        // SAFETY: `info` points only to the locals above.
        let raw = unsafe { entry.create_instance(&info, None) }?;
        let mut instance = Self { entry, raw, messenger: Default::default(), messages: Arc::default() };
        if validate {
            instance.listen()?;
        }
        Ok(instance)
    }

    fn listen(&mut self) -> Result<()> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(record_message))
            .user_data(Arc::as_ptr(&self.messages).cast_mut().cast());
        // SAFETY: `messages` outlives the messenger, which `drop` destroys.
        self.messenger = unsafe { self.debug_utils().create_debug_utils_messenger(&info, None) }?;
        Ok(())
    }

    fn debug_utils(&self) -> debug_utils::Instance {
        debug_utils::Instance::new(self.entry, &self.raw)
    }

    /// Fails if the validation layer has said anything since the last call.
    pub(super) fn check_validation(&self) -> Result<()> {
        let messages = std::mem::take(&mut *self.messages.lock().unwrap());
        if messages.is_empty() { Ok(()) } else { Err(GpuError::Validation(messages.join("\n"))) }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device and any surface hold this instance, so they are gone.
        unsafe {
            self.debug_utils().destroy_debug_utils_messenger(self.messenger, None);
            self.raw.destroy_instance(None);
        }
        // Leaks are reported while the device is destroyed, when no caller is left to return them to.
        if let Err(error) = self.check_validation() {
            eprintln!("{error}");
        }
    }
}

unsafe extern "system" fn record_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that `listen` gave it.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    messages.lock().unwrap().push(text.unwrap_or_default().to_string_lossy().into_owned());
    vk::FALSE
}
