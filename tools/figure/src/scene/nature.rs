//! Trees, rocks, small plants and clouds, each standing on its own origin.

use glam::{Vec2, Vec3, vec2, vec3};

use super::noise::random;
use super::palette::*;
use crate::shape::*;

pub fn pine() -> Part {
    let tier = |(radius, base, height): (f32, f32, f32)| {
        let outline = Profile::near(&[[0.0, 0.2], [0.8, 0.0], [1.12, -0.04], [0.62, 0.3], [0.25, 0.7], [0.0, 1.0]]);
        Mesh::surface([56, 14], |u, v| {
            let (at, boughs) = (outline.at(v), compass(u * 7.0 + base).z);
            compass(u) * at.x * radius * (1.0 + 0.07 * boughs * at.x)
                + Vec3::Y * (base + at.y * height - 0.06 * boughs * at.x.powi(2))
        })
    };
    let tiers = [(0.85, 0.55, 1.1), (0.66, 1.1, 1.0), (0.46, 1.65, 0.95)].map(tier);
    Part::of(NEEDLES, tiers.into_iter().collect()).with(BARK, trunk(0.9))
}

fn trunk(height: f32) -> Mesh {
    lathe([14, 8], &[[0.28, -0.25], [0.14, 0.08], [0.11, 0.5 * height], [0.1, height]])
}

/// Balls, each a place and a radius, melted into one soft mass.
fn puff(balls: &[[f32; 4]], cell: f32) -> Mesh {
    let field = |at: Vec3| {
        balls.iter().fold(9.0, |mass, &[x, y, z, radius]| melt(mass, at.distance(vec3(x, y, z)) - radius, 0.1))
    };
    skin_of(field, Vec3::splat(-1.6), Vec3::splat(1.6), cell)
}

pub fn round_tree(foliage: Material) -> Part {
    let crown = [
        [0.0, 0.25, 0.0, 0.62],
        [0.55, -0.1, 0.1, 0.46],
        [-0.55, -0.05, 0.05, 0.5],
        [0.05, -0.15, 0.52, 0.45],
        [0.0, -0.1, -0.52, 0.48],
    ];
    let bough = |tip: Vec3| {
        let path = Curve::near(&[vec3(0.0, 0.5, 0.0), tip.with_y(0.95) * vec3(0.7, 1.0, 0.7), tip]);
        sweep([8, 6], &path, |_| Vec3::Z, |t| Vec2::splat(mix(0.08, 0.045, t)))
    };
    let wood = [trunk(1.5), bough(vec3(0.55, 1.5, 0.1)), bough(vec3(-0.5, 1.6, 0.0))].into_iter().collect();
    Part::of(foliage, puff(&crown, 0.115).moved([0.0, 1.75, 0.0])).with(BARK, wood)
}

pub fn bush() -> Part {
    Part::of(LEAVES, puff(&[[0.0, 0.15, 0.0, 0.36], [0.38, 0.05, 0.08, 0.26], [-0.34, 0.04, 0.1, 0.24]], 0.085))
}

pub fn cloud() -> Part {
    let balls = [
        [0.0, 0.15, 0.0, 0.52],
        [0.58, 0.0, 0.05, 0.4],
        [-0.55, -0.02, 0.0, 0.36],
        [1.0, -0.1, 0.0, 0.24],
        [-0.95, -0.12, 0.0, 0.22],
    ];
    Part::of(CLOUD, puff(&balls, 0.1))
}

/// A boulder with a smaller one at its foot. Leaning and stretching a prism keeps its faces flat.
pub fn rock() -> Part {
    let stone = |sides| prism(sides, &[[0.42, -0.55], [0.52, 0.12], [0.4, 0.42], [0.18, 0.55]]);
    let large = stone(5).turned(turn(12.0, 0.0, 9.0)).scaled([1.15, 0.9, 0.85]);
    Part::of(ROCK, large)
        .with(ROCK, stone(6).turned(turn(-14.0, 30.0, -12.0)).scaled([0.45; 3]).moved([0.6, 0.0, 0.25]))
}

pub fn tuft() -> Part {
    let blade = |i: i32| {
        let (out, height) = (compass(i as f32 / 5.0), 0.14 + 0.12 * random(i, 1));
        let path = Curve::near(&[
            out * 0.02 - Vec3::Y * 0.03,
            out * 0.03 + Vec3::Y * height * 0.7,
            out * 0.12 + Vec3::Y * height,
        ]);
        sweep([6, 6], &path, |_| out - Vec3::Y * 0.5, |t| vec2(0.024, 0.012) * (1.0 - t * t))
    };
    Part::of(LEAVES, (0..5).map(blade).collect())
}

pub fn daisy() -> Part {
    let petal =
        |i: i32| ellipsoid(12, [0.026, 0.008, 0.038]).moved([0.0, 0.0, 0.05]).turned(turn(-12.0, 60.0 * i as f32, 0.0));
    let bloom = Part::of(CANVAS, (0..6).map(petal).collect()).with(POLLEN, ellipsoid(12, [0.028, 0.02, 0.028]));
    let stem = cord([6, 6], &Curve::through(&[[0.0, -0.04, 0.0], [0.0, 0.1, 0.0], [0.0, 0.22, 0.03]]), Vec3::X, 0.008);
    bloom.aimed([0.0, 1.0, 0.7]).moved([0.0, 0.22, 0.03]).with(LEAVES, stem)
}

pub fn toadstool() -> Part {
    let cap = Profile::near(&[[0.0, 0.17], [0.17, 0.14], [0.16, 0.22], [0.07, 0.29], [0.0, 0.29]]);
    let spot = |i: i32| {
        let (round, v) = (compass(i as f32 * 0.382), 0.48 + 0.05 * i as f32);
        let (at, slope) = (cap.at(v), cap.slope(v));
        ellipsoid(12, [0.024, 0.007, 0.024])
            .aimed(round * slope.y - Vec3::Y * slope.x)
            .moved(round * at.x + Vec3::Y * at.y)
    };
    let stalk = lathe([10, 4], &[[0.05, -0.04], [0.065, 0.04], [0.035, 0.18]]);
    Part::of(RED_PAINT, revolve([28, 16], |v| cap.at(v))).with(PLASTER, (0..7).map(spot).chain([stalk]).collect())
}
