//! Sleeves and forearms, in the left arm's axes.

use glam::Vec3;

use super::palette::{JACKET, SKIN, TRIM};
use super::skeleton::{ELBOW, Joint, Side, WRIST, on_arm};
use super::{hands, pencil};
use crate::shape::*;

pub fn arm(side: Side) -> Part {
    let [upper, lower, wrist] = side.arm();
    let cuff =
        [[0.03, 0.175], [0.057, 0.172], [0.059, 0.185], [0.06, 0.208], [0.052, 0.218], [0.04, 0.214], [0.015, 0.205]];
    let clothed = Part::of(JACKET, sleeve())
        .with(TRIM, lathe([24, 14], &cuff))
        .skinned(|at| Weights::on(upper).toward(lower, ease(ELBOW - 0.04, ELBOW + 0.04, at.y)));
    let bare = |at: Vec3| Weights::on(lower).toward(wrist, ease(-0.025, 0.012, at.y));
    let hand = match side {
        Side::Left => Part::of(SKIN, hands::gripping()).skinned(bare).and(pencil::in_hand().fixed_to(wrist)),
        Side::Right => {
            Part::of(SKIN, hands::open()).skinned(|at| bare(at).toward(Joint::RightFingers, hands::finger_share(at)))
        }
    };
    clothed.and(hand.moved(Vec3::Y * WRIST)).transformed(on_arm(0.0)).scaled(side.mirror())
}

/// Round at the shoulder, where it turns in the jacket like a ball, and gathered in two folds at the elbow.
fn sleeve() -> Mesh {
    let outline = Profile::near(&[
        [0.0, -0.04],
        [0.026, -0.04],
        [0.043, -0.008],
        [0.042, 0.04],
        [0.046, 0.085],
        [0.051, 0.125],
        [0.055, 0.16],
        [0.034, 0.186],
    ]);
    Mesh::surface([28, 36], |u, v| {
        let (round, at) = (compass(u), outline.at(v));
        let fold = |height: f32, slant: f32| bell(height + slant * round.x, 0.012, at.y) * ease(-0.5, 0.8, round.z);
        round * at.x * (1.0 - 0.1 * (fold(0.108, 0.016) + fold(0.142, -0.01))) + Vec3::Y * at.y
    })
}
