use celwright::{picture::Aov, rig::Rig};
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use super::{BYTE, maps::painting};
use crate::support::{
    desk::{Desk, PROGRAM, assert_mentions},
    gltf::{Gltf, Shape},
    studio::*,
};

const BASE: Vec3 = Studio::BASE;

/// One mesh and one material: squares 0.6 wide at x = -0.8, 0 and 0.8.
fn three_squares() -> Gltf {
    let mut shape = Shape::default();
    for x in [-0.8, 0.0, 0.8] {
        shape.add_square(Vec3::X * x, 0.3 * Vec3::X, 0.3 * Vec3::Y);
    }
    let mut gltf = Gltf::of(&shape);
    gltf.paint(plain(BASE.extend(1.0)));
    gltf
}

#[track_caller]
fn assert_squares(plate: &Plate, colors: [Vec3; 3]) {
    plate.assert_matches(2.0 * BYTE, |place| {
        let square = (place.x / 0.8).round().clamp(-1.0, 1.0);
        ((place - Vec2::X * 0.8 * square).abs().max_element() < 0.28).then(|| colors[(square + 1.0) as usize])
    });
}

#[test]
fn what_has_no_skeleton_is_scenery_once_something_has_one() {
    let (square, material) = (Shape::square(), plain(BASE.extend(1.0)));
    let shapes = [("a", -0.8), ("b", 0.0), ("c", 0.8)]
        .map(|(name, x)| (name, &square, placed(0.3, x, 0.0, 0.0), material.clone()));
    let mut gltf = arrange(&shapes);
    let mut studio = Studio::new(&gltf);
    studio.set(
        "objects.c.base.color=#0000ff characters.base.color=#ff0000 scenery.base.color=#00ff00 base.color=#000000",
    );
    assert_squares(&studio.capture(Aov::Color), [Vec3::X, Vec3::X, Vec3::Z]);

    gltf.primitive()["attributes"]["JOINTS_0"] = json!(gltf.add_accessor(&[[0u8; 4]; 4]));
    gltf.primitive()["attributes"]["WEIGHTS_0"] = json!(gltf.add_accessor(&[[1.0f32, 0.0, 0.0, 0.0]; 4]));
    let joint = gltf.push("nodes", json!({ "matrix": shapes[0].2.to_cols_array() }));
    gltf.json["nodes"][0]["skin"] = json!(gltf.push("skins", json!({ "joints": [joint] })));
    assert_squares(&studio.show(&gltf).capture(Aov::Color), [Vec3::X, Vec3::Y, Vec3::Z]);
}

#[test]
fn islands_have_the_same_numbers_in_the_aov_in_info_and_in_a_region() {
    let (desk, mut studio) = (Desk::new(), Studio::new(&three_squares()));
    assert_squares(&studio.capture(Aov::IslandId), [1.0, 2.0, 3.0].map(|number| Vec3::X * number));
    desk.write("squares.glb", three_squares().glb());
    let listed: serde_json::Value = desk.says(PROGRAM, "info squares.glb --islands --json").parse().unwrap();
    assert_eq!(
        [&listed[2]["island"], &listed[2]["triangles"], &listed[2]["center"][0]],
        [&json!(3), &json!(2), &json!(0.8)]
    );
    assert_eq!(Gltf::of(&Shape::cube()).load().island_count(), 1);

    studio.set("regions.b.islands=3 regions.b.base.color=#00ff00 regions.a.islands=2-3 regions.a.base.color=#ff0000");
    assert_squares(&studio.set("materials.*.base.color=#0000ff").capture(Aov::Color), [Vec3::Z, Vec3::X, Vec3::Y]);
    assert_squares(&studio.set("regions.b.visible=false").capture(Aov::Color), [Vec3::Z, Vec3::X, Vec3::ONE]);
    assert_squares(
        &studio.set("regions.b.material=other visible=true").capture(Aov::Color),
        [Vec3::Z, Vec3::X, Vec3::X],
    );
}

