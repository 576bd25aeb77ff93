//! Meshes with their materials.

use glam::{Affine3A, Vec3};

use super::{Mesh, Place, Weights};

/// A flat colour with a name by which rigs can pick it out.
#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// sRGB, as `0xrrggbb`.
    pub color: u32,
    pub finish: Finish,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Matte,
    Glossy,
    /// Glossy along the tangents.
    Strands,
    Glowing,
    SeeThrough {
        opacity: f32,
    },
}

impl Material {
    pub const fn matte(name: &'static str, color: u32) -> Self {
        Self { name, color, finish: Finish::Matte }
    }

    pub const fn finished(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }
}

/// One mesh for each material used.
#[derive(Clone, Default)]
pub struct Part(pub Vec<(Material, Mesh)>);

impl Part {
    pub fn of(material: Material, mesh: Mesh) -> Self {
        Self(vec![(material, mesh)])
    }

    pub fn with(mut self, material: Material, mesh: Mesh) -> Self {
        match self.0.iter_mut().find(|(used, _)| *used == material) {
            Some((_, gathered)) => gathered.append(mesh),
            None => self.0.push((material, mesh)),
        }
        self
    }

    pub fn and(self, other: Self) -> Self {
        other.0.into_iter().fold(self, |part, (material, mesh)| part.with(material, mesh))
    }

    /// The part together with its mirror image in X.
    pub fn paired(self) -> Self {
        self.clone().and(self.scaled([-1.0, 1.0, 1.0]))
    }

    /// Binds each vertex to joints, by where it is now.
    pub fn skinned(mut self, weights_at: impl Fn(Vec3) -> Weights) -> Self {
        for vertex in self.0.iter_mut().flat_map(|(_, mesh)| &mut mesh.vertices) {
            vertex.weights = weights_at(vertex.position);
        }
        self
    }

    pub fn fixed_to(self, joint: impl Into<u8> + Copy) -> Self {
        self.skinned(|_| Weights::on(joint))
    }
}

impl FromIterator<Self> for Part {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}

impl Place for Part {
    fn transformed(self, transform: Affine3A) -> Self {
        Self(self.0.into_iter().map(|(material, mesh)| (material, mesh.transformed(transform))).collect())
    }
}

/// Decodes `0xrrggbb`. Source: IEC 61966-2-1.
pub fn linear(srgb: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| {
        let value = (srgb >> shift & 0xff) as f32 / 255.0;
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    }))
}
