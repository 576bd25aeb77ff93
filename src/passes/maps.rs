//! Hands the rig's own images and its regions to the shaders.
//!
//! All images but the background share one buffer, so that any pass can read any of them through one binding.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{Mat3, Vec3};

use super::{
    draws::Draws,
    lights::Lights,
    part::Part,
    resident::{self, LINEAR_CLAMPED, Resident},
    view::View,
};
use crate::{
    gpu::{self, Buffer, Format, Result},
    graph::{Graph, Inputs},
    rig::keys::{MapFile, Region, ShadingModel, Style},
    scene::{Filter, Image, Sampler},
    shot::Shot,
};

/// `Maps` in `inputs/material.glsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MapsBlock {
    /// A bit for each region that the part has.
    pub regions: u32,
    /// The region that this draw is of, or -1 for what the regions leave.
    region: i32,
    first_triangle: u32,
    /// In the order of [`Style::maps`].
    images: [u32; 4],
    key_light: Vec3,
    key_has_position: f32,
    face_left: Vec3,
    face_forward: Vec3,
}

impl Style {
    fn maps(&self) -> [&MapFile; 4] {
        [&self.hair.shift_map, &self.lines.mask, &self.shading.bias_map, &self.shading.face_map]
    }
}

impl Part<'_> {
    /// The bits of `TEXTURES` from `REGIONS` up.
    pub fn map_bits(&self) -> u32 {
        let mut given = self.style.maps().map(MapFile::is_given);
        given[0] &= self.shading_model == ShadingModel::Hair;
        given.into_iter().rfold(0, |bits, given| bits << 1 | u32::from(given)) << 1 | u32::from(self.has_regions())
    }

    /// Whether it shares its triangles with other draws, each of which keeps only its own region.
    pub fn has_regions(&self) -> bool {
        self.maps.regions != 0
    }

    /// Whether a map decides where its shade lies.
    pub fn has_painted_shade(&self) -> bool {
        self.style.shading.bias_map.is_given() || self.style.shading.face_map.is_given()
    }
}

/// Something on the GPU, after what it was made from.
type Kept<K, T> = Option<(K, T)>;

#[derive(Default)]
pub(crate) struct ResidentMaps {
    images: Kept<Vec<Shared>, Buffer>,
    regions: Kept<(Vec<Region>, Vec<u32>), Buffer>,
    background: Kept<Option<Shared>, gpu::Image>,
    islands: Kept<(), Buffer>,
}

