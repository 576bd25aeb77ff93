//! Writes glTF and GLB files for tests. Whatever has no method here is edited in `json`.

use std::{
    env,
    f32::consts::{PI, TAU},
    fs,
    hash::BuildHasher,
    io::Cursor,
    path::Path,
};

use base64::Engine;
use bytemuck::Pod;
use celwright::scene::{LoadError, Model};
use glam::{Vec2, Vec3};
use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};

use super::glb;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

/// A number type, with its glTF code.
pub trait Component: Pod {
    const CODE: u32;
}

macro_rules! components {
    ($($type:ty = $code:literal),*) => { $(impl Component for $type { const CODE: u32 = $code; })* };
}

components!(i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126);

impl Gltf {
    /// With no scene, every node is shown.
    pub fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" } }), binary: Vec::new() }
    }

    /// One shape on one node. Its accessors are 0 for positions, 1 for normals, 2 for UVs and 3 for indices.
    pub fn of(shape: &Shape) -> Self {
        let mut gltf = Self::new();
        let primitive = gltf.add_shape(shape);
        gltf.add_object(json!([primitive]));
        gltf
    }

    /// Appends to a top-level list, and returns the new index.
    pub fn push(&mut self, section: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(section).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn add_accessor<T: Component, const N: usize>(&mut self, elements: &[[T; N]]) -> usize {
        let view = self.add_view(bytemuck::cast_slice(elements.as_flattened()));
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": T::CODE, "count": elements.len(), "type": kind }),
        )
    }

    pub fn add_normalized<T: Component, const N: usize>(&mut self, elements: &[[T; N]]) -> usize {
        let accessor = self.add_accessor(elements);
        self.json["accessors"][accessor]["normalized"] = json!(true);
        accessor
    }

    pub fn add_scalars<T: Component>(&mut self, values: &[T]) -> usize {
        self.add_accessor::<T, 1>(values.as_chunks().0)
    }

    /// Returns a primitive.
    pub fn add_shape(&mut self, shape: &Shape) -> Value {
        let attributes = json!({
            "POSITION": self.add_accessor::<f32, 3>(bytemuck::cast_slice(&shape.positions)),
            "NORMAL": self.add_accessor::<f32, 3>(bytemuck::cast_slice(&shape.normals)),
            "TEXCOORD_0": self.add_accessor::<f32, 2>(bytemuck::cast_slice(&shape.uvs)),
        });
        json!({ "attributes": attributes, "indices": self.add_scalars(shape.triangles.as_flattened()) })
    }

    /// Returns the node.
    pub fn add_object(&mut self, primitives: Value) -> usize {
        let mesh = self.push("meshes", json!({ "primitives": primitives }));
        self.push("nodes", json!({ "mesh": mesh }))
    }

    /// Returns a texture that shows an image file.
    pub fn add_texture(&mut self, file: &[u8]) -> usize {
        let view = self.add_view(file);
        let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.push("textures", json!({ "source": image }))
    }

    /// Adds a linear channel to the first clip.
    pub fn animate<const N: usize>(&mut self, node: usize, path: &str, times: &[f32], values: &[[f32; N]]) {
        let sampler = json!({ "input": self.add_scalars(times), "output": self.add_accessor(values) });
        if self.json["animations"].is_null() {
            self.push("animations", json!({ "channels": [], "samplers": [] }));
        }
        let samplers = self.json["animations"][0]["samplers"].as_array_mut().unwrap();
        let channel = json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } });
        samplers.push(sampler);
        self.json["animations"][0]["channels"].as_array_mut().unwrap().push(channel);
    }

    /// The first primitive of the first mesh.
    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the first primitive a new material.
    pub fn paint(&mut self, material: Value) {
        self.primitive()["material"] = json!(self.push("materials", material));
    }

    /// Gives the first primitive a new material with this image file as its base colour.
    pub fn paint_image(&mut self, file: &[u8]) {
        let texture = self.add_texture(file);
        self.paint(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } }));
    }

    /// The JSON, with the binary data expected at a URI.
    pub fn text(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        if json["buffers"].is_null() {
            json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        }
        if let (Some(uri), Some(Value::Object(buffer))) = (uri, json["buffers"].get_mut(0)) {
            buffer.insert("uri".into(), json!(uri));
        }
        json.to_string()
    }

    pub fn embedded(&self) -> String {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.binary);
        self.text(Some(&format!("data:application/octet-stream;base64,{data}")))
    }

    pub fn glb(&self) -> Vec<u8> {
        glb::join(self.text(None).as_bytes(), &self.binary)
    }

    pub fn try_load(&self) -> Result<Model, LoadError> {
        let file = self.glb();
        keep_as_seed(&file);
        Model::from_bytes("test.glb", &file)
    }

    pub fn load(&self) -> Model {
        self.try_load().unwrap()
    }
}

/// `tools/fuzz` names a folder, to start from the small files that the tests make.
pub fn keep_as_seed(file: &[u8]) {
    if let Some(folder) = env::var_os("CELWRIGHT_SEEDS").filter(|_| file.len() < 12_000) {
        fs::write(Path::new(&folder).join(FxBuildHasher.hash_one(file).to_string()), file).unwrap();
    }
}

pub fn image_file(image: impl Into<image::DynamicImage>, format: image::ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A PNG of these texels, row by row.
pub fn png_file(width: u32, texels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat());
    image_file(image.unwrap(), image::ImageFormat::Png)
}

#[derive(Clone, Default)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// From -1 to 1 in X and Y, facing +Z, with its image upright.
    pub fn square() -> Self {
        let mut shape = Self::default();
        shape.add_square(Vec3::ZERO, Vec3::X, Vec3::Y);
        shape
    }

    /// From -1 to 1, with four vertices to a face.
    pub fn cube() -> Self {
        let mut shape = Self::default();
        for normal in [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
            let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
            shape.add_square(normal, up.cross(normal), up);
        }
        shape
    }

    /// Of radius 1, with a seam and poles whose vertices differ by rounding error. U runs east and V south.
    pub fn sphere(rings: u32) -> Self {
        let (mut shape, columns) = (Self::default(), 2 * rings + 1);
        for vertex in 0..(rings + 1) * columns {
            let (row, column) = (vertex / columns, vertex % columns);
            let uv = Vec2::new(column as f32 / 2.0, row as f32) / rings as f32;
            let (around, down) = (Vec2::from_angle(uv.x * TAU), Vec2::from_angle(uv.y * PI));
            shape.positions.push(Vec3::new(-around.y * down.y, down.x, -around.x * down.y));
            shape.uvs.push(uv);
            if row < rings && column + 1 < columns {
                let below = vertex + columns;
                shape.triangles.extend([[vertex, below, below + 1], [vertex, below + 1, vertex + 1]]);
            }
        }
        Self { normals: shape.positions.clone(), ..shape }
    }

    /// Adds four vertices, counter-clockwise from the bottom left.
    pub fn add_square(&mut self, center: Vec3, right: Vec3, up: Vec3) {
        let first = self.positions.len() as u32;
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            self.positions.push(center + right * x + up * y);
            self.normals.push(right.cross(up).normalize());
            self.uvs.push(Vec2::new(1.0 + x, 1.0 - y) / 2.0);
        }
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
}
