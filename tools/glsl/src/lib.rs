//! GLSL to SPIR-V through shaderc, with the settings that every Celwright shader uses.

use shaderc::ResourceKind::{Buffer, Image, Sampler, StorageBuffer, Texture};
use shaderc::{CompileOptions, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind, TargetEnv};

pub use shaderc::Error;

/// Stages are compiled apart but share a descriptor set, so their bindings must not meet.
const FIRST_FRAGMENT_BINDING: u32 = 16;

/// A shader compiler. Its first shader costs about 100 ms, so keep one alive.
pub struct Compiler(shaderc::Compiler, OptimizationLevel);

impl Compiler {
    /// Takes seconds over a large shader, and spares drivers much of their work each time that they load it.
    pub fn optimising() -> Result<Self, Error> {
        Ok(Self(shaderc::Compiler::new()?, OptimizationLevel::Performance))
    }

    /// For when someone is waiting.
    pub fn quick() -> Result<Self, Error> {
        Ok(Self(shaderc::Compiler::new()?, OptimizationLevel::Zero))
    }

    /// Compiles the file `name`, whose extension gives the stage. `read` supplies it and its includes.
    pub fn compile(&self, name: &str, read: impl Fn(&str) -> Result<String, String>) -> Result<Vec<u8>, Error> {
        let stage = match name.rsplit('.').next() {
            Some("vert") => ShaderKind::Vertex,
            Some("frag") => ShaderKind::Fragment,
            Some("comp") => ShaderKind::Compute,
            _ => return Err(Error::InvalidStage(name.into())),
        };
        let source = read(name).map_err(Error::InternalError)?;
        let mut options = CompileOptions::new()?;
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
        // Passes bind resources by name, so no shader numbers them.
        options.set_auto_bind_uniforms(true);
        for kind in [Image, Sampler, Texture, Buffer, StorageBuffer] {
            options.set_binding_base_for_stage(ShaderKind::Fragment, kind, FIRST_FRAGMENT_BINDING);
        }
        // Keeps those names, and the source for RenderDoc.
        options.set_generate_debug_info();
        options.set_optimization_level(self.1);
        options.set_warnings_as_errors();
        options.set_include_callback(|include, _, _, _| {
            Ok(ResolvedInclude { resolved_name: include.into(), content: read(include)? })
        });
        let module = self.0.compile_into_spirv(&source, stage, name, "main", Some(&options))?;
        Ok(module.as_binary_u8().to_vec())
    }
}
