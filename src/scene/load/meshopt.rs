//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use std::borrow::Cow;

use bytemuck::cast_slice_mut;
use optimesh::{indexcodec::*, vertexcodec::decode_vertex_buffer, vertexfilter::*};
use serde_json::{Map, Value};

use super::{error::Result, json::Json, limits::Budget, source::slice};

/// Finds it among the extensions of a buffer or a buffer view.
pub fn extension(extensions: Option<&Map<String, Value>>) -> Option<&Value> {
    let extensions = extensions?;
    extensions.get("EXT_meshopt_compression").or_else(|| extensions.get("KHR_meshopt_compression"))
}

pub fn decode(view: &Value, buffers: &[Cow<[u8]>], budget: &Budget) -> Result<Vec<u8>> {
    let size = |key: &str| view[key].as_u64().unwrap_or(0) as usize;
    let buffer = view["buffer"].index_below(buffers.len(), "buffer")?.ok_or_else(|| invalid!("it names no buffer"))?;
    let packed = slice(&buffers[buffer], size("byteOffset"), size("byteLength"))?;
    let (count, stride) = (size("count"), size("byteStride"));
    let length = count.saturating_mul(stride);
    // At its very best the codec spends two bits on a channel of 256 vertices.
    require!(length / 1024 <= packed.len(), "its count of {count} is larger than its meshopt data");
    budget.spend(length)?;
    // Words, so that the filters can view them as wider numbers.
    let mut words = vec![0u32; length.div_ceil(4)];
    let is_decoded = match (view["mode"].as_str().unwrap_or_default(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, packed).is_ok()
        }
        ("TRIANGLES", 2) if count % 3 == 0 => {
            decode_index_buffer::<u16>(&mut cast_slice_mut(&mut words)[..count], packed).is_ok()
        }
        ("TRIANGLES", 4) if count % 3 == 0 => decode_index_buffer(&mut words, packed).is_ok(),
        ("INDICES", 2) => decode_index_sequence::<u16>(&mut cast_slice_mut(&mut words)[..count], packed).is_ok(),
        ("INDICES", 4) => decode_index_sequence(&mut words, packed).is_ok(),
        (mode, _) => return Err(invalid!("meshopt mode \"{mode}\" cannot have {count} elements of {stride} bytes")),
    };
    require!(is_decoded, "its meshopt data is damaged");
    match (view["filter"].as_str().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => decode_filter_exp(&mut words),
        ("COLOR", 4) => decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => decode_filter_color16(cast_slice_mut(&mut words)),
        (filter, _) => return Err(invalid!("meshopt filter \"{filter}\" cannot have elements of {stride} bytes")),
    }
    Ok(bytemuck::cast_slice(&words)[..length].to_vec())
}
