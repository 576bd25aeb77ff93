//! Distance fields, for shapes whose parts must flow into each other.

use std::collections::HashMap;

use glam::{IVec3, Vec3, ivec3, vec2};

use super::{Mesh, Vertex, mix};

/// The distance from `point` to a chain of round bones that tapers from the first radius to the second.
pub fn limb(point: Vec3, joints: &[Vec3], radii: [f32; 2]) -> f32 {
    let bones = joints.windows(2).enumerate().map(|(i, bone)| {
        let along = bone[1] - bone[0];
        let t = ((point - bone[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0);
        point.distance(bone[0] + along * t) - mix(radii[0], radii[1], (i as f32 + t) / (joints.len() - 1) as f32)
    });
    bones.fold(f32::MAX, f32::min)
}

/// Joins two fields with a fillet about `width` wide. Source: Inigo Quilez, "Smooth minimum", the quadratic form.
pub fn melt(a: f32, b: f32, width: f32) -> f32 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width)
}

/// Meshes the zero level of `field` between two corners: a vertex in each cell that it crosses, slid onto the
/// surface, and a quad round each crossed edge. Source: Gibson 1998, "Constrained elastic surface nets".
pub fn skin_of(field: impl Fn(Vec3) -> f32, low: Vec3, high: Vec3, cell: f32) -> Mesh {
    let gradient = |at: Vec3, reach: f32| {
        Vec3::from(Vec3::AXES.map(|axis| field(at + axis * reach) - field(at - axis * reach))).normalize()
    };
    let inside = |corner: IVec3| field(low + corner.as_vec3() * cell) < 0.0;
    let vertex_in = |corner: IVec3| {
        let centre = low + (corner.as_vec3() + 0.5) * cell;
        let position = (0..4).fold(centre, |at, _| at - gradient(at, cell * 0.25) * field(at));
        let share = (position - low) / (high - low);
        Vertex { position, normal: gradient(position, cell * 0.7), uv: vec2(share.z, share.y), ..Vertex::default() }
    };

    let (mut mesh, mut known) = (Mesh::default(), HashMap::new());
    let size = ((high - low) / cell).as_ivec3();
    for corner in (0..size.element_product()).map(|i| ivec3(i, i / size.x, i / (size.x * size.y)) % size) {
        let is_inside = inside(corner);
        for axis in (0..3).filter(|&axis| inside(corner + IVec3::AXES[axis]) != is_inside) {
            let [u, v] = [1, 2].map(|next| IVec3::AXES[(axis + next) % 3]);
            let [a, b, c, d] = [corner - u - v, corner - v, corner, corner - u].map(|corner| {
                *known.entry(corner).or_insert_with(|| {
                    mesh.vertices.push(vertex_in(corner));
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.triangles.extend(if is_inside { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] });
        }
    }
    mesh
}
