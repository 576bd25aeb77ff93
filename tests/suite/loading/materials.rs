//! Materials, images and their mip levels.

use celwright::scene::{Alpha, Filter, Material, OutlineWidth, Sampler, Wrap};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::assert_near;
use crate::support::gltf::{Gltf, Shape, png_file};

fn square_showing(width: u32, texels: &[[u8; 4]]) -> Gltf {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&png_file(width, texels));
    gltf
}

fn material(gltf: &Gltf) -> Material {
    gltf.load().materials.remove(0)
}

#[test]
fn colour_mips_average_light_and_data_mips_average_numbers() {
    let mut gltf = square_showing(2, &[[0, 0, 0, 255], [255; 4]]);
    gltf.json["materials"][0]["normalTexture"] = json!({ "index": 0 });
    let smallest: Vec<_> = gltf.load().images.iter().map(|image| (image.srgb, image.levels[1].clone())).collect();
    assert_eq!(smallest, [(true, vec![188, 188, 188, 255]), (false, vec![128, 128, 128, 255])]);
}

#[test]
fn clear_texels_do_not_tint_mips() {
    let model = square_showing(2, &[[200, 0, 0, 255], [0, 255, 0, 0]]).load();
    assert_eq!(model.images[0].levels[1], [200, 0, 0, 128]);
}

#[test]
fn every_value_survives_every_level_of_an_odd_sized_image() {
    for value in 0..=255 {
        let levels = square_showing(7, &[[value; 4]; 21]).load().images.remove(0).levels;
        assert_eq!(levels, [21, 3, 1].map(|texels| vec![value; 4 * texels]));
    }
}

#[test]
fn only_images_that_are_drawn_are_decoded() {
    let mut gltf = square_showing(1, &[[255; 4]]);
    let junk = json!({ "index": gltf.add_texture(b"not an image") });
    gltf.json["materials"][0]["pbrMetallicRoughness"]["metallicRoughnessTexture"] = junk.clone();
    gltf.push("materials", json!({ "emissiveTexture": junk }));
    assert_eq!(gltf.load().images.len(), 1);
}

#[test]
fn blending_is_dropped_only_where_alpha_is_one_everywhere() {
    let alpha = |texel: u8, factor: f32, vertex: f32| {
        let mut gltf = square_showing(2, &[[255; 4], [texel; 4]]);
        gltf.json["materials"][0]["alphaMode"] = json!("BLEND");
        gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, factor]);
        gltf.primitive()["attributes"]["COLOR_0"] =
            json!(gltf.add_accessor(&[[1.0; 4], [1.0; 4], [1.0; 4], [vertex; 4]]));
        material(&gltf).alpha
    };
    assert_eq!(alpha(255, 1.0, 1.0), Alpha::Opaque);
    assert_eq!([alpha(254, 1.0, 1.0), alpha(255, 0.9, 1.0), alpha(255, 1.0, 0.9)], [Alpha::Blend { order: 0 }; 3]);
}

