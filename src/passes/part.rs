//! One part of one object, with everything about it settled for this frame.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec3Swizzles};

use super::{auto, maps::MapsBlock, resident::ResidentModel, view::View};
use crate::{
    rig::keys::{Auto, HatchMode, LineMethod, LinePlacement, Normals, ShadingModel, Style},
    scene::{Bounds, Material, Mesh, Run},
    shot::Shot,
};

/// `Draw` in `inputs/draws.glsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawBlock {
    view_from_mesh: [f32; 12],
    first_vertex: u32,
    first_rest_vertex: u32,
    first_triangle: u32,
    pub hull_width: f32,
    pub object: u32,
    pub material: u32,
    pub group: u32,
    pub style: u32,
    shading_model: u32,
    normals: u32,
    hair_direction: u32,
    pub lights: u32,
    line_widths: [f32; 5],
    glass: u32,
    pub matcap: u32,
    pub shader: u32,
    line_color: [f32; 4],
    sphere: [f32; 4],
    rest_from_mesh: [f32; 12],
    rest_scale: f32,
    crown: Vec2,
    toony: f32,
    pub field: i32,
    rest_of_texel: [u32; 3],
}

/// The columns of an affine matrix, as a GLSL `mat4x3`.
pub(crate) fn affine_columns(matrix: Mat4) -> [f32; 12] {
    Affine3A::from_mat4(matrix).to_cols_array()
}

/// Which part of which object of which actor, in which style.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub actor: usize,
    pub object: usize,
    pub part: usize,
    /// Which of the shot's regions, or none for what they leave of the part.
    pub region: Option<usize>,
    pub style: usize,
}

#[derive(Clone)]
pub(crate) struct Part<'a> {
    pub block: DrawBlock,
    pub maps: MapsBlock,
    pub address: Address,
    pub mesh_index: usize,
    pub mesh: &'a Mesh,
    pub material: &'a Material,
    /// The first actor whose materials are the same as its own actor's, and the material's index there.
    pub shared_material: (usize, u32),
    pub style: &'a Style,
    pub shading_model: ShadingModel,
    /// `Auto` only if the part's object has a face to round.
    pub normals: Normals,
    /// In view space.
    pub bounds: Bounds,
    /// Whether it, or its ink, can show in the picture.
    pub in_view: bool,
    /// In the shared index buffer.
    pub indices: Range<u32>,
    pub runs: Arc<[Run]>,
    pub mirrored: bool,
    /// Whether it is a flat sheet under everything else. It then shadows nothing, and is a group apart.
    pub is_floor: bool,
}

impl<'a> Part<'a> {
    /// `outlined` is [`auto::has_outlines`] of its model. The block's IDs count from the start of that model.
    pub fn new(shot: &'a Shot, view: &View, slots: &ResidentModel, address: Address, outlined: bool) -> Self {
        let actor = &shot.actors[address.actor];
        let (object, pose) = (&actor.model.objects[address.object], &actor.pose.objects[address.object]);
        let (mesh, slot) = (&actor.model.meshes[object.mesh], &slots.meshes[object.mesh]);
        let (material_index, style_index) = (pose.materials[address.part], address.style);
        let (material, style) = (&actor.pose.materials[material_index], &shot.styles[style_index]);
        let bounds = pose.bounds.transformed(view.view_from_world);
        let auto_lines =
            auto::lines(material, &style.lines, outlined, view.pixel_size(-bounds.center().z) * view.size.y as f32);
        let line_width = |kind: usize| match style.lines.kinds()[kind].width {
            Auto::Given(width) => width,
            Auto::Auto => auto_lines.widths[kind],
        };
        let line_widths: [f32; 5] = std::array::from_fn(line_width);
        let widening = (shot.readable_line / line_widths.into_iter().fold(1e-6, f32::max)).max(1.0);
        let has_face = || {
            let anatomy = slots.anatomy();
            anatomy.head.is_some() && !anatomy.face_weights[address.object].is_empty()
        };
        let shading_model = style.shading_model(material);
        let normals = match style.shading.normals {
            Normals::Auto if !style.rounds_faces(material) || !has_face() => Normals::Mesh,
            chosen => chosen,
        };
        let triangles = &mesh.parts[address.part].triangles;
        let block = DrawBlock {
            view_from_mesh: affine_columns(view.view_from_world * pose.world_from_mesh),
            first_vertex: slots.posed[address.object].filter(|_| super::skin::deforms(pose)).unwrap_or(slot.vertex),
            first_rest_vertex: slot.vertex,
            first_triangle: slot.triangle,
            object: address.object as u32,
            material: material_index as u32,
            style: style_index as u32,
            field: -1,
            rest_scale: 1.0,
            shading_model: shading_model as u32,
            normals: normals as u32,
            hair_direction: style.hair_direction(material) as u32,
            line_widths: line_widths.map(|width| width * widening),
            line_color: auto_lines.color.to_array(),
            toony: material.mtoon.as_ref().map_or(1.0, |mtoon| mtoon.toony),
            ..Default::default()
        };
        let mut part = Self {
            block,
            maps: MapsBlock::default(),
            address,
            mesh_index: object.mesh,
            mesh,
            material,
            shared_material: (address.actor, material_index as u32),
            style,
            shading_model,
            normals,
            bounds,
            in_view: false,
            indices: 3 * (slot.triangle + triangles.start)..3 * (slot.triangle + triangles.end),
            runs: slot.runs[address.part].clone(),
            mirrored: pose.mirrored,
            is_floor: false,
        };
        part.block.glass = part.is_glass().into();
        if part.needs_details() {
            part.add_anatomy(shot, view, slots);
        }
        part
    }

