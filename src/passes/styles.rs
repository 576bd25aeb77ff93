//! Hands the rig's values to the shaders.

use std::sync::LazyLock;

use glam::{Vec3, Vec4, Vec4Swizzles};

use crate::{
    gpu::{GpuError, Result},
    graph::{Graph, Inputs},
    rig::keys::{Color, Param, Ramp, ReflectionMode, Style, packed_style_keys, section_constants, style_sections},
    scene::Image,
    shot::{RigFiles, Shot},
};

/// `RAMP_SAMPLES` in `paint/ramp.glsl`.
const RAMP_SAMPLES: usize = 256;

/// The section of [`Style`] that each of its packed words belongs to.
static WORD_SECTIONS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let sections = style_sections();
    let section = |name| sections.iter().position(|section| *section == name).expect("every key is in a section");
    let keys = packed_style_keys().into_iter();
    keys.flat_map(|(_, key)| std::iter::repeat_n(section(key.path[0]), key.kind.glsl_words())).collect()
});

static SECTION_CONSTANTS: LazyLock<Vec<[String; 2]>> =
    LazyLock::new(|| style_sections().into_iter().map(section_constants).collect());

fn packed<'a, T: Param + 'a>(values: impl IntoIterator<Item = &'a T>) -> Vec<u32> {
    let mut words = Vec::new();
    values.into_iter().for_each(|value| value.pack(&mut words));
    words
}

/// For each section, whether any of the packed `styles` differs in it from `other`.
fn differing_sections(styles: &[u32], other: &[u32]) -> Vec<bool> {
    let mut differs = vec![false; SECTION_CONSTANTS.len()];
    for (word, (other, &section)) in styles.iter().zip(other.iter().zip(WORD_SECTIONS.iter()).cycle()) {
        differs[section] |= word != other;
    }
    differs
}

/// Gives each layer that is off its defaults, so that its other keys do not have it compiled in.
fn without_idle_layers(style: &Style) -> Style {
    fn unless<T: Clone + Default>(is_idle: bool, layer: &T) -> T {
        if is_idle { T::default() } else { layer.clone() }
    }
    let is_clear = |color: Color| color.0[3] == 0;
    let Style { pattern, subsurface, reflection, fresnel, detail, .. } = style;
    Style {
        pattern: unless(pattern.amount == 0.0 && is_clear(pattern.gradient), pattern),
        subsurface: unless(is_clear(subsurface.color), subsurface),
        reflection: unless(reflection.mode == ReflectionMode::Off, reflection),
        fresnel: unless(is_clear(fresnel.color), fresnel),
        detail: unless(is_clear(detail.color), detail),
        ..style.clone()
    }
}

impl Ramp {
    /// The linear colour at each place from 0 to 1.
    pub(crate) fn colors(&self) -> impl Fn(f32) -> Vec3 {
        let mut stops: Vec<_> = self.stops.values().map(|stop| (stop.at, stop.color.linear().xyz())).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        move |at| {
            let next = stops.partition_point(|stop| stop.0 <= at);
            match (stops[..next].last(), stops.get(next)) {
                (Some(&(from, before)), Some(&(to, after))) => {
                    let to_go = (to - at) / (to - from);
                    after.lerp(before, (to_go / self.blend).min(1.0))
                }
                (before, after) => before.or(after).map_or(Vec3::ZERO, |stop| stop.1),
            }
        }
    }
}

/// The mean of the texels of an image's middle row that lie under one sample of a ramp.
fn image_sample(image: &Image, index: usize) -> Vec3 {
    let (width, row) = (image.width as usize, image.height as usize / 2);
    let texels = &image.levels[0].as_chunks().0[row * width..][..width];
    let [start, end] = [index, index + 1].map(|border| border * width / RAMP_SAMPLES);
    let under = &texels[start..end.max(start + 1)];
    under.iter().map(|&texel| Color(texel).linear().xyz()).sum::<Vec3>() / under.len() as f32
}

/// The running sum of a ramp's colours. The first entry's W says whether it has any.
fn ramp_sums(ramp: &Ramp, files: &RigFiles) -> impl Iterator<Item = Vec4> {
    let image = files.picture(&ramp.image);
    let (start, color) = (Vec4::W * f32::from(!ramp.stops.is_empty() || image.is_some()), ramp.colors());
    let samples = (0..RAMP_SAMPLES).map(move |index| match image {
        Some(image) => image_sample(image, index),
        None => color((index as f32 + 0.5) / RAMP_SAMPLES as f32),
    });
    let sums = samples.scan(Vec3::ZERO, |sum, color| {
        *sum += color;
        Some(sum.extend(0.0))
    });
    [start].into_iter().chain(sums)
}

/// What follows `Frame` in `FrameBlock`.
pub(crate) fn uniform_words(shot: &Shot) -> Vec<u32> {
    [packed([&shot.settings]), packed([shot.styles.first().unwrap_or(&Style::default())])].concat()
}

pub(crate) fn upload(graph: &mut Graph, shot: &Shot) -> Result<Inputs> {
    let (styles, defaults) = (packed(&shot.styles), packed([&Style::default()]));
    let first = styles.get(..defaults.len()).unwrap_or(&defaults);
    let any_ramp = shot.styles.iter().any(|style| !style.ramp.stops.is_empty() || style.ramp.image.is_given());
    let ramps: Vec<_> =
        shot.styles.iter().filter(|_| any_ramp).flat_map(|style| ramp_sums(&style.ramp, &shot.files)).collect();
    let padding = &[0; 3][..defaults.len().next_multiple_of(4) - defaults.len()];
    let texels: Vec<u32> = styles.chunks(defaults.len()).flat_map(|style| [style, padding].concat()).collect();
    let bytes = size_of_val(&texels[..]).max(size_of_val(&ramps[..])) as u64;
    GpuError::check_size("the rig's styles", bytes, graph.gpu.limits.max_storage_buffer_range)?;
    let mut inputs = Inputs::default()
        .bind("styles", &graph.upload("styles", &texels)?)
        .bind("ramp_sums", &graph.upload("ramps", &ramps)?)
        .constant("RAMPS", any_ramp);
    let at_work: Vec<_> = shot.styles.iter().map(without_idle_layers).collect();
    let sections = [differing_sections(&styles, first), differing_sections(&packed(&at_work), &defaults)];
    for (section, names) in SECTION_CONSTANTS.iter().enumerate() {
        inputs =
            names.iter().zip(&sections).fold(inputs, |inputs, (name, differs)| inputs.constant(name, differs[section]));
    }
    Ok(inputs)
}
