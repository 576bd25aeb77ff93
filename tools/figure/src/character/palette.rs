//! The character's materials: coral against teal, with yellow accents, on cream, navy and leather.

use crate::shape::{Finish, Material};

const SKIN_TONE: u32 = 0xffdcc0;
const CREAM: u32 = 0xfff4df;
const NAVY: u32 = 0x414b7e;
const YELLOW: u32 = 0xffc53d;

pub const FACE: Material = Material::matte("Face", SKIN_TONE);
pub const SKIN: Material = Material::matte("Skin", SKIN_TONE);
/// The features take their colours from their vertices, so that no material border runs through an eye.
pub const EYES: Material = Material::matte("Eyes", 0xffffff);
pub const BROWS: Material = Material::matte("Brows", 0xffffff);
pub const MOUTH: Material = Material::matte("Mouth", 0xffffff);
pub const HAIR: Material = Material::matte("Hair", 0xf0683c).finished(Finish::Strands);

pub const JACKET: Material = Material::matte("Jacket", 0x22a6a0);
pub const LINING: Material = Material::matte("Lining", 0x17706f);
pub const TRIM: Material = Material::matte("Trim", CREAM);
pub const BADGE: Material = Material::matte("Badge", CREAM);
pub const SHIRT: Material = Material::matte("Shirt", CREAM);
pub const STRIPES: Material = Material::matte("Stripes", NAVY);
pub const SCARF: Material = Material::matte("Scarf", YELLOW);
pub const SHORTS: Material = Material::matte("Shorts", NAVY);
pub const BOOTS: Material = Material::matte("Boots", 0xa8623a);
pub const LEATHER: Material = Material::matte("Leather", 0x68392b);
pub const BRASS: Material = Material::matte("Brass", 0xf2b84b).finished(Finish::Glossy);
pub const LENS: Material = Material::matte("Lens", 0xa5f0ff).finished(Finish::SeeThrough { opacity: 0.35 });

pub const PAINT: Material = Material::matte("Pencil Paint", YELLOW);
pub const PAINT_BAND: Material = Material::matte("Pencil Paint Band", 0xfaa528);
pub const WOOD: Material = Material::matte("Pencil Wood", 0xf6d9ab);
pub const LEAD: Material = Material::matte("Pencil Lead", NAVY).finished(Finish::Glossy);
pub const STEEL: Material = Material::matte("Steel", 0xc5d2dc).finished(Finish::Glossy);
pub const ERASER: Material = Material::matte("Eraser", 0xf58a84);
