//! Compiles a rig's own shaders into ours.
//!
//! Ours include the files in `shaders_glsl/custom/`, which do nothing. Here those are replaced by files that call the
//! user's, and whatever includes them is compiled again.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, LazyLock},
};

use celwright_glsl::Compiler;
use rayon::prelude::*;

use crate::{
    graph::Spirv,
    rig::keys::{Kind, Param, Property, glsl_declarations},
};

/// Every file in `shaders_glsl/`.
const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

const SHADE_HOOK: &str = "custom/shading.glsl";
const FILTER_HOOK: &str = "custom/filter.glsl";
const SHADE_FUNCTION: &str = "vec3 custom_shade(Surface s, Lighting light, vec3 color)";
const FILTER_FUNCTION: &str = "vec4 custom_filter(vec2 pixel)";

static COMPILER: LazyLock<Result<Compiler, String>> = LazyLock::new(|| Compiler::quick().map_err(|e| e.to_string()));

/// The first thing wrong with a shader, after its file and line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ShaderError(String);

/// All that a [`Program`] is made from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sources {
    /// The text of each file, by its path.
    pub texts: BTreeMap<String, String>,
    pub shading: Vec<String>,
    pub filter: Option<String>,
    pub properties: Vec<(String, Kind)>,
}

/// Our shaders with a rig's own in them.
pub struct Program {
    sources: Sources,
    pub(crate) spirv: Arc<Spirv>,
}

impl fmt::Debug for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.sources.texts.keys()).finish()
    }
}

fn library(name: &str) -> Option<&'static str> {
    LIBRARY.iter().find(|(file, _)| *file == name).map(|(_, text)| *text)
}

fn includes(name: &str, wanted: &str) -> bool {
    let lines = library(name).unwrap_or_default().lines();
    let mut included = lines.filter_map(|line| line.strip_prefix("#include \"")?.strip_suffix('"'));
    included.any(|file| file == wanted || includes(file, wanted))
}

impl Sources {
    /// Declares `properties`, and a function that fills it with one style's.
    fn declare_properties(&self) -> String {
        let member = |(name, kind): &(String, Kind)| Some(format!("    {} {name};\n", kind.glsl_type()?));
        let members: String = self.properties.iter().filter_map(member).collect();
        match members.is_empty() {
            true => "void load_properties(uint row) {}\n".into(),
            false => format!(
                "struct Properties {{\n{members}}} properties;\n\
                 readonly buffer PropertiesBlock {{ Properties all_properties[]; }};\n\
                 void load_properties(uint row) {{ properties = all_properties[row]; }}\n"
            ),
        }
    }

    fn shade_hook(&self) -> String {
        let (mut files, mut calls) = (String::new(), String::new());
        for (number, path) in (1..).zip(&self.shading) {
            files += &format!("#define custom_shade custom_shade_{number}\n#include \"{path}\"\n#undef custom_shade\n");
            calls += &format!("    if (shader == {number}u) return custom_shade_{number}(s, light, color);\n");
        }
        format!(
            "#include \"inputs/fields.glsl\"\n#include \"properties\"\n{files}\
             vec3 run_custom_shade(Surface s, Lighting light, vec3 color) {{\n    \
             uint shader = draw_of(s.draw).shader;\n    load_properties(1u + draw_of(s.draw).style);\n{calls}    return color;\n}}\n"
        )
    }

    fn read(&self, name: &str) -> Result<String, String> {
        match (name, &self.filter) {
            ("params.glsl", _) => Ok(glsl_declarations()),
            ("properties", _) => Ok(self.declare_properties()),
            (SHADE_HOOK, _) => Ok(self.shade_hook()),
            (FILTER_HOOK, Some(path)) => Ok(format!(
                "#include \"properties\"\n#include \"{path}\"\n\
                 vec4 run_custom_filter(vec2 pixel) {{\n    load_properties(0u);\n    return custom_filter(pixel);\n}}\n"
            )),
            _ => (library(name).map(String::from).or_else(|| self.texts.get(name).cloned()))
                .ok_or_else(|| "only Celwright's own files can be included".into()),
        }
    }

    /// Says where a mistake is in the user's terms, even if it came to light in a file of ours.
    fn explain(&self, hook: &str, report: &str) -> ShaderError {
        let report =
            report.lines().find(|line| line.contains(": error: ") || line.contains(": warning: ")).unwrap_or(report);
        let report = report.replacen(": error: ", ": ", 1).trim().to_owned();
        let (files, function) = match hook {
            SHADE_HOOK => (self.shading.join(", "), SHADE_FUNCTION),
            _ => (self.filter.clone().unwrap_or_default(), FILTER_FUNCTION),
        };
        // Lines 2 and up of that file each declare a property.
        let line = report.strip_prefix("properties:").and_then(|rest| rest.split(':').next()?.parse::<usize>().ok());
        ShaderError(match line.and_then(|line| self.properties.get(line.checked_sub(2)?)) {
            Some((name, _)) => format!("the property `{name}` needs another name, since GLSL has a use for that one"),
            None if self.texts.keys().any(|path| report.starts_with(path)) => report,
            None => format!(
                "{files}: it must define `{function}`, close every brace, and take no name that is in use ({report})"
            ),
        })
    }
}

impl Program {
    pub(crate) fn compile(sources: &Sources) -> Result<Self, ShaderError> {
        let compiler = COMPILER.as_ref().map_err(|error| ShaderError(error.clone()))?;
        let hooks = [(SHADE_HOOK, !sources.shading.is_empty()), (FILTER_HOOK, sources.filter.is_some())];
        let hook_of =
            |name| hooks.iter().find(|(hook, used)| *used && includes(name, hook)).map(|(hook, _)| (name, *hook));
        let stages = LIBRARY.iter().map(|(name, _)| *name).filter(|name| !name.ends_with(".glsl"));
        let compile = |(name, hook)| match compiler.compile(name, |file| sources.read(file)) {
            Ok(spirv) => Ok((name, spirv)),
            Err(error) => Err(sources.explain(hook, &error.to_string())),
        };
        let compiled: Vec<_> = stages.filter_map(hook_of).collect::<Vec<_>>().into_par_iter().map(compile).collect();
        Ok(Self { sources: sources.clone(), spirv: Arc::new(compiled.into_iter().collect::<Result<_, _>>()?) })
    }

    /// What `Draw.shader` is for a shading file: 0 if it is not among these.
    pub(crate) fn number(&self, path: &str) -> u32 {
        self.sources.shading.iter().position(|known| known == path).map_or(0, |index| index as u32 + 1)
    }

    pub(crate) fn has_filter(&self) -> bool {
        self.sources.filter.is_some()
    }

    /// Whether a name occurs in the user's files, so that what is costly is made only if it may be read.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.sources.texts.values().any(|text| text.contains(name))
    }

    /// Appends a GLSL `Properties`. One that is not among `values`, or is of another type, is zero.
    pub(crate) fn pack(&self, values: &BTreeMap<String, Property>, words: &mut Vec<u32>) {
        for (name, kind) in &self.sources.properties {
            match values.get(name).filter(|property| Property::kind_of(&property.0) == Some(*kind)) {
                Some(property) => property.pack(words),
                None => words.resize(words.len() + kind.glsl_words(), 0),
            }
        }
    }
}