#[test]
fn a_region_has_its_own_lines_and_casts_its_own_shadow() {
    let mut studio = Studio::new(&three_squares());
    studio.set("regions.r.islands=[1] regions.r.lines.silhouette.width=16");
    let plate = studio.capture(Aov::Lines);
    let ink = |x: f32| plate.integral(Vec2::new(x, 0.0), Vec2::new(x, 0.6), |value| value.w);
    assert!((ink(-0.8) - 4.0).abs() < 0.25 && ink(0.0) == 0.0, "{} {}", ink(-0.8), ink(0.0));

    let mut gltf = three_squares();
    let mut wall = Shape::default();
    wall.add_square(Vec3::NEG_Z, 2.0 * Vec3::X, 2.0 * Vec3::Y);
    let wall = gltf.add_shape(&wall);
    gltf.add_object(json!([wall]));
    studio
        .show(&gltf)
        .set("shading.model=cel lights.key.shadow=true regions.r.shadow.cast=false")
        .aim("key", 0.0, 40.0);
    let plate = studio.capture(Aov::Color);
    let [spared, shadowed] = [-0.8, 0.0].map(|x| plate.at(x, -40f32.to_radians().tan()));
    assert!(spared.abs_diff_eq(Vec4::ONE, BYTE) && shadowed.y < 0.6, "{spared} {shadowed}");
}

#[test]
fn a_mask_divides_triangles_along_an_anti_aliased_border() {
    const RADIUS: f32 = 0.6;
    let desk = Desk::new();
    let disc = painting(&desk, "disc.png", 1024, |place| Vec3::splat(f32::from(place.length() < RADIUS)).extend(1.0));
    let mut studio = Studio::new(&Gltf::of(&Shape::square()));
    let plate = studio
        .set(&format!("base.color=#000000 regions.r.mask={disc} regions.r.base.color=#ff0000"))
        .capture(Aov::Color);
    for step in 0..50 {
        let radius = plate.integral(Vec2::ZERO, 0.9 * Vec2::from_angle(0.127 * step as f32), |value| value.x);
        assert!((radius - RADIUS * plate.pixels_per_unit()).abs() < 0.3, "{step}: {radius}");
    }

    let mut glass = Gltf::of(&Shape::square());
    glass.paint(json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0.5] } }));
    let plate = studio.show(&glass).capture(Aov::Color);
    plate.assert_matches(2.0 * BYTE, |place| (place.length() < RADIUS - 0.02).then_some(Vec3::new(1.0, 0.5, 0.5)));
    plate.assert_matches(2.0 * BYTE, |place| (0.62..0.98).contains(&place.length()).then_some(Vec3::splat(0.5)));
}

#[test]
fn names_and_islands_that_are_not_there_are_reported_with_those_that_are() {
    let notice = |assignments: &str| {
        let mut studio = Studio::new(&arrange(&[("Tile", &Shape::square(), placed(1.0, 0.0, 0.0, 0.0), json!({}))]));
        studio.set(assignments);
        studio.stage.unmatched(&studio.rig).join("\n")
    };
    assert_mentions(&notice("shading.bone=Tlie"), &["`Tlie` is no joint", "`Tile`"]);
    assert_mentions(&notice("lights.key.objects=X*"), &["`X*` matches none of the objects", "`Tile`"]);
    assert_mentions(&notice("regions.r.islands=1 regions.r.material=X"), &["none of the materials", "`Tile`"]);
    assert_mentions(&notice("regions.r.islands=1,4"), &["no island 4", "1 to 1"]);
    assert_mentions(&notice("regions.r.cel.levels=3"), &["`r`", "covers nothing"]);
    assert_eq!(notice("shading.bone=Tile lights.key.objects=T* regions.r.islands=1 scenery.visible=false"), "");

    let mistake = |assignment: &str| Rig::default().set(assignment).unwrap_err().to_string();
    for islands in ["0", "3-2", "1.5", "hair"] {
        assert_mentions(&mistake(&format!("regions.r.islands={islands}")), &["whole numbers from 1"]);
    }
    assert_mentions(&mistake("materials.Hair.model=hair"), &["`materials.Hair.shading.model`"]);
    assert_mentions(&mistake("scenery.camera.fov=20"), &["under `scenery`", "whole picture"]);
}
