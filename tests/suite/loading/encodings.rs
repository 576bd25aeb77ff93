//! One textured cube, stored in every way that glTF allows, gives one picture.

use std::{fs, process::Command};

use celwright::{Renderer, gpu::GpuOptions, rig::Rig, scene::Model, stage::Stage};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3};
use image::{DynamicImage, ImageFormat, RgbImage};
use serde_json::{Value, json};

use crate::support::gltf::{Gltf, Shape, image_file};

const SIZE: UVec2 = UVec2::splat(96);
const SIDE: u32 = 32;
const COLORS: [[u8; 3]; 4] = [[220, 40, 40], [40, 180, 60], [50, 70, 230], [240, 210, 50]];
const GREYS: [[u8; 3]; 4] = [[60; 3], [120; 3], [180; 3], [240; 3]];

fn quarter(x: u32, y: u32) -> usize {
    (2 * x / SIDE + 2 * y / SIDE * 2) as usize
}

fn quarters(colors: [[u8; 3]; 4]) -> DynamicImage {
    RgbImage::from_fn(SIDE, SIDE, |x, y| colors[quarter(x, y)].into()).into()
}

fn cube_showing(file: &[u8]) -> Gltf {
    let mut gltf = Gltf::of(&Shape::cube());
    gltf.paint_image(file);
    gltf.json["scenes"] = json!([{ "nodes": [0] }]);
    gltf.json["accessors"][0]["min"] = json!([-1, -1, -1]);
    gltf.json["accessors"][0]["max"] = json!([1, 1, 1]);
    gltf
}

fn cube() -> Gltf {
    cube_showing(&image_file(quarters(COLORS), ImageFormat::Png))
}

fn edited(edit: impl FnOnce(&mut Gltf)) -> Model {
    let mut gltf = cube();
    edit(&mut gltf);
    gltf.load()
}

/// The cube with one attribute replaced by a new accessor.
fn with_attribute(name: &str, accessor: impl FnOnce(&mut Gltf, Shape) -> usize) -> Model {
    edited(|gltf| gltf.primitive()["attributes"][name] = json!(accessor(gltf, Shape::cube())))
}

/// Checks that each model looks like `reference`, but for the rounding of edges and of lossy formats.
fn assert_alike(reference: Gltf, models: impl IntoIterator<Item = (&'static str, Model)>) {
    let mut renderer = Renderer::new(&GpuOptions { validate: true, ..Default::default() }).unwrap();
    let mut rig = Rig::preset("cel").unwrap();
    ["camera.azimuth=35", "camera.elevation=25"].iter().for_each(|setting| rig.set(setting).unwrap());
    let mut draw =
        |model: Model| renderer.render(&Stage::new([model]).shot(&rig, 0.0, SIZE).unwrap(), SIZE, &[]).unwrap().rgba;
    let differing = |a: &[[u8; 4]], b: &[[u8; 4]]| {
        a.iter().zip(b).filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4)).count()
    };
    let expected = draw(reference.load());
    let untextured = draw(Gltf::of(&Shape::cube()).load());
    assert!(differing(&expected, &untextured) > expected.len() / 8, "the texture does not show");
    for (name, model) in models {
        let count = differing(&expected, &draw(model));
        assert!(count <= expected.len() / 500, "{name}: {count} pixels differ");
    }
}

