//! Which edges get ink, and how much.

use celwright::{camera::Lens, picture::Aov};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use serde_json::json;

use super::outlines::{cube_turn, distance_to_segment, turned_cube};
use crate::support::{gltf::*, studio::*};

const KINDS: [&str; 5] = ["silhouette", "contour", "crease", "material", "intersection"];

/// At 540 high, with these kinds of line 3 pixels wide.
fn inked(gltf: &Gltf, kinds: &[&str]) -> Studio {
    let mut studio = Studio::new(gltf);
    studio.sized(540, 540);
    kinds.iter().for_each(|kind| _ = studio.set(&format!("lines.{kind}.width=6")));
    studio
}

/// Ink is solid along the curves that `distance` measures to, and absent away from them.
#[track_caller]
fn assert_ink_only_along(studio: &mut Studio, distance: impl Fn(Vec2) -> f32) {
    let plate = studio.capture(Aov::Lines);
    for (place, value) in plate.pixels() {
        let pixels = distance(place) * plate.pixels_per_unit();
        assert!(pixels > 0.6 || value.w > 0.9, "a gap at {place}");
        assert!(pixels < 3.0 || value.w == 0.0, "stray ink at {place}");
    }
}

fn square_outline(place: Vec2, half: f32) -> f32 {
    let beyond = place.abs() - half;
    (beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)).abs()
}

/// Where the ink crosses the way from `from` to `to`: how many pixels of it there are.
fn width(plate: &Plate, from: [f32; 2], to: [f32; 2]) -> f32 {
    plate.integral(from.into(), to.into(), |value| value.w)
}

#[test]
fn ink_closes_round_a_cubes_three_faces_and_leaves_its_hidden_edges() {
    let cube = Shape::cube();
    let faces = cube.positions.chunks(4).zip(cube.normals.chunks(4));
    let faces = faces.filter(|(_, normals)| cube_turn().transform_vector3(normals[0]).z > 0.0);
    let edges: Vec<_> = faces
        .flat_map(|(at, _)| (0..4).map(|i| [at[i], at[(i + 1) % 4]].map(|p| cube_turn().transform_point3(p).xy())))
        .collect();
    let distance = |place| edges.iter().map(|&[a, b]| distance_to_segment(place, a, b)).fold(f32::MAX, f32::min);
    assert_ink_only_along(&mut inked(&turned_cube(), &KINDS), distance);
}

#[test]
fn a_coarse_smooth_sphere_has_no_ink_inside_not_even_on_its_seam() {
    let seam_in_front = Mat4::from_rotation_x(0.4) * Mat4::from_rotation_y(3.0);
    let plate = inked(&arrange(&[("ball", &Shape::sphere(6), seam_in_front, json!({}))]), &KINDS).capture(Aov::Lines);
    assert_eq!(plate.mean(|place| place.length() < 0.9).w, 0.0);
    assert!(plate.mean(|place| place.length() > 0.9).w > 0.0);
}

#[test]
fn a_floor_at_a_grazing_angle_and_the_pictures_border_have_no_ink() {
    let mut floor = Shape::default();
    for tile in 0..40 * 40 {
        let middle = Vec3::new((tile % 40) as f32 - 19.5, 0.0, 9.5 - (tile / 40) as f32);
        floor.add_square(middle * 2.0, Vec3::X, Vec3::NEG_Z);
    }
    let mut studio = inked(&Gltf::of(&floor), &KINDS);
    let plate = studio.look(Vec3::new(0.3, 0.2, 0.0), Lens::Perspective { fov: 0.8 }).capture(Aov::Lines);
    assert_eq!(plate.mean(|place| place.y < -0.03).w, 0.0);
    assert!((width(&plate, [0.0, -0.05], [0.0, 0.05]) - 3.0).abs() < 0.2, "the horizon");
}

#[test]
fn a_sheet_just_above_another_in_the_same_mesh_is_outlined() {
    let mut sheets = Shape::default();
    sheets.add_square(Vec3::ZERO, 2.0 * Vec3::X, 2.0 * Vec3::Y);
    sheets.add_square(Vec3::Z * 0.01 * Studio::HEIGHT, 0.5 * Vec3::X, 0.5 * Vec3::Y);
    assert_ink_only_along(&mut inked(&Gltf::of(&sheets), &["contour"]), |place| square_outline(place, 0.5));
}

#[test]
fn a_cut_out_is_outlined_along_its_alpha() {
    let radius = |texel: u32| (Vec2::new((texel % 128) as f32, (texel / 128) as f32) / 64.0 - 63.5 / 64.0).length();
    let texels: Vec<_> =
        (0..128 * 128).map(|texel| [255, 255, 255, (127.5 + 2000.0 * (0.7 - radius(texel))) as u8]).collect();
    let mut gltf = Gltf::of(&Shape::square());
    gltf.paint_image(&png_file(128, &texels));
    gltf.json["materials"][0]["alphaMode"] = json!("MASK");
    assert_ink_only_along(&mut inked(&gltf, &KINDS), |place| (place.length() - 0.7).abs());
}

