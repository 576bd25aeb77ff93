//! Rig files, and single lines as `--set`: a rig that is read can be resolved, shown and saved, and means the same afterwards.

#![no_main]

use std::{fs, path::PathBuf, sync::LazyLock};

use celwright::rig::{Rig, Surface};
use libfuzzer_sys::fuzz_target;
use toml_edit::DocumentMut;

static FILE: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep().join("rig.toml"));

fuzz_target!(|text: &str| {
    if has_parent_elsewhere(text) {
        return;
    }
    fs::write(&*FILE, text).unwrap();
    let mut rig = Rig::default();
    let read = if text.trim_end().contains('\n') { Rig::open(&*FILE).map(|read| rig = read) } else { rig.set(text) };
    if read.is_err() {
        return;
    }
    let (meaning, shown) = (resolve(&rig), rig.to_toml());
    rig.save(&*FILE).unwrap();
    assert!(resolve(&rig) == meaning, "saving changed the rig");
    fs::write(&*FILE, shown).unwrap();
    assert!(resolve(&Rig::open(&*FILE).unwrap()) == meaning, "showing changed the rig");
});

/// The fuzzer may open nothing outside its own folder.
fn has_parent_elsewhere(text: &str) -> bool {
    let Ok(document) = text.parse::<DocumentMut>() else { return false };
    document.get("extends").and_then(|name| name.as_str()).is_some_and(|name| name.contains(['/', '\\']))
}

fn resolve(rig: &Rig) -> impl PartialEq + use<> {
    let surface = Surface { model: "hero", object: "Body", material: "Hair.001" };
    [0.0, 0.4, 1e4].map(|seconds| {
        let regions: Vec<_> = rig.regions(seconds).into_iter().map(|(_, region)| region).collect();
        (rig.settings(seconds), rig.placement("hero", seconds), rig.style(surface, seconds), regions)
    })
}