fn sparse(gltf: &mut Gltf, base: Value, changed: std::ops::Range<usize>) -> usize {
    let indices = gltf.add_view(&changed.clone().map(|index| index as u8).collect::<Vec<_>>());
    let values = gltf.add_view(bytemuck::cast_slice(&Shape::cube().positions[changed.clone()]));
    let sparse = json!({ "count": changed.len(), "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    gltf.push(
        "accessors",
        json!({ "bufferView": base, "componentType": 5126, "count": 24, "type": "VEC3", "sparse": sparse }),
    )
}

fn interleave(gltf: &mut Gltf) {
    let cube = Shape::cube();
    let vertex =
        |i: usize| [&cube.positions[i].to_array()[..], &cube.normals[i].to_array(), &cube.uvs[i].to_array()].concat();
    let view = gltf.add_view(bytemuck::cast_slice(&(0..24).flat_map(vertex).collect::<Vec<f32>>()));
    gltf.json["bufferViews"][view]["byteStride"] = json!(32);
    for accessor in 0..3 {
        gltf.json["accessors"][accessor]["bufferView"] = json!(view);
        gltf.json["accessors"][accessor]["byteOffset"] = json!(12 * accessor);
    }
}

/// One primitive for each face, with its corners in this order.
fn by_faces(mode: u32, corners: [u8; 4]) -> Model {
    edited(|gltf| {
        let whole = gltf.primitive().clone();
        let face = |face: u8| {
            let indices = gltf.add_scalars(&corners.map(|corner| 4 * face + corner));
            json!({ "attributes": whole["attributes"], "material": 0, "mode": mode, "indices": indices })
        };
        gltf.json["meshes"][0]["primitives"] = (0..6).map(face).collect();
    })
}

fn unindex(gltf: &mut Gltf) {
    let cube = Shape::cube();
    let corners = || cube.triangles.as_flattened().iter().map(|&vertex| vertex as usize);
    let positions = gltf.add_accessor(&corners().map(|i| cube.positions[i].to_array()).collect::<Vec<_>>());
    let uvs = gltf.add_accessor(&corners().map(|i| cube.uvs[i].to_array()).collect::<Vec<_>>());
    *gltf.primitive() = json!({ "attributes": { "POSITION": positions, "TEXCOORD_0": uvs }, "material": 0 });
}

fn mapped<T: Copy, U>(values: &[T], map: impl Fn(T) -> U) -> Vec<U> {
    values.iter().copied().map(map).collect()
}

#[test]
fn accessors_and_primitive_modes() {
    let indices = Shape::cube().triangles.concat();
    let models = [
        ("data URI", Model::from_bytes("cube.gltf", cube().embedded().as_bytes()).unwrap()),
        (
            "8-bit indices",
            edited(|gltf| gltf.primitive()["indices"] = json!(gltf.add_scalars(&mapped(&indices, |i| i as u8)))),
        ),
        (
            "16-bit indices",
            edited(|gltf| gltf.primitive()["indices"] = json!(gltf.add_scalars(&mapped(&indices, |i| i as u16)))),
        ),
        ("no indices or normals", edited(unindex)),
        ("strips", by_faces(5, [1, 2, 0, 3])),
        ("fans", by_faces(6, [0, 1, 2, 3])),
        ("interleaved", edited(interleave)),
        ("bufferless sparse", with_attribute("POSITION", |gltf, _| sparse(gltf, Value::Null, 0..24))),
        (
            "sparse",
            with_attribute("POSITION", |gltf, mut cube| {
                cube.positions[2..9].fill(Vec3::splat(9.0));
                let base = gltf.add_view(bytemuck::cast_slice(&cube.positions));
                sparse(gltf, json!(base), 2..9)
            }),
        ),
        (
            "integer positions",
            with_attribute("POSITION", |gltf, cube| {
                gltf.add_accessor(&mapped(&cube.positions, |v| v.to_array().map(|x| x as i16)))
            }),
        ),
        (
            "normalised positions",
            with_attribute("POSITION", |gltf, cube| {
                gltf.add_normalized(&mapped(&cube.positions, |v| (v * 4e4).to_array().map(|x| x as i16)))
            }),
        ),
        (
            "normalised normals",
            with_attribute("NORMAL", |gltf, cube| {
                gltf.add_normalized(&mapped(&cube.normals, |v| (v * 127.0).to_array().map(|x| x as i8)))
            }),
        ),
        (
            "8-bit UVs",
            with_attribute("TEXCOORD_0", |gltf, cube| {
                gltf.add_normalized(&mapped(&cube.uvs, |v| v.to_array().map(|x| x as u8 * u8::MAX)))
            }),
        ),
        ("16-bit colours", with_attribute("COLOR_0", |gltf, _| gltf.add_normalized(&[[u16::MAX; 4]; 24]))),
    ];
    assert_alike(cube(), models);
}

/// Stores the positions and normals under `matrix`, for something else to undo.
fn distort(gltf: &mut Gltf, matrix: Mat4) {
    let mut cube = Shape::cube();
    cube.positions = mapped(&cube.positions, |position| matrix.transform_point3(position));
    cube.normals = mapped(&cube.normals, |normal| matrix.inverse().transpose().transform_vector3(normal).normalize());
    if matrix.determinant() < 0.0 {
        cube.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    *gltf.primitive() = gltf.add_shape(&cube);
    gltf.primitive()["material"] = json!(0);
}

fn skin_with_eight_weights(gltf: &mut Gltf) {
    // The joints' offsets average to the opposite of the mesh's, and the node's own transform must be ignored.
    distort(gltf, Mat4::from_translation(Vec3::X * -295.5));
    gltf.json["nodes"][0]["scale"] = json!([1, 5, 1]);
    let joints: Vec<_> = (0..300).map(|joint| gltf.push("nodes", json!({ "translation": [joint, 0, 0] }))).collect();
    gltf.json["nodes"][0]["skin"] = json!(gltf.push("skins", json!({ "joints": joints })));
    for (set, joints) in [[292u16, 293, 294, 295], [296, 297, 298, 299]].into_iter().enumerate() {
        gltf.primitive()["attributes"][format!("JOINTS_{set}")] = json!(gltf.add_accessor(&[joints; 24]));
        gltf.primitive()["attributes"][format!("WEIGHTS_{set}")] = json!(gltf.add_accessor(&[[3.0f32; 4]; 24]));
    }
}

fn morph_with_two_hundred_targets(gltf: &mut Gltf) {
    let cube = Shape::cube();
    let offset = |position: Vec3| (position * Vec3::Y).to_array();
    let (squashed, offsets) =
        (mapped(&cube.positions, |v| (v * Vec3::new(1.0, 0.5, 1.0)).to_array()), mapped(&cube.positions, offset));
    gltf.primitive()["attributes"]["POSITION"] = json!(gltf.add_accessor(&squashed));
    gltf.primitive()["targets"] = json!(vec![json!({ "POSITION": gltf.add_accessor(&offsets) }); 200]);
    gltf.json["meshes"][0]["weights"] = (0..200).map(|target| if target % 100 == 99 { 0.25 } else { 0.0 }).collect();
}

#[test]
fn transforms_skins_and_morphs() {
    let undone_by_node = |matrix: Mat4| {
        edited(|gltf| {
            distort(gltf, matrix.inverse());
            gltf.json["nodes"][0]["matrix"] = json!(matrix.to_cols_array());
        })
    };
    let instance = |gltf: &mut Gltf| {
        let (scale, turn) = (Vec3::new(2.0, 1.0, 4.0), Quat::from_rotation_z(90f32.to_radians()));
        distort(gltf, Mat4::from_scale_rotation_translation(scale, turn, Vec3::ONE).inverse());
        let attributes = json!({
            "SCALE": gltf.add_accessor(&[scale.to_array()]),
            "ROTATION": gltf.add_accessor(&[turn.to_array()]),
            "TRANSLATION": gltf.add_accessor(&[[1.0f32; 3]]),
        });
        gltf.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    };
    let models = [
        ("negative scale", undone_by_node(Mat4::from_scale(Vec3::new(-1.0, 2.0, 1.0)))),
        ("shear", undone_by_node(Mat4::from_scale(Vec3::new(1.0, 3.0, 1.0)) * Mat4::from_rotation_z(0.7))),
        ("instance", edited(instance)),
        ("skin", edited(skin_with_eight_weights)),
        ("morphs", edited(morph_with_two_hundred_targets)),
    ];
    assert_alike(cube(), models);
}

#[test]
fn ways_to_name_a_texture() {
    let read_through = |info: Value, set: &str, uv: fn(Vec2) -> Vec2| {
        edited(|gltf| {
            gltf.primitive()["attributes"]["TEXCOORD_0"] = json!(gltf.add_accessor(&[[0.0f32; 2]; 24]));
            gltf.primitive()["attributes"][set] =
                json!(gltf.add_accessor(&mapped(&Shape::cube().uvs, |v| uv(v).to_array())));
            gltf.paint(json!({ "pbrMetallicRoughness": { "baseColorTexture": info } }));
        })
    };
    let transform = json!({ "KHR_texture_transform": { "offset": [0.25, 0.5], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 4] } });
    let extended = |extensions: Value| edited(|gltf| gltf.json["materials"][0]["extensions"] = extensions);
    let glossy =
        json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": { "diffuseTexture": { "index": 0 } } } });
    let models = [
        ("second UV set", read_through(json!({ "index": 0, "texCoord": 1 }), "TEXCOORD_1", |uv| uv)),
        ("fourth UV set", read_through(json!({ "index": 0, "texCoord": 3 }), "TEXCOORD_3", |uv| uv)),
        // A quarter turn takes +U to -V.
        (
            "transform",
            read_through(json!({ "index": 0, "extensions": transform }), "TEXCOORD_0", |uv| {
                Vec2::new((0.5 - uv.y) / 2.0, (uv.x - 0.25) / 4.0)
            }),
        ),
        ("specular and glossiness", edited(|gltf| gltf.paint(glossy))),
        ("unlit", extended(json!({ "KHR_materials_unlit": {} }))),
        ("needless blending", edited(|gltf| gltf.json["materials"][0]["alphaMode"] = json!("BLEND"))),
    ];
    assert_alike(cube(), models);
}

fn palette_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(COLORS.concat());
    let texels: Vec<u8> = (0..SIDE * SIDE).map(|texel| quarter(texel % SIDE, texel / SIDE) as u8).collect();
    encoder.write_header().unwrap().write_image_data(&texels).unwrap();
    file
}

