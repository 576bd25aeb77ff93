//! Eyes, brows, cheeks and mouth. An expression changes their shapes but never their vertices' order.

use glam::{Vec2, vec2};

use super::decal::{Drawing, OPEN, across};
use super::palette::{BROWS, EYES, MOUTH};
use crate::shape::*;

const LASH: u32 = 0x3a1f26;
const WHITE: [u32; 2] = [0xffffff; 2];

/// Lengths are in millimetres.
#[derive(Clone, Copy)]
pub struct Expression {
    /// The heights of the middles of the lower and the upper lid.
    lids: [f32; 2],
    /// 1 when the lids meet.
    shut: f32,
    iris_scale: f32,
    /// The heights of a brow's inner end, middle and outer end.
    brow: [f32; 3],
    mouth_half_width: f32,
    /// How far the mouth's corners are above its middle.
    grin: f32,
    /// The heights of the middles of the lower and the upper lip.
    lips: [f32; 2],
}

pub const CALM: Expression = Expression {
    lids: [-33.0, 36.0],
    shut: 0.0,
    iris_scale: 1.0,
    brow: [3.0, 9.0, -2.0],
    mouth_half_width: 25.0,
    grin: 9.0,
    lips: [-3.0, -3.0],
};

pub const MORPHS: [(&str, Expression); 3] = [
    ("blink", Expression { lids: [-19.0, -19.0], shut: 1.0, brow: [0.0, 3.0, -7.0], ..CALM }),
    ("smile", Expression { brow: [7.0, 13.0, 1.0], mouth_half_width: 32.0, grin: 6.0, lips: [-26.0, 3.0], ..CALM }),
    (
        "surprise",
        Expression {
            lids: [-36.0, 43.0],
            iris_scale: 0.76,
            brow: [16.0, 22.0, 8.0],
            mouth_half_width: 14.0,
            grin: 0.0,
            lips: [-26.0, 8.0],
            ..CALM
        },
    ),
];

pub fn face(expression: &Expression) -> Part {
    let side = |flip| Part::of(EYES, expression.eye(flip)).with(BROWS, expression.brow(flip)).with(MOUTH, cheek(flip));
    side(1.0).and(side(-1.0)).with(MOUTH, expression.mouth())
}

impl Expression {
    /// Drawn with +X towards the ear.
    fn eye(&self, flip: f32) -> Mesh {
        const HALF_WIDTH: f32 = 39.0;
        let opening = |x: f32| {
            let (x, tilt) = (x / HALF_WIDTH, x * 0.07 * (1.0 - self.shut));
            self.lids.map(|lid| tilt + mix(-5.0, lid, dome(x, mix(0.42, 1.0, self.shut))))
        };
        let lid = |which: usize, u: f32| vec2(across(u) * HALF_WIDTH, opening(across(u) * HALF_WIDTH)[which]);
        let mut eye = Drawing::new(vec2(81.0, -45.0), vec2(1.08 * flip, 1.14));
        eye.fill(HALF_WIDTH, WHITE, &opening);

        let centre = vec2(-4.0, 3.0);
        let mut spot = |offset: Vec2, radii: Vec2, colors| {
            eye.oval(centre + offset * self.iris_scale, radii * self.iris_scale, colors, &opening);
        };
        spot(Vec2::ZERO, vec2(29.0, 37.0), [0x123f52, 0x1b2140]);
        spot(Vec2::ZERO, vec2(26.0, 34.0), [0x25b5a8, 0x143a5c]);
        spot(vec2(0.0, -19.0), vec2(16.5, 11.5), [0xa8f5d2, 0x35c2b0]);
        spot(vec2(0.0, 3.0), vec2(13.0, 18.5), [0x171c38; 2]);
        // The catch-lights come from one lamp, so they are not mirrored.
        spot(vec2(-11.0 * flip, 15.0), vec2(9.0, 10.0), WHITE);
        spot(vec2(12.5 * flip, -13.0), vec2(4.0, 4.4), WHITE);

        eye.stroke(12, 0x8c4638, |t| lid(0, mix(0.36, 0.86, t)), |t| [2.0 * dome(2.0 * t - 1.0, 0.6), 0.3]);
        let weight = Curve::<f32>::near(&[0.0f32, 4.5, 8.0, 10.0, 11.5, 11.0, 0.0]);
        eye.stroke(
            32,
            LASH,
            |t| lid(1, mix(0.03, 1.0, t)),
            |t| [dome(across(t), 0.2), weight.at(t) * mix(1.0, 0.55, self.shut)],
        );
        for (root, flick) in [(0.84, vec2(19.0, 7.0)), (0.72, vec2(15.0, 12.0))] {
            // As the lid comes down, its lashes turn down with it.
            let flick = Vec2::from_angle(-1.1 * self.shut).rotate(flick) * mix(1.0, 0.8, self.shut);
            let root = lid(1, root) + vec2(0.0, 3.0);
            let path = Curve::near(&[root, root + flick * vec2(0.6, 0.2), root + flick]);
            eye.stroke(6, LASH, |t| path.at(t), |t| [3.6 * (1.0 - t); 2]);
        }
        eye.mesh
    }

    fn brow(&self, flip: f32) -> Mesh {
        let path = Profile::through(&[[-28.0, self.brow[0]], [2.0, self.brow[1]], [32.0, self.brow[2]]]);
        let mut brow = Drawing::new(vec2(78.0, 27.0), vec2(flip, 1.0));
        brow.stroke(
            20,
            0x9c3a24,
            |t| path.at(across(t) / 2.0 + 0.5),
            |t| [mix(4.8, 2.0, t) * dome(across(t), 0.35); 2],
        );
        brow.mesh
    }

    fn mouth(&self) -> Mesh {
        let opening = |x: f32| {
            let x = x / self.mouth_half_width;
            let [lower, upper] = self.lips;
            // A grin's corners are at the top of the mouth, and a gasp's half-way down.
            let corners = mix((lower + upper) / 2.0, upper, ease(0.0, 5.0, self.grin));
            self.lips.map(|lip| mix(corners, lip, dome(x, 0.5)) + self.grin * x * x)
        };
        let mut mouth = Drawing::new(vec2(0.0, -114.0), Vec2::ONE);
        mouth.fill(self.mouth_half_width, [0x8e2b35, 0x661f2e], &opening);
        let size = vec2(self.mouth_half_width * 0.62, 12.0);
        mouth.oval(vec2(1.5, self.lips[0] + 2.0), size, [0xf9837f; 2], &opening);
        mouth.oval(
            vec2(0.0, self.lips[1] + 8.0),
            vec2(self.mouth_half_width * 0.9, 4.0 + self.grin * 1.45),
            WHITE,
            &opening,
        );
        for (lip, weight) in [(0, 0.7), (1, 1.1)] {
            let edge = |t| vec2(across(t) * self.mouth_half_width, opening(across(t) * self.mouth_half_width)[lip]);
            mouth.stroke(24, 0x5c2028, edge, |_| [weight; 2]);
        }
        mouth.mesh
    }
}

/// A blush with three freckles.
fn cheek(flip: f32) -> Mesh {
    let mut cheek = Drawing::new(vec2(100.0, -99.0), vec2(0.9 * flip, 0.9));
    cheek.oval(Vec2::ZERO, vec2(24.0, 11.5), [0xffb3a0; 2], OPEN);
    for freckle in [vec2(-12.0, 2.0), vec2(-1.0, -3.0), vec2(9.0, 3.0)] {
        cheek.oval(freckle, Vec2::splat(1.9), [0xd9805f; 2], OPEN);
    }
    cheek.mesh
}
