//! Smooth functions of one number.

use std::ops::{Add, Mul, Sub};

use glam::Vec2;

/// Anything that a curve can pass through.
pub trait Point: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Point for T {}

/// A uniform cubic B-spline over 0..1. Its curvature is continuous, so cel borders cross it without kinks.
#[derive(Clone)]
pub struct Curve<T>(Vec<T>);

impl<T: Point> Curve<T> {
    /// Joins the first point to the last, and rounds the corners at those between.
    pub fn near<P: Copy + Into<T>>(points: &[P]) -> Self {
        Self(points.iter().map(|&point| point.into()).collect())
    }

    /// Passes through every point, at even steps of the parameter.
    pub fn through<P: Copy + Into<T>>(points: &[P]) -> Self {
        let Self(mut controls) = Self::near(points);
        // Gauss-Seidel on the spline's 1-4-1 system, which gains a factor of three or more a sweep.
        for _ in 0..16 {
            for i in 1..points.len() - 1 {
                controls[i] = (points[i].into() * 6.0 - controls[i - 1] - controls[i + 1]) * 0.25;
            }
        }
        Self(controls)
    }

    /// Follows `function` through `count` even steps.
    pub fn fit(count: usize, function: impl Fn(f32) -> T) -> Self {
        Self::through(&steps(count).map(function).collect::<Vec<_>>())
    }

    /// The point at `t`. A little past either end, the curve carries on.
    pub fn at(&self, t: f32) -> T {
        let spans = self.0.len() - 1;
        let span = ((t * spans as f32) as usize).min(spans - 1);
        let (b, c) = (self.0[span], self.0[span + 1]);
        let a = if span > 0 { self.0[span - 1] } else { b * 2.0 - c };
        let d = if span + 1 < spans { self.0[span + 2] } else { c * 2.0 - b };
        let ahead = t * spans as f32 - span as f32;
        let behind = 1.0 - ahead;
        b + (c - b) * ahead + (a + c - b * 2.0) * (behind.powi(3) / 6.0) + (b + d - c * 2.0) * (ahead.powi(3) / 6.0)
    }

    /// The rate of change at `t`.
    pub fn slope(&self, t: f32) -> T {
        (self.at(t + 0.005) - self.at(t - 0.005)) * 100.0
    }
}

/// The outline of a turned shape, as (radius, height) from the bottom to the top.
pub type Profile = Curve<Vec2>;

pub fn mix<T: Point>(from: T, to: T, share: f32) -> T {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower of the two.
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A bell that is 1 at `centre` and has all but died two `width`s away.
pub fn bell(centre: f32, width: f32, x: f32) -> f32 {
    (-((x - centre) / width).powi(2)).exp()
}

/// A unit dome over -1..1. A `power` of a half is a circle; less is boxier.
pub fn dome(x: f32, power: f32) -> f32 {
    (1.0 - x * x).max(0.0).powf(power)
}

/// Where in 0..1 a test that starts true turns false.
pub fn bisect(holds: impl Fn(f32) -> bool) -> f32 {
    (2..24).fold(0.5, |t, step| if holds(t) { t + 0.5f32.powi(step) } else { t - 0.5f32.powi(step) })
}

/// `count` even steps from 0 to 1, with both ends.
pub fn steps(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..=count).map(move |i| i as f32 / count as f32)
}
