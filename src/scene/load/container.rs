//! Tells what kind of file some bytes are, and splits a GLB into its chunks.

use std::{borrow::Cow, path::Path};

use super::error::{Cause, Result};

pub struct Container<'a> {
    pub json: Cow<'a, str>,
    pub binary: Option<&'a [u8]>,
}

pub fn split<'a>(name: &str, bytes: &'a [u8]) -> Result<Container<'a>> {
    reject_stand_in(bytes)?;
    if bytes.starts_with(b"glTF") {
        return split_glb(bytes);
    }
    let json = encoding_rs::UTF_8.decode(bytes).0;
    if json.trim_start().starts_with('{') { Ok(Container { json, binary: None }) } else { Err(identify(name, bytes)) }
}

/// Catches what failed downloads and checkouts leave in place of a file.
pub fn reject_stand_in(bytes: &[u8]) -> Result<()> {
    match bytes {
        [] => Err(Cause::Empty),
        _ if bytes.starts_with(b"version https://git-lfs") => Err(Cause::LfsPointer),
        _ => Ok(()),
    }
}

fn split_glb(bytes: &[u8]) -> Result<Container<'_>> {
    let slice = |start: usize, length: usize| {
        let end = start.saturating_add(length);
        bytes.get(start..end).ok_or(Cause::Truncated { found: bytes.len(), expected: end })
    };
    let word = |at: usize| slice(at, 4).map(|word| u32::from_le_bytes(bytemuck::pod_read_unaligned(word)) as usize);
    if word(4)? != 2 {
        return Err(Cause::Version(word(4)?.to_string()));
    }
    let end = slice(0, word(8)?)?.len();
    let (mut json, mut binary) = (None, None);
    let mut at = 12;
    while at + 8 <= end {
        let data = slice(at + 8, word(at)?)?;
        match slice(at + 4, 4)? {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        at += 8 + data.len();
    }
    let json = json.ok_or_else(|| invalid!("the GLB has no JSON chunk"))?;
    Ok(Container { json: encoding_rs::UTF_8.decode(json).0, binary })
}

/// Names the format of a file that is not glTF, by its contents or else its extension.
fn identify(name: &str, bytes: &[u8]) -> Cause {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let starts = |magic: &[u8]| bytes.starts_with(magic);
    let has_obj_vertex =
        bytes[..bytes.len().min(4096)].split(|&byte| byte == b'\n').any(|line| line.starts_with(b"v "));
    Cause::OtherFormat(match extension.as_str() {
        _ if starts(b"Kaydara FBX") || starts(b"; FBX") => "an FBX",
        "fbx" => "an FBX",
        "obj" => "an OBJ",
        "blend" => "a Blender",
        "dae" => "a COLLADA",
        "stl" => "an STL",
        "ply" => "a PLY",
        "pmx" | "pmd" => "an MMD",
        "usd" | "usda" | "usdc" | "usdz" => "a USD",
        "vroid" => return invalid!("this is a VRoid Studio project; export it from there as VRM"),
        _ if starts(b"PK\x03\x04") || starts(b"\x1f\x8b") => return Cause::Archive,
        _ if has_obj_vertex => "an OBJ",
        _ => return Cause::NotGltf,
    })
}
