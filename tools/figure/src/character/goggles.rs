//! Goggles pushed up on the hair, about the head's centre.

use glam::{Vec3, vec2};

use super::hair::{outward, round_head};
use super::palette::{BRASS, JACKET, LEATHER, LENS, TRIM};
use crate::shape::*;

const ELEVATION: f32 = 43.0;

pub fn goggles() -> Part {
    let eyepiece = |bearing: f32| {
        let seat = round_head([bearing, ELEVATION - 1.0, 242.0]);
        eyepiece().scaled([1.15; 3]).aimed(outward(seat) + Vec3::Z * 0.35).moved(seat)
    };
    let bridge = [[-8.0, ELEVATION, 264.0], [0.0, ELEVATION + 1.0, 270.0], [8.0, ELEVATION, 264.0]].map(round_head);
    eyepiece(21.5)
        .and(eyepiece(-21.5))
        .with(BRASS, cord([8, 8], &Curve::through(&bridge), Vec3::Z, 0.007))
        .with(LEATHER, strap())
}

fn eyepiece() -> Part {
    let cup =
        lathe([32, 8], &[[0.046, -0.025], [0.06, -0.004], [0.056, 0.012], [0.044, 0.02], [0.04, 0.0], [0.04, -0.025]]);
    let rim = machined(32, &[[0.052, 0.012], [0.052, 0.028], [0.047, 0.033], [0.04, 0.033], [0.04, 0.012]]);
    let glass = lathe([32, 6], &[[0.041, 0.027], [0.03, 0.037], [0.012, 0.041], [0.0, 0.041]]);
    // The cup has a back, lest the hair muddy the glass, and two painted glints.
    let back = lathe([32, 1], &[[0.041, 0.022], [0.0, 0.022]]);
    let glint = |(across, width, length): (f32, f32, f32)| {
        ellipsoid(16, [width, 0.0004, length]).moved([across, 0.0225, 0.0]).turned(turn(0.0, -40.0, 0.0))
    };
    let glints = [(-0.012, 0.008, 0.034), (0.006, 0.0035, 0.034)].map(glint);
    Part::of(LEATHER, cup)
        .with(JACKET, back)
        .with(TRIM, glints.into_iter().collect())
        .with(BRASS, rim)
        .with(LENS, glass)
}

fn strap() -> Mesh {
    let place = |t: f32| {
        let bearing = mix(36.0, 324.0, t);
        round_head([bearing, mix(27.0, ELEVATION, bearing.to_radians().cos()), 249.0])
    };
    let path = Curve::fit(16, place);
    sweep([10, 48], &path, |t| outward(path.at(t)), |_| vec2(0.018, 0.006))
}
