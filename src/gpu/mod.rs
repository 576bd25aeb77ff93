//! Vulkan behind owning types. This is the only home of `unsafe`.
//!
//! Every object keeps its device alive, and a command list keeps alive what it uses until it has run.

#![allow(unsafe_code)]

mod adapter;
mod buffer;
mod commands;
mod device;
mod error;
mod hazards;
mod image;
mod instance;
mod pipeline;
mod rect;
mod reflect;
mod renderdoc;
mod sampler;
mod shader;
#[cfg(feature = "viewer")]
mod swapchain;

pub use adapter::{DeviceInfo, devices};
pub(crate) use ash::vk::Format;
pub(crate) use buffer::{Buffer, Memory};
pub use commands::PassTime;
pub(crate) use commands::{Attachment, Commands, Cull, Descriptor, Draw, Groups, Invocation};
pub(crate) use device::Gpu;
pub use device::GpuOptions;
pub use error::GpuError;
pub(crate) use error::Result;
pub(crate) use image::{Image, texel_bytes};
pub(crate) use pipeline::{Blend, Pipeline, PipelineKey, RasterState};
pub(crate) use rect::Rect;
pub use renderdoc::{CaptureError, RenderDoc};
pub(crate) use sampler::Sampler;
pub(crate) use shader::Shader;
#[cfg(feature = "viewer")]
pub(crate) use swapchain::Swapchain;
