pub mod blocks;
pub mod desk;
pub mod gltf;
pub mod studio;
