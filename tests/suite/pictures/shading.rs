use std::collections::BTreeMap;

use celwright::picture::Aov;
use glam::{Mat4, Quat, Vec2, Vec3};
use serde_json::json;

use super::BYTE;
use crate::support::{gltf::*, studio::*};

const BASE: Vec3 = Studio::BASE;

/// A sphere under an oblique light, so that a flipped axis fails too. Also the directions to it and halfway to the eye.
fn lit_sphere(settings: &str) -> (Studio, Vec3, Vec3) {
    let mut studio = Studio::sphere();
    let to_light = studio.set(settings).aim("key", 50.0, 25.0);
    (studio, to_light, (to_light + Vec3::Z).normalize())
}

/// The colours that fill more of the sphere than anti-aliasing could.
pub fn tones(plate: &Plate) -> usize {
    let mut counts = BTreeMap::new();
    for (_, value) in plate.pixels().filter(|(place, _)| place.length() < 0.97) {
        *counts.entry(value.to_array().map(f32::to_bits)).or_insert(0) += 1;
    }
    let tones: Vec<usize> = counts.values().copied().filter(|&count| count > 150).collect();
    assert!(tones.iter().sum::<usize>() * 100 > counts.values().sum::<usize>() * 90, "much lies between the tones");
    tones.len()
}

#[test]
fn gooch_follows_its_equation_and_is_warm_towards_the_light() {
    let (mut studio, to_light, _) = lit_sphere("shading.model=gooch gooch.cool=#0000bc gooch.warm=#bcbc00");
    let (cool, warm) = (Vec3::new(0.0, 0.0, 0.503) + 0.25 * BASE, Vec3::new(0.503, 0.503, 0.0) + 0.5 * BASE);
    let expected = |place| sphere_normal(place).map(|normal| srgb(cool.lerp(warm, 0.5 + 0.5 * normal.dot(to_light))));
    studio.set("gooch.alpha=0.25 gooch.beta=0.5").display().assert_matches(3.0 * BYTE, expected);
    assert_eq!(tones(&studio.set("gooch.levels=3").display()), 3);
}

#[test]
fn cel_has_exactly_the_tones_asked_for() {
    let (mut studio, ..) = lit_sphere("shading.model=cel");
    for levels in 1..=6 {
        assert_eq!(tones(&studio.set(&format!("cel.levels={levels}")).display()), levels);
    }
}

#[test]
fn the_cel_border_lies_at_the_threshold_and_is_anti_aliased() {
    let (mut studio, to_light, _) =
        lit_sphere("shading.model=cel cel.threshold=0.3 cel.saturation=0 cel.shade=#bcbcbc");
    let plate = studio.capture(Aov::Color);
    plate.assert_matches(BYTE, |place| {
        let margin = sphere_normal(place)?.dot(to_light) - 0.3;
        (margin.abs() > 0.02).then(|| BASE * if margin > 0.0 { 1.0 } else { 0.503 })
    });
    let between = plate.pixels().filter(|(place, value)| place.length() < 0.9 && (0.28..0.47).contains(&value.y));
    assert!(between.count() > 100);
}

#[test]
fn the_darkest_default_tone_of_black_is_not_black() {
    let mut gltf = Gltf::of(&Shape::sphere(16));
    gltf.paint(plain(glam::Vec4::W));
    let mut studio = Studio::new(&gltf);
    studio.set("shading.model=cel").aim("key", 180.0, 0.0);
    assert!(studio.display().at(0.0, 0.0).truncate().min_element() > 2.0 * BYTE);
}

#[test]
fn a_ramp_gives_its_stops_as_bands_or_blends() {
    let stops = "ramp.stops.a.color=#ff0000 ramp.stops.b.at=0.5 ramp.stops.b.color=#00ff00 ramp.stops.c.at=0.75";
    let (mut studio, to_light, _) = lit_sphere(&format!("shading.model=cel {stops}"));
    let along = |place| sphere_normal(place).map(|normal| 0.5 + 0.5 * normal.dot(to_light));
    studio.capture(Aov::Color).assert_matches(2.0 * BYTE, |place| {
        let at = along(place).filter(|at| (at - 0.5).abs() > 0.015 && (at - 0.75).abs() > 0.015)?;
        Some(BASE * [Vec3::X, Vec3::X, Vec3::Y, Vec3::ONE, Vec3::ONE][(4.0 * at) as usize])
    });
    studio.set("ramp.blend=1").capture(Aov::Color).assert_matches(4.0 * BYTE, |place| {
        let at = along(place).filter(|at| (0.52..0.73).contains(at))?;
        Some(BASE * Vec3::Y.lerp(Vec3::ONE, 4.0 * (at - 0.5)))
    });
}