/// An image that equals only itself.
#[derive(Clone)]
struct Shared(Arc<Image>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn keep<K: PartialEq, T: Clone>(kept: &mut Kept<K, T>, key: K, make: impl FnOnce(&K) -> Result<T>) -> Result<T> {
    let made = match kept.take() {
        Some((known, made)) if known == key => made,
        _ => make(&key)?,
    };
    Ok(kept.insert((key, made)).1.clone())
}

/// An image's words in the buffer, as `inputs/images.glsl` reads them, are this header and then its levels.
fn header(image: &Image) -> Vec<u32> {
    let mut header = vec![image.width, image.height, image.levels.len() as u32 - 1];
    let mut start = header.len() + image.levels.len();
    for level in &image.levels {
        header.push(start as u32);
        start += level.len() / 4;
    }
    header
}

fn words(image: &Image) -> u64 {
    (header(image).len() + image.levels.iter().map(|level| level.len() / 4).sum::<usize>()) as u64
}

fn word_buffer(graph: &mut Graph, name: &str, pieces: &[&[u8]]) -> Result<Buffer> {
    let bytes = pieces.iter().map(|piece| piece.len() as u64).sum();
    graph.create_buffer(name, Some(Format::R32_UINT), bytes, pieces)
}

/// The first word is left empty, so that 0 can stand for no image.
fn image_buffer(graph: &mut Graph, images: &[Shared]) -> Result<Buffer> {
    let headers: Vec<_> = images.iter().map(|image| header(&image.0)).collect();
    let mut pieces: Vec<&[u8]> = vec![&[0; 4]];
    for (Shared(image), header) in images.iter().zip(&headers) {
        pieces.push(cast_slice(header));
        pieces.extend(image.levels.iter().map(Vec::as_slice));
    }
    word_buffer(graph, "the rig's images", &pieces)
}

/// A word for each triangle of the shared index buffer, from its island.
fn by_island(models: &[resident::ResidentModel], word: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut words = Vec::new();
    for (islands, slot) in models.iter().flat_map(|resident| resident.model.islands().iter().zip(&resident.meshes)) {
        // A model that is on the stage twice has its triangles once.
        if slot.triangle as usize >= words.len() {
            words.resize(slot.triangle as usize, 0);
            words.extend(islands.of_triangle.iter().map(|&island| word(island)));
        }
    }
    words
}

/// The input that gives each triangle its island.
pub(crate) fn island_ids(graph: &mut Graph, resident: &mut Resident) -> Result<Inputs> {
    let make = |_: &()| word_buffer(graph, "island IDs", &[cast_slice(&by_island(&resident.models, |island| island))]);
    Ok(Inputs::default().bind("island_ids", &keep(&mut resident.maps.islands, (), make)?))
}

fn face_axes(shot: &Shot, view: &View, resident: &Resident, actor: usize) -> [Vec3; 2] {
    let (pose, head) = (&shot.actors[actor].pose, resident.models[actor].anatomy().head);
    let world_from_model = head.map_or(pose.world_from_model, |head| head.world_from_model(pose));
    let axes = Mat3::from_mat4(view.view_from_world * world_from_model);
    [axes.x_axis, axes.z_axis].map(Vec3::normalize_or_zero)
}

/// Tells each part where its images are, and returns the inputs that hold them.
pub(crate) fn upload(
    graph: &mut Graph,
    resident: &mut Resident,
    shot: &Shot,
    view: &View,
    lights: &Lights,
    draws: &mut Draws,
) -> Result<Inputs> {
    let files = &shot.files;
    let maps = shot.styles.iter().flat_map(Style::maps).chain(shot.regions.iter().map(|region| &region.mask));
    let matcaps = shot.styles.iter().map(|style| files.picture(&style.reflection.image));
    let mut images = Vec::new();
    for image in maps.map(|map| files.map(map)).chain(matcaps).flatten().cloned().map(Shared) {
        images.extend((!images.contains(&image)).then_some(image));
    }
    let place = |image: Option<&Arc<Image>>| {
        let Some(image) = image else { return 0 };
        let before = images.iter().take_while(|other| !Arc::ptr_eq(&other.0, image));
        1 + before.map(|other| words(&other.0)).sum::<u64>() as u32
    };

    let key_light = lights.lamps.get(lights.key).copied().unwrap_or_default();
    for part in draws.parts.iter_mut().filter(|part| !images.is_empty() || part.has_regions()) {
        part.block.matcap = place(files.picture(&part.style.reflection.image));
        let face = part.style.shading.face_map.is_given().then(|| face_axes(shot, view, resident, part.address.actor));
        let [face_left, face_forward] = face.unwrap_or_default();
        part.maps = MapsBlock {
            regions: part.maps.regions,
            region: part.address.region.map_or(-1, |region| region as i32),
            first_triangle: part.indices.start / 3,
            images: part.style.maps().map(|map| place(files.map(map))),
            key_light: key_light.place,
            key_has_position: f32::from(!key_light.is_distant()),
            face_left,
            face_forward,
        };
    }

    let mut masks: Vec<_> = shot.regions.iter().map(|region| place(files.map(&region.mask))).collect();
    masks.resize(Shot::MAX_REGIONS, 0);
    let region_words = keep(&mut resident.maps.regions, (shot.regions.clone(), masks), |(regions, masks)| {
        let bits = |island| regions.iter().rfold(0, |bits, region| bits << 1 | u32::from(region.admits(island)));
        let triangles = if regions.is_empty() { Vec::new() } else { by_island(&resident.models, bits) };
        word_buffer(graph, "region masks and triangles", &[cast_slice(masks), cast_slice(&triangles)])
    })?;
    let image_words = keep(&mut resident.maps.images, images, |images| image_buffer(graph, images))?;

    let (picture, (white, _)) = (files.picture(&shot.settings.background.image), resident.texture(graph, 0, None)?);
    let background = keep(&mut resident.maps.background, picture.cloned().map(Shared), |picture| {
        picture.as_ref().map_or(Ok(white), |picture| resident::upload_image(graph, &picture.0))
    })?;
    let sampler = resident.sampler(graph, Sampler { mipmaps: Some(Filter::Linear), ..LINEAR_CLAMPED })?;
    Ok(Inputs::default()
        .bind("image_words", &image_words)
        .bind("region_words", &region_words)
        .bind("island_ids", &region_words)
        .bind("background_image", (&background, &sampler))
        .constant("BACKGROUND_IMAGE", picture.is_some())
        .constant("MATCAPS", draws.in_view().any(|part| part.block.matcap != 0))
        .constant("REGION_BORDERS", draws.in_view().any(Part::has_regions)))
}
