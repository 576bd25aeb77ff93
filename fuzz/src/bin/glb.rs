//! The container and the whole document, VRM included.

#![no_main]

use celwright_fuzz::{damage, mutate, mutate_glb, sound, use_one_thread};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(init: use_one_thread(), |file: &[u8]| {
    sound::exercise(file);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let random = &mut fastrand::Rng::with_seed(seed.into());
    match random.u8(..4) {
        0 => fuzzer_mutate(data, size, most),
        1 => mutate_glb(data, size, most, |json, _| {
            let mut text = json.to_string().into_bytes();
            mutate(&mut text);
            if let Ok(mutant) = serde_json::from_slice(&text) {
                *json = mutant;
            }
        }),
        _ => mutate_glb(data, size, most, |json, _| damage::mutate_json(json, random)),
    }
});
