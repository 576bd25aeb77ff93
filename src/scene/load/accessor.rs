//! Reads accessors of any layout, with every access checked.

use gltf::{
    Accessor,
    accessor::{DataType, sparse::IndexType},
};

use super::{
    error::{Result, Within},
    limits,
    source::{Source, slice},
};

impl Source<'_> {
    /// Every component of every element, if the elements have `width` of them. NaN is an error.
    pub fn floats(&self, accessor: &Accessor, width: usize) -> Result<Vec<f32>> {
        finite(self.raw_floats(accessor, width)?).within(|| format!("accessor {}", accessor.index()))
    }

    /// Like [`Self::floats`], for data that can be made afresh where it is not finite.
    pub fn raw_floats(&self, accessor: &Accessor, width: usize) -> Result<Vec<f32>> {
        let mut values = match accessor.data_type() {
            DataType::I8 => self.read(accessor, width, |bytes| f32::from(i8::from_le_bytes(bytes))),
            DataType::U8 => self.read(accessor, width, |bytes| f32::from(u8::from_le_bytes(bytes))),
            DataType::I16 => self.read(accessor, width, |bytes| f32::from(i16::from_le_bytes(bytes))),
            DataType::U16 => self.read(accessor, width, |bytes| f32::from(u16::from_le_bytes(bytes))),
            DataType::U32 => self.read(accessor, width, |bytes| u32::from_le_bytes(bytes) as f32),
            DataType::F32 => self.read(accessor, width, f32::from_le_bytes),
        }?;
        if accessor.normalized() {
            normalize(&mut values, accessor.data_type());
        }
        Ok(values)
    }

    pub fn indices(&self, accessor: &Accessor) -> Result<Vec<u32>> {
        match accessor.data_type() {
            DataType::U8 | DataType::I8 => self.read(accessor, 1, |[byte]| u32::from(byte)),
            DataType::U16 | DataType::I16 => self.read(accessor, 1, |bytes| u32::from(u16::from_le_bytes(bytes))),
            DataType::U32 => self.read(accessor, 1, u32::from_le_bytes),
            DataType::F32 => Err(invalid!("accessor {} holds indices that are not integers", accessor.index())),
        }
    }

    fn read<T: Copy + Default, const BYTES: usize>(
        &self,
        accessor: &Accessor,
        width: usize,
        decode: impl Fn([u8; BYTES]) -> T + Copy,
    ) -> Result<Vec<T>> {
        let read = || {
            let (count, found) = (accessor.count(), accessor.dimensions().multiplicity());
            require!(found == width, "its elements have {found} components where {width} are needed");
            let mut values = match accessor.view() {
                Some(view) => self.elements(&view, accessor.offset(), count, width, decode)?,
                None => {
                    self.reserve(count, width)?;
                    vec![T::default(); count * width]
                }
            };
            let Some(sparse) = accessor.sparse() else { return Ok(values) };
            let (view, offset, changes) = (sparse.indices().view(), sparse.indices().offset(), sparse.count());
            let indices = match sparse.indices().index_type() {
                IndexType::U8 => self.elements(&view, offset, changes, 1, |[byte]| u32::from(byte)),
                IndexType::U16 => self.elements(&view, offset, changes, 1, |bytes| u16::from_le_bytes(bytes).into()),
                IndexType::U32 => self.elements(&view, offset, changes, 1, u32::from_le_bytes),
            }?;
            let changed = self.elements(&sparse.values().view(), sparse.values().offset(), changes, width, decode)?;
            for (index, element) in indices.into_iter().map(|index| index as usize).zip(changed.chunks(width)) {
                require!(index < count, "sparse index {index} is out of range: there are {count} elements");
                values[index * width..][..width].copy_from_slice(element);
            }
            Ok(values)
        };
        read().within(|| format!("accessor {}", accessor.index()))
    }

    fn elements<T, const BYTES: usize>(
        &self,
        view: &gltf::buffer::View,
        offset: usize,
        count: usize,
        width: usize,
        decode: impl Fn([u8; BYTES]) -> T,
    ) -> Result<Vec<T>> {
        let size = width * BYTES;
        let stride = view.stride().unwrap_or(size);
        require!(stride >= size, "its elements of {size} bytes are only {stride} apart");
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = slice(self.view(view)?, offset, length).within(|| format!("its count of {count} is too large"))?;
        self.reserve(count, width)?;
        let mut values = Vec::with_capacity(count * width);
        let mut append = |run: &[u8]| values.extend(run.as_chunks().0.iter().map(|&component| decode(component)));
        if stride == size {
            append(bytes);
        } else {
            bytes.chunks(stride).for_each(|element| append(&element[..size]));
        }
        Ok(values)
    }

    fn reserve(&self, count: usize, width: usize) -> Result<()> {
        limits::ELEMENTS.check(count)?;
        self.budget.spend(count * width * size_of::<f32>())
    }
}

/// Maps an integer type's range to 0..1, or to -1..1 if it is signed.
pub fn normalize(values: &mut [f32], stored_as: DataType) {
    let full = match stored_as {
        DataType::I8 => 127.0,
        DataType::U8 => 255.0,
        DataType::I16 => 32767.0,
        DataType::U16 => 65535.0,
        DataType::U32 | DataType::F32 => return,
    };
    for value in values {
        *value = (*value / full).max(-1.0);
    }
}

pub fn finite(values: Vec<f32>) -> Result<Vec<f32>> {
    require!(values.iter().all(|value| value.is_finite()), "a number is NaN or infinite");
    Ok(values)
}

/// Groups components into vectors, matrices or arrays.
pub fn grouped<T: From<[f32; N]>, const N: usize>(values: Vec<f32>) -> Vec<T> {
    values.as_chunks().0.iter().map(|&element| element.into()).collect()
}