/// UASTC in its solid-colour mode, which is exact. Sources: the KTX 2.0 and UASTC specifications.
pub fn ktx2() -> Vec<u8> {
    let blocks = SIDE / 4;
    let block = |block: u32| {
        let [r, g, b] = COLORS[quarter(block % blocks * 4, block / blocks * 4)];
        (u128::from(u32::from_le_bytes([r, g, b, 255])) << 5 | 0x17).to_le_bytes()
    };
    let length = 16 * blocks * blocks;
    let header = [0, 1, SIDE, SIDE, 0, 0, 1, 1, 0];
    let index = [104, 44, 0, 0, 0, 0, 0, 0, 160, 0, length, 0, length, 0];
    let format = [44, 0, 40 << 16 | 2, 0x02_01_a6, 0x03_03, 16, 0, 127 << 16, 0, 0, u32::MAX, 0, 0, 0];
    let words = [&header[..], &index, &format].concat().into_iter().flat_map(u32::to_le_bytes);
    b"\xabKTX 20\xbb\r\n\x1a\n".iter().copied().chain(words).chain((0..blocks * blocks).flat_map(block)).collect()
}

#[test]
fn image_formats() {
    let showing = |image: DynamicImage, format| cube_showing(&image_file(image, format));
    let by_extension = |name: &str, file: &[u8]| {
        let mut gltf = cube_showing(file);
        gltf.json["textures"][0] = json!({ "extensions": { name: { "source": 0 } } });
        gltf.json["extensionsRequired"] = json!([name]);
        gltf.load()
    };
    let colored = [
        ("16-bit PNG", showing(quarters(COLORS).into_rgba16().into(), ImageFormat::Png).load()),
        ("palette PNG", cube_showing(&palette_png()).load()),
        ("JPEG", showing(quarters(COLORS), ImageFormat::Jpeg).load()),
        ("WebP", by_extension("EXT_texture_webp", &image_file(quarters(COLORS), ImageFormat::WebP))),
        ("KTX2", by_extension("KHR_texture_basisu", &ktx2())),
    ];
    assert_alike(cube(), colored);
    let grey = [
        ("grey PNG", showing(quarters(GREYS).into_luma8().into(), ImageFormat::Png).load()),
        ("16-bit grey and alpha PNG", showing(quarters(GREYS).into_luma_alpha16().into(), ImageFormat::Png).load()),
    ];
    assert_alike(showing(quarters(GREYS), ImageFormat::Png), grey);
}