#[test]
fn phong_adds_three_tinted_terms_and_cuts_each_into_its_own_levels() {
    let (mut studio, to_light, halfway) = lit_sphere(
        "shading.model=phong phong.diffuse_levels=0 phong.specular_levels=0 phong.shininess=20 \
         phong.ambient.intensity=0.1 phong.ambient.tint=#ff0000ff phong.diffuse.intensity=0.6 phong.specular.intensity=0.3",
    );
    let terms = |normal: Vec3| Vec2::new(normal.dot(to_light), normal.dot(halfway).powi(20));
    let color = |terms: Vec2| 0.1 * Vec3::X + 0.6 * BASE * terms.x + 0.3 * terms.y;
    let lit = |place| sphere_normal(place).map(terms).filter(|terms| terms.x > 0.03);
    studio.capture(Aov::Color).assert_matches(2.0 * BYTE, |place| lit(place).map(color));

    let levels = Vec2::new(4.0, 2.0);
    let clear = |terms: &Vec2| ((*terms * levels).fract() - 0.5).abs().x < 0.4 && (terms.y - 0.5).abs() > 0.06;
    let cut = |place| {
        lit(place).filter(clear).map(|terms| color((terms * levels).floor().min(levels - 1.0) / (levels - 1.0)))
    };
    studio.set("phong.diffuse_levels=4 phong.specular_levels=2").capture(Aov::Color).assert_matches(2.0 * BYTE, cut);
}

#[test]
fn heat_blends_angle_and_distance_with_all_lights_counting_equally() {
    let mut studio = Studio::sphere();
    studio.set("shading.model=heat heat.cold=#0000ff heat.warm=#ff0000 heat.distance=0.25");
    let lights = [("key", Vec3::new(2.0, 1.0, 1.0), 1.0), ("other", Vec3::new(-1.0, 0.0, 3.0), 5.0)];
    for (name, Vec3 { x, y, z }, intensity) in lights {
        let keys = format!("kind=point space=world position=[{x},{y},{z}] range=3 intensity={intensity}");
        keys.split(' ').for_each(|key| _ = studio.set(&format!("lights.{name}.{key}")));
    }
    let range = 3.0 * 3f32.sqrt();
    studio.capture(Aov::Color).assert_matches(2.0 * BYTE, |place| {
        let normal = sphere_normal(place)?;
        let heat = |to: Vec3| 0.75 * (0.5 + 0.5 * normal.dot(to.normalize())) + 0.25 * (1.0 - to.length() / range);
        Some(Vec3::Z.lerp(Vec3::X, lights.iter().map(|light| heat(light.1 - normal)).sum::<f32>() / 2.0))
    });
}

const ONE_HIGHLIGHT: &str =
    "shading.model=hair cel.levels=1 hair.color=#ffffff33 hair.exponent=30 hair.second_strength=0";

#[test]
fn the_hair_highlight_lies_where_the_formula_puts_it_and_turns_with_the_tangent() {
    let (mut studio, _, halfway) = lit_sphere(ONE_HIGHLIGHT);
    for turn in [0.0, 0.6, std::f32::consts::FRAC_PI_2] {
        let turn = Quat::from_rotation_z(turn);
        studio.show(&arrange(&[("ball", &Shape::sphere(96), Mat4::from_quat(turn), plain(BASE.extend(1.0)))]));
        for (direction, across) in [("tangent", false), ("bitangent", true)] {
            studio.set(&format!("hair.direction={direction}")).capture(Aov::Color).assert_matches(
                3.0 * BYTE,
                |place| {
                    let normal = sphere_normal(place)?;
                    let tangent = (turn * Vec3::Y).cross(normal).normalize();
                    let strand = if across { normal.cross(tangent) } else { tangent };
                    Some(BASE + 0.2 * strand.cross(halfway).length().powi(30))
                },
            );
        }
    }
}

