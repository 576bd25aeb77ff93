//! What each `auto` comes to, for telling the user.

use std::sync::Arc;

use super::auto::{AutoLines, has_outlines, lines};
use crate::{
    rig::keys::{Color, ShadingModel, Style},
    scene::{Anatomy, Material, Model, OutlineWidth},
    srgb,
};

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
    let (anatomy, outlined) = (Anatomy::of(model, ""), has_outlines(model));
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
