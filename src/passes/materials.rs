//! Hands a material and its textures to `inputs/material.glsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3, Vec4};

use super::{draws::Draws, maps::MapsBlock, part::Part, resident::Resident};
use crate::{
    gpu::{Descriptor, Result},
    graph::{Graph, Inputs},
    rig::keys::{LineMask, ShadingModel},
    scene::{Alpha, MToon, Texture},
};

/// Texels of a blended material that are at least this opaque count as solid: they get depth, lines and shadows.
const SOLID_ALPHA: f32 = 0.95;

const TEXTURE_NAMES: [&str; 11] = [
    "base_texture",
    "normal_texture",
    "emissive_texture",
    "occlusion_texture",
    "anisotropy_texture",
    "shade_texture",
    "shift_texture",
    "matcap_texture",
    "rim_texture",
    "line_mask_texture",
    "motion_mask_texture",
];

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct UvMap {
    transform: [f32; 6],
    set: u32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct MaterialBlock {
    base: [f32; 4],
    emissive: Vec3,
    cutoff: f32,
    shade: Vec3,
    shift: f32,
    matcap: Vec3,
    shift_scale: f32,
    rim: Vec3,
    rim_power: f32,
    rim_lift: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    uv_spin: f32,
    uv_scroll: Vec2,
    anisotropy: Vec2,
    line_mask_channel: [f32; 4],
    part_triangle: u32,
    maps: [UvMap; TEXTURE_NAMES.len()],
    painted: MapsBlock,
}

/// Uniform blocks may have to start at multiples of 256 bytes.
const STRIDE: usize = size_of::<MaterialBlock>().next_multiple_of(256);

impl<'a> Part<'a> {
    /// The material's MToon, if that is how the part is shaded.
    fn mtoon(&self) -> Option<&'a MToon> {
        self.material.mtoon.as_ref().filter(|_| self.shading_model == ShadingModel::MToon)
    }

    /// The alpha under which a texel is not solid.
    pub fn cutoff(&self) -> Option<f32> {
        match self.material.alpha {
            Alpha::Opaque => None,
            Alpha::Mask { cutoff } => Some(cutoff),
            Alpha::Blend { .. } => Some(SOLID_ALPHA),
        }
    }

    /// Whether any of its texels can be solid.
    pub fn is_solid(&self) -> bool {
        self.cutoff().is_none_or(|cutoff| self.material.base_color.w >= cutoff)
    }

    fn has_inked_detail(&self) -> bool {
        self.style.detail.color.0[3] > 0 && self.material.base_texture.is_some()
    }

    /// Whether it has something to put in the G-buffer's second target.
    pub fn needs_extras(&self) -> bool {
        let [_, _, _, occlusion, .., line_mask, _] = self.textures();
        (self.map_bits() != 0 || self.has_inked_detail())
            || (self.mtoon().is_some() || self.material.emissive != Vec3::ZERO || self.cutoff().is_some())
            || (occlusion.is_some() || line_mask.is_some() || self.style.lines.vertex_mask != LineMask::None)
    }

    /// The textures that its style reads, in the order of [`TEXTURE_NAMES`].
    fn textures(&self) -> [Option<&'a Texture>; TEXTURE_NAMES.len()] {
        let (material, shading) = (self.material, &self.style.shading);
        [
            material.base_texture.as_ref(),
            material.normal_texture.as_ref().filter(|_| shading.normal_map > 0.0),
            material.emissive_texture.as_ref(),
            material.occlusion_texture.as_ref().filter(|_| shading.occlusion > 0.0),
            material.anisotropy.as_ref().and_then(|anisotropy| anisotropy.texture.as_ref()),
            self.mtoon().and_then(|mtoon| mtoon.shade_texture.as_ref()),
            self.mtoon().and_then(|mtoon| mtoon.shift_texture.as_ref()),
            self.mtoon().and_then(|mtoon| mtoon.matcap_texture.as_ref()),
            self.mtoon().and_then(|mtoon| mtoon.rim_texture.as_ref()),
            material.mtoon.as_ref().and_then(|mtoon| mtoon.outline_width_texture.as_ref()),
            material.mtoon.as_ref().and_then(|mtoon| mtoon.uv_animation_mask.as_ref()),
        ]
    }

    fn material_block(&self) -> MaterialBlock {
        let material = self.material;
        let map = |texture: &Texture| UvMap {
            transform: texture.transform.matrix().to_cols_array(),
            set: texture.uv_set as u32,
        };
        let mask_channel = (self.style.lines.vertex_mask as usize).checked_sub(1);
        let plain = MaterialBlock {
            base: material.base_color.to_array(),
            emissive: material.emissive,
            cutoff: self.cutoff().unwrap_or(0.0),
            normal_scale: material.normal_scale * self.style.shading.normal_map,
            occlusion_strength: material.occlusion_strength,
            anisotropy: Vec2::from_angle(material.anisotropy.as_ref().map_or(0.0, |anisotropy| anisotropy.rotation)),
            line_mask_channel: mask_channel.map_or(Vec4::ZERO, |channel| Vec4::AXES[channel]).to_array(),
            part_triangle: self.mesh.parts[self.address.part].triangles.start,
            maps: self.textures().map(|texture| texture.map(map).unwrap_or_default()),
            painted: self.maps,
            ..Default::default()
        };
        let Some(mtoon) = &material.mtoon else { return plain };
        MaterialBlock {
            shade: mtoon.shade_color,
            shift: mtoon.shift,
            shift_scale: if mtoon.shift_texture.is_some() { mtoon.shift_texture_scale } else { 0.0 },
            matcap: mtoon.matcap_color,
            rim: mtoon.rim_color,
            rim_power: mtoon.rim_power.max(1e-5),
            rim_lift: mtoon.rim_lift,
            uv_spin: mtoon.uv_spin,
            uv_scroll: mtoon.uv_scroll,
            ..plain
        }
    }
}