#[test]
fn the_shifted_hair_highlight_is_the_same_combed_or_with_mirrored_uvs() {
    let (mut studio, _, halfway) = lit_sphere(ONE_HIGHLIGHT);
    let expected = |place| Some(BASE + 0.2 * combed_sine(place, halfway, 0.3)?.powi(30));
    studio.set("hair.direction=combed hair.shift=0.3").capture(Aov::Color).assert_matches(3.0 * BYTE, expected);
    for flip in [Vec2::new(-1.0, 1.0), Vec2::new(1.0, -1.0)] {
        let mut shape = Shape::sphere(96);
        shape.uvs.iter_mut().for_each(|uv| *uv *= flip);
        studio.show(&arrange(&[("ball", &shape, Mat4::IDENTITY, plain(BASE.extend(1.0)))]));
        studio.set("hair.direction=bitangent").capture(Aov::Color).assert_matches(3.0 * BYTE, expected);
    }
}

#[test]
fn anisotropic_scales_lambert_and_ggx_by_the_brushing() {
    let (mut studio, to_light, halfway) = lit_sphere(
        "shading.model=anisotropic anisotropic.roughness=0.6 anisotropic.strength=0.7 anisotropic.ambient=0",
    );
    studio.capture(Aov::Color).assert_matches(4.0 * BYTE, |place| {
        let normal = sphere_normal(place)?;
        let tangent = Vec3::Y.cross(normal).normalize();
        let [n, t, b] = [normal, tangent, normal.cross(tangent)].map(|axis| axis.dot(halfway).abs());
        let (lambert, alpha_squared) = (normal.dot(to_light).max(0.0), 0.6f32.powi(4));
        let masking = |cosine: f32| cosine + (alpha_squared + (1.0 - alpha_squared) * cosine * cosine).sqrt();
        let ggx = alpha_squared / (n * n * (alpha_squared - 1.0) + 1.0).powi(2) / masking(lambert) / masking(normal.z);
        let brushing = n.powf(0.6) * (t.powf(0.6) + b.powf(0.6));
        // A root is steep near zero.
        (t.min(b) > 0.05).then(|| (BASE + 0.2 * ggx) * lambert * (0.3 + 0.7 * brushing))
    });
}

#[test]
fn anisotropic_defaults_leave_no_dark_hole_in_the_highlight() {
    let (mut studio, to_light, halfway) = lit_sphere("shading.model=anisotropic");
    let middle = studio.capture(Aov::Color).at(halfway.x, halfway.y).truncate();
    assert!(middle.cmpgt(BASE * halfway.dot(to_light)).all(), "{middle}");
}

#[test]
fn mtoon_follows_its_specification_unless_the_rig_says_otherwise() {
    let (mut studio, to_light, _) = lit_sphere("shading.model=auto mtoon.ambient=0");
    let (shade, rim, glow) = (Vec3::new(0.3, 0.1, 0.2), Vec3::new(0.2, 0.1, 0.0), Vec3::new(0.0, 0.1, 0.05));
    let mut material = plain(BASE.extend(1.0));
    material["emissiveFactor"] = json!(glow.to_array());
    material["extensions"] = json!({ "KHR_materials_unlit": {}, "VRMC_materials_mtoon": {
        "specVersion": "1.0", "shadeColorFactor": shade.to_array(), "shadingShiftFactor": -0.2, "shadingToonyFactor": 0.6,
        "parametricRimColorFactor": rim.to_array(), "parametricRimFresnelPowerFactor": 2.0, "parametricRimLiftFactor": 0.1,
    }});
    studio.show(&arrange(&[("ball", &Shape::sphere(96), Mat4::IDENTITY, material)]));
    studio.capture(Aov::Color).assert_matches(3.0 * BYTE, |place| {
        let normal = sphere_normal(place)?;
        let lit = ((normal.dot(to_light) - 0.2 + 0.4) / 0.8).clamp(0.0, 1.0);
        Some(shade.lerp(BASE, lit) + glow + rim * (1.1 - normal.z).min(1.0).powi(2))
    });
    studio
        .set("shading.model=flat")
        .capture(Aov::Color)
        .assert_matches(BYTE, |place| sphere_normal(place).map(|_| BASE));
}

