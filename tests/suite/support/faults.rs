//! A device that fails on request, through `tests/fault_layer.cpp`, and a disk that is small.

use std::{
    env,
    fs::{self, File},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
    thread,
};

use serde_json::json;

use super::desk::Desk;

const STATE: &str = "FAULT_LAYER_STATE";
const DISK: &str = "SMALL_DISK";

/// The words of the layer's `State`, in order.
#[derive(Clone, Copy)]
pub enum Word {
    CallsUntilOutOfMemory,
    SubmissionsUntilLost,
    MemoryLimit,
    LiveBytes,
    LiveObjects,
    Submissions,
}

/// The layer, as it is under every device of this process and its children.
pub struct Faults(File);

impl Faults {
    /// Runs the calling test again in a process that has the layer. That gets `Some`, and this one `None`.
    pub fn install() -> Option<Self> {
        if let Some(path) = env::var_os(STATE) {
            return Some(Self(File::options().read(true).write(true).open(path).unwrap()));
        }
        let desk = Desk::new();
        let layer = json!({
            "name": "VK_LAYER_CELWRIGHT_faults", "type": "GLOBAL", "library_path": *LIBRARY, "api_version": "1.3.0",
            "implementation_version": "1", "description": "Faults for tests", "disable_environment": { "NO_FAULTS": "1" },
        });
        // Implicit layers lie above the validation layer, which so sees only the calls that go through.
        let manifest = json!({ "file_format_version": "1.1.2", "layer": layer });
        desk.write("vulkan/implicit_layer.d/faults.json", manifest.to_string());
        let state = desk.write("state", [0; 8 * (Word::Submissions as usize + 1)]);
        rerun(Command::new(env::current_exe().unwrap()).env("XDG_DATA_HOME", desk.path("")).env(STATE, state));
        None
    }

    pub fn set(&self, word: Word, value: i64) {
        self.0.write_all_at(&value.to_ne_bytes(), 8 * word as u64).unwrap();
    }

    pub fn get(&self, word: Word) -> i64 {
        let mut bytes = [0; 8];
        self.0.read_exact_at(&mut bytes, 8 * word as u64).unwrap();
        i64::from_ne_bytes(bytes)
    }
}

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(folder).unwrap();
    // Another run of the tests may have the last one loaded.
    let draft = tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path();
    let options = "-std=c++17 -Wall -Wextra -Werror -shared -fPIC tests/fault_layer.cpp -o".split(' ');
    assert!(Command::new("c++").args(options).arg(&draft).status().unwrap().success());
    let library = folder.join("fault_layer.so");
    draft.persist(&library).unwrap();
    library
});

/// Runs the calling test again in a process that has a file system of 256 KiB, and gives that one its folder.
pub fn small_disk(mount_options: &str) -> Option<PathBuf> {
    if let Some(folder) = env::var_os(DISK) {
        return Some(folder.into());
    }
    // Root needs no user namespace, and in a chroot can have none.
    let can_mount = |options: &&str| {
        let mount =
            Command::new("unshare").args([options, "mount", "-t", "tmpfs", "tmpfs"]).arg(env::temp_dir()).output();
        mount.is_ok_and(|mount| mount.status.success())
    };
    let Some(options) = ["-m", "-rm"].into_iter().find(can_mount) else {
        eprintln!("skipped: this system allows no private mounts");
        return None;
    };
    let desk = Desk::new();
    let script = format!("mount -t tmpfs -o size=256k,{mount_options} tmpfs \"${DISK}\" && exec \"$0\" \"$@\"");
    rerun(
        Command::new("unshare")
            .args([options, "sh", "-c", &script])
            .arg(env::current_exe().unwrap())
            .env(DISK, desk.path("")),
    );
    None
}

fn rerun(command: &mut Command) {
    let output = command
        .args(["--exact", "--include-ignored", "--nocapture", thread::current().name().unwrap()])
        .output()
        .unwrap();
    let [results, messages] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(results.contains("ok. 1 passed") && output.status.success(), "{}\n{results}\n{messages}", output.status);
    eprint!("{messages}");
    // What the validation layer finds as a device is destroyed can only be printed.
    assert!(!messages.contains("validation layer reported"), "{messages}");
}
