//! What a pass hands its shaders.

use bytemuck::Pod;

use crate::gpu::{Buffer, Descriptor, Image, Sampler};

/// Resources and specialization constants by their GLSL names. Each shader takes those that it uses,
/// and where a name is given twice the later wins.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    descriptors: Vec<(&'static str, Descriptor)>,
    constants: Vec<(&'static str, u32)>,
    pub(super) push: Vec<u8>,
}

impl Inputs {
    pub fn bind(mut self, name: &'static str, resource: impl Into<Descriptor>) -> Self {
        self.descriptors.push((name, resource.into()));
        self
    }

    /// For a buffer that some shaders fetch texels from and others write as a block.
    pub fn bind_both(self, [texels, block]: [&'static str; 2], buffer: &Buffer) -> Self {
        self.bind(texels, buffer).bind(block, buffer)
    }

    pub fn constant(mut self, name: &'static str, value: impl Into<u32>) -> Self {
        self.constants.push((name, value.into()));
        self
    }

    /// Sets the push constant block.
    pub fn push(mut self, block: &impl Pod) -> Self {
        self.push = bytemuck::bytes_of(block).to_vec();
        self
    }

    /// Adds the resources and constants of another set.
    pub fn with(mut self, other: &Self) -> Self {
        self.descriptors.extend_from_slice(&other.descriptors);
        self.constants.extend_from_slice(&other.constants);
        self
    }

    pub(super) fn descriptor(&self, name: &str) -> Option<&Descriptor> {
        self.descriptors.iter().rfind(|(other, _)| *other == name).map(|(_, descriptor)| descriptor)
    }

    pub(super) fn constant_value(&self, name: &str) -> Option<u32> {
        self.constants.iter().rfind(|(other, _)| *other == name).map(|(_, value)| *value)
    }
}

impl From<&Buffer> for Descriptor {
    fn from(buffer: &Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl From<&Image> for Descriptor {
    fn from(image: &Image) -> Self {
        Self::Image(image.clone())
    }
}

impl From<(&Image, &Sampler)> for Descriptor {
    fn from((image, sampler): (&Image, &Sampler)) -> Self {
        Self::Sampled(image.clone(), sampler.clone())
    }
}