/// The material inputs of every part.
pub(crate) struct Materials {
    batches: Vec<Inputs>,
    batch_of_part: Vec<usize>,
}

impl Materials {
    pub fn upload(graph: &mut Graph, draws: &Draws, resident: &mut Resident) -> Result<Self> {
        let (mut bytes, mut batch_of_part) = (Vec::new(), Vec::new());
        let all = draws.batches(|_| true);
        for (index, batch) in all.iter().enumerate() {
            bytes.extend_from_slice(bytemuck::bytes_of(&batch.part.material_block()));
            bytes.resize((index + 1) * STRIDE, 0);
            batch_of_part.resize(batch.instances.end as usize, index);
        }
        let blocks = graph.upload("materials", &bytes)?;

        let mut batches = Vec::new();
        for (start, batch) in (0..).step_by(STRIDE).zip(all) {
            let (part, textures) = (batch.part, batch.part.textures());
            let moves = |mtoon: &MToon| mtoon.uv_scroll != Vec2::ZERO || mtoon.uv_spin != 0.0;
            let is_mapped = |texture: &&Texture| texture.uv_set != 0 || texture.transform.matrix() != Affine2::IDENTITY;
            let mut inputs = Inputs::default()
                .bind("material", Descriptor::Slice(blocks.clone(), start..start + STRIDE as u64))
                .constant(
                    "TEXTURES",
                    textures.iter().rfold(part.map_bits(), |bits, texture| bits << 1 | u32::from(texture.is_some())),
                )
                .constant("MOVING_UVS", part.material.mtoon.as_ref().is_some_and(moves))
                .constant("MAPPED_UVS", textures.iter().flatten().any(is_mapped))
                .constant("EVEN_ALPHA", part.material.even_alpha)
                .constant("VERTEX_COLORS", !part.mesh.colors.is_empty())
                .constant("MTOON", part.mtoon().is_some())
                .constant("ANISOTROPIC", part.material.anisotropy.is_some())
                .constant("INKED_DETAIL", part.has_inked_detail())
                .constant("NORMALS", part.normals as u32)
                .constant("CUTOUT", part.cutoff().is_some());
            for (name, texture) in TEXTURE_NAMES.into_iter().zip(textures) {
                let (image, sampler) = resident.texture(graph, part.address.actor, texture)?;
                inputs = inputs.bind(name, (&image, &sampler));
            }
            batches.push(inputs);
        }
        Ok(Self { batches, batch_of_part })
    }

    /// The frame's inputs, with those of the part at this index.
    pub fn of(&self, part: u32, frame: &Inputs) -> Inputs {
        frame.clone().with(&self.batches[self.batch_of_part[part as usize]])
    }
}
