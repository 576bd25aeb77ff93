//! The skull, ears and nose, about the head's centre.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::palette::{FACE, SKIN};
use crate::shape::*;

/// Level slices from the chin up: height, half-width, and where the front and the back are. The front is all but
/// upright past the eyes, so that a lid moving in a straight line stays on the skin.
static SLICES: LazyLock<Curve<Vec4>> = LazyLock::new(|| {
    Curve::near(&[
        [-0.176, 0.000, 0.105, 0.105],
        [-0.176, 0.026, 0.138, 0.072],
        [-0.153, 0.098, 0.167, 0.000],
        [-0.104, 0.164, 0.187, -0.100],
        [-0.050, 0.180, 0.172, -0.160],
        [0.020, 0.180, 0.172, -0.185],
        [0.085, 0.174, 0.168, -0.180],
        [0.150, 0.130, 0.122, -0.135],
        [0.188, 0.055, 0.050, -0.050],
        [0.188, 0.000, 0.000, 0.000],
    ])
});

/// The exponent of each slice's superellipse. A little over 2 gives the eyes a flatter place to sit.
const SQUARENESS: f32 = 2.3;

/// The point of the face that is seen at `at` from straight ahead.
pub fn on_face(at: Vec2) -> Vec3 {
    let [_, half_width, front, back] = SLICES.at(bisect(|v| SLICES.at(v).x < at.y)).to_array();
    let depth = (1.0 - (at.x / half_width).abs().powf(SQUARENESS)).powf(SQUARENESS.recip());
    at.extend(mix((front + back) / 2.0, front, depth))
}

/// A tall egg's normal, leaning forward: the face stays lit as one shape, with one clean shadow down its side.
pub fn face_normal(at: Vec3) -> Vec3 {
    // Under the jaw it turns down ahead of the surface, so that the shadow's edge there is the normal's clean one.
    let jaw = ease(-0.125, -0.19, at.y - 2.0 * at.x * at.x);
    (vec3(at.x, (at.y + 0.05) * 0.55, at.z).normalize() + vec3(0.0, -2.0 * jaw * jaw, 0.25)).normalize()
}

pub fn head() -> Part {
    let skull = Mesh::surface([64, 40], |u, v| {
        let [height, half_width, front, back] = SLICES.at(v).to_array();
        let round = compass(u + 0.5);
        let round = round / round.abs().powf(SQUARENESS).element_sum().powf(SQUARENESS.recip());
        vec3(round.x * half_width, height, mix((front + back) / 2.0, front, round.z))
    });
    Part::of(FACE, skull.calmed(1.0, face_normal)).with(FACE, nose()).and(ear().paired())
}

/// A rosy bump that fades into the face, so that it is inked only where it stands out in profile.
fn nose() -> Mesh {
    let mut nose = Mesh::surface([20, 10], |u, v| {
        let round = compass(u);
        let at = vec2(round.x * 0.022, -round.z * 0.02 + 0.006) * (1.0 - v) - Vec2::Y * 0.083;
        on_face(at) + Vec3::Z * (0.0001 + 0.011 * ease(0.0, 1.0, v))
    });
    for vertex in &mut nose.vertices {
        vertex.color = Some(Vec3::ONE.lerp(linear(0xffccc4), ease(0.5, 0.72, vertex.uv.y)));
    }
    nose.calmed(0.6, face_normal)
}

/// A shallow dish with a rolled rim.
fn ear() -> Part {
    let dish =
        [[0.0, -0.016], [0.024, -0.016], [0.036, 0.002], [0.029, 0.015], [0.019, 0.007], [0.012, 0.0], [0.0, 0.0]];
    let dish = lathe([20, 14], &dish).scaled([0.9, 1.0, 1.15]).turned(turn(90.0, 0.0, 0.0));
    Part::of(SKIN, dish.turned(turn(0.0, 38.0, -14.0)).moved([0.184, -0.062, 0.012]))
}
