//! How large a file may be. Each limit is checked before the memory that it guards is allocated.

use std::sync::atomic::{AtomicU64, Ordering};

use super::error::{Cause, Result};

/// A bound on what a model may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// How many are allowed.
    pub most: u64,
    /// What is counted.
    pub unit: &'static str,
}

pub const FILE_BYTES: Limit = Limit { most: 1 << 32, unit: "bytes in a file" };
pub const TRIANGLES: Limit = Limit { most: 50_000_000, unit: "triangles in meshes" };
pub const PLACED_TRIANGLES: Limit = Limit { most: 500_000_000, unit: "triangles over all objects" };
pub const ELEMENTS: Limit = Limit { most: 3 * TRIANGLES.most, unit: "elements in an accessor" };
pub const OBJECTS: Limit = Limit { most: 1_000_000, unit: "objects" };
pub const POSE_VALUES: Limit = Limit { most: 20_000_000, unit: "joints, morph targets and parts over all objects" };
pub const CONSTRAINTS: Limit = Limit { most: 2_000, unit: "node constraints" };
pub const CONTACTS: Limit = Limit { most: 1_000_000, unit: "pairs of a spring joint and a collider" };
pub const IMAGE_SIDE: Limit = Limit { most: 32_768, unit: "pixels along a side of an image" };
pub const IMAGE_PIXELS: Limit = Limit { most: 16_384 * 16_384, unit: "pixels (16384x16384) in an image" };
pub const TOTAL_PIXELS: Limit = Limit { most: 8 * IMAGE_PIXELS.most, unit: "pixels over all images" };
pub const DECODED_BYTES: Limit = Limit { most: 1 << 33, unit: "bytes of decoded geometry and animation" };
/// Compression and sparse accessors stay far below this. It counts from [`FREE_BYTES`].
pub const EXPANSION: Limit =
    Limit { most: 1024, unit: "bytes of decoded geometry and animation for each byte of the file" };
const FREE_BYTES: u64 = 64 << 20;

impl Limit {
    pub(super) fn check(self, amount: impl TryInto<u64>) -> Result<()> {
        if amount.try_into().is_ok_and(|amount| amount <= self.most) { Ok(()) } else { Err(Cause::TooLarge(self)) }
    }
}

/// A running total under a limit, shared between threads.
pub struct Budget {
    limit: Limit,
    spent: AtomicU64,
    /// What the input so far accounts for.
    earned: AtomicU64,
}

impl Budget {
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0.into(), earned: limit.most.into() }
    }

    /// For decoded bytes, which must also stay in proportion to those that are [read](Self::read).
    pub fn of_decoded_bytes() -> Self {
        Self { earned: FREE_BYTES.into(), ..Self::new(DECODED_BYTES) }
    }

    pub fn read(&self, bytes: usize) -> Result<()> {
        self.earned.fetch_add(bytes as u64 * EXPANSION.most, Ordering::Relaxed);
        self.spend(bytes)
    }

    pub fn spend(&self, amount: usize) -> Result<()> {
        self.limit.check(amount)?;
        let spent = self.spent.fetch_add(amount as u64, Ordering::Relaxed) + amount as u64;
        self.limit.check(spent)?;
        if spent <= self.most() { Ok(()) } else { Err(Cause::TooLarge(EXPANSION)) }
    }

    /// What may be spent in all.
    pub fn most(&self) -> u64 {
        self.earned.load(Ordering::Relaxed).min(self.limit.most)
    }
}
