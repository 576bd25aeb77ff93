//! Parts as glTF meshes and materials.

use glam::Vec3;
use serde_json::{Value, json};

use super::Document;
use super::buffer::{Usage, push};
use crate::shape::{Finish, Material, Mesh, Part, Vertex, Weights, linear};

impl Document {
    /// Adds a mesh. Each of `morphs` is the same part, vertex for vertex, in another shape.
    pub fn mesh(&mut self, name: &str, part: &Part, morphs: &[(&str, Part)]) -> usize {
        let mut primitives = Vec::new();
        for (i, (material, mesh)) in part.0.iter().enumerate() {
            let mut primitive = self.primitive(*material, mesh);
            if !morphs.is_empty() {
                primitive["targets"] = morphs.iter().map(|(_, shape)| self.target(mesh, &shape.0[i].1)).collect();
            }
            primitives.push(primitive);
        }
        let mut mesh = json!({ "name": name, "primitives": primitives });
        if !morphs.is_empty() {
            mesh["weights"] = json!(vec![0; morphs.len()]);
            mesh["extras"]["targetNames"] = morphs.iter().map(|(name, _)| *name).collect();
        }
        push(&mut self.meshes, mesh)
    }

    fn primitive(&mut self, material: Material, mesh: &Mesh) -> Value {
        let (buffer, vertices) = (&mut self.buffer, || mesh.vertices.iter());
        let mut attributes = json!({
            "POSITION": buffer.add(Usage::Vertices, vertices().map(|vertex| vertex.position.to_array())),
            "NORMAL": buffer.add(Usage::Vertices, vertices().map(|vertex| vertex.normal.to_array())),
            "TEXCOORD_0": buffer.add(Usage::Vertices, vertices().map(|vertex| vertex.uv.to_array())),
        });
        if material.finish == Finish::Strands {
            let tangent =
                |vertex: &Vertex| vertex.tangent.reject_from(vertex.normal).normalize().extend(1.0).to_array();
            attributes["TANGENT"] = buffer.add(Usage::Vertices, vertices().map(tangent)).into();
        }
        if vertices().any(|vertex| vertex.color.is_some()) {
            let colors = vertices().map(|vertex| vertex.color.unwrap_or(Vec3::ONE).to_array());
            attributes["COLOR_0"] = buffer.add(Usage::Vertices, colors).into();
        }
        if vertices().any(|vertex| !vertex.weights.0.is_empty()) {
            let (joints, shares): (Vec<_>, Vec<_>) = vertices().map(|vertex| quantize(&vertex.weights)).unzip();
            attributes["JOINTS_0"] = buffer.add(Usage::Vertices, joints.into_iter()).into();
            let shares = buffer.add(Usage::Vertices, shares.into_iter());
            buffer.accessors[shares]["normalized"] = true.into();
            attributes["WEIGHTS_0"] = shares.into();
        }
        let narrow = |&index| [u16::try_from(index).expect("a material's mesh has fewer than 65,536 vertices")];
        let indices = buffer.add(Usage::Indices, mesh.triangles.iter().flatten().map(narrow));
        let known = self.materials.iter().position(|&used| used == material);
        let material = known.unwrap_or_else(|| push(&mut self.materials, material));
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    fn target(&mut self, base: &Mesh, shape: &Mesh) -> Value {
        assert_eq!(base.vertices.len(), shape.vertices.len(), "a morph keeps its mesh's vertices");
        let moves =
            base.vertices.iter().zip(&shape.vertices).map(|(from, to)| (to.position - from.position).to_array());
        json!({ "POSITION": self.buffer.add(Usage::Vertices, moves) })
    }
}

/// The four strongest joints, with shares that sum to exactly 255.
fn quantize(weights: &Weights) -> ([u8; 4], [u8; 4]) {
    let mut strongest = weights.0.clone();
    strongest.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut joints, mut shares) = ([strongest[0].0, 0, 0, 0], [255, 0, 0, 0]);
    for (slot, &(joint, weight)) in strongest.iter().enumerate().take(4).skip(1) {
        shares[slot] = (weight * 255.0).round() as u8;
        shares[0] -= shares[slot];
        joints[slot] = if shares[slot] > 0 { joint } else { 0 };
    }
    (joints, shares)
}

pub fn material_json(material: &Material) -> Value {
    let color = linear(material.color);
    let (opacity, roughness) = match material.finish {
        Finish::Matte | Finish::Glowing => (1.0, 0.9),
        Finish::Strands => (1.0, 0.5),
        Finish::Glossy => (1.0, 0.25),
        Finish::SeeThrough { opacity } => (opacity, 0.1),
    };
    let mut json = json!({
        "name": material.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": color.extend(opacity).to_array(),
            "metallicFactor": 0,
            "roughnessFactor": roughness,
        },
    });
    match material.finish {
        Finish::Glowing => json["emissiveFactor"] = json!((color * 0.4).to_array()),
        Finish::SeeThrough { .. } => json["alphaMode"] = json!("BLEND"),
        _ => {}
    }
    json
}
