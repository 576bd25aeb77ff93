//! The neck, the striped shirt, the belt and the open jacket.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::palette::*;
use super::skeleton::Joint;
use crate::shape::*;

/// The body's depth as a share of its width.
const DEPTH: f32 = 0.82;

pub fn torso() -> Part {
    let neck = lathe([20, 4], &[[0.042, 0.74], [0.034, 0.79], [0.04, 0.85]]);
    shirt().and(belt()).and(jacket()).with(SKIN, neck).skinned(|at| {
        Weights::on(Joint::Hips)
            .toward(Joint::Spine, ease(0.51, 0.58, at.y))
            .toward(Joint::Chest, ease(0.57, 0.68, at.y))
            .toward(Joint::Neck, ease(0.77, 0.8, at.y))
    })
}

fn shirt() -> Part {
    const BANDS: usize = 13;
    let outline =
        Profile::near(&[[0.095, 0.505], [0.112, 0.55], [0.102, 0.61], [0.1, 0.67], [0.085, 0.73], [0.035, 0.765]]);
    let band = |i: usize| {
        // The dark stripes are the narrower.
        let edge = |i: usize| (i as f32 + 0.25 * (i % 2) as f32) / BANDS as f32;
        let mesh = revolve([36, 2], |v| outline.at(mix(edge(i), edge(i + 1), v)));
        Part::of([SHIRT, STRIPES][i % 2], mesh)
    };
    (0..BANDS).map(band).collect::<Part>().scaled([1.0, 1.0, DEPTH])
}

fn belt() -> Part {
    let band = machined(36, &[[0.1, 0.488], [0.114, 0.488], [0.111, 0.52], [0.09, 0.52]]).scaled([1.0, 1.0, DEPTH]);
    Part::of(LEATHER, band).and(buckle(0.025).moved([0.0, 0.504, 0.092]))
}

/// A square frame, `half_width` to each side, that faces +Z.
pub fn buckle(half_width: f32) -> Part {
    let plate = |size: f32, height: f32| prism(4, &[[size * 1.41, -0.2], [size * 1.41, height]]);
    let flat = Part::of(BRASS, plate(1.0, 0.3)).with(LEATHER, plate(0.55, 0.33));
    flat.turned(turn(90.0, 0.0, 0.0)).scaled(vec3(1.0, 0.85, 1.0) * half_width)
}

fn jacket() -> Part {
    // From the hem up: height, half-width, half-depth, and the share of a turn left open on each side of the front.
    let slices = Curve::<Vec4>::near(&[
        [0.535, 0.156, 0.134, 0.115],
        [0.59, 0.134, 0.114, 0.1],
        [0.66, 0.116, 0.098, 0.075],
        [0.725, 0.118, 0.088, 0.07],
        [0.758, 0.08, 0.066, 0.08],
        [0.768, 0.04, 0.04, 0.1],
    ]);
    let cloth = |u: f32, v: f32| {
        let [height, half_width, half_depth, open] = slices.at(v).to_array();
        let (round, loose) = (compass(mix(open, 1.0 - open, u)), ease(0.6, -0.1, v));
        let folds = 1.0 - 0.06 * loose * ease(-1.0, -0.6, round.z) * compass(u * 6.0).z;
        let tail = 0.035 * loose * (0.3 - round.z);
        round * vec3(half_width, 0.0, half_depth) * folds + Vec3::Y * (height - tail)
    };
    let outside = Mesh::surface([60, 20], cloth);
    let lining = Mesh::surface([36, 8], |u, v| cloth(u, v * 0.6) * vec3(0.96, 1.0, 0.96)).inside_out();

    let down = steps(8).map(|t| cloth(0.0, mix(1.0, 0.03, t)));
    let round = steps(36).map(|t| cloth(mix(0.01, 0.99, t), 0.0));
    let up = steps(8).map(|t| cloth(1.0, mix(0.03, 1.0, t)));
    let edge = Curve::near(&down.chain(round).chain(up).collect::<Vec<_>>());
    let piping = sweep([10, 156], &edge, |t| edge.at(t) - Vec3::Y * 0.62, |_| vec2(0.0105, 0.007));

    let button = |v| {
        Part::of(BRASS, ellipsoid(16, [0.0095, 0.005, 0.0095]).aimed(cloth(0.04, v).with_y(0.03)).moved(cloth(0.04, v)))
    };
    let buttons = [0.14, 0.32].map(button).into_iter().collect::<Part>().paired();
    Part::of(JACKET, outside)
        .with(BADGE, star(|at| cloth(0.5 + at.x * 0.085, 0.34 + at.y * 0.17) - Vec3::Z * 0.002))
        .with(LINING, lining)
        .with(TRIM, piping)
        .and(buttons)
}

/// A five-pointed star in the unit disc, which `place` lays on the cloth.
fn star(place: impl Fn(Vec2) -> Vec3) -> Mesh {
    let corner = |i: f32| vec2(-compass(i / 10.0).x, compass(i / 10.0).z) * if i % 2.0 == 0.0 { 1.0 } else { 0.5 };
    let flat = Mesh::grid([20, 3], |u, v| {
        let step = (u * 20.0).round() / 2.0;
        let at = corner(step.floor()).midpoint(corner(step.ceil())) * (1.0 - v);
        let [right, up] = Vec2::AXES.map(|axis| place(at + axis * 0.05) - place(at - axis * 0.05));
        Vertex { position: place(at), normal: right.cross(up).normalize(), ..Vertex::default() }
    });
    flat.without_slivers()
}
