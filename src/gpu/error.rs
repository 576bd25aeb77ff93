use ash::vk;
use gpu_allocator::AllocationError;

pub(crate) type Result<T> = std::result::Result<T, GpuError>;

/// Why the GPU could not draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    #[error(
        "no Vulkan driver was found: install your graphics card's driver or, to draw on the CPU, Mesa's lavapipe \
         (Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)"
    )]
    NoDriver,
    #[error("the Vulkan validation layer is not installed (Debian and Ubuntu: apt install vulkan-validationlayers)")]
    NoValidationLayer,
    #[error("no device matches {wanted:?}; there are: {}", .devices.join(", "))]
    NoSuchDevice { wanted: String, devices: Vec<String> },
    #[error("{device} cannot run Celwright: it lacks {missing}")]
    Unsupported { device: String, missing: &'static str },
    #[error("{what} is too large for this device: {size}, with a limit of {limit}")]
    TooLarge { what: String, size: u64, limit: u64 },
    #[error("a picture needs at least one pixel each way")]
    EmptyPicture,
    #[error("the GPU is out of memory: try a smaller picture or model")]
    OutOfMemory,
    #[error("the GPU stopped responding, or its driver was reset")]
    DeviceLost,
    #[error("the validation layer reported:\n{0}")]
    Validation(String),
    #[error("{shader}: {problem}")]
    Shader { shader: String, problem: String },
    #[error("Vulkan failed: {0}")]
    Vulkan(String),
}

impl GpuError {
    pub(crate) fn check_size(what: &str, size: impl Into<u64>, limit: impl Into<u64>) -> Result<()> {
        let (size, limit) = (size.into(), limit.into());
        if size <= limit { Ok(()) } else { Err(Self::TooLarge { what: what.into(), size, limit }) }
    }
}

impl From<vk::Result> for GpuError {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => Self::OutOfMemory,
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => Self::NoDriver,
            vk::Result::ERROR_LAYER_NOT_PRESENT => Self::NoValidationLayer,
            other => Self::Vulkan(other.to_string()),
        }
    }
}

impl From<AllocationError> for GpuError {
    fn from(error: AllocationError) -> Self {
        match error {
            AllocationError::OutOfMemory => Self::OutOfMemory,
            other => Self::Vulkan(other.to_string()),
        }
    }
}
