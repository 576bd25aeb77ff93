//! The models' meshes and textures, on the GPU.

use std::{
    collections::hash_map::Entry,
    sync::{Arc, OnceLock},
};

use bytemuck::{Pod, cast_slice};
use glam::{UVec2, Vec2Swizzles, Vec3, Vec4};
use half::f16;
use rustc_hash::FxHashMap;

use crate::{
    gpu::{Buffer, Format, GpuError, Image, Result, Sampler},
    graph::{Graph, Inputs},
    rig::keys::{LineMethod, Normals, Style},
    scene::{self, Anatomy, Filter, Influence, Mesh, Model, Morph, Run, Texture, Wrap},
    shot::{Actor, Shot},
};

pub(crate) const LINEAR_CLAMPED: scene::Sampler =
    scene::Sampler { magnify: Filter::Linear, minify: Filter::Linear, mipmaps: None, wrap: [Wrap::Clamp; 2] };

/// Where one mesh starts in each of the shared buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeshSlot {
    pub vertex: u32,
    pub triangle: u32,
    pub influence: u32,
    pub morphs: Vec<u32>,
    /// For each part.
    pub runs: Vec<Arc<[Run]>>,
}

#[derive(Clone)]
pub(crate) struct ResidentModel {
    pub model: Arc<Model>,
    pub meshes: Vec<MeshSlot>,
    /// For each object that can deform, where its posed vertices go.
    pub posed: Vec<Option<u32>>,
    images: Vec<Image>,
    scene: String,
    anatomy: Arc<OnceLock<Anatomy>>,
}

impl ResidentModel {
    pub fn anatomy(&self) -> &Anatomy {
        self.anatomy.get_or_init(|| Anatomy::of(&self.model, &self.scene))
    }

    fn serves(&self, actor: &Actor) -> bool {
        Arc::ptr_eq(&self.model, &actor.model) && self.scene == actor.pose.scene
    }
}

/// The smooth patch that each triangle of each mesh belongs to.
pub(crate) struct FaceIds {
    pub triangles: Buffer,
    /// For each actor and mesh, the number of patches.
    pub counts: Vec<Vec<u32>>,
}

/// The vertex data that is found only once a rig asks for it.
#[derive(Clone, Copy, Default)]
struct Derived {
    smooth_normals: bool,
    face_weights: bool,
}

impl Derived {
    fn of(shot: &Shot) -> Self {
        let materials = || shot.actors.iter().flat_map(|actor| &actor.model.materials);
        let rounds_faces = |style: &Style| materials().any(|material| style.rounds_faces(material));
        Self {
            smooth_normals: shot
                .styles
                .iter()
                .any(|style| style.shading.normals == Normals::Blurred || style.lines.method == LineMethod::Hull),
            face_weights: shot.styles.iter().any(|style| style.shading.normals == Normals::Auto && rounds_faces(style)),
        }
    }
}

/// How far `blurred` normals are spread, as a share of the model's longest side.
const BLUR_RADIUS: f32 = 0.05;

/// Everything that stays on the GPU for as long as the same models are drawn.
pub(crate) struct Resident {
    /// One for each actor.
    pub models: Vec<ResidentModel>,
    pub indices: Buffer,
    /// The vertex and triangle buffers, and a stand-in for each optional input.
    pub inputs: Inputs,
    /// Face IDs, and the crease angle of each mesh that they were found for.
    pub face_ids: Option<(Vec<f32>, FaceIds)>,
    pub maps: super::maps::ResidentMaps,
    derived: Derived,
    white: Image,
    samplers: FxHashMap<scene::Sampler, Sampler>,
}

/// The shared buffers' contents, as `inputs/vertex.glsl`, `inputs/walk.glsl` and `skin.comp` read them.
#[derive(Default)]
struct Streams {
    positions: Vec<Vec4>,
    bases: Vec<[u32; 4]>,
    uvs: Vec<[f32; 4]>,
    colors: Vec<[f16; 4]>,
    triangles: Vec<[u32; 3]>,
    adjacency: Vec<[u32; 4]>,
    influences: Vec<[u16; 8]>,
    morph_offsets: Vec<[u32; 4]>,
}

