//! Vulkan behind owning types. This is the only home of `unsafe`.
//!
//! Every object keeps its device alive, and a command list keeps alive what it uses until it has run.

#![allow(unsafe_code)]

mod buffer;
mod commands;
mod device;
mod error;
mod hazards;
mod image;
mod instance;
mod pipeline;
mod reflect;
mod renderdoc;
mod shader;
#[cfg(feature = "viewer")]
mod swapchain;

pub(crate) use ash::vk::Format;
pub(crate) use buffer::{Buffer, Memory};
pub use commands::PassTime;
pub(crate) use commands::{Attachment, Commands, Cull, Descriptor, Draw, Groups, Invocation, Rect};
pub(crate) use device::Gpu;
pub use device::{DeviceInfo, GpuOptions, devices};
pub use error::GpuError;
pub(crate) use error::Result;
pub(crate) use image::{Image, Sampler};
pub(crate) use pipeline::{Blend, Pipeline, PipelineKey, RasterState};
pub use renderdoc::{CaptureError, RenderDoc};
pub(crate) use shader::Shader;
#[cfg(feature = "viewer")]
pub(crate) use swapchain::Swapchain;
