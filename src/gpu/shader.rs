//! A SPIR-V module, and what it says of its own inputs.

use std::{io::Cursor, sync::Arc};

use ash::vk::{
    self, AccessFlags2 as Access, DescriptorType as Type, ImageLayout as Layout, PipelineStageFlags2 as Stage,
};

use super::{
    Gpu, GpuError, Result,
    hazards::Use,
    reflect::{Interface, Resource},
};

/// Lavapipe 22.3 can crash on a stage that branches on a fourth.
const MAX_UNIFORM_BLOCKS: usize = 3;

pub(crate) struct Shader {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::ShaderModule,
    pub(super) stage: vk::ShaderStageFlags,
    pub name: String,
    pub bindings: Vec<Binding>,
    /// The name and ID of each specialization constant.
    pub constants: Vec<(String, u32)>,
    pub group_size: [u32; 2],
}

/// A resource that a shader uses, under its variable's name or, for a block without one, the block's.
#[derive(Clone)]
pub(crate) struct Binding {
    pub name: String,
    pub(super) slot: u32,
    pub(super) kind: Type,
    pub(super) usage: Use,
    pub(super) stage: vk::ShaderStageFlags,
}

impl Shader {
    pub fn new(gpu: &Arc<Gpu>, name: &str, spirv: &[u8]) -> Result<Self> {
        let problem = |problem: String| GpuError::Shader { shader: name.into(), problem };
        let words = ash::util::read_spv(&mut Cursor::new(spirv)).map_err(|error| problem(error.to_string()))?;
        let Interface { stage, group_size, resources, constants } = Interface::of(&words);
        let bindings: Vec<_> = resources.into_iter().map(|resource| Binding::new(resource, stage)).collect();
        if bindings.iter().filter(|binding| binding.kind == Type::UNIFORM_BUFFER).count() > MAX_UNIFORM_BLOCKS {
            return Err(problem(format!("it has more than {MAX_UNIFORM_BLOCKS} uniform blocks")));
        }
        if stage == vk::ShaderStageFlags::COMPUTE && group_size.is_none() {
            return Err(problem("it has no workgroup size".into()));
        }
        let group_size = group_size.unwrap_or([1; 2]);

        // SAFETY: the code comes from shaderc.
        let raw = unsafe { gpu.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None) }?;
        let shader = Self { gpu: gpu.clone(), raw, stage, name: name.into(), bindings, constants, group_size };
        gpu.name(raw, name)?;
        Ok(shader)
    }
}

impl Binding {
    fn new(Resource { name, slot, kind, writable }: Resource, stage: vk::ShaderStageFlags) -> Self {
        let pipeline_stage = match stage {
            vk::ShaderStageFlags::VERTEX => Stage::VERTEX_SHADER,
            vk::ShaderStageFlags::FRAGMENT => Stage::FRAGMENT_SHADER,
            _ => Stage::COMPUTE_SHADER,
        };
        let read = if kind == Type::UNIFORM_BUFFER { Access::UNIFORM_READ } else { Access::SHADER_READ };
        let access = if writable { read | Access::SHADER_WRITE } else { read };
        let layout = if kind == Type::STORAGE_IMAGE { Layout::GENERAL } else { Layout::SHADER_READ_ONLY_OPTIMAL };
        Self { name, slot, kind, usage: Use::new(pipeline_stage, access, layout), stage }
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        // SAFETY: pipelines do not need the module once they are made.
        unsafe { self.gpu.raw.destroy_shader_module(self.raw, None) }
    }
}
