//! Hands the rig's values to the shaders.

use std::sync::LazyLock;

use crate::{
    gpu::{GpuError, Result},
    graph::{Graph, Inputs},
    rig::keys::{Param, Style, style_sections},
    shot::Shot,
};

/// The section of [`Style`] that each of its packed words belongs to.
static WORD_SECTIONS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let (sections, keys) = (style_sections(), Style::default().keys("", None));
    let section = |name| sections.iter().position(|section| *section == name).expect("every key is in a section");
    keys.iter().flat_map(|key| std::iter::repeat_n(section(key.path[0]), key.kind.glsl_words())).collect()
});

fn packed<'a, T: Param + 'a>(values: impl IntoIterator<Item = &'a T>) -> Vec<u32> {
    let mut words = Vec::new();
    values.into_iter().for_each(|value| value.pack(&mut words));
    words
}

pub(crate) fn upload(graph: &mut Graph, shot: &Shot) -> Result<Inputs> {
    let styles = packed(&shot.styles);
    GpuError::check_size("the rig's styles", 4 * styles.len() as u64, graph.gpu.limits.max_storage_buffer_range)?;
    let first = packed([shot.styles.first().unwrap_or(&Style::default())]);
    let words = styles.iter().zip(first.iter().zip(WORD_SECTIONS.iter()).cycle());
    let varied = words.fold(0u32, |bits, (word, (first, section))| bits | u32::from(word != first) << section);
    Ok(Inputs::default()
        .bind("SettingsBlock", &graph.upload("settings", &packed([&shot.settings]))?)
        .bind("StylesBlock", &graph.upload("styles", &styles)?)
        .bind("FirstStyleBlock", &graph.upload("first style", &first)?)
        .constant("VARIED_SECTIONS", varied))
}
