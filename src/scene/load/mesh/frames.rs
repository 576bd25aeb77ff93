//! Gives every vertex a unit normal and tangent, splitting it where its faces disagree.

use std::hash::BuildHasher;

use glam::{Vec2, Vec3, Vec4};
use optimesh::tangentspace::{TANGENT_COMPATIBLE, TANGENT_ZERO_FALLBACK, VertexStream, generate_tangents};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Finding tangents takes the square of the number of corners at one vertex, so more than these are taken in batches.
const CROWD: usize = 256;

/// The vertices that some triangles use, in their original order.
pub struct Frames {
    /// For each vertex, the one in the file that it is a copy of.
    pub origins: Vec<u32>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
}

/// The attributes that frames are made from. Any but `positions` may be empty.
pub struct Surface<'a> {
    pub positions: &'a [Vec3],
    pub normals: &'a [Vec3],
    pub tangents: &'a [Vec4],
    pub uvs: &'a [Vec2],
    /// Whether faces that are flat together may later bend apart.
    pub morphs: bool,
}

impl Frames {
    /// Renumbers `triangles` to match.
    pub fn new(surface: &Surface, triangles: &mut [[u32; 3]]) -> Self {
        let is_flat = surface.normals.is_empty();
        let given: Vec<_> = surface.normals.iter().map(|normal| normal.try_normalize()).collect();
        let faces = triangles.to_vec();
        let (origins, normals) = split(triangles, surface.positions.len(), |corner| {
            let face = faces[corner / 3];
            let flat = || face_normal(face.map(|vertex| surface.positions[vertex as usize])).unwrap_or(Vec3::Y);
            let normal = given.get(face[corner % 3] as usize).copied().flatten().unwrap_or_else(flat);
            let own_face = if is_flat && surface.morphs { corner / 3 } else { 0 };
            (normal.to_array().map(f32::to_bits), own_face as u32)
        });
        let normals: Vec<Vec3> = normals.into_iter().map(|(bits, _)| bits.map(f32::from_bits).into()).collect();

        // glTF ignores tangents that come without normals.
        let has_tangents = !is_flat && !surface.tangents.is_empty();
        if has_tangents || surface.uvs.is_empty() {
            let given = |origin: u32| if has_tangents { surface.tangents[origin as usize] } else { Vec4::ZERO };
            let tangents = origins.iter().zip(&normals).map(|(&origin, &normal)| upright(given(origin), normal));
            return Self { tangents: tangents.collect(), origins, normals };
        }
        let corners =
            corner_tangents(&gather(surface.positions, &origins), &normals, &gather(surface.uvs, &origins), triangles);
        let (copies, tangents) = split(triangles, origins.len(), |corner| corners[corner].map(f32::to_bits));
        let normals = gather(&normals, &copies);
        let tangents =
            tangents.into_iter().zip(&normals).map(|(bits, &normal)| upright(bits.map(f32::from_bits).into(), normal));
        Self { origins: gather(&origins, &copies), tangents: tangents.collect(), normals }
    }
}

pub fn face_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    // Unit sides keep the product in range at any scale. Adding zero clears negative zeros.
    (b - a).normalize_or_zero().cross((c - a).normalize_or_zero()).try_normalize().map(|normal| normal + Vec3::ZERO)
}

/// The values at some indices. An absent attribute stays absent.
pub fn gather<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { indices.iter().map(|&index| values[index as usize]).collect() }
}

/// A tangent at right angles to the normal. If there is none to go by, it runs round the Y axis.
fn upright(tangent: Vec4, normal: Vec3) -> Vec4 {
    let across = tangent.truncate().normalize_or_zero().reject_from_normalized(normal);
    if across.length_squared() > 1e-6 {
        across.normalize().extend(if tangent.w < 0.0 { -1.0 } else { 1.0 })
    } else {
        Vec3::Y.cross(normal).normalize_or(Vec3::X).extend(1.0)
    }
}