#[test]
fn each_material_takes_its_own_model_and_keys() {
    let (ball, paint) = (Shape::sphere(32), plain(BASE.extend(1.0)));
    let mut studio = Studio::new(&arrange(&[
        ("left", &ball, placed(0.5, -0.6, 0.0, 0.0), paint.clone()),
        ("right", &ball, placed(0.5, 0.6, 0.0, 0.0), paint),
    ]));
    studio.set("materials.right.shading.model=gooch materials.right.gooch.alpha=0 materials.right.gooch.cool=#ff0000");
    studio.aim("key", 180.0, 0.0);
    let plate = studio.capture(Aov::Color);
    assert!(plate.at(-0.6, 0.0).truncate().abs_diff_eq(BASE, BYTE));
    assert!(plate.at(0.6, 0.0).truncate().abs_diff_eq(Vec3::X, BYTE));
}

#[test]
fn shading_normals_can_be_faceted_blurred_or_a_spheres() {
    let mut studio = Studio::new(&arrange(&[("cube", &Shape::cube(), placed(0.8, 0.0, 0.0, 0.0), json!({}))]));
    let on_face = |place: Vec2| (place.abs().max_element() < 0.75).then(|| place.extend(0.8).normalize());
    studio.set("shading.normals=sphere").capture(Aov::ShadingNormal).assert_matches(0.01, on_face);
    studio.capture(Aov::Normal).assert_matches(0.01, |place| on_face(place).map(|_| Vec3::Z));
    let blurred = studio.set("shading.normals=blurred").capture(Aov::ShadingNormal).at(0.75, 0.75).truncate();
    assert!(blurred.dot(Vec3::ONE.normalize()) > 0.9, "{blurred}");

    // Two rings make an octahedron.
    studio.show(&Gltf::of(&Shape::sphere(2))).set("shading.normals=faceted");
    studio.capture(Aov::ShadingNormal).assert_matches(0.02, |place| {
        let clear = place.abs().min_element() > 0.03 && place.abs().element_sum() < 0.95;
        clear.then(|| place.signum().extend(1.0).normalize())
    });
}

#[test]
fn auto_normals_round_a_face_and_nothing_else() {
    let cube = Shape::cube();
    let mut studio = Studio::new(&arrange(&[
        ("Face", &cube, placed(0.5, 0.0, 0.6, 0.0), json!({})),
        ("Surface", &cube, placed(0.5, 0.0, -0.6, 0.0), json!({})),
    ]));
    studio.set("shading.normals=auto shading.face=1").capture(Aov::ShadingNormal).assert_matches(0.02, |place| {
        let from_middle = place - Vec2::new(0.0, 0.6f32.copysign(place.y));
        let normal = if place.y > 0.0 { from_middle.extend(0.5).normalize() } else { Vec3::Z };
        (from_middle.abs().max_element() < 0.45).then_some(normal)
    });
}

#[test]
fn only_an_mtoon_face_is_rounded_by_its_own_key() {
    let mtoon = json!({ "extensions": { "VRMC_materials_mtoon": { "specVersion": "1.0" } } });
    for (material, rounded) in [(mtoon, true), (json!({}), false)] {
        let mut studio = Studio::new(&arrange(&[("face", &Shape::cube(), Mat4::IDENTITY, material)]));
        let plate = studio.set("shading.model=auto shading.normals=auto mtoon.face=1").capture(Aov::ShadingNormal);
        assert_eq!(plate.at(0.4, 0.0).x > 0.2, rounded);
    }
}

