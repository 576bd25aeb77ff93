//! Dispatches and draws.

use std::{ops::Range, slice, sync::Arc};

use ash::vk::{self, DescriptorType as Type};

use super::{Buffer, Commands, Image, Use};
use crate::gpu::{Blend, Pipeline, Rect, Sampler};

/// What a shader's binding is filled with.
#[derive(Clone)]
pub(crate) enum Descriptor {
    Buffer(Buffer),
    /// The given bytes of a buffer.
    Slice(Buffer, Range<u64>),
    Image(Image),
    Sampled(Image, Sampler),
}

/// A pipeline with its inputs.
pub(crate) struct Invocation {
    pub pipeline: Arc<Pipeline>,
    /// One for each of the pipeline's bindings.
    pub descriptors: Vec<Descriptor>,
    pub push: Vec<u8>,
}

pub(crate) enum Groups<'a> {
    Count([u32; 3]),
    /// The first three words of the buffer.
    Indirect(&'a Buffer),
}

const TRIANGLES_WORTH_STARTING: usize = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cull {
    #[default]
    None,
    Back,
    Front,
}

/// An indexed draw of triangles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draw {
    pub indices: Range<u32>,
    pub base_vertex: i32,
    pub instances: Range<u32>,
    pub cull: Cull,
    /// Whether the front of a triangle is the side from which it runs clockwise.
    pub clockwise: bool,
    /// Where clip space lands; the whole target if `None`.
    pub viewport: Option<Rect>,
    /// The pixels that may change; the pass's whole area if `None`.
    pub scissor: Option<Rect>,
}

#[derive(Clone)]
pub(crate) struct Attachment {
    pub image: Image,
    pub blend: Blend,
    /// Whether the pass starts by zeroing its area. Zero depth is the farthest.
    pub clear: bool,
}

impl Commands {
    pub fn dispatch(&mut self, invocation: &Invocation, groups: Groups) {
        self.declare(invocation);
        if let Groups::Indirect(buffer) = groups {
            self.use_buffer(buffer, Use::INDIRECT);
        }
        self.barrier();
        self.bind(invocation);
        // SAFETY: the list is recording, and the pipeline and its inputs are bound and held.
        unsafe {
            match groups {
                Groups::Count([x, y, z]) => self.gpu.raw.cmd_dispatch(self.raw, x, y, z),
                Groups::Indirect(buffer) => self.gpu.raw.cmd_dispatch_indirect(self.raw, buffer.0.raw, 0),
            }
        }
    }

    /// Records a render pass over `area`. `indices` holds 32-bit indices.
    pub fn render(
        &mut self,
        area: Rect,
        colors: &[Attachment],
        depth: Option<&Attachment>,
        indices: &Buffer,
        batches: &[(Invocation, Vec<Draw>)],
    ) {
        let mut attach = |target: &Attachment, usage: Use| {
            self.use_image(&target.image, usage);
            vk::RenderingAttachmentInfo::default()
                .image_view(target.image.0.view)
                .image_layout(usage.layout)
                .load_op(if target.clear { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD })
        };
        let color_infos: Vec<_> = colors.iter().map(|color| attach(color, Use::COLOR_TARGET)).collect();
        let depth_info = depth.map(|depth| attach(depth, Use::DEPTH_TARGET)).unwrap_or_default();
        let whole = Rect::of_size(colors.first().or(depth).expect("a pass has a target").image.size());
        self.use_buffer(indices, Use::INDICES);
        batches.iter().for_each(|(invocation, _)| self.declare(invocation));
        self.barrier();

        let info = vk::RenderingInfo::default()
            .render_area(area.raw())
            .layer_count(1)
            .color_attachments(&color_infos)
            .depth_attachment(&depth_info);
        // SAFETY: the list is recording, and holds the targets, the indices, and each pipeline with its inputs.
        unsafe {
            self.gpu.raw.cmd_begin_rendering(self.raw, &info);
            self.gpu.raw.cmd_bind_index_buffer(self.raw, indices.0.raw, 0, vk::IndexType::UINT32);
            let mut waiting = 0;
            for (invocation, draws) in batches {
                self.bind(invocation);
                for draw in draws {
                    self.draw(draw, whole, area);
                    waiting += draw.indices.len() / 3 * draw.instances.len();
                    if waiting > TRIANGLES_WORTH_STARTING {
                        self.start_rasterising();
                        waiting = 0;
                    }
                }
            }
            self.gpu.raw.cmd_end_rendering(self.raw);
        }
    }