#[test]
fn a_sphere_through_a_wall_gets_an_intersection_line_and_a_material_line() {
    let gltf = arrange(&[
        ("wall", &Shape::square(), placed(2.0, 0.0, 0.0, 0.6), json!({})),
        ("ball", &Shape::sphere(96), Mat4::IDENTITY, json!({})),
    ]);
    for kind in ["intersection", "material"] {
        assert_ink_only_along(&mut inked(&gltf, &[kind]), |place| (place.length() - 0.8).abs());
    }
    assert_ink_only_along(&mut inked(&gltf, &["silhouette", "contour", "crease"]), |_| 1.0);
}

fn two_balls() -> Gltf {
    let ball = Shape::sphere(64);
    arrange(&[
        ("back", &ball, placed(0.7, -0.3, 0.0, -1.0), json!({})),
        ("front", &ball, placed(0.5, 0.4, 0.0, 1.0), json!({})),
    ])
}

#[test]
fn a_silhouette_goes_round_its_group_and_a_contour_across_it() {
    let mut studio = inked(&two_balls(), &["silhouette"]);
    let mut widths = |settings: &str| {
        let plate = studio.set(settings).capture(Aov::Lines);
        [-1.0, -0.1, 0.4, 0.9].map(|x| width(&plate, [x - 0.1, 0.0], [x + 0.1, 0.0]).round())
    };
    assert_eq!(widths(""), [3.0, 0.0, 0.0, 3.0]);
    assert_eq!(widths("lines.contour.width=4"), [3.0, 2.0, 0.0, 3.0]);
    assert_eq!(widths("lines.group=object"), [3.0, 3.0, 0.0, 3.0]);
    assert_eq!(widths("objects.front.lines.silhouette.width=10"), [3.0, 5.0, 0.0, 5.0]);
}

#[test]
fn lines_overlap_in_depth_order_without_notches() {
    let mut studio = inked(&two_balls(), &[]);
    studio.set("lines.group=object lines.silhouette.placement=outside");
    for [back, front] in [[48.0, 8.0], [8.0, 48.0]] {
        studio.set(&format!("objects.back.lines.silhouette.width={back} objects.back.lines.silhouette.color=#ff0000"));
        studio
            .set(&format!("objects.front.lines.silhouette.width={front} objects.front.lines.silhouette.color=#0000ff"));
        let plate = studio.capture(Aov::Color);
        plate.assert_matches(0.02, |place| {
            let pixels = |x: f32, radius: f32| (place.distance(Vec2::X * x) - radius) * plate.pixels_per_unit();
            let (to_back, to_front) = (pixels(-0.3, 0.7), pixels(0.4, 0.5));
            let borders = [to_front, to_front - front / 2.0, to_back, to_back - back / 2.0];
            let color = match borders.iter().position(|&border| border < 0.0) {
                Some(1) => Vec3::Z,
                Some(3) => Vec3::X,
                _ => Vec3::ONE,
            };
            borders.iter().all(|border| border.abs() > 1.2).then_some(color)
        });
    }
}

#[test]
fn a_contour_tapers_to_a_point_as_its_step_closes() {
    let mut sheets = Shape::default();
    sheets.add_square(Vec3::ZERO, 2.0 * Vec3::X, 2.0 * Vec3::Y);
    sheets.add_square(Vec3::new(0.0, -1.0, 0.1), Vec3::new(1.0, 0.0, 0.1), Vec3::Y);
    let plate = inked(&Gltf::of(&sheets), &["contour"]).set("lines.taper=60 lines.smoothing=8").capture(Aov::Lines);
    let widths = [-0.97, -0.8, -0.4, 0.1, 0.8].map(|x| width(&plate, [x, -0.1], [x, 0.1]));
    assert!(widths.is_sorted() && widths[0] < 0.5 && widths[1] > 0.5 && (widths[4] - 3.0).abs() < 0.1, "{widths:?}");
}