impl Streams {
    fn add(&mut self, owner: &ResidentModel, index: usize, user: Option<usize>, derived: Derived) -> MeshSlot {
        let mesh = &owner.model.meshes[index];
        let face =
            user.filter(|_| derived.face_weights).map_or(&[][..], |object| &owner.anatomy().face_weights[object]);
        let smooth = user.filter(|_| derived.smooth_normals).map(|object| {
            let mesh_unit = owner.anatomy().model_from_mesh[object].determinant().abs().cbrt();
            mesh.smooth_normals(BLUR_RADIUS * owner.anatomy().size() / mesh_unit)
        });
        let mut slot = MeshSlot {
            vertex: self.positions.len() as u32,
            triangle: self.triangles.len() as u32,
            influence: self.influences.len() as u32,
            morphs: Vec::new(),
            runs: mesh.runs().into_iter().map(Into::into).collect(),
        };
        let face = face.iter().copied().chain(std::iter::repeat(0.0));
        self.positions.extend(mesh.positions.iter().zip(face).map(|(position, weight)| position.extend(weight)));
        self.bases.extend(mesh.normals.iter().zip(&mesh.tangents).enumerate().map(|(vertex, (&normal, tangent))| {
            let [welded, blurred] =
                smooth.as_ref().map_or([0; 2], |both| [0, 1].map(|kind| pack_unit(both[kind][vertex])));
            [pack_unit(normal), pack_unit(tangent.truncate()) & !1 | u32::from(tangent.w < 0.0), welded, blurred]
        }));
        self.uvs.extend((0..mesh.positions.len()).map(|vertex| {
            let [first, second] = [0, 1].map(|set| mesh.uvs[set].get(vertex).copied().unwrap_or_default());
            [first.x, first.y, second.x, second.y]
        }));
        if !mesh.colors.is_empty() {
            self.colors.resize(slot.vertex as usize, [f16::ONE; 4]);
            self.colors.extend(mesh.colors.iter().map(|color| color.to_array().map(f16::from_f32)));
        }
        self.triangles.extend(&mesh.triangles);
        self.adjacency.extend(
            mesh.parts.iter().flat_map(|part| part.triangles.clone().map(|triangle| pack_edges(mesh, part, triangle))),
        );
        self.influences.extend(mesh.influences.iter().flatten().map(pack_influence));
        for morph in &mesh.morphs {
            slot.morphs.push(self.morph_offsets.len() as u32);
            self.morph_offsets.extend(pack_morph(morph));
        }
        slot
    }
}

/// As `pack_unit` in `lib/packing.glsl`.
fn pack_unit(unit: Vec3) -> u32 {
    let p = unit.truncate() / unit.abs().element_sum();
    let p = if unit.z < 0.0 { (1.0 - p.yx().abs()).copysign(p) } else { p };
    bytemuck::cast(p.to_array().map(|component| (component * 32767.0).round() as i16))
}

fn pack_edges(mesh: &Mesh, part: &scene::Part, triangle: u32) -> [u32; 4] {
    let (corners, edges) = (mesh.triangles[triangle as usize], mesh.edges[triangle as usize]);
    let is_split = |side: usize| {
        let neighbour = edges[side].neighbour;
        let shares = |corner: usize| mesh.triangles[neighbour as usize].contains(&corners[corner % 3]);
        !(part.triangles.contains(&neighbour) && shares(side) && shares(side + 1))
    };
    let [a, b, c] = edges;
    let splits = (0..3).map(|side| u8::from(is_split(side)) << side).sum();
    [
        a.neighbour,
        b.neighbour,
        c.neighbour,
        u32::from_le_bytes([a.crease_degrees, b.crease_degrees, c.crease_degrees, splits]),
    ]
}

fn pack_influence(influence: &Influence) -> [u16; 8] {
    bytemuck::cast([influence.joints, influence.weights.map(|weight| (weight * 65535.0).round() as u16)])
}

fn pack_morph(morph: &Morph) -> impl Iterator<Item = [u32; 4]> {
    morph.positions.iter().enumerate().map(|(vertex, position)| {
        let normal = morph.normals.get(vertex).copied().unwrap_or_default();
        let [x, y, z] = ((normal / 2.0).clamp(Vec3::NEG_ONE, Vec3::ONE) * 511.0).round().as_ivec3().to_array();
        let normal = (x & 1023 | (y & 1023) << 10 | (z & 1023) << 20) as u32;
        [position.x.to_bits(), position.y.to_bits(), position.z.to_bits(), normal]
    })
}

impl Resident {
    /// Whether this is all that the shot needs.
    pub fn holds(&self, shot: &Shot) -> bool {
        let (has, needs) = (self.derived, Derived::of(shot));
        self.models.len() == shot.actors.len()
            && self.models.iter().zip(&shot.actors).all(|(own, actor)| own.serves(actor))
            && has.smooth_normals >= needs.smooth_normals
            && has.face_weights >= needs.face_weights
    }

