//! Copies and fills. Callers keep offsets and sizes within the resources.

use ash::vk;
use glam::UVec2;

use super::{Buffer, Commands, Image, Use};

fn layers(level: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(1)
}

fn extent(size: UVec2) -> vk::Extent3D {
    vk::Extent3D { width: size.x, height: size.y, depth: 1 }
}

impl Commands {
    /// Writes a few words at the start of a buffer.
    pub fn update_buffer(&mut self, buffer: &Buffer, words: &[u32]) {
        self.use_buffer(buffer, Use::COPY_TO);
        self.barrier();
        // SAFETY: the list is recording and holds the buffer.
        unsafe { self.gpu.raw.cmd_update_buffer(self.raw, buffer.0.raw, 0, bytemuck::cast_slice(words)) }
    }

    pub fn zero_buffer(&mut self, buffer: &Buffer) {
        self.use_buffer(buffer, Use::COPY_TO);
        self.barrier();
        // SAFETY: the list is recording and holds the buffer.
        unsafe { self.gpu.raw.cmd_fill_buffer(self.raw, buffer.0.raw, 0, vk::WHOLE_SIZE, 0) }
    }

    pub fn zero_image(&mut self, image: &Image) {
        self.use_image(image, Use::COPY_TO);
        self.barrier();
        let (raw, range) = (image.0.raw, image.0.range);
        // SAFETY: the list is recording and holds the image.
        unsafe { self.gpu.raw.cmd_clear_color_image(self.raw, raw, Use::COPY_TO.layout, &Default::default(), &[range]) }
    }

    /// Copies all of `source` to the start of `target`.
    pub fn copy_buffer(&mut self, source: &Buffer, target: &Buffer) {
        self.use_buffer(source, Use::COPY_FROM);
        self.use_buffer(target, Use::COPY_TO);
        self.barrier();
        let region = vk::BufferCopy::default().size(source.bytes().min(target.bytes()));
        // SAFETY: the list is recording and holds both buffers.
        unsafe { self.gpu.raw.cmd_copy_buffer(self.raw, source.0.raw, target.0.raw, &[region]) }
    }

    /// The same to a host-visible buffer, to be read once the list has run.
    pub fn copy_buffer_to_host(&mut self, source: &Buffer, target: &Buffer) {
        self.copy_buffer(source, target);
        self.use_buffer(target, Use::HOST_READ);
        self.barrier();
    }

    /// Fills every level of an RGBA8 image from a buffer that holds them end to end.
    pub fn copy_levels(&mut self, source: &Buffer, target: &Image) {
        self.use_buffer(source, Use::COPY_FROM);
        self.use_image(target, Use::COPY_TO);
        self.barrier();
        let mut offset = 0;
        let mut regions = Vec::new();
        for level in 0..target.0.range.level_count {
            let size = (target.size() >> level).max(UVec2::ONE);
            let region = vk::BufferImageCopy::default().buffer_offset(offset).image_extent(extent(size));
            regions.push(region.image_subresource(layers(level)));
            offset += 4 * u64::from(size.element_product());
        }
        // SAFETY: the list is recording and holds both resources.
        unsafe {
            self.gpu.raw.cmd_copy_buffer_to_image(self.raw, source.0.raw, target.0.raw, Use::COPY_TO.layout, &regions)
        }
    }

    /// Copies an image to a host-visible buffer, to be read once the list has run.
    pub fn copy_to_host(&mut self, source: &Image, target: &Buffer) {
        self.use_image(source, Use::COPY_FROM);
        self.use_buffer(target, Use::COPY_TO);
        self.barrier();
        let region = [vk::BufferImageCopy::default().image_subresource(layers(0)).image_extent(extent(source.size()))];
        // SAFETY: the list is recording and holds both resources.
        unsafe {
            self.gpu.raw.cmd_copy_image_to_buffer(self.raw, source.0.raw, Use::COPY_FROM.layout, target.0.raw, &region)
        }
        self.use_buffer(target, Use::HOST_READ);
        self.barrier();
    }

    /// Fills `target` with the part of `source` that starts at `corner`. They have one format.
    pub fn copy_part(&mut self, source: &Image, corner: UVec2, target: &Image) {
        let src_offset = vk::Offset3D { x: corner.x as i32, y: corner.y as i32, z: 0 };
        let (src_subresource, dst_subresource, extent) = (layers(0), layers(0), extent(target.size()));
        self.copy_regions(
            source,
            target,
            &[vk::ImageCopy { src_subresource, src_offset, dst_subresource, extent, ..Default::default() }],
        );
    }

    /// Fills `target` with copies of `strip`, which has its format.
    pub fn repeat(&mut self, strip: &Image, target: &Image) {
        let region = |corner: UVec2| vk::ImageCopy {
            src_subresource: layers(0),
            dst_subresource: layers(0),
            dst_offset: vk::Offset3D { x: corner.x as i32, y: corner.y as i32, z: 0 },
            extent: extent(strip.size().min(target.size() - corner)),
            ..Default::default()
        };
        let starts = |axis: usize| (0..target.size()[axis]).step_by(strip.size()[axis] as usize);
        let regions: Vec<_> = starts(1).flat_map(|y| starts(0).map(move |x| UVec2::new(x, y))).map(region).collect();
        self.copy_regions(strip, target, &regions);
    }

    fn copy_regions(&mut self, source: &Image, target: &Image, regions: &[vk::ImageCopy]) {
        self.use_image(source, Use::COPY_FROM);
        self.use_image(target, Use::COPY_TO);
        self.barrier();
        let (from, to) = (Use::COPY_FROM.layout, Use::COPY_TO.layout);
        // SAFETY: the list is recording and holds both images.
        unsafe { self.gpu.raw.cmd_copy_image(self.raw, source.0.raw, from, target.0.raw, to, regions) }
    }
}
