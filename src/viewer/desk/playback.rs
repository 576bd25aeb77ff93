//! The time on show. It falls on whole frames, so that what plays is what `render` draws.

use std::time::{Duration, Instant};

use crate::stage::Moment;

pub struct Playback {
    pub speed: f32,
    /// The length of the timeline, where the artist has set one.
    pub frames: Option<u32>,
    seconds: f32,
    /// While playing: the exact time, and when it was that.
    clock: Option<(f32, Instant)>,
}

impl Playback {
    /// Stands at `time`, or plays from the start.
    pub fn new(time: Option<f32>) -> Self {
        let clock = time.is_none().then(|| (0.0, Instant::now()));
        Self { speed: 1.0, frames: None, seconds: time.unwrap_or(0.0), clock }
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Counted from 0.
    pub fn frame(&self, fps: f32) -> u32 {
        Moment::from(self.seconds).frame(fps)
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    pub fn play(&mut self) {
        self.clock = Some((self.seconds, Instant::now()));
    }

    pub fn pause(&mut self) {
        self.clock = None;
    }

    pub fn go_to(&mut self, seconds: f32) {
        (self.seconds, self.clock) = (seconds, None);
    }

    pub fn advance(&mut self, fps: f32, frames: u32) {
        let Some((exact, then)) = self.clock else { return };
        let now = Instant::now();
        let exact = (exact + (now - then).as_secs_f32() * self.speed) % (frames as f32 / fps);
        let frame = Moment::from(exact).frame(fps).min(frames - 1);
        self.seconds = frame as f32 / fps;
        // One frame is a still.
        self.clock = (frames > 1).then_some((exact, now));
    }

    pub fn next_frame(&self, fps: f32) -> Option<Instant> {
        let (exact, then) = self.clock?;
        Some(then + Duration::from_secs_f32((1.0 - (exact * fps).fract()) / fps / self.speed))
    }
}
