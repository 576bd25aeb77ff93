//! Reads animations.

use std::sync::Arc;

use gltf::animation::{Channel, Property};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    error::{Result, Within},
    json::name_or,
    source::Source,
};
use crate::scene::{
    Clip,
    clip::{Curve, Interpolation, Target, Track},
};

pub fn read(source: &Source) -> Result<Vec<Arc<Clip>>> {
    let animations: Vec<_> = source.document.animations().collect();
    let clip = |animation: gltf::Animation| {
        let name = name_or(animation.name(), "animation", animation.index());
        let mut timelines = FxHashMap::default();
        let tracks = animation.channels().filter_map(|channel| track(source, &channel, &mut timelines).transpose());
        let tracks = tracks.collect::<Result<Vec<_>>>().within(|| format!("animation \"{name}\""))?;
        let duration = tracks.iter().filter_map(|track| track.curve.times.last().copied()).fold(0.0, f32::max);
        Ok(Arc::new(Clip { name, duration, tracks }))
    };
    animations.into_par_iter().map(clip).collect()
}

/// `timelines` holds the key times already read, since most channels of a clip share them.
fn track(source: &Source, channel: &Channel, timelines: &mut FxHashMap<usize, Arc<[f32]>>) -> Result<Option<Track>> {
    let (sampler, node) = (channel.sampler(), channel.target().node().index());
    let (input, output, interpolation) = (sampler.input(), sampler.output(), sampler.interpolation());
    let rows = input.count().saturating_mul(if interpolation == Interpolation::CubicSpline { 3 } else { 1 });
    if rows == 0 || output.count() == 0 {
        return Ok(None);
    }
    let (target, components, width) = match channel.target().property() {
        Property::Translation => (Target::Translation(node), 3, 3),
        Property::Rotation => (Target::Rotation(node), 4, 4),
        Property::Scale => (Target::Scale(node), 3, 3),
        Property::MorphTargetWeights => (Target::Weights(node), 1, output.count() / rows),
    };
    let (keys, values) = (input.count(), output.count());
    require!(
        values == rows.saturating_mul(width / components),
        "a channel has a count of {values} values for {keys} keys"
    );
    let times = match timelines.get(&input.index()) {
        Some(times) => times.clone(),
        None => {
            let times: Arc<[f32]> = source.floats(&input, 1)?.into();
            require!(times.is_sorted(), "the key times in accessor {} run backwards", input.index());
            timelines.entry(input.index()).or_insert(times).clone()
        }
    };
    Ok(Some(Track {
        target,
        curve: Curve { interpolation, times, values: source.floats(&output, components)?.into(), width },
    }))
}
