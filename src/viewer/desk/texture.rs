//! The images that the panels show.

use glam::UVec2;
use imgui::TextureId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Font,
    Picture,
    /// What shows through a transparent picture.
    Checks,
    /// Of the preset with this index.
    Thumbnail(usize),
}

impl Texture {
    pub fn id(self) -> TextureId {
        TextureId::new(match self {
            Self::Font => 0,
            Self::Picture => 1,
            Self::Checks => 2,
            Self::Thumbnail(index) => 3 + index,
        })
    }
}

/// sRGB with straight alpha.
pub struct Bitmap {
    pub size: UVec2,
    pub rgba: Vec<[u8; 4]>,
}
