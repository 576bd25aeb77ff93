//! Makes each shader and each of its specialised pipelines once, on first use.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Inputs;
use crate::gpu::{Gpu, GpuError, Invocation, Pipeline, PipelineKey, RasterState, Result, Shader};

/// The SPIR-V that the build script made from each file in `shaders_glsl/`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

/// Compiled shaders, by the names of their files.
pub(crate) type Spirv = FxHashMap<&'static str, Vec<u8>>;

#[derive(Default)]
pub(super) struct Pipelines {
    custom: Option<Arc<Spirv>>,
    shaders: FxHashMap<&'static str, Shader>,
    pipelines: FxHashMap<PipelineKey, Arc<Pipeline>>,
    /// While there is a list, pipelines that are lacking go on it, to be made together.
    pub postponed: Option<Vec<PipelineKey>>,
}

impl Pipelines {
    /// From now on, takes what it has from `custom` in place of the embedded shaders.
    pub fn customise(&mut self, custom: Option<&Arc<Spirv>>) {
        if self.custom.as_ref().map(Arc::as_ptr) != custom.map(Arc::as_ptr) {
            let earlier = std::mem::replace(&mut self.custom, custom.cloned());
            let stays = |name: &&str| earlier.iter().chain(custom).all(|custom| !custom.contains_key(name));
            self.shaders.retain(|name, _| stays(name));
            self.pipelines.retain(|key, _| key.shaders.iter().all(stays));
        }
    }

    pub fn len(&self) -> usize {
        self.pipelines.len()
    }

    /// Whether any pipeline has been postponed, so that the passes being recorded can come to nothing.
    pub fn is_waiting(&self) -> bool {
        self.postponed.as_ref().is_some_and(|keys| !keys.is_empty())
    }

    pub fn make(&mut self, gpu: &Arc<Gpu>, keys: Vec<PipelineKey>) -> Result<()> {
        let make = |key: PipelineKey| {
            let shaders: Vec<_> = key.shaders.iter().map(|name| &self.shaders[name]).collect();
            Pipeline::new(gpu, &key, &shaders).map(|pipeline| (key, Arc::new(pipeline)))
        };
        let (made, failures): (Vec<_>, Vec<_>) =
            keys.into_par_iter().with_max_len(1).map(make).partition(Result::is_ok);
        self.pipelines.extend(made.into_iter().flatten());
        failures.into_iter().try_for_each(|failure| failure.map(drop))
    }

    /// Finds the pipeline that `inputs` specialise these shaders to, and fills its bindings from them, unless it is waiting.
    pub fn prepare(
        &mut self,
        gpu: &Arc<Gpu>,
        names: &[&'static str],
        raster: Option<RasterState>,
        inputs: &Inputs,
    ) -> Result<Option<Invocation>> {
        let lacks =
            |shader: &str, what: &str| GpuError::Shader { shader: shader.into(), problem: format!("no {what}") };
        for &name in names {
            if !self.shaders.contains_key(name) {
                let (_, spirv) =
                    EMBEDDED.iter().find(|(file, _)| *file == name).ok_or_else(|| lacks(name, "such file"))?;
                let spirv = self.custom.as_ref().and_then(|custom| custom.get(name)).map_or(*spirv, Vec::as_slice);
                self.shaders.insert(name, Shader::new(gpu, name, spirv)?);
            }
        }
        let shaders: Vec<_> = names.iter().map(|name| &self.shaders[name]).collect();
        let mut constants = Vec::new();
        for shader in &shaders {
            for (name, id) in &shader.constants {
                let value = inputs.constant_value(name);
                constants.push([*id, value.ok_or_else(|| lacks(&shader.name, &format!("value for {name}")))?]);
            }
        }
        constants.sort_unstable();
        constants.dedup();

        let key = PipelineKey { shaders: names.to_vec(), constants, raster };
        match &mut self.postponed {
            _ if self.pipelines.contains_key(&key) => {}
            Some(keys) if keys.contains(&key) => {}
            Some(keys) => keys.push(key.clone()),
            None => self.make(gpu, vec![key.clone()])?,
        }
        if self.is_waiting() {
            return Ok(None);
        }
        let pipeline = self.pipelines[&key].clone();
        let descriptors = pipeline.bindings.iter().map(|binding| {
            let missing = || lacks(&pipeline.name, &format!("resource for {}", binding.name));
            inputs.descriptor(&binding.name).cloned().ok_or_else(missing)
        });
        Ok(Some(Invocation { descriptors: descriptors.collect::<Result<_>>()?, push: inputs.push.clone(), pipeline }))
    }
}
