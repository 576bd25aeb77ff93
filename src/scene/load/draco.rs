//! `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use serde_json::Value;

use super::{accessor::normalize, error::Result, json::Json, limits, source::Source};

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

/// One decoded primitive.
pub struct Draco<'a> {
    mesh: Mesh,
    attribute_ids: &'a Value,
}

impl<'a> Draco<'a> {
    pub fn decode(source: &Source, extension: &'a Value) -> Result<Self> {
        let mut views = source.document.views();
        let view = extension["bufferView"].index_below(views.len(), "buffer view")?.and_then(|view| views.nth(view));
        let bytes = source.view(&view.ok_or_else(|| invalid!("its Draco data is missing"))?)?;
        let most = source.budget.most();
        let limits = DecodeLimits::default()
            .with_max_faces(limits::TRIANGLES.most.min(most / size_of::<[u32; 3]>() as u64))
            .with_max_points(limits::ELEMENTS.most.min(most / size_of::<[f32; 3]>() as u64))
            .with_max_decoded_bytes(most);
        let mut mesh = Mesh::new();
        let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
        decoded.map_err(|error| invalid!("its Draco data is damaged: {error}"))?;
        source.budget.spend(mesh.num_faces() * size_of::<[u32; 3]>())?;
        Ok(Self { mesh, attribute_ids: &extension["attributes"] })
    }

    pub fn vertex_count(&self) -> usize {
        self.mesh.num_points()
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.mesh.faces().iter().map(|face| face.map(|point| point.0)).collect()
    }

    /// An attribute, scaled as its accessor says; `None` if it is stored outside the compressed data.
    pub fn attribute(&self, name: &str, accessor: &gltf::Accessor, width: usize) -> Result<Option<Vec<f32>>> {
        let Some(id) = self.attribute_ids[name].as_u64() else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(id as u32);
        let attribute = attribute.filter(|attribute| usize::from(attribute.num_components()) == width);
        let attribute = attribute.ok_or_else(|| invalid!("its Draco data has no such attribute"))?;
        let mut values = attribute.read_f32s(self.vertex_count(), width);
        if accessor.normalized() && attribute.data_type() != draco_core::DataType::Float32 {
            normalize(&mut values, accessor.data_type());
        }
        Ok(Some(values))
    }
}