/// The cube as a GLB, after a program has compressed it with the extension given.
pub fn compressed(program: &str, options: &[&str], extension: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.glb"), cube().glb()).unwrap();
    let mut command = Command::new(program);
    let output = command.current_dir(&folder).args(["-i", "in.glb", "-o", "out.glb"]).args(options).output();
    let output = output.unwrap_or_else(|error| panic!("{program}, which tools/test installs: {error}"));
    assert!(output.status.success(), "{output:?}");
    let file = fs::read(folder.path().join("out.glb")).unwrap();
    assert!(String::from_utf8_lossy(&file).contains(extension));
    file
}

#[test]
fn compressed_geometry() {
    let meshopt = compressed("gltfpack", &["-cc"], "_meshopt_compression");
    let mut ratified = meshopt.clone();
    for at in (0..meshopt.len()).filter(|&at| meshopt[at..].starts_with(b"EXT_meshopt")) {
        ratified[at..at + 3].copy_from_slice(b"KHR");
    }
    let files = [
        ("quantised", compressed("gltfpack", &[], "KHR_mesh_quantization")),
        ("meshopt", compressed("gltfpack", &["-c"], "_meshopt_compression")),
        ("meshopt with filters", meshopt),
        ("KHR meshopt", ratified),
        ("Draco", compressed("draco_transcoder", &[], "KHR_draco_mesh_compression")),
    ];
    assert_alike(cube(), files.map(|(name, file)| (name, Model::from_bytes(name, &file).unwrap())));
}