    fn draw(&self, draw: &Draw, whole: Rect, area: Rect) {
        let viewport = draw.viewport.unwrap_or(whole);
        let ([x, y], [width, height]) = (viewport.min.as_vec2().into(), viewport.size().as_vec2().into());
        let cull = match draw.cull {
            Cull::None => vk::CullModeFlags::NONE,
            Cull::Back => vk::CullModeFlags::BACK,
            Cull::Front => vk::CullModeFlags::FRONT,
        };
        let front = if draw.clockwise { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE };
        let (device, Draw { indices, instances, base_vertex, .. }) = (&self.gpu.raw, draw);
        // SAFETY: `render` has begun a pass and bound a pipeline and indices.
        unsafe {
            device.cmd_set_viewport(
                self.raw,
                0,
                &[vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 }],
            );
            device.cmd_set_scissor(self.raw, 0, &[draw.scissor.unwrap_or(area).raw()]);
            device.cmd_set_cull_mode(self.raw, cull);
            device.cmd_set_front_face(self.raw, front);
            let (index_count, instance_count) = (indices.len() as u32, instances.len() as u32);
            device.cmd_draw_indexed(
                self.raw,
                index_count,
                instance_count,
                indices.start,
                *base_vertex,
                instances.start,
            );
        }
    }

    fn declare(&mut self, invocation: &Invocation) {
        self.held.push(invocation.pipeline.clone());
        for (binding, descriptor) in invocation.pipeline.bindings.iter().zip(&invocation.descriptors) {
            match descriptor {
                Descriptor::Buffer(buffer) | Descriptor::Slice(buffer, _) => self.use_buffer(buffer, binding.usage),
                Descriptor::Image(image) => self.use_image(image, binding.usage),
                Descriptor::Sampled(image, sampler) => {
                    self.use_image(image, binding.usage);
                    self.held.push(sampler.0.clone());
                }
            }
        }
    }

    fn bind(&self, Invocation { pipeline, descriptors, push }: &Invocation) {
        let inputs = || pipeline.bindings.iter().zip(descriptors);
        let infos: Vec<_> = inputs().map(|(binding, descriptor)| descriptor.infos(binding.usage.layout)).collect();
        let writes = pipeline.bindings.iter().zip(&infos).map(|(binding, (image, buffer, view))| {
            let write = vk::WriteDescriptorSet::default().dst_binding(binding.slot).descriptor_type(binding.kind);
            match binding.kind {
                Type::UNIFORM_BUFFER | Type::STORAGE_BUFFER => write.buffer_info(slice::from_ref(buffer)),
                Type::UNIFORM_TEXEL_BUFFER | Type::STORAGE_TEXEL_BUFFER => {
                    write.texel_buffer_view(slice::from_ref(view))
                }
                _ => write.image_info(slice::from_ref(image)),
            }
        });
        let writes: Vec<_> = writes.collect();
        // SAFETY: the list is recording, and `declare` holds the pipeline and its inputs.
        unsafe {
            self.gpu.raw.cmd_bind_pipeline(self.raw, pipeline.bind_point, pipeline.raw);
            if !writes.is_empty() {
                self.gpu.push_descriptor.cmd_push_descriptor_set(
                    self.raw,
                    pipeline.bind_point,
                    pipeline.layout,
                    0,
                    &writes,
                );
            }
            if !push.is_empty() {
                self.gpu.raw.cmd_push_constants(self.raw, pipeline.layout, vk::ShaderStageFlags::ALL, 0, push);
            }
        }
    }
}

impl Descriptor {
    /// This resource in each form that a descriptor can take; those that do not apply are null.
    fn infos(&self, layout: vk::ImageLayout) -> (vk::DescriptorImageInfo, vk::DescriptorBufferInfo, vk::BufferView) {
        let of_buffer = |buffer: &Buffer, offset, range| {
            (Default::default(), vk::DescriptorBufferInfo { buffer: buffer.0.raw, offset, range }, buffer.0.view)
        };
        let of_image = |image: &Image, sampler| {
            let info = vk::DescriptorImageInfo { sampler, image_view: image.0.view, image_layout: layout };
            (info, Default::default(), Default::default())
        };
        match self {
            Self::Buffer(buffer) => of_buffer(buffer, 0, buffer.bytes()),
            Self::Slice(buffer, bytes) => of_buffer(buffer, bytes.start, bytes.end - bytes.start),
            Self::Image(image) => of_image(image, vk::Sampler::null()),
            Self::Sampled(image, sampler) => of_image(image, sampler.0.raw),
        }
    }
}