#[test]
fn samplers_and_extensions_are_read() {
    let mut gltf = square_showing(1, &[[255; 4]]);
    let sampler = json!({ "magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648 });
    gltf.json["textures"][0]["sampler"] = json!(gltf.push("samplers", sampler));
    gltf.json["materials"][0]["emissiveFactor"] = json!([1, 0.5, 0]);
    gltf.json["materials"][0]["extensions"] = json!({
        "KHR_materials_emissive_strength": { "emissiveStrength": 4 },
        "KHR_materials_anisotropy": { "anisotropyStrength": 0.5, "anisotropyRotation": 1 },
        "KHR_materials_transmission": { "transmissionFactor": 1 },
    });
    let material = material(&gltf);
    let expected = Sampler {
        magnify: Filter::Nearest,
        minify: Filter::Linear,
        mipmaps: Some(Filter::Nearest),
        wrap: [Wrap::Clamp, Wrap::Mirror],
    };
    assert_eq!(material.base_texture.unwrap().sampler, expected);
    assert_eq!(material.emissive, Vec3::new(4.0, 2.0, 0.0));
    assert_eq!(material.anisotropy.map(|anisotropy| (anisotropy.strength, anisotropy.rotation)), Some((0.5, 1.0)));
    assert_eq!((material.alpha, material.base_color.w), (Alpha::Blend { order: 0 }, 0.25));
}

#[test]
fn hair_is_told_by_whole_words() {
    let is_hair = |name: &&str| Material { name: (*name).into(), ..Material::default() }.is_named_like_hair();
    let hair = ["hair", "HAIR.001", "N00_000_Hair_00_HAIR (Instance)", "frontHair2", "NPCHairBack", "M_hair01", "前髪"];
    assert!(hair.iter().all(is_hair));
    assert!(!["Chair", "CHAIR", "armchair_01", "Hairpin", "Mohair", ""].iter().any(is_hair));
}

#[test]
fn mtoon_wins_over_unlit_ignores_vertex_colours_and_keeps_its_order() {
    let with = |mtoon: Value| {
        let mut gltf = square_showing(1, &[[128; 4]]);
        gltf.primitive()["attributes"]["COLOR_0"] = json!(gltf.add_accessor(&[[0.0f32; 3]; 4]));
        gltf.json["materials"][0]["alphaMode"] = json!("BLEND");
        gltf.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {}, "VRMC_materials_mtoon": mtoon });
        gltf
    };
    let model = with(json!({ "outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.01 })).load();
    let toon = model.materials[0].mtoon.as_ref().unwrap();
    assert_eq!((toon.toony, toon.rim_power, toon.outline_width), (0.9, 5.0, OutlineWidth::ScreenHeights(0.01)));
    assert!(model.meshes[0].colors.is_empty());
    let orders = [(true, 0), (true, 9), (false, -9), (false, 0)].map(|(writes, offset)| {
        let alpha =
            material(&with(json!({ "transparentWithZWrite": writes, "renderQueueOffsetNumber": offset }))).alpha;
        let Alpha::Blend { order } = alpha else { panic!("{alpha:?}") };
        order
    });
    assert!(orders.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_vrm_0_material_is_converted() {
    let mut gltf = square_showing(1, &[[128; 4]]);
    gltf.json["extensions"]["VRM"]["materialProperties"] = json!([{
        "shader": "VRM/MToon",
        "keywordMap": { "_ALPHATEST_ON": true },
        "floatProperties": {
            "_ShadeShift": 0, "_ShadeToony": 0.9, "_Cutoff": 0.25, "_CullMode": 0, "_OutlineWidthMode": 1, "_OutlineWidth": 50,
            "_UvAnimScrollY": 2, "_UvAnimRotation": 0.5,
        },
        "vectorProperties": { "_Color": [0.5, 1, 0, 1], "_ShadeColor": [0, 0.5, 0, 1], "_MainTex": [0.125, 0.25, 2, 0.5] },
        "textureProperties": { "_MainTex": 0 },
    }]);
    let material = material(&gltf);
    let (toon, base) = (material.mtoon.unwrap(), material.base_texture.unwrap());
    assert_near(material.base_color.truncate(), [0.21404, 1.0, 0.0]);
    assert_near(toon.shade_color, [0.0, 0.21404, 0.0]);
    assert_near(Vec3::new(toon.toony, toon.shift, toon.uv_spin), [0.95, -0.05, std::f32::consts::PI]);
    assert_eq!((material.alpha, material.double_sided), (Alpha::Mask { cutoff: 0.25 }, true));
    assert_eq!((toon.outline_width, toon.uv_scroll), (OutlineWidth::Metres(0.5), Vec2::new(0.0, -2.0)));
    assert_eq!((base.transform.offset, base.transform.scale), (Vec2::new(0.125, 0.25), Vec2::new(2.0, 0.5)));
    assert_eq!((toon.shade_texture, toon.matcap_color), (Some(base), Vec3::ZERO));
}