#[test]
fn heat_is_cut_into_levels_and_gooch_takes_more_colours_from_a_ramp() {
    assert_eq!(tones(&lit_sphere("shading.model=heat heat.distance=0 heat.levels=4").0.display()), 4);
    let (mut studio, to_light, _) = lit_sphere(
        "shading.model=gooch gooch.alpha=0 gooch.beta=0 ramp.blend=1 ramp.stops.a.color=#ff0000 \
         ramp.stops.b.at=0.5 ramp.stops.b.color=#00ff00 ramp.stops.c.at=1 ramp.stops.c.color=#0000ff",
    );
    studio.capture(Aov::Color).assert_matches(4.0 * BYTE, |place| {
        let cosine = sphere_normal(place)?.dot(to_light);
        (0.03..0.97)
            .contains(&cosine.abs())
            .then(|| Vec3::Y.lerp(if cosine > 0.0 { Vec3::Z } else { Vec3::X }, cosine.abs()))
    });
}

/// The sine between the halfway vector and a strand that is combed from the top of the sphere, then tilted.
fn combed_sine(place: Vec2, halfway: Vec3, shift: f32) -> Option<f32> {
    let normal = sphere_normal(place)?;
    Some((Vec3::Y.reject_from(normal).normalize() - shift * normal).normalize().cross(halfway).length())
}

#[test]
fn hair_has_a_second_highlight_in_its_own_colour_and_sharpens_at_half_height() {
    let (mut studio, _, halfway) = lit_sphere(ONE_HIGHLIGHT);
    studio.set(
        "hair.direction=combed hair.shift=0.3 hair.second_shift=-0.2 hair.second_exponent=10 hair.second_strength=0.4",
    );
    let lobes = |place| Some((combed_sine(place, halfway, 0.3)?.powi(30), combed_sine(place, halfway, -0.2)?.powi(10)));
    let color = |(first, second): (f32, f32)| BASE + 0.2 * first + 0.4 * BASE * second;
    studio.capture(Aov::Color).assert_matches(3.0 * BYTE, |place| lobes(place).map(color));
    studio.set("hair.sharpness=1").capture(Aov::Color).assert_matches(3.0 * BYTE, |place| {
        let (first, second) = lobes(place).filter(|(a, b)| (a - 0.5).abs() > 0.2 && (b - 0.5).abs() > 0.2)?;
        (place.length() < 0.85).then(|| color((first.round(), second.round())))
    });
    let even = studio.capture(Aov::Color);
    assert!(studio.set("hair.noise=0.2").capture(Aov::Color).difference(&even) > 0.15);
}

#[test]
fn strands_lie_across_the_files_anisotropy() {
    let (mut studio, _, halfway) = lit_sphere(ONE_HIGHLIGHT);
    let mut material = plain(BASE.extend(1.0));
    material["extensions"] =
        json!({ "KHR_materials_anisotropy": { "anisotropyRotation": std::f32::consts::FRAC_PI_2 } });
    studio.show(&arrange(&[("ball", &Shape::sphere(96), Mat4::IDENTITY, material)])).set("hair.direction=auto");
    studio.capture(Aov::Color).assert_matches(3.0 * BYTE, |place| {
        Some(BASE + 0.2 * Vec3::Y.cross(sphere_normal(place)?).normalize().cross(halfway).length().powi(30))
    });
}

#[test]
fn one_key_takes_the_highlights_off_every_model() {
    let own_keys = "hair.color=#ffffff00 hair.second_strength=0 phong.specular.intensity=0 anisotropic.specular=0";
    for model in ["phong", "hair", "anisotropic"] {
        let capture = |keys: &str| lit_sphere(&format!("shading.model={model} {keys}")).0.capture(Aov::Color);
        let matte = capture("shading.highlights=0");
        assert!(matte.difference(&capture(own_keys)) < BYTE && matte.difference(&capture("")) > 0.05, "{model}");
    }
}

#[test]
fn sphere_normals_follow_their_bone() {
    let mut gltf = Gltf::of(&Shape::square());
    let bone = gltf.push("nodes", json!({ "name": "middle" }));
    gltf.animate(bone, "translation", &[0.0, 1.0], &[[0.0, 0.0, -1.0], [0.6, 0.0, -1.0]]);
    let mut studio = Studio::new(&gltf);
    studio.set("shading.normals=sphere shading.bone=middle").seconds = 0.5;
    studio.capture(Aov::ShadingNormal).assert_matches(0.01, |place| {
        (place.abs().max_element() < 0.95).then(|| (place - Vec2::X * 0.3).extend(1.0).normalize())
    });
}
