//! Named mixes of morph weights, material colours and texture offsets.

use glam::{Vec3, Vec4};

use crate::scene::{Material, UvTransform, posture::Posture};

/// The groups of presets that another expression can hold back: mouth, blink and gaze.
const GROUPS: [&[&str]; 3] = [
    &["aa", "ih", "ou", "ee", "oh"],
    &["blink", "blinkLeft", "blinkRight"],
    &["lookUp", "lookDown", "lookLeft", "lookRight"],
];

#[derive(Debug, Default)]
pub struct Expression {
    pub name: String,
    pub is_binary: bool,
    /// What it does to each of [`GROUPS`].
    pub overrides: [Override; 3],
    pub binds: Vec<Bind>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Override {
    #[default]
    None,
    Block,
    Blend,
}

/// Something that an expression changes, and its value at full weight.
#[derive(Clone, Copy, Debug)]
pub enum Bind {
    Morph { node: usize, morph: usize, weight: f32 },
    Color { material: usize, slot: ColorSlot, target: Vec4 },
    Uv { material: usize, target: UvTransform },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColorSlot {
    Base,
    Emission,
    Shade,
    Matcap,
    Rim,
    Outline,
}

/// The morph targets that expressions drive add up from zero, whatever their default weight.
pub fn clear_morphs(expressions: &[Expression], posture: &mut Posture) {
    for bind in expressions.iter().flat_map(|expression| &expression.binds) {
        if let Bind::Morph { node, morph, .. } = *bind {
            posture.weights[node][morph] = 0.0;
        }
    }
}

/// Adds the posture's expressions to its morph weights, and returns the materials as they leave them.
pub fn apply(expressions: &[Expression], posture: &mut Posture, rest: &[Material]) -> Vec<Material> {
    let mut materials = rest.to_vec();
    let weights = final_weights(expressions, &posture.expressions);
    for (expression, amount) in expressions.iter().zip(weights).filter(|&(_, amount)| amount > 0.0) {
        for &bind in &expression.binds {
            match bind {
                Bind::Morph { node, morph, weight } => posture.weights[node][morph] += amount * weight,
                Bind::Color { material, slot, target } => {
                    let (mut from, to) = (rest[material].clone(), &mut materials[material]);
                    if slot == ColorSlot::Base {
                        to.base_color += amount * (target - from.base_color);
                    } else if let Some((from, to)) = slot.rgb(&mut from).zip(slot.rgb(to)) {
                        *to += amount * (target.truncate() - *from);
                    }
                }
                Bind::Uv { material, target } => {
                    let mut from = rest[material].clone();
                    for (from, to) in from.uv_textures().flatten().zip(materials[material].uv_textures().flatten()) {
                        to.transform.offset += amount * (target.offset - from.transform.offset);
                        to.transform.scale += amount * (target.scale - from.transform.scale);
                    }
                }
            }
        }
    }
    materials
}

/// Each expression's weight once it is clamped, made binary and overridden.
fn final_weights(expressions: &[Expression], wanted: &[f32]) -> Vec<f32> {
    let own = |(expression, &weight): (&Expression, &f32)| {
        if expression.is_binary { f32::from(weight > 0.5) } else { weight.clamp(0.0, 1.0) }
    };
    let mut weights: Vec<f32> = expressions.iter().zip(wanted).map(own).collect();
    let group_of = |expression: &Expression| GROUPS.iter().position(|names| names.contains(&expression.name.as_str()));
    let mut held_back = [0.0f32; 3];
    for (expression, &weight) in expressions.iter().zip(&weights) {
        for group in (0..GROUPS.len()).filter(|&group| Some(group) != group_of(expression)) {
            held_back[group] += match expression.overrides[group] {
                Override::None => 0.0,
                Override::Block => weight.ceil(),
                Override::Blend => weight,
            };
        }
    }
    for (expression, weight) in expressions.iter().zip(&mut weights) {
        let held_back = group_of(expression).map_or(0.0, |group| held_back[group].min(1.0));
        *weight *= 1.0 - if expression.is_binary { held_back.ceil() } else { held_back };
    }
    weights
}

impl ColorSlot {
    /// The colours that have no alpha, if the material has them.
    fn rgb(self, material: &mut Material) -> Option<&mut Vec3> {
        match (self, &mut material.mtoon) {
            (Self::Emission, _) => Some(&mut material.emissive),
            (Self::Shade, Some(toon)) => Some(&mut toon.shade_color),
            (Self::Matcap, Some(toon)) => Some(&mut toon.matcap_color),
            (Self::Rim, Some(toon)) => Some(&mut toon.rim_color),
            (Self::Outline, Some(toon)) => Some(&mut toon.outline_color),
            _ => None,
        }
    }
}
