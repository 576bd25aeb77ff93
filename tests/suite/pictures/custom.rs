use celwright::{
    picture::Aov,
    rig::{Rig, declarations, keys::Kind},
};
use glam::{Vec2, Vec3, Vec4, vec2};
use serde_json::json;

use super::BYTE;
use crate::support::{
    desk::{Desk, assert_mentions},
    gltf::Shape,
    studio::*,
};

const BASE: Vec3 = Studio::BASE;

fn shading(desk: &Desk, name: &str, result: &str) -> String {
    let text = format!("vec3 custom_shade(Surface s, Lighting light, vec3 color) {{\n    return {result};\n}}");
    desk.write(name, text).display().to_string()
}

#[test]
fn a_shading_file_sees_the_surface_the_light_and_keyframed_properties() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    let result =
        "color * properties.gain * max(light.facing.x, 0.0) + properties.axis * abs(s.normal) + properties.tint.rgb";
    shading(&desk, "own.glsl", result);
    let rig = "shading.shader = 'own.glsl'\nranges.gain.max = 2\n[properties]\naxis = [0.1, 0, 0.2]\ntint = '#003f00'\n\
               gain = [{ time = 0, value = 0 }, { time = 1, value = 2 }]";
    studio.rig.overlay(Rig::open(desk.write("rig.toml", rig)).unwrap());
    let to_light = studio.aim("key", 40.0, 20.0);
    let mut created = Vec::new();
    for seconds in [0.25, 0.4, 0.5] {
        studio.seconds = seconds;
        studio.capture(Aov::Color).assert_matches(2.0 * BYTE, |place| {
            let normal = sphere_normal(place)?;
            Some(
                BASE * 2.0 * seconds * normal.dot(to_light).max(0.0)
                    + Vec3::new(0.1, 0.0, 0.2) * normal.abs()
                    + 0.0497 * Vec3::Y,
            )
        });
        created.push(studio.renderer.objects_created());
    }
    assert_eq!(created[1], created[2]);
    studio.set("shading.shader=").capture(Aov::Color).assert_matches(BYTE, |place| sphere_normal(place).map(|_| BASE));
}

#[test]
fn each_material_has_its_own_shader_and_properties_see_through_or_not() {
    let (desk, square) = (Desk::new(), Shape::square());
    let glass = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.5] } });
    let shapes =
        [("a", -0.9, json!({})), ("b", -0.3, json!({})), ("c", 0.3, plain(BASE.extend(1.0))), ("d", 0.9, glass)];
    let mut studio =
        Studio::new(&arrange(&shapes.map(|(name, x, material)| (name, &square, placed(0.2, x, 0.0, 0.0), material))));
    let red = shading(&desk, "red.glsl", "vec3(properties.level, 0.0, 0.0)");
    let green = shading(&desk, "green.glsl", "vec3(0.0, properties.level, 0.0)");
    studio.set(&format!("shading.shader={red} materials.b.shading.shader={green} materials.c.shading.shader="));
    let plate = studio.set("properties.level=1 materials.a.properties.level=0.25").capture(Aov::Color);
    for (x, expected) in [(-0.9, 0.25 * Vec3::X), (-0.3, Vec3::Y), (0.3, BASE), (0.9, Vec3::new(1.0, 0.5, 0.5))] {
        assert!(plate.at(x, 0.0).truncate().abs_diff_eq(expected, BYTE), "{x}: {}", plate.at(x, 0.0));
    }
}

#[test]
fn a_filter_reads_the_picture_the_gbuffer_the_lights_and_the_field_in_any_region() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    let text = "\u{feff}vec4 custom_filter(vec2 pixel) {\r\n Surface s;\r\n\
                float mirrored = picture(vec2(frame.picture_size.x, 0.0) + vec2(-pixel.x, pixel.y)).b;\r\n\
                if (!surface_at(pixel, s)) return vec4(0.0, 0.0, mirrored, 1.0);\r\n\
                float facing = gather_lights(s, style_of(s.draw).shadow).facing.x;\r\n\
                return vec4(abs(facing), silhouette_field(s).z / 432.0, mirrored, 1.0);\r\n}";
    studio.set(&format!("filter.shader={} position=-1.2,0,0", desk.write("own.glsl", text).display())).sized(540, 270);
    let to_light = studio.aim("key", 40.0, 20.0);
    let whole = studio.capture(Aov::Color);
    let shift = Vec2::X * 1.2;
    whole.assert_matches(3.0 * BYTE, |place| {
        let normal = sphere_normal(place + shift)?;
        Some(Vec3::new(normal.dot(to_light).abs(), (1.0 - normal.truncate().length()) / 4.0, 1.0))
    });
    whole.assert_matches(BYTE, |place| sphere_normal(place - shift).map(|_| Vec3::Z * BASE.z));
    studio.display().assert_matches(BYTE, |place| sphere_normal(place - shift).map(|_| srgb(Vec3::Z * BASE.z)));
    studio.renderer.limit_region(50_000);
    assert!(studio.capture(Aov::Color).difference(&whole) < 2.0 * BYTE);
}

#[test]
fn the_misprint_example_moves_red_and_blue_apart() {
    let mut studio = Studio::sphere();
    let plain = studio.capture(Aov::Color);
    studio.rig.overlay(Rig::open("examples/shaders/misprint.toml").unwrap());
    let printed = studio.set("properties.slip=20,8,0").capture(Aov::Color);
    let unfiltered = studio.set("filter.shader=").capture(Aov::Color);
    assert!(unfiltered.difference(&plain) > 0.1);
    let slip = vec2(5.0, -2.0) / printed.pixels_per_unit();
    let at = |place: Vec2| unfiltered.at(place.x, place.y);
    printed.assert_matches(1e-4, |place| {
        (place.abs().max_element() < 1.15).then(|| Vec3::new(at(place - slip).x, at(place).y, at(place + slip).z))
    });
}

