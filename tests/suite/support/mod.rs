pub mod blocks;
pub mod desk;
#[cfg(target_os = "linux")]
pub mod faults;
mod glb;
pub mod gltf;
pub mod studio;
#[cfg(all(feature = "viewer", target_os = "linux"))]
pub mod window;