/// A tangent for each corner, zero where the UVs give no direction.
fn corner_tangents(positions: &[Vec3], normals: &[Vec3], uvs: &[Vec2], triangles: &[[u32; 3]]) -> Vec<[f32; 4]> {
    // Vertices with equal attributes count as one. Others seldom share a bucket, and it does no harm.
    let bucket = |vertex: usize| {
        let bits = [positions[vertex], normals[vertex], uvs[vertex].extend(0.0)]
            .map(|v| (v + 0.0).to_array().map(f32::to_bits));
        (FxBuildHasher.hash_one(bits) % positions.len() as u64) as usize
    };
    let (buckets, mut counts) = ((0..positions.len()).map(bucket).collect::<Vec<_>>(), vec![0; positions.len()]);
    triangles.as_flattened().iter().for_each(|&vertex| counts[buckets[vertex as usize]] += 1);
    let is_crowded = |triangle: &[u32; 3]| triangle.iter().any(|&vertex| counts[buckets[vertex as usize]] > CROWD);
    let (crowded, ordinary): (Vec<_>, Vec<_>) = triangles.iter().partition(|triangle| is_crowded(triangle));
    let ordinary = mikktspace(positions, normals, uvs, &ordinary);
    if crowded.is_empty() {
        return ordinary;
    }
    let apart: Vec<_> = (0..CROWD as u32 / 8).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
    let mut crowded = crowded.as_flattened().chunks(3 * apart.len()).flat_map(|batch| {
        mikktspace(&gather(positions, batch), &gather(normals, batch), &gather(uvs, batch), &apart[..batch.len() / 3])
    });
    let mut ordinary = ordinary.into_iter();
    let corners = triangles.iter().flat_map(|triangle| [is_crowded(triangle); 3]);
    corners.filter_map(|is_crowded| if is_crowded { crowded.next() } else { ordinary.next() }).collect()
}

/// Source: Mikkelsen 2008.
fn mikktspace(positions: &[Vec3], normals: &[Vec3], uvs: &[Vec2], triangles: &[[u32; 3]]) -> Vec<[f32; 4]> {
    fn stream<T: bytemuck::Pod>(values: &[T]) -> VertexStream<'_> {
        VertexStream { data: bytemuck::cast_slice(values), stride: size_of::<T>() }
    }
    let mut corners = vec![[0.0; 4]; triangles.len() * 3];
    generate_tangents(
        corners.as_flattened_mut(),
        Some(triangles.as_flattened()),
        stream(positions),
        stream(normals),
        stream(uvs),
        positions.len(),
        TANGENT_COMPATIBLE | TANGENT_ZERO_FALLBACK,
    );
    // glTF's V points down the image, and its bitangent up.
    for corner in &mut corners {
        corner[3] = -corner[3];
    }
    corners
}

/// Makes one vertex for each distinct value that a vertex has at its corners, and none for an unused one.
/// Returns each new vertex's origin and value. They stay in order, so that morph targets keep short runs.
fn split<T: Copy + Eq + std::hash::Hash>(
    triangles: &mut [[u32; 3]],
    vertex_count: usize,
    value_at: impl Fn(usize) -> T,
) -> (Vec<u32>, Vec<T>) {
    const UNSEEN: u32 = u32::MAX;
    let corners = triangles.as_flattened_mut();
    let mut made: Vec<(u32, T)> = Vec::with_capacity(vertex_count);
    let mut first_copy = vec![UNSEEN; vertex_count];
    let mut later_copies = FxHashMap::default();
    for (corner, vertex) in corners.iter_mut().enumerate() {
        let (wanted, first) = ((*vertex, value_at(corner)), &mut first_copy[*vertex as usize]);
        *vertex = match *first {
            UNSEEN => made.len() as u32,
            first if made[first as usize] == wanted => first,
            _ => *later_copies.entry(wanted).or_insert(made.len() as u32),
        };
        *first = (*first).min(*vertex);
        if *vertex as usize == made.len() {
            made.push(wanted);
        }
    }
    let (order, _) = super::counting_sort(made.len(), vertex_count, |copy| made[copy].0);
    let mut place = vec![0; made.len()];
    for (new, &copy) in order.iter().enumerate() {
        place[copy as usize] = new as u32;
    }
    for vertex in corners {
        *vertex = place[*vertex as usize];
    }
    order.into_iter().map(|copy| made[copy as usize]).unzip()
}