    pub fn upload(graph: &mut Graph, shot: &Shot) -> Result<Self> {
        let mut streams = Streams::default();
        let derived = Derived::of(shot);
        let mut models: Vec<ResidentModel> = Vec::new();
        for actor @ Actor { model, pose, .. } in &shot.actors {
            if let Some(earlier) = models.iter().find(|earlier| earlier.serves(actor)) {
                models.push(earlier.clone());
                continue;
            }
            let images = model.images.iter().map(|image| upload_image(graph, image)).collect::<Result<_>>()?;
            let (meshes, posed, anatomy) = Default::default();
            let mut resident =
                ResidentModel { model: model.clone(), meshes, posed, images, scene: pose.scene.clone(), anatomy };
            let mut users = vec![None; model.meshes.len()];
            model.objects.iter().enumerate().for_each(|(index, object)| users[object.mesh] = Some(index));
            resident.meshes =
                users.into_iter().enumerate().map(|(mesh, user)| streams.add(&resident, mesh, user, derived)).collect();
            models.push(resident);
        }
        let mut vertices = streams.positions.len() as u64;
        for ResidentModel { model, posed, .. } in &mut models {
            for mesh in model.objects.iter().map(|object| &model.meshes[object.mesh]) {
                let deforms = !mesh.influences.is_empty() || !mesh.morphs.is_empty();
                posed.push(deforms.then_some(vertices as u32));
                vertices += if deforms { mesh.positions.len() as u64 } else { 0 };
            }
        }
        GpuError::check_size("the number of posed vertices", vertices, graph.gpu.limits.max_texel_buffer_elements)?;

        let (floats, words) = (Format::R32G32B32A32_SFLOAT, Format::R32G32B32A32_UINT);
        let indices = stream(graph, "indices", Format::R32_UINT, &streams.triangles, 0)?;
        let inputs = Inputs::default()
            .bind("indices", &indices)
            .bind("adjacency", &stream(graph, "adjacency", words, &streams.adjacency, 0)?)
            .bind("positions", &stream(graph, "positions", floats, &streams.positions, vertices)?)
            .bind("bases", &stream(graph, "normals and tangents", words, &streams.bases, vertices)?)
            .bind("uvs", &stream(graph, "uvs", floats, &streams.uvs, 0)?)
            .bind("colors", &stream(graph, "vertex colours", Format::R32G32_UINT, &streams.colors, 0)?)
            .bind("influences", &stream(graph, "joints and weights", words, &streams.influences, 0)?)
            .bind("morph_offsets", &stream(graph, "morph targets", words, &streams.morph_offsets, 0)?);
        let white = graph.create_texture("white", Format::R8G8B8A8_UNORM, UVec2::ONE, &[&[255; 4]])?;
        let mut resident = Self {
            models,
            indices,
            inputs,
            face_ids: None,
            maps: Default::default(),
            derived,
            white,
            samplers: FxHashMap::default(),
        };

        // A shader must be given even the inputs that its constants turn off.
        let no_words = graph.create_texture("unused", Format::R32_UINT, UVec2::ONE, &[&[0; 4]])?;
        let (white, sampler) = resident.texture(graph, 0, None)?;
        resident.inputs = (resident.inputs)
            .bind("gbuffer_extras", &no_words)
            .bind("gbuffer_details", &no_words)
            .bind("field_atlas", (&white, &sampler))
            .bind("mask_atlas", (&white, &sampler))
            .bind("wet_wash", (&white, &sampler))
            .bind("fields", &graph.create_buffer("unused", Some(words), 32, &[&[0; 32]])?)
            .bind("transparent_color", &white)
            .bind("transparent_depth", &white)
            .bind("shadow_atlas", (&white, &sampler));
        Ok(resident)
    }

    /// One of an actor's textures, or white.
    pub fn texture(&mut self, graph: &Graph, actor: usize, texture: Option<&Texture>) -> Result<(Image, Sampler)> {
        let image = texture.map_or(&self.white, |texture| &self.models[actor].images[texture.image]).clone();
        Ok((image, self.sampler(graph, texture.map(|texture| texture.sampler).unwrap_or_default())?))
    }

    pub fn sampler(&mut self, graph: &Graph, sampler: scene::Sampler) -> Result<Sampler> {
        Ok(match self.samplers.entry(sampler) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry.insert(Sampler::new(&graph.gpu, sampler)?).clone(),
        })
    }
}

/// A buffer that starts with `items`, and has room for at least `room` of them.
fn stream<T: Pod>(graph: &mut Graph, name: &str, texel: Format, items: &[T], room: u64) -> Result<Buffer> {
    graph.create_buffer(name, Some(texel), room.max(items.len() as u64) * size_of::<T>() as u64, &[cast_slice(items)])
}

/// Leaves out the levels that are larger than the device allows.
pub(super) fn upload_image(graph: &mut Graph, image: &scene::Image) -> Result<Image> {
    let size = |level: usize| (UVec2::new(image.width, image.height) >> level as u32).max(UVec2::ONE);
    let first = (0..).take_while(|&level| size(level).max_element() > graph.gpu.limits.max_image_dimension2_d).count();
    let levels: Vec<_> = image.levels[first..].iter().map(Vec::as_slice).collect();
    let format = if image.srgb { Format::R8G8B8A8_SRGB } else { Format::R8G8B8A8_UNORM };
    graph.create_texture(&image.name, format, size(first), &levels)
}
