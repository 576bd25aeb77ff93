//! A SPIR-V module, and what it says of its own inputs.

use std::{io::Cursor, sync::Arc};

use ash::vk::{
    self, AccessFlags2 as Access, DescriptorType as Type, ImageLayout as Layout, PipelineStageFlags2 as Stage,
};
use spirq::{
    ReflectConfig,
    constant::ConstantValue,
    spirv::{ExecutionMode, ExecutionModel, Op},
    ty::{AccessType, DescriptorType},
    var::Variable,
};

use super::{Gpu, GpuError, Result, hazards::Use};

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
        let entries = ReflectConfig::new()
            .spv(without_constant_expressions(&words))
            .reflect()
            .map_err(|error| problem(error.to_string()))?;
        let entry = entries.first().ok_or_else(|| problem("it has no entry point".into()))?;
        let (stage, pipeline_stage) = match entry.exec_model {
            ExecutionModel::Vertex => (vk::ShaderStageFlags::VERTEX, Stage::VERTEX_SHADER),
            ExecutionModel::Fragment => (vk::ShaderStageFlags::FRAGMENT, Stage::FRAGMENT_SHADER),
            _ => (vk::ShaderStageFlags::COMPUTE, Stage::COMPUTE_SHADER),
        };

        let (mut bindings, mut constants) = (Vec::new(), Vec::new());
        for variable in &entry.vars {
            let block = variable.ty().as_struct().and_then(|block| block.name());
            let name = variable.name().filter(|name| !name.is_empty()).or(block).unwrap_or_default().to_owned();
            match variable {
                Variable::SpecConstant { spec_id, .. } => constants.push((name, *spec_id)),
                Variable::Descriptor { desc_bind, desc_ty, .. } => {
                    let (kind, access, layout) =
                        describe(desc_ty).ok_or_else(|| problem(format!("{name} is of an unsupported type")))?;
                    let usage = Use::new(pipeline_stage, access, layout);
                    bindings.push(Binding { name, slot: desc_bind.bind(), kind, usage, stage });
                }
                _ => {}
            }
        }
        if bindings.iter().filter(|binding| binding.kind == Type::UNIFORM_BUFFER).count() > MAX_UNIFORM_BLOCKS {
            return Err(problem(format!("it has more than {MAX_UNIFORM_BLOCKS} uniform blocks")));
        }
        let local_size = entry.exec_modes.iter().find(|mode| mode.exec_mode == ExecutionMode::LocalSize);
        let group_size = match local_size.map(|mode| [&mode.operands[0].value, &mode.operands[1].value]) {
            Some([&ConstantValue::U32(across), &ConstantValue::U32(down)]) => [across, down],
            _ if stage == vk::ShaderStageFlags::COMPUTE => return Err(problem("it has no workgroup size".into())),
            _ => [1; 2],
        };

        // SAFETY: the code comes from shaderc.
        let raw = unsafe { gpu.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None) }?;
        let shader = Self { gpu: gpu.clone(), raw, stage, name: name.into(), bindings, constants, group_size };
        gpu.name(raw, name)?;
        Ok(shader)
    }
}

/// spirq fails on most expressions of specialization constants, and none of them bears on a shader's inputs.
fn without_constant_expressions(module: &[u32]) -> Vec<u32> {
    let (header, mut rest) = module.split_at(module.len().min(5));
    let mut kept = header.to_vec();
    while let Some(instruction) = rest.first().and_then(|first| rest.split_off(..(first >> 16).max(1) as usize)) {
        if !matches!(Op::from_u32(instruction[0] & 0xffff), Some(Op::SpecConstantOp | Op::SpecConstantComposite)) {
            kept.extend(instruction);
        }
    }
    kept
}

fn describe(descriptor: &DescriptorType) -> Option<(Type, Access, Layout)> {
    let storage = |access: &AccessType| match access {
        AccessType::ReadOnly => Access::SHADER_READ,
        _ => Access::SHADER_READ | Access::SHADER_WRITE,
    };
    let (read, sampled, none) = (Access::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL, Layout::UNDEFINED);
    Some(match descriptor {
        DescriptorType::CombinedImageSampler() => (Type::COMBINED_IMAGE_SAMPLER, read, sampled),
        DescriptorType::SampledImage() => (Type::SAMPLED_IMAGE, read, sampled),
        DescriptorType::StorageImage(access) => (Type::STORAGE_IMAGE, storage(access), Layout::GENERAL),
        DescriptorType::UniformTexelBuffer() => (Type::UNIFORM_TEXEL_BUFFER, read, none),
        DescriptorType::StorageTexelBuffer(access) => (Type::STORAGE_TEXEL_BUFFER, storage(access), none),
        DescriptorType::UniformBuffer() => (Type::UNIFORM_BUFFER, Access::UNIFORM_READ, none),
        DescriptorType::StorageBuffer(access) => (Type::STORAGE_BUFFER, storage(access), none),
        _ => return None,
    })
}

impl Drop for Shader {
    fn drop(&mut self) {
        // SAFETY: pipelines do not need the module once they are made.
        unsafe { self.gpu.raw.destroy_shader_module(self.raw, None) }
    }
}
