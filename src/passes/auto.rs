//! What `auto` comes to for a material: what the file asks for, or else our best guess.

use glam::Vec4;

use super::view::REFERENCE_HEIGHT;
use crate::{
    rig::keys::{HairDirection, Lines, ShadingModel, Style},
    scene::{Material, Model, OutlineWidth},
};

/// Silhouette, contour, crease, material and intersection, in pixels of a 1080-high picture.
const LINE_WIDTHS: [f32; 5] = [3.6, 2.7, 1.9, 1.4, 1.9];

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
    let width = (REFERENCE_HEIGHT * heights).clamp(0.0, MAX_LINE_WIDTH);
    AutoLines { widths: [width, width, 0.0, 0.0, 0.0], color: mtoon.outline_color.extend(mtoon.outline_lighting_mix) }
}
