//! What `auto` comes to for a material: what the file asks for, or else our best guess.

use std::sync::Arc;

use glam::Vec4;

use crate::{
    rig::keys::{Color, HairDirection, Lines, ShadingModel, Style},
    scene::{Anatomy, Material, Model, OutlineWidth},
    srgb,
};

/// Silhouette, contour, crease, material and intersection, in pixels of a 1080-high picture.
pub(crate) const LINE_WIDTHS: [f32; 5] = [3.6, 2.7, 1.9, 1.4, 1.9];

/// The widest line that a file can ask for.
const MAX_LINE_WIDTH: f32 = 64.0;

impl Style {
    /// The shading model that draws `material`; never `Auto`.
    pub fn shading_model(&self, material: &Material) -> ShadingModel {
        match self.shading.model {
            ShadingModel::Auto if material.mtoon.is_some() => ShadingModel::MToon,
            ShadingModel::Auto if material.is_named_like_hair() => ShadingModel::Hair,
            ShadingModel::Auto => ShadingModel::Cel,
            // MToon's own defaults would shade nothing.
            ShadingModel::MToon if material.mtoon.is_none() => ShadingModel::Cel,
            chosen => chosen,
        }
    }

    /// Whether `auto` normals would round a face of this material.
    pub(crate) fn rounds_faces(&self, material: &Material) -> bool {
        self.shading.face > 0.0 || (self.mtoon.face > 0.0 && self.shading_model(material) == ShadingModel::MToon)
    }

    pub(crate) fn hair_direction(&self, material: &Material) -> HairDirection {
        match self.hair.direction {
            // A file's anisotropy points along the highlight, which lies across the strands.
            HairDirection::Auto if material.anisotropy.is_some() => HairDirection::Bitangent,
            HairDirection::Auto => HairDirection::Combed,
            chosen => chosen,
        }
    }
}

/// The lines that a material gets where the rig says `auto`.
pub(crate) struct AutoLines {
    pub widths: [f32; 5],
    /// With, in W, how far the surface's colour tints it. Negative to derive the colour from the surface alone.
    pub color: Vec4,
}

/// Whether the model's author set up outlines. If so, a material that has none was meant to have none.
pub(crate) fn has_outlines(model: &Model) -> bool {
    model.materials.iter().flat_map(|material| &material.mtoon).any(|mtoon| mtoon.outline_width != OutlineWidth::None)
}

/// `picture_height` is what the picture spans at the surface's distance, in world units.
pub(crate) fn lines(material: &Material, keys: &Lines, outlined_model: bool, picture_height: f32) -> AutoLines {
    let Some(mtoon) = material.mtoon.as_ref().filter(|_| outlined_model && keys.from_file) else {
        return AutoLines { widths: LINE_WIDTHS.map(|width| width * keys.weight), color: Vec4::NEG_ONE };
    };
    let heights = match mtoon.outline_width {
        OutlineWidth::None => 0.0,
        OutlineWidth::Metres(metres) => metres / picture_height,
        OutlineWidth::ScreenHeights(heights) => heights,
    };
    let width = (1080.0 * heights).clamp(0.0, MAX_LINE_WIDTH);
    AutoLines { widths: [width, width, 0.0, 0.0, 0.0], color: mtoon.outline_color.extend(mtoon.outline_lighting_mix) }
}

/// What every `auto` comes to for one material.
pub struct Guess {
    pub shading: ShadingModel,
    /// Whether it is, or holds, a face that `shading.face` rounds.
    pub is_face: bool,
    pub width: InkWidth,
    pub color: InkColor,
}

pub enum InkWidth {
    /// For each kind of line.
    Pixels([f32; 5]),
    /// For silhouettes and contours, whose width on the picture then depends on the camera.
    Metres(f32),
}

pub enum InkColor {
    /// The colour under the line, darkened.
    Surface,
    File(Color),
}

/// One for each of the model's materials.
pub fn guesses(model: &Arc<Model>) -> Vec<Guess> {
    let (anatomy, outlined) = (Anatomy::of(model), has_outlines(model));
    let mut faces = vec![false; model.materials.len()];
    for (object, weights) in model.objects.iter().zip(&anatomy.face_weights).filter(|_| anatomy.head.is_some()) {
        let mesh = &model.meshes[object.mesh];
        for part in &mesh.parts {
            let corners = mesh.triangles[part.range()].as_flattened();
            faces[part.material] |=
                corners.iter().any(|&vertex| weights.get(vertex as usize).is_some_and(|&weight| weight > 0.5));
        }
    }
    let mut style = Style::default();
    style.shading.model = ShadingModel::Auto;
    let guess = |(material, is_face): (&Material, bool)| {
        let AutoLines { widths, color } = lines(material, &style.lines, outlined, 1.0);
        let width = match material.mtoon.as_ref().map(|mtoon| mtoon.outline_width) {
            Some(OutlineWidth::Metres(metres)) => InkWidth::Metres(metres),
            _ => InkWidth::Pixels(widths),
        };
        let color =
            if color.w < 0.0 { InkColor::Surface } else { InkColor::File(Color(srgb::to_bytes(color.with_w(1.0)))) };
        Guess { shading: style.shading_model(material), is_face, width, color }
    };
    model.materials.iter().zip(faces).map(guess).collect()
}
