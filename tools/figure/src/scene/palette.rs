//! The island's materials, softer than the character's so that she stands out against them.

use crate::shape::{Finish, Material};

pub const GRASS: Material = Material::matte("Grass", 0x9fcf6e);
pub const SAND: Material = Material::matte("Sand", 0xf2dca8);
pub const CLIFF: Material = Material::matte("Cliff", 0xb98a6a);
pub const ROCK: Material = Material::matte("Rock", 0xa9adc2);
pub const WATER: Material = Material::matte("Water", 0x2fb2ea).finished(Finish::SeeThrough { opacity: 0.85 });
pub const BARK: Material = Material::matte("Bark", 0x8a5d48);
pub const NEEDLES: Material = Material::matte("Needles", 0x3f8f75);
pub const LEAVES: Material = Material::matte("Leaves", 0x6cb65f);
pub const BLOSSOM: Material = Material::matte("Blossom", 0xf7b2c0);
pub const POLLEN: Material = Material::matte("Pollen", 0xffd35c);
pub const TIMBER: Material = Material::matte("Timber", 0xb98456);
pub const PLASTER: Material = Material::matte("Plaster", 0xfbf1de);
pub const CANVAS: Material = Material::matte("Canvas", 0xfffaf0);
pub const RED_PAINT: Material = Material::matte("Red Paint", 0xdf6a58);
pub const BLUE_PAINT: Material = Material::matte("Blue Paint", 0x4f6f9f);
pub const CLOUD: Material = Material::matte("Cloud", 0xffffff);

pub const LAMPS: [Material; 3] = [
    Material::matte("Amber Lamp", 0xffb347).finished(Finish::Glowing),
    Material::matte("Rose Lamp", 0xff5d8f).finished(Finish::Glowing),
    Material::matte("Azure Lamp", 0x4db8ff).finished(Finish::Glowing),
];
