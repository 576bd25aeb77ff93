//! Compute and graphics pipelines, laid out by their shaders.

use std::sync::Arc;

use ash::vk::{self, BlendFactor, BlendOp, DynamicState};

use super::{Format, Gpu, Result, Shader, shader::Binding};

/// The least that any device offers.
const PUSH_CONSTANT_BYTES: u32 = 128;

/// How a fragment's colour meets what the target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    Replace,
    /// Premultiplied alpha.
    Over,
    Max,
}

/// The fixed part of a graphics pipeline. Vertices are fetched by the shader, and greater depth is nearer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RasterState {
    pub colors: Vec<(Format, Blend)>,
    pub depth: Option<Format>,
    pub write_depth: bool,
    /// Flattens what lies beyond the near and far planes onto them, and pushes sloping surfaces away.
    pub shadow_caster: bool,
}

/// All that tells one pipeline from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub shaders: Vec<&'static str>,
    /// The ID and value of each specialization constant.
    pub constants: Vec<[u32; 2]>,
    pub raster: Option<RasterState>,
}

pub(crate) struct Pipeline {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::Pipeline,
    pub(super) layout: vk::PipelineLayout,
    pub(super) bind_point: vk::PipelineBindPoint,
    set_layout: vk::DescriptorSetLayout,
    pub name: String,
    pub bindings: Vec<Binding>,
    pub group_size: [u32; 2],
}

impl Pipeline {
    pub fn new(gpu: &Arc<Gpu>, key: &PipelineKey, shaders: &[&Shader]) -> Result<Self> {
        let (raw, layout, set_layout) = Default::default();
        let mut pipeline = Self {
            gpu: gpu.clone(),
            raw,
            layout,
            set_layout,
            bind_point: if key.raster.is_some() {
                vk::PipelineBindPoint::GRAPHICS
            } else {
                vk::PipelineBindPoint::COMPUTE
            },
            name: shaders.iter().map(|shader| shader.name.as_str()).collect::<Vec<_>>().join(" + "),
            bindings: shaders.iter().flat_map(|shader| shader.bindings.clone()).collect(),
            group_size: shaders[0].group_size,
        };
        pipeline.create_layout()?;

        let entries: Vec<_> = (0..)
            .zip(&key.constants)
            .map(|(index, [id, _])| vk::SpecializationMapEntry { constant_id: *id, offset: index * 8 + 4, size: 4 })
            .collect();
        let constants =
            vk::SpecializationInfo::default().map_entries(&entries).data(bytemuck::cast_slice(&key.constants));
        let stage = vk::PipelineShaderStageCreateInfo::default().name(c"main").specialization_info(&constants);
        let stages: Vec<_> = shaders.iter().map(|shader| stage.stage(shader.stage).module(shader.raw)).collect();
        pipeline.raw = match &key.raster {
            Some(state) => pipeline.create_graphics(&stages, state),
            None => pipeline.create_compute(stages[0]),
        }?;
        gpu.name(pipeline.raw, &pipeline.name)?;
        Ok(pipeline)
    }

    fn create_layout(&mut self) -> Result<()> {
        let one = vk::DescriptorSetLayoutBinding::default().descriptor_count(1);
        let bindings: Vec<_> =
            self.bindings.iter().map(|b| one.binding(b.slot).descriptor_type(b.kind).stage_flags(b.stage)).collect();
        let set = vk::DescriptorSetLayoutCreateInfo::default()
            .flags(vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR)
            .bindings(&bindings);
        let push = [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL).size(PUSH_CONSTANT_BYTES)];
        // SAFETY: the infos point only to locals, and `drop` frees the handles.
        unsafe {
            self.set_layout = self.gpu.raw.create_descriptor_set_layout(&set, None)?;
            let sets = [self.set_layout];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
            self.layout = self.gpu.raw.create_pipeline_layout(&info, None)?;
        }
        Ok(())
    }

    fn create_compute(&self, stage: vk::PipelineShaderStageCreateInfo) -> Result<vk::Pipeline> {
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout);
        // SAFETY: the layout was made from this shader's own bindings.
        let made = unsafe { self.gpu.raw.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(made.map_err(|(_, error)| error)?[0])
    }

    fn create_graphics(
        &self,
        stages: &[vk::PipelineShaderStageCreateInfo],
        state: &RasterState,
    ) -> Result<vk::Pipeline> {
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .line_width(1.0)
            .depth_clamp_enable(state.shadow_caster)
            .depth_bias_enable(state.shadow_caster)
            .depth_bias_slope_factor(-1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(state.depth.is_some())
            .depth_write_enable(state.write_depth)
            .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let (formats, blends): (Vec<_>, Vec<_>) =
            state.colors.iter().map(|&(format, blend)| (format, blend_state(blend))).unzip();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let dynamic =
            [DynamicState::VIEWPORT, DynamicState::SCISSOR, DynamicState::CULL_MODE, DynamicState::FRONT_FACE];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&formats)
            .depth_attachment_format(state.depth.unwrap_or_default());
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut rendering);
        // SAFETY: the layout was made from these shaders' own bindings, and `info` points only to locals.
        let made = unsafe { self.gpu.raw.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(made.map_err(|(_, error)| error)?[0])
    }
}

fn blend_state(blend: Blend) -> vk::PipelineColorBlendAttachmentState {
    let operation = if blend == Blend::Max { BlendOp::MAX } else { BlendOp::ADD };
    vk::PipelineColorBlendAttachmentState {
        blend_enable: (blend != Blend::Replace).into(),
        src_color_blend_factor: BlendFactor::ONE,
        dst_color_blend_factor: BlendFactor::ONE_MINUS_SRC_ALPHA,
        color_blend_op: operation,
        src_alpha_blend_factor: BlendFactor::ONE,
        dst_alpha_blend_factor: BlendFactor::ONE_MINUS_SRC_ALPHA,
        alpha_blend_op: operation,
        color_write_mask: vk::ColorComponentFlags::RGBA,
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        // SAFETY: command lists hold what they use until it has run.
        unsafe {
            self.gpu.raw.destroy_pipeline(self.raw, None);
            self.gpu.raw.destroy_pipeline_layout(self.layout, None);
            self.gpu.raw.destroy_descriptor_set_layout(self.set_layout, None);
        }
    }
}
