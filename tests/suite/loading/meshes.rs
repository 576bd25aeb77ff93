//! Normals, tangents, welding and adjacency.

use celwright::scene::{Edge, Mesh};
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use super::{assert_near, assert_sound, pose_at};
use crate::support::gltf::{Gltf, Shape};

fn mesh(gltf: &Gltf) -> Mesh {
    let mut model = gltf.load();
    assert_sound(&model, &pose_at(gltf, 0.0));
    model.meshes.remove(0)
}

fn patches(mesh: &Mesh, crease_degrees: f32) -> u32 {
    mesh.face_ids(crease_degrees).into_iter().max().unwrap() + 1
}

fn open_edges(mesh: &Mesh) -> usize {
    mesh.edges.as_flattened().iter().filter(|edge| edge.neighbour == Edge::OPEN).count()
}

#[test]
fn a_cube_has_six_patches_until_the_crease_angle_reaches_its_corners() {
    let cube = mesh(&Gltf::of(&Shape::cube()));
    assert_eq!((patches(&cube, 89.0), patches(&cube, 90.0), open_edges(&cube)), (6, 1, 0));
}

#[test]
fn a_uv_sphere_welds_into_one_closed_patch_at_any_scale() {
    for scale in [1e-6, 1.0, 1e6] {
        let mut shape = Shape::sphere(16);
        shape.positions.iter_mut().for_each(|position| *position *= scale);
        let gltf = Gltf::of(&shape);
        let sphere = mesh(&gltf);
        assert_eq!((patches(&sphere, 0.0), open_edges(&sphere)), (1, 0));
        assert_eq!(sphere.triangles.len(), shape.triangles.len() - 2 * 32, "each pole has 32 triangles with no area");
        assert_eq!(gltf.load().triangle_count(), shape.triangles.len());
    }
}

#[test]
fn primitives_weld_to_each_other_and_lend_each_other_attributes() {
    let mut gltf = Gltf::new();
    let mut right = Shape::default();
    right.add_square(2.0 * Vec3::X, Vec3::X, Vec3::Y);
    let (mut bare, mut colored) = (gltf.add_shape(&Shape::square()), gltf.add_shape(&right));
    bare["attributes"]["TEXCOORD_0"].take();
    colored["attributes"]["COLOR_0"] = json!(gltf.add_accessor(&[[0.5f32, 0.0, 0.0]; 4]));
    gltf.add_object(json!([bare, colored]));
    let mesh = mesh(&gltf);
    assert_eq!((patches(&mesh, 0.0), open_edges(&mesh)), (1, 6));
    assert_eq!(mesh.colors, [[Vec4::ONE; 4], [Vec4::new(0.5, 0.0, 0.0, 1.0); 4]].concat());
    assert_eq!(mesh.uvs[0], [vec![Vec2::ZERO; 4], right.uvs].concat());
}

#[test]
fn primitives_that_share_vertices_do_not_multiply_them() {
    let (cube, mut gltf) = (Shape::cube(), Gltf::new());
    let attributes = gltf.add_shape(&cube)["attributes"].take();
    let primitive = |triangle: &[u32; 3]| json!({ "attributes": attributes, "indices": gltf.add_scalars(triangle) });
    let primitives = cube.triangles.iter().map(primitive).collect();
    gltf.add_object(primitives);
    let mesh = mesh(&gltf);
    assert_eq!((mesh.positions.len(), mesh.parts.len()), (24, 12));
}

#[test]
fn the_two_sides_of_a_sheet_stay_apart() {
    for back in [[[2, 1, 0], [3, 2, 0]], [[3, 1, 0], [3, 2, 1]]] {
        let mut sheet = Shape::square();
        sheet.triangles.extend(back);
        let sheet = mesh(&Gltf::of(&sheet));
        assert_eq!((sheet.face_ids(180.0), open_edges(&sheet)), (vec![0, 0, 1, 1], 8));
    }
}

#[test]
fn a_fin_does_not_interrupt_the_sheet_that_it_stands_on() {
    let mut shape = Shape::default();
    shape.add_square(Vec3::new(1.0, 0.0, 1.0), Vec3::Z, Vec3::Y);
    shape.add_square(Vec3::ZERO, Vec3::X, Vec3::Y);
    shape.add_square(2.0 * Vec3::X, Vec3::X, Vec3::Y);
    assert_eq!(mesh(&Gltf::of(&shape)).face_ids(180.0), [0, 0, 1, 1, 1, 1]);
}

