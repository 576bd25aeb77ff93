//! What the fuzz targets share.

#[path = "../../tests/suite/loading/damage.rs"]
pub mod damage;
#[path = "../../tests/suite/support/glb.rs"]
mod glb;
#[path = "../../tests/suite/loading/sound.rs"]
pub mod sound;

use std::alloc::System;

use cap::Cap;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::Value;

/// Without a sanitizer, libFuzzer does not see memory that is asked for and never touched.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, 2 << 30);

/// Makes an input's coverage the same from run to run.
pub fn use_one_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("rayon has not started");
}

/// Mutates a GLB by `edit`ing its JSON and binary chunks, and then puts its lengths right. Returns its new size.
pub fn mutate_glb(data: &mut [u8], size: usize, most: usize, edit: impl FnOnce(&mut Value, &mut Vec<u8>)) -> usize {
    let edited = split(&data[..size]).map(|(mut json, mut binary)| {
        edit(&mut json, &mut binary);
        glb::join(json.to_string().as_bytes(), &binary)
    });
    let Some(file) = edited.filter(|file| file.len() <= most) else { return fuzzer_mutate(data, size, most) };
    data[..file.len()].copy_from_slice(&file);
    file.len()
}

/// libFuzzer's own mutation, which knows what the code has compared its input with.
pub fn mutate(bytes: &mut Vec<u8>) {
    let (size, most) = (bytes.len(), bytes.len() + 64);
    bytes.resize(most, 0);
    let size = fuzzer_mutate(bytes, size, most);
    bytes.truncate(size);
}

fn split(file: &[u8]) -> Option<(Value, Vec<u8>)> {
    let length = u32::from_le_bytes(*file.get(12..)?.first_chunk()?) as usize;
    let (json, rest) = file.get(20..)?.split_at_checked(length)?;
    Some((serde_json::from_slice(json).ok().filter(Value::is_object)?, rest.get(8..)?.to_vec()))
}
