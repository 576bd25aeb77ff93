//! Which frames are drawn, and when each one is.

use std::str::FromStr;

use super::ExportError;
use crate::stage::{Framing, Moment};

/// Beyond this, 32-bit seconds no longer tell one frame from the next.
pub const MAX_FRAME: u32 = 1_000_000;

/// Frames `first` to `last`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRange {
    /// At least 1.
    pub first: u32,
    /// At most [`MAX_FRAME`].
    pub last: u32,
    /// 1 for every frame.
    pub step: u32,
}

impl FrameRange {
    /// Every frame from the first.
    pub fn up_to(last: u32) -> Self {
        Self { first: 1, last: last.clamp(1, MAX_FRAME), step: 1 }
    }

    /// One loop of a clip. The frame at its very end would repeat the first.
    pub fn lasting(seconds: f32, fps: f32) -> Self {
        Self::up_to((seconds * fps).round() as u32)
    }

    /// Each frame, in order.
    pub fn numbers(self) -> impl ExactSizeIterator<Item = u32> {
        (self.first..self.last.saturating_add(1)).step_by(self.step.max(1) as usize)
    }
}

impl FromStr for FrameRange {
    type Err = ExportError;

    /// `A`, `A-B` or `A-B:STEP`.
    fn from_str(text: &str) -> Result<Self, ExportError> {
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        match [first, last, step].map(|number| number.trim().parse().ok().filter(|n| (1..=MAX_FRAME).contains(n))) {
            [Some(first), Some(last), Some(step)] if first <= last => Ok(Self { first, last, step }),
            _ => Err(ExportError::Request(format!("expected A, A-B or A-B:STEP, with 1 <= A <= B <= {MAX_FRAME}"))),
        }
    }
}

/// The frames of one export.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    /// Which are drawn.
    pub frames: FrameRange,
    /// Every frame shows this time, in place of its own.
    pub held: Option<f32>,
    /// The number of frames in which the models turn once.
    pub turntable: Option<u32>,
}

impl Timeline {
    pub(super) fn check(&self) -> Result<(), String> {
        let FrameRange { first, last, step } = self.frames;
        let is_sound = first <= last
            && [first, last, step, self.turntable.unwrap_or(1)].iter().all(|n| (1..=MAX_FRAME + 1).contains(n));
        if is_sound {
            Ok(())
        } else {
            Err(format!("frames, steps and turntables count upwards, from 1 to {MAX_FRAME}"))
        }
    }

    /// The one frame that `seconds` falls in, showing exactly that time.
    pub fn still(seconds: f32, fps: f32) -> Self {
        let number = Moment::from(seconds).frame(fps).min(MAX_FRAME) + 1;
        Self { frames: FrameRange { first: number, last: number, step: 1 }, held: Some(seconds), turntable: None }
    }

    /// The framing that keeps all of it in the picture.
    pub fn framing(&self) -> Framing {
        match (self.held, self.turntable) {
            (Some(_), None) => Framing::Pose,
            (Some(_), Some(_)) => Framing::Spin,
            (None, None) => Framing::Motion,
            (None, Some(_)) => Framing::Turn,
        }
    }

    /// What the frame of this number shows.
    pub fn moment(&self, number: u32, fps: f32) -> Moment {
        let index = number.saturating_sub(1);
        Moment {
            seconds: self.held.unwrap_or(index as f32 / fps),
            turn_degrees: self
                .turntable
                .filter(|&frames| frames > 0)
                .map_or(0.0, |frames| (index % frames) as f32 * 360.0 / frames as f32),
        }
    }
}