#[test]
fn a_great_many_faces_on_one_edge_are_paired() {
    let mut shape = Shape::square();
    shape.triangles = shape.triangles.repeat(20_000);
    assert_eq!(open_edges(&mesh(&Gltf::of(&shape))), 4 * 20_000);
}

#[test]
fn a_triangle_that_a_morph_opens_is_kept() {
    let mut shape = Shape::square();
    shape.positions[3] = shape.positions[2];
    let mut gltf = Gltf::of(&shape);
    assert_eq!(mesh(&gltf).triangles.len(), 1);
    let offsets = gltf.add_accessor(&[[0.0; 3], [0.0; 3], [0.0; 3], [-2.0f32, 0.0, 0.0]]);
    gltf.primitive()["targets"] = json!([{ "POSITION": offsets }]);
    assert_eq!(mesh(&gltf).triangles.len(), 2);
}

#[test]
fn missing_or_broken_normals_are_flat() {
    let mut missing = Gltf::of(&Shape::sphere(4));
    missing.primitive()["attributes"]["NORMAL"].take();
    let mut broken = Shape::sphere(4);
    broken.normals.iter_mut().zip([Vec3::ZERO, Vec3::NAN].iter().cycle()).for_each(|(normal, bad)| *normal = *bad);
    for mesh in [mesh(&missing), mesh(&Gltf::of(&broken))] {
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
            triangle
                .iter()
                .for_each(|&vertex| assert_near(mesh.normals[vertex as usize], (b - a).cross(c - a).normalize()));
        }
    }
}

#[test]
fn flat_normals_follow_a_morph() {
    let mut gltf = Gltf::of(&Shape::square());
    gltf.primitive()["attributes"]["NORMAL"].take();
    let tilt = gltf.add_accessor(&[[0.0; 3], [0.0, 0.0, -2.0f32], [0.0, 0.0, -2.0], [0.0; 3]]);
    gltf.primitive()["targets"] = json!([{ "POSITION": tilt }]);
    let mesh = mesh(&gltf);
    assert_eq!(mesh.morphs[0].normals.len(), mesh.normals.len());
    mesh.morphs[0]
        .normals
        .iter()
        .for_each(|&offset| assert_near(Vec3::Z + offset, Vec3::new(1.0, 0.0, 1.0).normalize()));
}

#[test]
fn a_spheres_tangents_run_east_and_its_bitangents_north_with_or_without_uvs() {
    let with_uvs = Gltf::of(&Shape::sphere(64));
    let mut without = with_uvs.clone();
    without.primitive()["attributes"]["TEXCOORD_0"].take();
    for mesh in [mesh(&with_uvs), mesh(&without)] {
        for (normal, tangent) in mesh.normals.iter().zip(&mesh.tangents).filter(|(normal, _)| normal.y.abs() < 0.99) {
            assert!(tangent.truncate().angle_between(Vec3::Y.cross(*normal)).to_degrees() < 2.0 && tangent.w == 1.0);
        }
    }
}

/// The reference implementation's tangent for each corner of a mesh.
struct Reference<'a>(&'a Mesh, Vec<[Vec4; 3]>);

impl bevy_mikktspace::Geometry for Reference<'_> {
    fn num_faces(&self) -> usize {
        self.1.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.positions[self.0.triangles[face][corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.normals[self.0.triangles[face][corner] as usize].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        (self.0.uvs[0][self.0.triangles[face][corner] as usize] * Vec2::new(1.0, -1.0)).into()
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        self.1[face][corner] = space.unwrap_or_default().tangent_encoded().into();
    }
}

#[test]
fn tangents_match_the_reference_mikktspace_on_warped_and_mirrored_uvs() {
    let mut shape = Shape::sphere(12);
    shape.triangles = shape.triangles[48..shape.triangles.len() - 48].to_vec();
    shape.uvs.iter_mut().for_each(|uv| *uv = Vec2::new((uv.x - 0.5).abs() + 0.05 * (9.0 * uv.y).sin(), uv.y * uv.y));
    let mesh = mesh(&Gltf::of(&shape));
    let mut reference = Reference(&mesh, vec![[Vec4::ZERO; 3]; mesh.triangles.len()]);
    bevy_mikktspace::generate_tangents(&mut reference).unwrap();
    for (&vertex, expected) in mesh.triangles.as_flattened().iter().zip(reference.1.as_flattened()) {
        let found = mesh.tangents[vertex as usize];
        assert!(found.abs_diff_eq(*expected, 2e-3), "{found} for {expected}");
    }
    assert!([1.0, -1.0].iter().all(|&sign| mesh.tangents.iter().any(|tangent| tangent.w == sign)));
}
