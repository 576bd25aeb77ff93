pub mod blocks;
pub mod desk;
