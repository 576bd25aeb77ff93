//! The time of each pass over a run of frames.

use std::collections::VecDeque;

#[derive(Default)]
pub struct PassHistory {
    /// Every pass that has been seen, in the order that it was.
    pub passes: Vec<&'static str>,
    /// For each frame, the milliseconds of each pass that had been seen by then.
    pub frames: VecDeque<Vec<f32>>,
}

impl PassHistory {
    pub fn record(&mut self, timings: &[(&'static str, f32)]) {
        for (name, _) in timings {
            self.passes.extend((!self.passes.contains(name)).then_some(name));
        }
        let time = |pass: &&str| timings.iter().find(|(name, _)| name == pass).map_or(0.0, |(_, time)| *time);
        self.frames.push_back(self.passes.iter().map(time).collect());
    }

    /// A pass takes no time in the frames that lack it.
    pub fn medians(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let times = |pass: usize| self.frames.iter().map(|frame| frame.get(pass).copied().unwrap_or(0.0)).collect();
        self.passes.iter().enumerate().map(move |(pass, name)| (*name, median(times(pass))))
    }
}

/// Of at least one value.
pub fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