#[test]
fn crowded_lines_thin_and_a_line_alone_does_not() {
    let mut slats = Shape::default();
    slats.add_square(Vec3::X * -0.6, 0.3 * Vec3::X, Vec3::Y);
    (0..30).for_each(|slat| slats.add_square(Vec3::X * slat as f32 * 0.03, 0.0075 * Vec3::X, Vec3::Y));
    let mut studio = inked(&Gltf::of(&slats), &["silhouette"]);
    let crowd = |place: Vec2| (0.1..0.8).contains(&place.x) && place.y.abs() < 0.8;
    assert!(studio.capture(Aov::Lines).mean(crowd).w > 0.85);
    let plate = studio.set("lines.declutter=3").capture(Aov::Lines);
    assert!(plate.mean(crowd).w < 0.65, "{}", plate.mean(crowd).w);
    assert!((width(&plate, [-1.0, 0.0], [-0.8, 0.0]) - 3.0).abs() < 0.1);
}

#[test]
fn width_follows_light_and_depth() {
    let mut studio = inked(&two_balls(), &["silhouette"]);
    studio.set("lines.by_light=0.5").aim("key", 90.0, 0.0);
    let sides = |plate: Plate| [width(&plate, [-1.2, 0.0], [-0.6, 0.0]), width(&plate, [0.6, 0.0], [1.2, 0.0])];
    let [shaded, lit] = sides(studio.capture(Aov::Lines));
    assert!((shaded - 4.5).abs() < 0.2 && (lit - 1.5).abs() < 0.2, "{shaded} and {lit}");
    studio.set("lines.by_light=0 lines.by_depth=1").look(Vec3::Z * 5.0, Lens::Perspective { fov: 0.52 });
    let [far, near] = sides(studio.capture(Aov::Lines));
    assert!((near / far - 1.5).abs() < 0.1, "{near} and {far}");
}

#[test]
fn a_vertex_colour_mask_removes_a_line_without_tinting() {
    let mut gltf = Gltf::of(&Shape::square());
    let colors = [0.0, 1.0, 1.0, 0.0].map(|red| [red, 0.0, 0.0]);
    gltf.primitive()["attributes"]["COLOR_0"] = json!(gltf.add_accessor(&colors));
    let mut studio = inked(&gltf, &["silhouette"]);
    let plate = studio.set("lines.vertex_mask=red").capture(Aov::Lines);
    let widths = [
        width(&plate, [-1.1, 0.0], [-0.9, 0.0]),
        width(&plate, [0.0, 0.9], [0.0, 1.1]),
        width(&plate, [0.9, 0.0], [1.1, 0.0]),
    ];
    assert!(Vec3::from(widths).abs_diff_eq(Vec3::new(0.0, 1.5, 3.0), 0.1), "{widths:?}");
    assert_eq!(studio.capture(Aov::Color).at(0.0, 0.0), Vec4::ONE);
}

#[test]
fn auto_ink_is_a_darker_and_more_saturated_surface() {
    let mut studio = Studio::sphere();
    let ink = studio
        .set("lines.silhouette.width=20 lines.silhouette.color=auto lines.shade=#808080")
        .capture(Aov::Lines)
        .at(1.0, 0.0);
    assert!(ink.z < 0.3 * Studio::BASE.z && ink.x / ink.z < 0.7 * Studio::BASE.x / Studio::BASE.z, "{ink}");
    assert_eq!((studio.set("lines.silhouette.opacity=0.6").capture(Aov::Lines).at(1.0, 0.0).w * 255.0).round(), 153.0);
}

#[test]
fn a_soft_fold_is_inked_only_past_its_angle() {
    // A sheet that turns by 60 degrees over a strip a hundredth of a unit wide, with smooth normals.
    let mut sheet = Shape::default();
    for x in [-2.0f32, -0.005, 0.005, 2.0] {
        let normal = Vec3::new(0.5 * x.signum(), 0.0, 0.866);
        sheet.positions.extend([-2.0, 2.0].map(|y| Vec3::new(x, y, -0.577 * x.abs())));
        sheet.normals.extend([normal; 2]);
        sheet.uvs.extend([0.0, 1.0].map(|v| Vec2::new(x, v)));
    }
    sheet.triangles = [0, 2, 4].into_iter().flat_map(|i| [[i, i + 2, i + 3], [i, i + 3, i + 1]]).collect();
    let mut studio = inked(&Gltf::of(&sheet), &["crease"]);
    assert_ink_only_along(&mut studio, |_| 1.0);
    assert_ink_only_along(studio.set("lines.fold_angle=35"), |place| place.x.abs());
    assert_ink_only_along(studio.set("lines.fold_angle=70"), |_| 1.0);
}

#[test]
fn noise_is_held_for_its_frames() {
    let mut studio = Studio::sphere();
    studio.set("lines.silhouette.width=12 noise.amount=4 noise.hold=2");
    let frames = [0.0, 1.0, 2.0, 3.0].map(|frame| {
        studio.seconds = frame / 24.0;
        studio.capture(Aov::Lines)
    });
    assert!(frames[0] == frames[1] && frames[1] != frames[2] && frames[2] == frames[3]);
}
