use ash::vk;
use gpu_allocator::AllocationError;

pub(crate) type Result<T> = std::result::Result<T, GpuError>;

/// Why the GPU could not draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum GpuError {
    /// No Vulkan loader, driver or device is installed.
    #[error(
        "no Vulkan driver was found: install your graphics card's driver or, to draw on the CPU, Mesa's lavapipe \
         (Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)"
    )]
    NoDriver,
    /// Validation was asked for, and its layer is not installed.
    #[error("the Vulkan validation layer is not installed (Debian and Ubuntu: apt install vulkan-validationlayers)")]
    NoValidationLayer,
    /// No device has the name or index that was asked for.
    #[error("no device matches {wanted:?}; there are: {}", .devices.join(", "))]
    NoSuchDevice { wanted: String, devices: Vec<String> },
    /// The device lacks a feature that Celwright needs.
    #[error("{device} cannot run Celwright: it lacks {missing}")]
    Unsupported { device: String, missing: &'static str },
    /// A picture, a texture or a mesh is over one of the device's limits.
    #[error("{what} is too large for this device: {size}, with a limit of {limit}")]
    TooLarge { what: String, size: u64, limit: u64 },
    /// A side of the picture is 0.
    #[error("a picture needs at least one pixel each way")]
    EmptyPicture,
    /// The renderer has let go of its images and models, and can be used again.
    #[error("the GPU is out of memory: try a smaller picture or model")]
    OutOfMemory,
    /// The renderer is of no more use. A new one may work.
    #[error("the GPU stopped responding, or its driver was reset")]
    DeviceLost,
    /// What the validation layer said.
    #[error("the validation layer reported:\n{0}")]
    Validation(String),
    /// The device cannot run a shader as it is written.
    #[error("{shader}: {problem}")]
    Shader { shader: String, problem: String },
    /// Any other failure of the driver.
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
            // The allocator passes the driver's other answers on as text.
            AllocationError::Internal(text) if text.contains("OUT_OF_HOST_MEMORY") => Self::OutOfMemory,
            other => Self::Vulkan(other.to_string()),
        }
    }
}
