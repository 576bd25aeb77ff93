//! Debian's `libshaderc_combined.a` leaves out glslang and SPIRV-Tools, so link them beside it.

use std::{env, fs, path::Path};

/// A truly combined archive is far larger than this.
const THIN_ARCHIVE_BYTES: u64 = 2 << 20;
const PARTS: [&str; 8] = [
    "SPIRV",
    "glslang",
    "MachineIndependent",
    "OSDependent",
    "OGLCompiler",
    "GenericCodeGen",
    "SPIRV-Tools-opt",
    "SPIRV-Tools",
];

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let arch = env::var("CARGO_CFG_TARGET_ARCH").expect("cargo sets the target");
    let folder = Path::new("/usr/lib").join(format!("{arch}-linux-gnu"));
    let archive = fs::metadata(folder.join("libshaderc_combined.a"));
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux")
        && archive.is_ok_and(|archive| archive.len() < THIN_ARCHIVE_BYTES)
    {
        for part in PARTS {
            if folder.join(format!("lib{part}.a")).exists() {
                println!("cargo:rustc-link-lib={part}");
            }
        }
        println!("cargo:rustc-link-lib=stdc++");
    }
}
