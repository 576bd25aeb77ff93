//! Checks on the finished files.

use std::sync::LazyLock;

use glam::{Vec3, Vec4};
use serde_json::Value;

use super::{ASSETS, asset_path};

static WRITTEN: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| ASSETS.map(|(_, generate)| generate()));

struct Glb<'a> {
    json: Value,
    binary: &'a [u8],
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

impl<'a> Glb<'a> {
    fn read(bytes: &'a [u8]) -> Self {
        let (text, rest) = bytes[20..].split_at(bytemuck::pod_read_unaligned::<u32>(&bytes[12..16]) as usize);
        Self { json: serde_json::from_slice(text).unwrap(), binary: &rest[8..] }
    }

    fn values<T: bytemuck::Pod>(&self, accessor: &Value) -> Vec<T> {
        let view = &self.json["bufferViews"][number(&self.json["accessors"][number(accessor)]["bufferView"])];
        let bytes = &self.binary[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }

    fn primitives(&self) -> impl Iterator<Item = &Value> {
        items(&self.json["meshes"]).iter().flat_map(|mesh| items(&mesh["primitives"]))
    }

    fn samplers(&self) -> impl Iterator<Item = &Value> {
        items(&self.json["animations"]).iter().flat_map(|clip| items(&clip["samplers"]))
    }

    /// Every position, vertex colour, morph, key and material colour, in order.
    fn content(&self) -> Vec<f32> {
        let shapes = self.primitives().flat_map(|primitive| {
            let morphs = primitive["targets"].as_array().into_iter().flatten();
            morphs.chain([&primitive["attributes"]]).flat_map(|shape| [&shape["POSITION"], &shape["COLOR_0"]])
        });
        let accessors = shapes.chain(self.samplers().flat_map(|sampler| [&sampler["input"], &sampler["output"]]));
        let stored = accessors.filter(|accessor| !accessor.is_null()).flat_map(|accessor| self.values(accessor));
        let colors =
            items(&self.json["materials"]).iter().map(|material| &material["pbrMetallicRoughness"]["baseColorFactor"]);
        let places = items(&self.json["nodes"]).iter().filter_map(|node| node.get("translation"));
        stored.chain(colors.chain(places).flat_map(items).map(|value| value.as_f64().unwrap() as f32)).collect()
    }
}

#[test]
fn two_runs_write_the_same_bytes() {
    assert!(ASSETS.map(|(_, generate)| generate()) == *WRITTEN);
}

/// Not byte for byte, as the last digit of a sine differs between platforms.
#[test]
fn the_committed_assets_are_current() {
    for ((name, _), written) in ASSETS.iter().zip(&*WRITTEN) {
        let committed = std::fs::read(asset_path(name)).unwrap();
        let [old, new] = [&committed, written].map(|bytes| Glb::read(bytes).content());
        let agree = old.len() == new.len() && old.iter().zip(new).all(|(old, new)| (old - new).abs() < 2e-4);
        assert!(agree, "{name} is stale: run `cargo run -p celwright-figure`");
    }
}

#[test]
fn the_assets_keep_to_their_budget() {
    let bytes: usize = WRITTEN.iter().map(Vec::len).sum();
    assert!(bytes < 4 << 20, "{bytes} bytes");
    let character = Glb::read(&WRITTEN[0]);
    let triangles: usize =
        character.primitives().map(|primitive| character.values::<[u16; 3]>(&primitive["indices"]).len()).sum();
    assert!((30_000..=80_000).contains(&triangles), "{triangles} triangles");
}

#[test]
fn every_track_ends_where_it_starts() {
    for glb in WRITTEN.iter().map(|bytes| Glb::read(bytes)) {
        for sampler in glb.samplers() {
            let keys: Vec<f32> = glb.values(&sampler["output"]);
            let width = keys.len() / glb.values::<f32>(&sampler["input"]).len();
            let padded = |key: &[f32]| Vec4::from_slice(&[key, &[0.0]].concat());
            let (first, last) = (padded(&keys[..width]), padded(&keys[keys.len() - width..]));
            // A quaternion and its negative are the same rotation.
            let gap = if width == 4 { first.distance(last).min(first.distance(-last)) } else { first.distance(last) };
            assert!(gap < 1e-4, "{sampler} runs from {first} to {last}");
        }
    }
}

#[test]
fn triangles_face_the_way_of_their_normals() {
    for glb in WRITTEN.iter().map(|bytes| Glb::read(bytes)) {
        for primitive in glb.primitives() {
            let [positions, normals] =
                ["POSITION", "NORMAL"].map(|name| glb.values::<Vec3>(&primitive["attributes"][name]));
            let (mut area, mut backward) = (0.0, 0.0);
            for corners in glb.values::<[u16; 3]>(&primitive["indices"]) {
                let [a, b, c] = corners.map(|i| positions[i as usize]);
                let facing = (b - a).cross(c - a);
                area += facing.length();
                if facing.dot(corners.iter().map(|&i| normals[i as usize]).sum()) < 0.0 {
                    backward += facing.length();
                }
            }
            let material = &glb.json["materials"][number(&primitive["material"])]["name"];
            assert!(normals.iter().all(|normal| normal.is_normalized()), "{material}");
            assert!(backward < 0.01 * area, "{} of {material} faces backward", backward / area);
        }
    }
}
