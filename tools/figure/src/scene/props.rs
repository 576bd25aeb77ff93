//! The things that were built, each about its own origin and facing +Z.

use glam::{Vec2, Vec3, vec3};

use super::palette::*;
use crate::shape::*;

pub const MILL_HUB: Vec3 = vec3(0.0, 2.1, 0.85);
/// Where a lantern hangs on its post, and how far below that its light is: clear of its own shade.
pub const HOOK: Vec3 = vec3(0.0, 1.5, 0.36);
pub const LIGHT_DROP: f32 = 0.45;

pub fn mill() -> Part {
    let roof = lathe([24, 8], &[[0.78, 1.85], [0.6, 2.15], [0.3, 2.5], [0.0, 2.85]]);
    let opening = |width: f32, height: f32| {
        let arch = |margin: f32, depth: f32| {
            let radius = width / 2.0 + margin;
            let top =
                prism(16, &[[radius, -depth], [radius, depth]]).turned(turn(90.0, 0.0, 0.0)).moved([0.0, height, 0.0]);
            [top, block([radius * 1.96, height + margin, depth * 2.0]).moved([0.0, (height - margin) / 2.0, 0.0])]
                .into_iter()
                .collect()
        };
        Part::of(TIMBER, arch(0.05, 0.1)).with(BLUE_PAINT, arch(0.0, 0.115))
    };
    let window = opening(0.2, 0.16).moved([0.0, 1.2, 0.52]);
    Part::of(PLASTER, prism(8, &[[0.8, 0.2], [0.56, 1.9]]))
        .with(ROCK, prism(8, &[[0.9, -0.4], [0.86, 0.25]]))
        .with(RED_PAINT, roof)
        .with(TIMBER, machined(24, &[[0.0, 1.78], [0.76, 1.78], [0.78, 1.85]]))
        .with(BARK, prism(8, &[[0.08, -0.5], [0.08, 0.0]]).aimed(Vec3::Z).moved(MILL_HUB))
        .and(opening(0.4, 0.55).moved([0.0, 0.0, 0.74]))
        .and([0.0, 90.0, 180.0, 270.0].into_iter().map(|yaw| window.clone().turned(turn(0.0, yaw, 0.0))).collect())
}

pub fn sails() -> Part {
    let slats = (0..4).map(|i| block([0.42, 0.03, 0.04]).moved([0.2, 0.42 + 0.29 * i as f32, 0.02]));
    let sail = Part::of(TIMBER, slats.chain([block([0.06, 1.4, 0.07]).moved([0.0, 0.7, 0.02])]).collect())
        .with(CANVAS, block([0.37, 0.98, 0.015]).moved([0.2, 0.855, 0.0]))
        .turned(turn(0.0, 12.0, 0.0));
    let cross: Part = (0..4).map(|i| sail.clone().turned(turn(0.0, 0.0, 30.0 + 90.0 * i as f32))).collect();
    cross.with(RED_PAINT, ellipsoid(24, [0.14; 3]))
}

/// A shepherd's crook on a stone.
pub fn lamp_post() -> Part {
    let crook = [
        [0.0, -0.1, 0.0],
        [0.0, 0.6, 0.02],
        [0.0, 1.2, -0.04],
        [0.0, 1.62, -0.06],
        [0.0, 1.74, 0.18],
        [0.0, 1.62, 0.38],
        HOOK.to_array(),
    ];
    let crook = sweep([12, 56], &Curve::near(&crook), |_| Vec3::X, |t| Vec2::splat(mix(0.04, 0.016, t)));
    Part::of(BARK, crook)
        .with(BARK, ellipsoid(16, [0.028; 3]).moved(HOOK))
        .with(ROCK, prism(6, &[[0.16, -0.2], [0.12, 0.1]]))
}

/// Hangs from its origin.
pub fn lantern(paper: Material) -> Part {
    let caps = [[[0.008, -0.08], [0.008, 0.0]], [[0.07, -0.11], [0.05, -0.07]], [[0.05, -0.36], [0.07, -0.32]]];
    Part::of(paper, ellipsoid(36, [0.14, 0.125, 0.14]).moved([0.0, -0.215, 0.0]))
        .with(BARK, caps.iter().map(|cap| prism(10, cap)).collect())
}

pub fn fence() -> Part {
    let post = |x: f32| {
        prism(4, &[[0.055, -0.25], [0.055, 0.46], [0.008, 0.54]]).turned(turn(0.0, 0.0, x * -5.0)).moved([x, 0.0, 0.0])
    };
    let rail = |(height, slant)| block([1.45, 0.07, 0.03]).turned(turn(0.0, 0.0, slant)).moved([0.0, height, 0.05]);
    let rails = [(0.17, 1.5), (0.36, -2.0)].map(rail);
    Part::of(TIMBER, [-0.58, 0.0, 0.58].map(post).into_iter().chain(rails).collect())
}

pub fn boat() -> Part {
    let hull = lathe([20, 6], &[[0.0, -0.1], [0.16, -0.1], [0.22, 0.0], [0.24, 0.11]]);
    let sail = |length: f32, height: f32| {
        prism(3, &[[1.0, 0.0], [0.01, 1.0]]).moved([0.0, 0.0, -0.5]).scaled([0.012, height, length / 1.5])
    };
    Part::of(RED_PAINT, hull)
        .with(TIMBER, machined(20, &[[0.24, 0.11], [0.2, 0.11], [0.2, 0.07], [0.0, 0.07]]))
        .scaled([0.8, 1.0, 1.8])
        .with(BARK, prism(6, &[[0.016, 0.0], [0.012, 0.85]]).moved([0.0, 0.0, 0.08]))
        .with(CANVAS, sail(0.48, 0.64).moved([0.0, 0.18, 0.06]))
        .with(POLLEN, sail(-0.3, 0.52).moved([0.0, 0.18, 0.1]))
}

pub fn balloon() -> Part {
    const GORES: usize = 12;
    let outline = Profile::near(&[[0.16, 0.5], [0.34, 0.78], [0.8, 1.2], [0.78, 1.8], [0.3, 2.08], [0.0, 2.08]]);
    let gore = |i: usize| {
        let cloth = Mesh::surface([4, 16], |u, v| {
            compass((i as f32 + u) / GORES as f32) * outline.at(v).x * (1.0 + 0.14 * u * (1.0 - u))
                + Vec3::Y * outline.at(v).y
        });
        Part::of([RED_PAINT, CANVAS][i % 2], cloth)
    };
    let rope = |i: i32| prism(4, &[[0.01, 0.15], [0.01, 0.52]]).moved(compass(i as f32 / 4.0) * 0.15);
    let collar = prism(GORES, &[[0.17, 0.46], [0.19, 0.54]]);
    let basket = machined(12, &[[0.0, 0.0], [0.14, 0.0], [0.18, 0.2], [0.15, 0.2], [0.0, 0.1]]);
    (0..GORES).map(gore).collect::<Part>().with(BARK, (0..4).map(rope).chain([collar]).collect()).with(TIMBER, basket)
}
