//! Repeatable randomness.

use glam::{Vec2, vec2};

use crate::shape::{compass, mix};

/// A number from 0 to 1 that depends only on its two keys.
pub fn random(a: i32, b: i32) -> f32 {
    let stir = |x: u32| (x ^ x >> 15).wrapping_mul(0x9e37_79b1);
    (stir(stir(stir(a as u32 ^ 0x5bd1) ^ b as u32)) >> 8) as f32 / (1 << 24) as f32
}

/// Gradient noise with the quintic fade. Source: Perlin 2002, "Improving noise".
fn noise(at: Vec2) -> f32 {
    let (cell, within) = (at.floor(), at - at.floor());
    let corner = |x: f32, y: f32| {
        let slope = compass(random((cell.x + x) as i32, (cell.y + y) as i32));
        vec2(slope.x, slope.z).dot(within - vec2(x, y))
    };
    let fade = within.map(|t| t.powi(3) * (t * (t * 6.0 - 15.0) + 10.0));
    mix(mix(corner(0.0, 0.0), corner(1.0, 0.0), fade.x), mix(corner(0.0, 1.0), corner(1.0, 1.0), fade.x), fade.y)
}

/// Three layers of noise, each twice as fine as the last and much fainter. It stays within about -1..1.
pub fn layered(at: Vec2) -> f32 {
    (0..3).map(|layer| noise(at * 2f32.powi(layer) + 7.3 * layer as f32) * 0.38f32.powi(layer)).sum()
}
