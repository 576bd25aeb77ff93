//! Where an outline lies, to a fraction of a pixel.

use celwright::{camera::Lens, picture::Aov};
use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::support::{gltf::*, studio::*};

pub fn cube_turn() -> Mat4 {
    Mat4::from_quat(Quat::from_rotation_z(0.1) * Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.7))
        * placed(0.6, 0.0, 0.0, 0.0)
}

pub fn turned_cube() -> Gltf {
    arrange(&[("cube", &Shape::cube(), cube_turn(), json!({}))])
}

pub fn distance_to_segment(place: Vec2, a: Vec2, b: Vec2) -> f32 {
    place.distance(a.lerp(b, ((place - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

/// The signed distance to the turned cube's outline.
fn cube_outline() -> impl Fn(Vec2) -> f32 {
    let corners: Vec<_> =
        Shape::cube().positions[..12].iter().map(|&corner| cube_turn().transform_point3(corner).xy()).collect();
    let pairs = corners.iter().flat_map(|&a| corners.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b);
    let sides: Vec<_> =
        pairs.filter(|&(a, b)| corners.iter().all(|&other| (b - a).perp_dot(other - a) > -1e-6)).collect();
    move |place| {
        let distance = sides.iter().map(|&(a, b)| distance_to_segment(place, a, b)).fold(f32::MAX, f32::min);
        if sides.iter().all(|&(a, b)| (b - a).perp_dot(place - a) >= 0.0) { -distance } else { distance }
    }
}

/// A pixel's coverage changes by 1 as an edge moves a pixel, so an error in coverage is an error in place.
#[track_caller]
fn assert_band(plate: &Plate, outline: impl Fn(Vec2) -> f32, [inner, outer]: [f32; 2], what: &str) {
    let mut errors = Vec::new();
    for (place, value) in plate.pixels().filter(|(place, value)| value.w > 0.0 || (0.4..1.2).contains(&place.length()))
    {
        let distance = outline(place) * plate.pixels_per_unit();
        let expected = ((distance + 0.5).min(outer) - (distance - 0.5).max(inner)).clamp(0.0, 1.0);
        assert!((value.w - expected).abs() <= 0.5, "{what}: {} of ink at {place}, not {expected}", value.w);
        if (distance - inner).abs() < 0.5 || (distance - outer).abs() < 0.5 {
            errors.push((value.w - expected).abs());
        }
    }
    errors.sort_by(f32::total_cmp);
    let most = errors[errors.len() * 99 / 100];
    assert!(most <= 0.25, "{what}: 1% is off by {most} px or more");
}

fn assert_outlines(mut studio: Studio, outline: impl Fn(Vec2) -> f32) {
    for (height, width) in [540, 1080].into_iter().flat_map(|height| [1.0, 3.0, 8.0, 32.0].map(|width| (height, width)))
    {
        for (placement, band) in [("center", [-0.5, 0.5]), ("inside", [-1.0, 0.0]), ("outside", [0.0, 1.0])] {
            let settings = format!("lines.silhouette.width={width} lines.silhouette.placement={placement}");
            let plate = studio.sized(height, height).set(&settings).capture(Aov::Lines);
            let band = band.map(|share| share * width * height as f32 / 1080.0);
            assert_band(&plate, &outline, band, &format!("{settings} at {height}"));
        }
    }
}

#[test]
fn a_spheres_outline_lies_within_a_quarter_pixel() {
    assert_outlines(Studio::sphere(), |place| place.length() - 1.0);
}

#[test]
fn a_cubes_outline_lies_within_a_quarter_pixel_with_round_joins() {
    assert_outlines(Studio::new(&turned_cube()), cube_outline());
}

#[test]
fn field_of_view_aspect_and_scale_leave_the_width_alone() {
    let mut studio = Studio::sphere();
    studio.set("lines.silhouette.width=8");
    for (degrees, width, scale) in [(5f32, 540, 1.0), (100.0, 540, 1.0), (30.0, 1300, 1e-3), (30.0, 500, 1e3)] {
        // The distance at which the sphere looks as large as it does to the studio's own camera.
        let tangent = (degrees.to_radians() / 2.0).tan() / (Studio::HEIGHT / 2.0);
        studio.look(Vec3::Z * scale / tangent.atan().sin(), Lens::Perspective { fov: degrees.to_radians() });
        let plate = studio.sized(width, 540).set(&format!("scale={scale}")).capture(Aov::Lines);
        assert_band(&plate, |place| place.length() - 1.0, [-2.0, 2.0], &format!("{degrees} degrees at {scale}"));
    }
}

#[test]
fn a_lines_width_holds_steady_as_its_object_drifts() {
    let mut studio = Studio::sphere();
    for (placement, width) in [("center", 2), ("center", 6), ("inside", 3), ("outside", 3)] {
        studio.sized(540, 540).set(&format!("lines.silhouette.width={width} lines.silhouette.placement={placement}"));
        let widths = (0..8).map(|eighth| {
            let drift = Vec2::new(1.0, 0.6) * eighth as f32 / 8.0 * Studio::HEIGHT / 540.0;
            let plate = studio.set(&format!("position=[{},{},0]", drift.x, drift.y)).capture(Aov::Lines);
            let across = |way: Vec2| plate.integral(drift + 0.97 * way, drift + 1.03 * way, |value| value.w);
            (0..360).map(|degrees| across(Vec2::from_angle((degrees as f32).to_radians()))).collect::<Vec<_>>()
        });
        let widths: Vec<_> = widths.collect();
        let spread = |at: usize| {
            widths.iter().map(|w| w[at]).fold(0.0, f32::max) - widths.iter().map(|w| w[at]).fold(9.0, f32::min)
        };
        let mut spreads: Vec<_> = (0..360).map(spread).collect();
        spreads.sort_by(f32::total_cmp);
        assert!(spreads[342] <= 0.2, "a {placement} line of {width} varies by {} px", spreads[342]);
    }
}

#[test]
fn an_edge_without_a_line_is_anti_aliased_by_its_coverage() {
    let mut studio = Studio::new(&turned_cube());
    let plate = studio.set("background.color=#00000000").capture(Aov::Color);
    assert_band(&plate, cube_outline(), [f32::MIN, 0.0], "the bare cube");
}

#[test]
fn a_hull_is_closed_round_hard_corners_and_as_wide_as_asked_round_a_sphere() {
    let mut studio = Studio::sphere();
    let darkness = |value: glam::Vec4| 1.0 - value.z;
    studio.sized(540, 540).set("base.color=#ffffff lines.method=hull lines.silhouette.width=12");
    for (gltf, widths) in [(None, 5.7..6.3), (Some(turned_cube()), 2.5..8.5)] {
        let plate = gltf.iter().fold(&mut studio, Studio::show).capture(Aov::Color);
        for way in (0..360).map(|degrees| Vec2::from_angle((degrees as f32).to_radians())) {
            let width = plate.integral(0.3 * way, 1.2 * way, darkness);
            assert!(widths.contains(&width), "{width} px towards {way}");
        }
    }
}