#[test]
fn a_filter_reads_across_the_tiles_of_a_large_picture_and_leaves_its_aovs_alone() {
    let (mut studio, aovs) = (Studio::sphere(), [Aov::Color, Aov::Depth]);
    studio.rig.overlay(Rig::open("examples/shaders/misprint.toml").unwrap());
    let whole = studio.set("properties.slip=0,30,0 background.gradient=#000000").sized(16, 4200).picture(&aovs);
    let shot = studio.stage.shot(&studio.rig, 0.0, studio.size).unwrap();
    let tiled = studio.renderer.render_sampled(&shot, studio.size, 1, &aovs).unwrap();
    for (tiled, whole) in tiled.layers.iter().zip(&whole.layers) {
        let differs = |(a, b): &(&Vec4, &Vec4)| !a.abs_diff_eq(**b, 2.0 * BYTE);
        // Rounding may move a few edge pixels, where a seam would spoil a hundred rows.
        assert!(tiled.values.iter().zip(&whole.values).filter(differs).count() < 100, "{:?}", tiled.aov);
    }
}

#[test]
fn the_echo_example_inks_the_shade_at_even_distances_from_the_silhouette() {
    let mut studio = Studio::sphere();
    studio.rig.overlay(Rig::open("examples/shaders/echo.toml").unwrap());
    studio
        .set("shading.model=flat properties.spacing=40 properties.ink=#ff0000")
        .sized(1080, 1080)
        .aim("key", 180.0, 0.0);
    studio.capture(Aov::Color).assert_matches(BYTE, |place| {
        let from_line = (((1.0 - place.length()) * 432.0 / 40.0).fract() - 0.5).abs() * 40.0;
        let is_clear = (0.3..0.8).contains(&place.length()) && (from_line - 12.0).abs() > 6.0;
        is_clear.then_some(if from_line < 12.0 { Vec3::X } else { BASE })
    });
}

#[test]
fn a_mistake_gives_its_file_and_line_and_an_editor_keeps_the_last_good_shader() {
    let (desk, mut studio) = (Desk::new(), Studio::sphere());
    studio.set(&format!("shading.shader={}", shading(&desk, "own.glsl", "vec3(1.0, 0.0, 0.0)"))).display();
    let mut save = |result: &str| {
        shading(&desk, "own.glsl", result);
        studio.stage.forget_rig_files();
        let (shot, mistake) = studio.stage.shot_despite_shaders(&studio.rig, 0.0, studio.size).unwrap();
        assert_eq!(studio.stage.shot(&studio.rig, 0.0, studio.size).is_ok(), mistake.is_ok());
        let picture = studio.renderer.render(&shot, studio.size, &[Aov::Color]).unwrap();
        (picture.layers[0].values[135 * 270 + 135], mistake.err().map(|error| error.to_string()))
    };
    let (color, mistake) = save("shine");
    assert!(color.abs_diff_eq(Vec4::X + Vec4::W, BYTE));
    assert_mentions(&mistake.unwrap(), &["own.glsl:2: ", "shine"]);
    assert_eq!(save("vec3(0.0, 1.0, 0.0)"), (Vec4::Y + Vec4::W, None));

    let refusal = |settings: &str| desk.refusal(1, &format!("render blocks.gltf -o out.png --set {settings}"));
    assert_mentions(&refusal("filter.shader=own.glsl"), &["own.glsl"]);
    desk.write("empty.glsl", "");
    assert_mentions(&refusal("shading.shader=empty.glsl"), &["empty.glsl", "vec3 custom_shade("]);
    assert_mentions(&refusal("shading.shader=gone.glsl"), &["--set shading.shader", "gone.glsl"]);
    assert_mentions(&refusal("shading.shader=own.glsl --set properties.smooth=1"), &["`smooth` needs another name"]);
}

#[test]
fn a_property_keeps_its_type_and_range_in_every_layer() {
    let desk = Desk::new();
    let mut rig =
        Rig::open(desk.write("look.toml", "properties.glow = 1\nranges.glow = { min = -1, max = 4 }")).unwrap();
    let declared = declarations().iter().find(|declared| declared.key.kind == Kind::Property).unwrap();
    assert_eq!(rig.paths(declared), [["properties", "glow"]]);
    let key = rig.key(declared, &["properties", "glow"]);
    assert_eq!((key.kind, key.range.clone()), (Kind::Number, Some(-1.0..=4.0)));
    for wrong in ["properties.glow=5", "properties.glow=#ff0000", "materials.M.properties.glow=1,2,3"] {
        assert_mentions(&rig.set(wrong).unwrap_err().to_string(), &["`properties.glow` takes a number from -1 to 4"]);
    }
    assert_mentions(&rig.set("properties.my glow=1").unwrap_err().to_string(), &["`my glow` cannot name a property"]);

    desk.write("shot.toml", "\n[properties]\nglow = 9");
    assert_mentions(
        &desk.refusal(1, "render --rig look.toml --rig shot.toml -o out.png"),
        &["shot.toml:3:", "-1 to 4"],
    );
    rig.set("properties.glwo=2").unwrap();
    rig.set(&format!("shading.shader={}", shading(&desk, "own.glsl", "color * properties.glow"))).unwrap();
    assert_mentions(&Studio::sphere().stage.unmatched(&rig).concat(), &["`glwo`", "there are: `glow`"]);
}
