use ash::vk;
use glam::UVec2;

/// Pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: UVec2,
    pub max: UVec2,
}

impl Rect {
    pub fn of_size(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, max: size }
    }

    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    pub fn is_empty(self) -> bool {
        self.size().min_element() == 0
    }

    pub(super) fn raw(self) -> vk::Rect2D {
        let offset = vk::Offset2D { x: self.min.x as i32, y: self.min.y as i32 };
        vk::Rect2D { offset, extent: vk::Extent2D { width: self.size().x, height: self.size().y } }
    }
}
