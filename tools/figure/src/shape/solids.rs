//! Turned, swept and cut shapes. Each stands along +Y unless it follows a path.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Curve, Mesh, Place, Profile, Vertex, steps};

/// The level direction `turns` of the way round from +Z towards +X. Whole turns agree exactly, so seams weld.
pub fn compass(turns: f32) -> Vec3 {
    let (sin, cos) = (turns.rem_euclid(1.0) * TAU).sin_cos();
    vec3(sin, 0.0, cos)
}

/// Turns an outline of (radius, height) about Y.
pub fn revolve(cells: [usize; 2], outline: impl Fn(f32) -> Vec2) -> Mesh {
    Mesh::surface(cells, |u, v| {
        let at = outline(v);
        compass(u) * at.x + Vec3::Y * at.y
    })
}

/// Turns the smooth outline near `points` about Y.
pub fn lathe(cells: [usize; 2], points: &[[f32; 2]]) -> Mesh {
    let profile = Profile::near(points);
    revolve(cells, |v| profile.at(v))
}

/// Turns straight runs about Y, with a hard edge at each point.
pub fn machined(sides: usize, points: &[[f32; 2]]) -> Mesh {
    points.windows(2).map(|run| lathe([sides, 1], run)).collect()
}

pub fn ellipsoid(sides: usize, radii: impl Into<Vec3>) -> Mesh {
    revolve([sides, sides / 2 + 1], |v| vec2((v * PI).sin().max(0.0), -(v * PI).cos())).scaled(radii)
}

/// A ring whose section has the half-width and half-height of `section`.
pub fn ring(cells: [usize; 2], radius: f32, section: [f32; 2]) -> Mesh {
    revolve(cells, |v| vec2(radius + compass(v).x * section[0], -compass(v).z * section[1]))
}

/// Carries an ellipse along `path`. At each step, `facing` says roughly where its broad side looks, and `section`
/// gives its half-width and half-thickness.
pub fn sweep(
    cells: [usize; 2],
    path: &Curve<Vec3>,
    facing: impl Fn(f32) -> Vec3,
    section: impl Fn(f32) -> Vec2,
) -> Mesh {
    Mesh::surface(cells, |u, v| round_path(path, v, facing(v), u, section(v)))
}

/// A cord of even radius with round ends. `facing` is any direction that the path never takes.
pub fn cord(cells: [usize; 2], path: &Curve<Vec3>, facing: Vec3, radius: f32) -> Mesh {
    let length: f32 = steps(7).map(|t| path.slope(t).length() / 8.0).sum();
    // Rows crowd towards the ends, where the cord rounds off.
    let along = |v: f32| (1.0 - (v * PI).cos()) / 2.0;
    Mesh::surface(cells, |u, v| {
        let from_end = (along(v).min(1.0 - along(v)) * length / radius).min(1.0);
        round_path(path, along(v), facing, u, Vec2::splat(radius * (from_end * (2.0 - from_end)).sqrt()))
    })
}

fn round_path(path: &Curve<Vec3>, t: f32, facing: Vec3, turns: f32, section: Vec2) -> Vec3 {
    let along = path.slope(t).normalize();
    let (front, round) = (facing.reject_from(along).normalize(), compass(turns));
    path.at(t) + along.cross(front) * round.x * section.x + front * round.z * section.y
}

/// A flat, convex face whose corners run anticlockwise.
pub fn facet(corners: &[Vec3]) -> Mesh {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
    let (right, up) = normal.any_orthonormal_pair();
    let vertex = |&position: &Vec3| Vertex {
        position,
        normal,
        uv: vec2(position.dot(right), position.dot(up)),
        ..Vertex::default()
    };
    let triangles = (2..corners.len() as u32).map(|i| [0, i - 1, i]).collect();
    Mesh { vertices: corners.iter().map(vertex).collect(), triangles }
}

/// A closed stack of flat-sided rings, each a (radius, height). A face looks along +Z.
pub fn prism(sides: usize, rings: &[[f32; 2]]) -> Mesh {
    let corners = |&[radius, height]: &[f32; 2]| -> Vec<Vec3> {
        steps(sides).take(sides).map(|u| compass(u + 0.5 / sides as f32) * radius + Vec3::Y * height).collect()
    };
    let mut rings: Vec<_> = rings.iter().map(corners).collect();
    let wall = |pair: &[Vec<Vec3>], i: usize| {
        let next = (i + 1) % sides;
        facet(&[pair[0][i], pair[0][next], pair[1][next], pair[1][i]])
    };
    let walls: Mesh = rings.windows(2).flat_map(|pair| (0..sides).map(move |i| wall(pair, i))).collect();
    rings[0].reverse();
    [walls, facet(&rings[0]), facet(&rings[rings.len() - 1])].into_iter().collect()
}

/// A box about the origin.
pub fn block(size: impl Into<Vec3>) -> Mesh {
    let radius = 0.5f32.sqrt();
    prism(4, &[[radius, -0.5], [radius, 0.5]]).scaled(size)
}

impl FromIterator<Self> for Mesh {
    fn from_iter<I: IntoIterator<Item = Self>>(meshes: I) -> Self {
        let mut whole = Self::default();
        meshes.into_iter().for_each(|mesh| whole.append(mesh));
        whole
    }
}
