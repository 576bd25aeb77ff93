//! Compiles every shader in `shaders_glsl/` and lists the SPIR-V for `src/graph/pipelines.rs` to embed.

use std::{env, error::Error, fs, path::Path};

#[path = "src/rig/keys/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the GLSL declarations are needed here")]
mod keys;
#[path = "src/srgb.rs"]
#[allow(dead_code, reason = "the keys need only the decoding")]
mod srgb;

const SOURCES: &str = "shaders_glsl";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={SOURCES}");
    let out = env::var("OUT_DIR")?;
    let compiler = celwright_glsl::Compiler::optimising()?;
    let params = keys::glsl_declarations();
    let read = |name: &str| match name {
        "params.glsl" => Ok(params.clone()),
        _ => fs::read_to_string(Path::new(SOURCES).join(name)).map_err(|error| format!("{name}: {error}")),
    };

    let mut names: Vec<_> =
        fs::read_dir(SOURCES)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.retain(|name| [".vert", ".frag", ".comp"].iter().any(|stage| name.ends_with(stage)));
    names.sort();
    let mut table = String::new();
    for name in names {
        match compiler.compile(&name, read) {
            Ok(spirv) => fs::write(format!("{out}/{name}.spv"), spirv)?,
            Err(error) => error.to_string().lines().for_each(|line| println!("cargo::error={line}")),
        }
        table += &format!("({name:?}, include_bytes!(\"{name}.spv\")),\n");
    }
    fs::write(format!("{out}/sources.rs"), format!("&[\n{}]", list_sources(Path::new(SOURCES), "")?))?;
    fs::write(format!("{out}/shaders.rs"), format!("&[\n{table}]"))?;
    Ok(())
}

/// The name and text of every file under `root`, which a rig's own shaders are compiled with at run time.
fn list_sources(root: &Path, folder: &str) -> Result<String, Box<dyn Error>> {
    let mut rows = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        let name = format!("{folder}{}", entry?.file_name().display());
        match root.join(&name) {
            path if path.is_dir() => rows.push(list_sources(root, &(name + "/"))?),
            path => rows.push(format!("({name:?}, {:?}),\n", String::from_utf8_lossy(&fs::read(path)?))),
        }
    }
    rows.sort();
    Ok(rows.concat())
}
