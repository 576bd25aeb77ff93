//! Shading that comes from the outline: blobs, rims and the distance field.

use celwright::picture::Aov;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::support::{gltf::*, studio::*};

/// A flat ring that faces the camera, and reaches out to 1.
fn disc(hole: f32) -> Shape {
    let mut disc = Shape::default();
    for step in 0..=256 {
        let way = Vec2::from_angle(step as f32 / 256.0 * std::f32::consts::TAU);
        disc.positions.extend([hole, 1.0].map(|radius| (way * radius).extend(0.0)));
        disc.triangles.extend(
            (step < 256).then(|| [[0, 1, 3], [0, 3, 2]].map(|t| t.map(|i| 2 * step + i))).into_iter().flatten(),
        );
    }
    Shape { normals: vec![Vec3::Z; disc.positions.len()], uvs: disc.positions.iter().map(|p| p.xy()).collect(), ..disc }
}

/// The mean angle in degrees between the blob normals and a unit sphere's at `center`.
fn error_from_sphere(studio: &mut Studio, center: Vec2, within: impl Fn(Vec2) -> bool) -> f32 {
    let plate = studio.set("shading.normals=silhouette").capture(Aov::ShadingNormal);
    let seen = plate.pixels().filter(|(place, _)| place.distance(center) < 0.995 && within(*place));
    let angle = |(place, value): (Vec2, glam::Vec4)| {
        let offset = place - center;
        value.truncate().angle_between(offset.extend((1.0 - offset.length_squared()).sqrt())).to_degrees()
    };
    let angles: Vec<_> = seen.map(angle).collect();
    angles.iter().sum::<f32>() / angles.len() as f32
}

#[test]
fn a_flat_disc_inflates_to_a_sphere_even_with_a_pinhole() {
    for hole in [0.0, 0.015] {
        let error =
            error_from_sphere(&mut Studio::new(&Gltf::of(&disc(hole))), Vec2::ZERO, |place| place.length() > 0.03);
        assert!(error < 5.0, "{error} degrees with a hole of {hole}");
    }
}

#[test]
fn what_covers_a_group_or_lies_past_the_border_is_not_its_silhouette() {
    let mut studio = Studio::new(&arrange(&[
        ("disc", &disc(0.0), placed(1.0, -0.9, 0.0, 0.0), json!({})),
        ("cover", &Shape::square(), placed(0.6, 0.0, 0.0, 1.0), json!({})),
    ]));
    let error =
        error_from_sphere(studio.set("lines.group=object"), Vec2::X * -0.9, |place| place.abs().max_element() > 0.61);
    assert!(error < 5.0, "{error} degrees");
}

#[test]
fn a_long_rectangles_blob_has_no_crease() {
    let place = Mat4::from_rotation_z(0.2) * Mat4::from_scale(Vec3::new(1.1, 0.3, 1.0));
    let mut studio = Studio::new(&arrange(&[("plank", &Shape::square(), place, json!({}))]));
    let plate = studio.set("shading.normals=silhouette").capture(Aov::ShadingNormal);
    let pixel = plate.pixels_per_unit().recip();
    for (at, normal) in
        plate.pixels().filter(|(at, _)| place.inverse().transform_point3(at.extend(0.0)).abs().max_element() < 0.8)
    {
        for next in [plate.at(at.x + pixel, at.y), plate.at(at.x, at.y + pixel)] {
            // A cylinder as thick as the plank turns by 3 degrees a pixel here.
            assert!(normal.truncate().angle_between(next.truncate()).to_degrees() < 5.0, "at {at}");
        }
    }
}

#[test]
fn the_field_gives_the_direction_and_distance_of_the_silhouette() {
    let plate = Studio::new(&Gltf::of(&disc(0.0))).capture(Aov::SilhouetteField);
    for (place, value) in plate.pixels().filter(|(place, _)| (0.15..0.98).contains(&place.length())) {
        assert!(value.truncate().xy().dot(place.normalize()) > 0.99, "{value} at {place}");
        assert!((value.z - (1.0 - place.length()) * plate.pixels_per_unit()).abs() < 1.5, "{value} at {place}");
    }
}

