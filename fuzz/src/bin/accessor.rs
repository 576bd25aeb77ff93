//! Accessors, buffer views and the data behind them, in documents that are otherwise left whole.

#![no_main]

use celwright_fuzz::{damage, mutate, mutate_glb, sound, use_one_thread};
use fastrand::Rng;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::{Value, json};

fuzz_target!(init: use_one_thread(), |file: &[u8]| {
    sound::exercise(file);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let random = &mut Rng::with_seed(seed.into());
    mutate_glb(data, size, most, |json, binary| match random.u8(..6) {
        0 => damage::mutate_json(&mut json["accessors"], random),
        1 => damage::mutate_json(&mut json["bufferViews"], random),
        2 | 3 => _ = change_layout(json, random),
        4 => _ = plant_extreme(binary, random),
        _ => {
            let length = binary.len();
            mutate(binary);
            binary.resize(length, 0);
        }
    })
});

/// Sets one field of an accessor or a view, whether or not it had that field.
fn change_layout(json: &mut Value, random: &mut Rng) -> Option<()> {
    let kind = random.u32(5120..=5126);
    let [small, other] = [random.u8(..12), random.u8(..12)];
    let size = random.u64(..) >> random.u8(34..64);
    let sparse = json!({
        "count": size, "indices": { "bufferView": small, "componentType": kind }, "values": { "bufferView": other },
    });
    let changes = [
        ("accessors", "componentType", json!(kind)),
        ("accessors", "type", json!(random.choice(["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]))),
        ("accessors", "normalized", json!(random.bool())),
        ("accessors", "count", json!(size)),
        ("accessors", "byteOffset", json!(small)),
        ("accessors", "bufferView", json!(random.bool().then_some(small))),
        ("accessors", "sparse", sparse),
        ("bufferViews", "byteStride", json!(random.u8(..68))),
        ("bufferViews", "byteLength", json!(size)),
    ];
    let (section, key, value) = random.choice(changes)?;
    random.choice(json[section].as_array_mut()?)?.as_object_mut()?.insert(key.into(), value);
    Some(())
}

fn plant_extreme(binary: &mut [u8], random: &mut Rng) -> Option<()> {
    let extreme = random.choice([0.0, -1.0, 1e-40, 1e-20, 1e20, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN])?;
    *random.choice(binary.as_chunks_mut().0)? = extreme.to_le_bytes();
    Some(())
}
