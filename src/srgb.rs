//! The sRGB transfer function. Source: IEC 61966-2-1.

use glam::Vec4;

/// A linear value from a display one.
pub(crate) fn decode(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// Display values from linear ones, clamped to 0..1. Alpha is only clamped.
pub(crate) fn encode_rgba(linear: Vec4) -> Vec4 {
    let linear = linear.clamp(Vec4::ZERO, Vec4::ONE);
    let encode = |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    linear.truncate().map(encode).extend(linear.w)
}

pub(crate) fn straight(premultiplied: Vec4) -> Vec4 {
    let alpha = premultiplied.w;
    if alpha > 0.0 { (premultiplied / alpha).with_w(alpha) } else { Vec4::ZERO }
}

pub(crate) fn to_bytes(linear: Vec4) -> [u8; 4] {
    encode_rgba(linear).to_array().map(|channel| (channel * 255.0).round() as u8)
}
