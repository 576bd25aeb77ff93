//! Takes parts of a look off a shot, so that what lies under them can be drawn alone.

use crate::{
    rig::keys::{Auto, HatchMode, ReflectionMode, ShadingModel},
    shot::Shot,
};

pub(super) fn ink(shot: &mut Shot) {
    let lines = shot.styles.iter_mut().flat_map(|style| style.lines.kinds_mut());
    lines.for_each(|line| line.width = Auto::Given(0.0));
}

pub(super) fn hatching(shot: &mut Shot) {
    shot.styles.iter_mut().for_each(|style| style.hatch.mode = HatchMode::Off);
}

pub(super) fn detail(shot: &mut Shot) {
    shot.styles.iter_mut().for_each(|style| style.detail.color.0[3] = 0);
}

pub(super) fn highlights(shot: &mut Shot) {
    for style in &mut shot.styles {
        (style.rim.width, style.rim2.width, style.fresnel.color.0[3]) = (0.0, 0.0, 0);
        style.shading.highlights = 0.0;
        (style.reflection.mode, style.shading.emission) = (ReflectionMode::Off, 0.0);
        style.reflection.image = Default::default();
    }
}

pub(super) fn shade(shot: &mut Shot) {
    shot.settings.ground.shadow.0[3] = 0;
    for style in &mut shot.styles {
        (style.shading.model, style.subsurface.color.0[3]) = (ShadingModel::Flat, 0);
        style.shading.shader = Default::default();
    }
}

pub(super) fn watercolor(shot: &mut Shot) {
    shot.styles.iter_mut().for_each(|style| style.watercolor = Default::default());
}

pub(super) fn background(shot: &mut Shot) {
    shot.settings.background.color.0[3] = 0;
}

pub(super) fn models(shot: &mut Shot) {
    shot.styles.iter_mut().for_each(|style| style.visible = false);
}