    /// Whether it needs the G-buffer's rest position and shading normal.
    pub fn needs_details(&self) -> bool {
        let style = self.style;
        !matches!(self.normals, Normals::Mesh | Normals::Silhouette)
            || (self.shading_model == ShadingModel::Hair && style.hair.noise > 0.0)
            || self.has_painted_shade()
            || style.shading.shader.is_given()
            || style.hatch.mode == HatchMode::Surface
            || style.pattern.amount > 0.0
            || style.pattern.gradient.0[3] > 0
            || style.watercolor.turbulence > 0.0
    }

    fn add_anatomy(&mut self, shot: &Shot, view: &View, slots: &ResidentModel) {
        let (anatomy, actor) = (slots.anatomy(), &shot.actors[self.address.actor]);
        let world_unit = actor.pose.world_from_model.x_axis.length();
        self.block.rest_from_mesh =
            affine_columns(anatomy.unit_from_model() * anatomy.model_from_mesh[self.address.object]);
        self.block.rest_scale = anatomy.size() * world_unit;
        self.block.crown =
            anatomy.head.map_or(Vec2::ZERO, |head| anatomy.unit_from_model().transform_point3(head.center).xz());

        let in_view = |world: Vec3| view.view_from_world.transform_point3(world);
        let wanted = Some(&self.style.shading.bone).filter(|name| !name.is_empty());
        let bone =
            wanted.and_then(|wanted| actor.model.node_names().find(|&(name, _)| name == wanted)).map(|(_, node)| node);
        let (center, radius) = match (bone, anatomy.head) {
            (Some(bone), _) => (in_view(actor.pose.nodes[bone].w_axis.truncate()), 0.0),
            (None, Some(head)) => (in_view(head.posed_center(&actor.pose)), head.radius * world_unit),
            (None, None) => (self.bounds.center(), 0.0),
        };
        self.block.sphere = center.extend(radius).to_array();
    }

    /// If its lines are drawn as a hull, takes them from it and returns the hull.
    pub fn take_hull(&mut self, view: &View) -> Option<Self> {
        if self.style.lines.method != LineMethod::Hull {
            return None;
        }
        let [width, ..] = std::mem::take(&mut self.block.line_widths);
        let hull_width = width * view.scale();
        let swell = hull_width * view.pixel_size(-self.bounds.min.z);
        let bounds = Bounds { min: self.bounds.min - swell, max: self.bounds.max + swell };
        (width > 0.0).then(|| Self { block: DrawBlock { hull_width, ..self.block }, bounds, ..self.clone() })
    }

    pub fn world_bounds(&self, shot: &Shot) -> Bounds {
        shot.actors[self.address.actor].pose.objects[self.address.object].bounds
    }

    /// Whether its closed shells hide their own back faces: they have no holes, and the camera is outside.
    pub fn hides_its_inside(&self) -> bool {
        self.cutoff().is_none() && !self.has_regions() && self.bounds.max.z < 0.0
    }

    pub fn is_hull(&self) -> bool {
        self.block.hull_width > 0.0
    }

    /// How far from an edge its lines of the placements that `counts` can lie, in a rig's pixels.
    fn line_reach(&self, noise: f32, counts: fn(LinePlacement) -> bool) -> f32 {
        let lines = &self.style.lines;
        let swell = (1.0 + lines.by_light) * (1.0 + lines.by_noise) * if lines.by_depth > 0.0 { 2.0 } else { 1.0 };
        let kinds = lines.kinds().into_iter().zip(self.block.line_widths);
        let drawn = kinds.filter(|(line, width)| *width > 0.0 && counts(line.placement));
        let side = |placement| if placement == LinePlacement::Center { 0.5 } else { 1.0 };
        drawn.map(|(line, width)| (width * swell + noise) * side(line.placement)).fold(0.0, f32::max)
    }

    /// How far from an edge its ink can lie, in a rig's pixels. It is 0 if it has no lines.
    pub fn ink_reach(&self, noise: f32) -> f32 {
        self.line_reach(noise, |_| true)
    }

    /// How far its wet colour can run, in a rig's pixels. It is 0 if its colour is dry.
    pub fn wet_reach(&self) -> f32 {
        let wet = &self.style.watercolor;
        if wet.edges + wet.wobble + wet.bleed > 0.0 { 1.5 * wet.wobble + wet.bleed + 3.0 } else { 0.0 }
    }

    /// How far outside its surface it can mark the picture, in a rig's pixels.
    pub fn spill(&self, noise: f32) -> f32 {
        self.line_reach(noise, |placement| placement != LinePlacement::Inside).max(self.wet_reach())
    }

    /// How far away anything can be that bears on how a pixel of it is drawn, in a rig's pixels.
    pub fn influence(&self, noise: f32) -> f32 {
        let Style { lines, rim, rim2, .. } = self.style;
        let line = self.ink_reach(noise) + lines.smoothing + 4.0 * f32::from(lines.fold_angle > 0.0);
        line.max(rim.width.max(rim2.width) + 2.0 * noise).max(self.wet_reach())
    }
}
