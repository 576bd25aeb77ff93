//! Boxes round things.

use glam::{BVec3, Mat4, Vec3, Vec3A};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn center(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The union of each box with its counterpart.
    pub(crate) fn union_each(boxes: Vec<Self>, others: Vec<Self>) -> Vec<Self> {
        boxes.into_iter().zip(others).map(|(own, other)| own.union(other)).collect()
    }

    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    /// The box round this one after an affine transform.
    pub fn transformed(&self, transform: Mat4) -> Self {
        if self.is_empty() {
            return *self;
        }
        self.corners().into_iter().map(|corner| transform.transform_point3(corner)).collect()
    }
}

impl<P: Into<Vec3A>> FromIterator<P> for Bounds {
    fn from_iter<I: IntoIterator<Item = P>>(points: I) -> Self {
        let grow = |(min, max): (Vec3A, Vec3A), point| (min.min(point), max.max(point));
        let (min, max) = points.into_iter().map(Into::into).fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), grow);
        Self { min: min.into(), max: max.into() }
    }
}