/// How many pixels of red rim lie on the way, over a black surface on a black background.
fn rim(plate: &Plate, from: Vec2, to: Vec2) -> f32 {
    plate.integral(from, to, |value| value.x)
}

fn rimmed(gltf: &Gltf) -> Studio {
    let mut studio = Studio::new(gltf);
    studio
        .sized(540, 540)
        .set("background.color=#000000 base.color=#000000 rim.width=24 rim.angle=0 rim.color=#ff0000");
    studio
}

#[test]
fn a_cubes_rims_have_their_width_on_the_sides_that_face_them() {
    let mut studio = rimmed(&arrange(&[(
        "cube",
        &Shape::cube(),
        Mat4::from_rotation_y(0.5) * placed(0.6, 0.0, 0.0, 0.0),
        json!({}),
    )]));
    let mut sides = |settings| {
        let plate = studio.set(settings).capture(Aov::Color);
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| rim(&plate, Vec2::ZERO, 1.2 * way))
    };
    for (settings, expected) in [
        ("", [12.0, 0.0, 0.0, 0.0]),
        ("rim2.width=10 rim2.angle=270 rim2.color=#ff0000", [12.0, 0.0, 0.0, 5.0]),
        ("rim.angle=120", [0.0, 10.39, 6.0, 5.0]),
    ] {
        let widths = glam::Vec4::from(sides(settings));
        assert!(widths.abs_diff_eq(expected.into(), 0.3), "{widths} with {settings}");
    }
}

#[test]
fn a_rim_follows_the_outer_shape_and_is_not_stolen_by_what_is_in_front() {
    let square = Shape::square();
    let mut studio = rimmed(&arrange(&[
        ("back", &square, placed(0.8, 0.0, 0.0, 0.0), json!({})),
        ("front", &square, placed(0.2, 0.98, 0.0, 1.0), json!({})),
        ("inner", &square, placed(0.2, -0.3, 0.0, 1.0), json!({})),
    ]));
    assert_eq!(rim(&studio.capture(Aov::Color), Vec2::X * -0.7, Vec2::X * 0.9), 0.0);
    // The front square covers the last 4.3 of the rim's 12 pixels.
    let showing = rim(&studio.set("lines.group=object").capture(Aov::Color), Vec2::ZERO, Vec2::X * 0.9);
    assert!((showing - 7.7).abs() < 1.0, "{showing}");
}

#[test]
fn rims_and_blob_shading_do_not_pop_as_the_object_drifts() {
    let mut studio = rimmed(&Gltf::of(&disc(0.0)));
    studio
        .set("base.color=#00ff00 shading.model=cel cel.shade=#000000 shading.normals=silhouette")
        .aim("key", -60.0, 0.0);
    let measures = (0..8).map(|eighth| {
        let drift = Vec2::new(1.0, 0.6) * eighth as f32 / 8.0 * Studio::HEIGHT / 540.0;
        let plate = studio.set(&format!("position=[{},{},0]", drift.x, drift.y)).capture(Aov::Color);
        let across = |y: f32, channel: usize| {
            plate.integral(drift + Vec2::new(0.0, y), drift + Vec2::new(1.1, y), |value| value[channel])
        };
        [0.0, 0.3, 0.6].into_iter().flat_map(|y| [across(y, 0), across(y, 1)]).collect::<Vec<_>>()
    });
    let measures: Vec<_> = measures.collect();
    for (first, later) in measures.iter().flat_map(|later| measures[0].iter().zip(later)) {
        assert!(*first > 10.0 && (first - later).abs() < 0.3, "{first} became {later}");
    }
}

#[test]
fn a_pose_is_held_on_twos() {
    let mut gltf = Gltf::of(&Shape::sphere(8));
    gltf.animate(0, "translation", &[0.0, 1.0], &[[0.0; 3], [2.0, 0.0, 0.0]]);
    let mut studio = Studio::new(&gltf);
    let frames = [0.0, 1.0, 2.0].map(|frame| {
        studio.seconds = frame / 24.0;
        studio.set("hold=2 background.color=#000000").display()
    });
    assert!(frames[0] == frames[1]);
    assert!(frames[1] != frames[2]);
}
