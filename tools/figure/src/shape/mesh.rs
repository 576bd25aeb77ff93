//! Triangle meshes, and the sampling of a surface into one.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2};

use super::steps;

/// The joints that move a vertex, each with its share.
#[derive(Clone, Default)]
pub struct Weights(pub Vec<(u8, f32)>);

impl Weights {
    /// Hands `share` of the influence over to `joint`.
    pub fn toward(mut self, joint: impl Into<u8>, share: f32) -> Self {
        self.0.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - share);
        self.0.push((joint.into(), share));
        self
    }

    pub fn on(joint: impl Into<u8>) -> Self {
        Self::default().toward(joint, 1.0)
    }
}

#[derive(Clone, Default)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The way the surface's `v` grows, which on hair is along the strands.
    pub tangent: Vec3,
    pub uv: Vec2,
    /// Linear; multiplies the material's colour.
    pub color: Option<Vec3>,
    pub weights: Weights,
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A sheet of `columns` by `rows` cells over the unit square. It faces the side from which `v` is to the left of `u`.
    pub fn grid([columns, rows]: [usize; 2], vertex: impl Fn(f32, f32) -> Vertex) -> Self {
        let corners = steps(rows).flat_map(|v| steps(columns).map(move |u| (u, v)));
        let stride = columns as u32 + 1;
        let cells = (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| row * stride + column));
        Self {
            vertices: corners.map(|(u, v)| Vertex { uv: vec2(u, v), ..vertex(u, v) }).collect(),
            triangles: cells.flat_map(|i| [[i, i + 1, i + stride + 1], [i, i + stride + 1, i + stride]]).collect(),
        }
    }

    /// A grid on a smooth surface. Normals come from the surface itself, so they do not show the triangles.
    pub fn surface(cells: [usize; 2], point: impl Fn(f32, f32) -> Vec3) -> Self {
        let [du, dv] = cells.map(|count| 0.2 / count as f32);
        Self::grid(cells, |u, v| {
            // A row at either end may be a single point, which has no normal of its own.
            let inset = v.clamp(dv, 1.0 - dv);
            let across = (point(u + du, inset) - point(u - du, inset)).normalize();
            let tangent = (point(u, inset + dv) - point(u, inset - dv)).normalize();
            Vertex { position: point(u, v), normal: across.cross(tangent).normalize(), tangent, ..Vertex::default() }
        })
        .without_slivers()
    }

    /// Drops the triangles that have no area because a row of the grid is a single point.
    pub fn without_slivers(mut self) -> Self {
        self.triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|i| self.vertices[i as usize].position);
            a.distance(b).min(b.distance(c)).min(c.distance(a)) > 1e-6
        });
        self
    }

    pub fn append(&mut self, other: Self) {
        let first = self.vertices.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|i| first + i)));
        self.vertices.extend(other.vertices);
    }

    /// Turns each normal `share` of the way to a simpler one, so that shadows fall in large, calm shapes.
    pub fn calmed(mut self, share: f32, normal_at: impl Fn(Vec3) -> Vec3) -> Self {
        for vertex in &mut self.vertices {
            vertex.normal = vertex.normal.lerp(normal_at(vertex.position).normalize(), share).normalize();
        }
        self
    }

    /// The same surface, seen from its other side.
    pub fn inside_out(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        self.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        self
    }
}

/// What can be moved about.
pub trait Place: Sized {
    fn transformed(self, transform: Affine3A) -> Self;

    fn moved(self, offset: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_translation(offset.into()))
    }

    fn turned(self, rotation: Quat) -> Self {
        self.transformed(Affine3A::from_quat(rotation))
    }

    fn scaled(self, scale: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_scale(scale.into()))
    }

    /// Turns the shape's +Y to `direction`.
    fn aimed(self, direction: impl Into<Vec3>) -> Self {
        self.turned(Quat::from_rotation_arc(Vec3::Y, direction.into().normalize()))
    }
}

impl Place for Mesh {
    fn transformed(mut self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize();
            vertex.tangent = transform.transform_vector3(vertex.tangent).normalize_or_zero();
        }
        if transform.matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        self
    }
}

/// A turn in degrees: `roll` about Z, then `pitch` about X, then `yaw` about Y.
pub fn turn(pitch: f32, yaw: f32, roll: f32) -> Quat {
    Quat::from_euler(glam::EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians())
}
