//! All integration tests, in one binary to keep link time down.

mod cli;
#[cfg(target_os = "linux")]
mod endurance;
mod export;
mod layered;
mod library;
mod loading;
mod oversized;
mod pictures;
mod print;
mod profiling;
mod rig;
mod rig_save;
mod sheet;
mod stage;
mod support;
mod vector;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod viewer;
