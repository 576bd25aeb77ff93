//! Where the still things stand.

use glam::{Vec2, Vec3Swizzles};

use super::noise::random;
use super::palette::{BLOSSOM, LEAVES};
use super::terrain::{MILL, POND, path};
use super::{nature, props};
use crate::shape::{Part, compass, mix, steps};

/// A place on the ground as X and Z, a scale, and a heading in degrees.
pub type Spot = [f32; 4];

/// Each shape, with its name and every spot where a copy stands. Tall things keep clear of the travelling camera.
pub fn planting() -> Vec<(&'static str, Part, Vec<Spot>)> {
    let pines = [
        [1.2, -4.9, 1.15, 0.],
        [2.7, -4.4, 1.0, 40.],
        [3.9, -3.3, 0.8, 80.],
        [-0.2, -5.3, 0.85, 20.],
        [-4.7, -2.6, 1.05, 0.],
        [-5.3, -1.2, 0.8, 50.],
        [5.4, -0.3, 0.75, 10.],
    ];
    let rocks = [
        [4.5, 2.8, 0.9, 200.],
        [2.2, -3.0, 0.9, 50.],
        [-2.9, 3.9, 0.7, 90.],
        [-3.9, -1.4, 0.8, 150.],
        [1.5, 2.9, 0.4, 0.],
        [2.2, 5.0, 0.6, 300.],
    ];
    let bushes = [
        [-3.6, -3.2, 1.0, 40.],
        [-1.3, -4.2, 1.1, 0.],
        [3.4, -1.2, 1.0, -50.],
        [-3.5, 1.0, 0.9, 70.],
        [3.6, 4.2, 0.8, 30.],
        [-0.1, -3.5, 0.7, 10.],
    ];
    let toadstools = [
        [-2.3, -0.8, 1.2, 0.],
        [-1.95, -0.7, 0.7, 90.],
        [2.4, -2.2, 1.3, 0.],
        [2.7, -2.0, 0.8, 50.],
        [-3.9, 2.9, 1.2, 0.],
    ];
    vec![
        ("Pine", nature::pine(), pines.into()),
        ("Oak", nature::round_tree(LEAVES), vec![[-4.9, 1.9, 1.05, 60.], [-4.0, -4.3, 0.85, 0.]]),
        ("Cherry", nature::round_tree(BLOSSOM), vec![[4.6, -1.8, 1.1, -30.], [-5.2, 0.2, 0.7, 100.]]),
        ("Rock", nature::rock(), rocks.into()),
        ("Bush", nature::bush(), bushes.into()),
        ("Toadstool", nature::toadstool(), toadstools.into()),
        ("Fence", props::fence(), vec![[-1.7, 4.2, 1.0, 100.], [-1.5, 2.6, 1.0, 112.], [1.2, -2.1, 1.0, -10.]]),
        ("Tuft", nature::tuft(), scatter(1, 48)),
        ("Daisy", nature::daisy(), scatter(2, 24)),
    ]
}

/// `count` spots on the open turf.
fn scatter(seed: i32, count: usize) -> Vec<Spot> {
    let line = path();
    let is_open = |at: Vec2| {
        let off_path = steps(40).all(|t| at.distance(line.at(t)) > 0.65);
        off_path && at.length() > 1.1 && at.distance(POND) > 1.8 && at.distance(MILL) > 1.1
    };
    let candidate = |i: i32| {
        let [bearing, reach, size, heading] = [0, 1, 2, 3].map(|key| random(i, seed * 4 + key));
        let at = compass(bearing).xz() * 5.6 * reach.powf(0.7);
        is_open(at).then_some([at.x, at.y, mix(0.7, 1.2, size), mix(-70.0, 70.0, heading)])
    };
    (0..).filter_map(candidate).take(count).collect()
}
