//! Images and buffers that are kept for as long as frames keep asking for them.

use std::{collections::hash_map::Entry, hash::Hash, sync::Arc};

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::WORDS;
use crate::gpu::{Buffer, Format, Gpu, Image, Memory, Result};

/// How many frames a resource may go unused before it is freed.
const GRACE_FRAMES: usize = 4;

/// A resource, and the last frame that used it.
type Kept<T> = (T, usize);

#[derive(Default)]
pub(super) struct Pool {
    images: FxHashMap<(&'static str, Format, UVec2), Kept<Image>>,
    buffers: FxHashMap<(&'static str, u64, Format), Kept<Buffer>>,
    /// The host may touch a buffer only while no frame uses it, so there are several of each kind.
    host_buffers: FxHashMap<(&'static str, u64, usize), Kept<Buffer>>,
    frame: usize,
    pub created: usize,
}

impl Pool {
    pub fn image(&mut self, gpu: &Arc<Gpu>, name: &'static str, format: Format, size: UVec2) -> Result<Image> {
        let create = || Image::target(gpu, name, format, size);
        keep(&mut self.images, (name, format, size), self.frame, &mut self.created, create)
    }

    pub fn buffer(&mut self, gpu: &Arc<Gpu>, name: &'static str, bytes: u64, texel: Format) -> Result<Buffer> {
        let create = || Buffer::new(gpu, name, bytes, Some(texel), Memory::GpuOnly);
        keep(&mut self.buffers, (name, bytes, texel), self.frame, &mut self.created, create)
    }

    pub fn host_buffer(&mut self, gpu: &Arc<Gpu>, name: &'static str, bytes: u64, memory: Memory) -> Result<Buffer> {
        let busy = |copy: &usize| self.host_buffers.get(&(name, bytes, *copy)).is_some_and(|(kept, _)| !kept.is_idle());
        let copy = (0..).take_while(busy).count();
        let create = || Buffer::new(gpu, name, bytes, (memory == Memory::CpuToGpu).then_some(WORDS), memory);
        keep(&mut self.host_buffers, (name, bytes, copy), self.frame, &mut self.created, create)
    }

    /// The images that this frame has asked for, by name.
    #[cfg(feature = "viewer")]
    pub fn images(&self) -> Vec<(&'static str, Image)> {
        let current = self.images.iter().filter(|(_, (_, used))| *used == self.frame);
        let mut images: Vec<_> = current.map(|((name, ..), (image, _))| (*name, image.clone())).collect();
        images.sort_by_key(|(name, _)| name.to_lowercase());
        images
    }

    pub fn end_frame(&mut self) {
        let recent = |used: usize| used + GRACE_FRAMES > self.frame;
        self.images.retain(|_, (_, used)| recent(*used));
        self.buffers.retain(|_, (_, used)| recent(*used));
        self.host_buffers.retain(|_, (_, used)| recent(*used));
        self.frame += 1;
    }
}

fn keep<K: Eq + Hash, T: Clone>(
    kept: &mut FxHashMap<K, Kept<T>>,
    key: K,
    frame: usize,
    created: &mut usize,
    create: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let (resource, used) = match kept.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            *created += 1;
            entry.insert((create()?, frame))
        }
    };
    *used = frame;
    Ok(resource.clone())
}
