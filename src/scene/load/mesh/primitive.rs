//! Reads the triangles and vertex attributes of primitives as the file has them.

use glam::{Vec2, Vec3, Vec4};
use gltf::{Primitive, Semantic, accessor::DataType, mesh::Mode};
use serde_json::Value;

use crate::scene::{
    Influence,
    load::{
        accessor::{finite, grouped, normalize},
        draco::{self, Draco},
        error::{Result, Within},
        source::Source,
    },
};

/// The vertices of a primitive, which the primitives after it may share.
pub struct Vertices<'a> {
    pub count: usize,
    source: &'a Source<'a>,
    primitive: &'a Primitive<'a>,
    draco: Option<Draco<'a>>,
}

impl<'a> Vertices<'a> {
    pub fn new(source: &'a Source, primitive: &'a Primitive, json: &'a Value) -> Result<Self> {
        let draco =
            json["extensions"].get(draco::EXTENSION).map(|extension| Draco::decode(source, extension)).transpose()?;
        let declared = primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count());
        Ok(Self { count: draco.as_ref().map_or(declared, Draco::vertex_count), source, primitive, draco })
    }

    pub fn triangles(&self, primitive: &Primitive) -> Result<Vec<[u32; 3]>> {
        let triangles = match (&self.draco, primitive.indices()) {
            (Some(draco), _) => draco.triangles(),
            (None, Some(indices)) => assemble(primitive.mode(), &self.source.indices(&indices)?),
            (None, None) => assemble(primitive.mode(), &(0..self.count as u32).collect::<Vec<_>>()),
        };
        if let Some(&last) = triangles.as_flattened().iter().max() {
            require!((last as usize) < self.count, "index {last} is out of range: there are {} vertices", self.count);
        }
        Ok(triangles)
    }

    pub fn positions(&self) -> Result<Vec<Vec3>> {
        self.finite(Semantic::Positions, 3).map(grouped)
    }

    /// They may be zero or NaN, as exporters leave them on degenerate faces.
    pub fn normals(&self) -> Result<Vec<Vec3>> {
        self.raw(&Semantic::Normals, 3).map(grouped)
    }

    /// They too may be zero or NaN.
    pub fn tangents(&self) -> Result<Vec<Vec4>> {
        self.raw(&Semantic::Tangents, 4).map(grouped)
    }

    pub fn uvs(&self, set: usize) -> Result<Vec<Vec2>> {
        self.finite(Semantic::TexCoords(set as u32), 2).map(grouped)
    }

    pub fn colors(&self) -> Result<Vec<Vec4>> {
        let Some(accessor) = self.primitive.get(&Semantic::Colors(0)) else { return Ok(Vec::new()) };
        let width = accessor.dimensions().multiplicity().clamp(3, 4);
        let mut values = self.finite(Semantic::Colors(0), width)?;
        // Integer colours can only be meant as fractions, though some exporters forget to say so.
        if !accessor.normalized() && accessor.data_type() != DataType::F32 {
            normalize(&mut values, accessor.data_type());
        }
        let color = |color: &[f32]| Vec3::from_slice(color).extend(color.get(3).copied().unwrap_or(1.0));
        Ok(values.chunks_exact(width).map(|values| color(values).clamp(Vec4::ZERO, Vec4::ONE)).collect())
    }

    /// The sets of joints and weights, with the weights not yet summing to 1.
    pub fn influences(&self) -> Result<Vec<Vec<Influence>>> {
        let mut sets = Vec::new();
        for set in 0.. {
            let joints: Vec<[f32; 4]> = grouped(self.finite(Semantic::Joints(set), 4)?);
            let weights: Vec<[f32; 4]> = grouped(self.finite(Semantic::Weights(set), 4)?);
            if joints.is_empty() || weights.is_empty() {
                break;
            }
            // Exporters leave any joint beside a zero weight.
            let influence = |(joints, weights): ([f32; 4], [f32; 4])| Influence {
                joints: std::array::from_fn(|i| if weights[i] > 0.0 { joints[i] as u16 } else { 0 }),
                weights: weights.map(|weight| weight.max(0.0)),
            };
            sets.push(joints.into_iter().zip(weights).map(influence).collect());
        }
        Ok(sets)
    }

    /// The offsets of one attribute of a morph target, or nothing.
    pub fn offsets(&self, accessor: Option<gltf::Accessor>) -> Result<Vec<Vec3>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        self.check_count(&accessor)?;
        self.source.floats(&accessor, 3).map(grouped)
    }

    fn finite(&self, semantic: Semantic, width: usize) -> Result<Vec<f32>> {
        finite(self.raw(&semantic, width)?).within(|| semantic.to_string())
    }

    fn raw(&self, semantic: &Semantic, width: usize) -> Result<Vec<f32>> {
        let Some(accessor) = self.primitive.get(semantic) else { return Ok(Vec::new()) };
        let read = || {
            if let Some(draco) = &self.draco {
                self.source.budget.spend(self.count * width * size_of::<f32>())?;
                if let Some(values) = draco.attribute(&semantic.to_string(), &accessor, width)? {
                    return Ok(values);
                }
            }
            self.check_count(&accessor)?;
            self.source.raw_floats(&accessor, width)
        };
        read().within(|| semantic.to_string())
    }

    fn check_count(&self, accessor: &gltf::Accessor) -> Result<()> {
        let (index, count) = (accessor.index(), accessor.count());
        require!(count == self.count, "accessor {index} has a count of {count} for {} vertices", self.count);
        Ok(())
    }
}

/// How many triangles a primitive claims to have. Points and lines have none.
pub fn triangle_count(primitive: &Primitive) -> usize {
    let Some(positions) = primitive.get(&Semantic::Positions) else { return 0 };
    let corners = primitive.indices().unwrap_or(positions).count();
    match primitive.mode() {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

fn assemble(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let windows = indices.windows(3);
    match mode {
        Mode::TriangleStrip => windows.enumerate().map(|(i, v)| [v[0], v[1 + i % 2], v[2 - i % 2]]).collect(),
        Mode::TriangleFan => windows.map(|v| [v[1], v[2], indices[0]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    }
}
