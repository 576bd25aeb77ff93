use std::sync::Arc;

use ash::vk;

use super::{Gpu, Result};
use crate::scene::{self, Filter, Wrap};

/// A shared handle to a sampler.
#[derive(Clone)]
pub(crate) struct Sampler(pub(super) Arc<Owned>);

pub(super) struct Owned {
    gpu: Arc<Gpu>,
    pub raw: vk::Sampler,
}

impl Sampler {
    pub fn new(gpu: &Arc<Gpu>, sampler: scene::Sampler) -> Result<Self> {
        let filter = |filter| if filter == Filter::Linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let [wrap_u, wrap_v] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        });
        let trilinear = sampler.mipmaps == Some(Filter::Linear);
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter(sampler.magnify))
            .min_filter(filter(sampler.minify))
            .mipmap_mode(if trilinear { vk::SamplerMipmapMode::LINEAR } else { vk::SamplerMipmapMode::NEAREST })
            .address_mode_u(wrap_u)
            .address_mode_v(wrap_v)
            // The specification's recipe for a sampler without mipmaps.
            .max_lod(if sampler.mipmaps.is_some() { vk::LOD_CLAMP_NONE } else { 0.25 });
        // Some drivers would otherwise smooth a texture that asks for hard texels.
        let is_smooth = trilinear && [sampler.magnify, sampler.minify] == [Filter::Linear; 2];
        let info = info.anisotropy_enable(is_smooth && gpu.info.kind != "cpu").max_anisotropy(8.0);
        // SAFETY: anisotropic filtering is enabled, and devices that have it allow at least 16.
        let raw = unsafe { gpu.raw.create_sampler(&info, None) }?;
        Ok(Self(Arc::new(Owned { gpu: gpu.clone(), raw })))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: command lists hold what they use until it has run.
        unsafe { self.gpu.raw.destroy_sampler(self.raw, None) }
    }
}
