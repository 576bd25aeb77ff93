//! Flat shapes laid on the face, drawn in millimetres as seen from straight ahead.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2};

use super::head::{face_normal, on_face};
use crate::shape::*;

/// Millimetres between the skin and the first shape, and between one shape and the next.
const CLEARANCE: f32 = 1.0;
const LAYER: f32 = 0.15;

/// Shapes, each over the one before.
pub struct Drawing {
    origin: Vec2,
    /// A negative X mirrors the drawing.
    scale: Vec2,
    lift: f32,
    pub mesh: Mesh,
}

/// For a place across the drawing, the lowest and highest that a shape may reach.
pub type Window<'a> = &'a dyn Fn(f32) -> [f32; 2];

pub const OPEN: Window = &|_| [f32::MIN, f32::MAX];

/// Runs from -1 to 1 and lingers at the ends, where a round shape turns fastest.
pub fn across(u: f32) -> f32 {
    -(u * PI).cos()
}

impl Drawing {
    pub fn new(origin: Vec2, scale: Vec2) -> Self {
        Self { origin, scale, lift: CLEARANCE, mesh: Mesh::default() }
    }

    /// Fills a patch whose colour runs from the first of `colors` at its bottom to the second at its top.
    pub fn patch(&mut self, cells: [usize; 2], colors: [u32; 2], point: impl Fn(f32, f32) -> Vec2) {
        self.mesh.append(Mesh::grid(cells, |u, v| {
            let u = if self.scale.x < 0.0 { 1.0 - u } else { u };
            let at = self.origin * self.scale.signum() + point(u, v) * self.scale;
            let skin = on_face(at / 1000.0);
            let color = Some(mix(linear(colors[0]), linear(colors[1]), v));
            Vertex {
                position: skin + Vec3::Z * self.lift / 1000.0,
                normal: face_normal(skin),
                color,
                ..Vertex::default()
            }
        }));
        self.lift += LAYER;
    }

    /// Fills a window that reaches `half_width` to each side.
    pub fn fill(&mut self, half_width: f32, colors: [u32; 2], window: Window) {
        self.patch([24, 6], colors, |u, v| {
            let x = across(u) * half_width;
            let [low, high] = window(x);
            vec2(x, mix(low, high, v))
        });
    }

    /// Fills as much of an ellipse as shows through `window`.
    pub fn oval(&mut self, centre: Vec2, radii: Vec2, colors: [u32; 2], window: Window) {
        self.patch([16, 4], colors, |u, v| {
            let x = centre.x + across(u) * radii.x;
            let [low, high] = window(x);
            let [bottom, top] =
                [-1.0, 1.0].map(|way| (centre.y + way * radii.y * dome(across(u), 0.5)).min(high).max(low));
            vec2(x, mix(bottom, top, v))
        });
    }

    /// A brush stroke. `reach` says how far it spreads to the right and to the left of its path.
    pub fn stroke(&mut self, length: usize, color: u32, path: impl Fn(f32) -> Vec2, reach: impl Fn(f32) -> [f32; 2]) {
        self.patch([length, 1], [color; 2], |u, v| {
            let left = (path((u + 0.02).min(1.0)) - path((u - 0.02).max(0.0))).normalize().perp();
            path(u) + left * mix(-reach(u)[0], reach(u)[1], v)
        });
    }
}
