//! Animation clips and their curves.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3, Vec4};

use super::{node::unit_rotation, posture::Posture};

/// One animation, bound to the nodes of one model.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The file's name for it, or one made from its index.
    pub name: String,
    /// Seconds from 0 to the last key.
    pub duration: f32,
    pub(super) tracks: Vec<Track>,
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub target: Target,
    pub curve: Curve,
}

/// What a track drives. The numbers are nodes, but for an expression's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    Weights(usize),
    /// A rotation on top of what earlier tracks gave the node.
    Turn(usize),
    Expression(usize),
    Gaze,
}

impl Target {
    pub fn node(self) -> Option<usize> {
        match self {
            Self::Translation(node)
            | Self::Rotation(node)
            | Self::Scale(node)
            | Self::Weights(node)
            | Self::Turn(node) => Some(node),
            Self::Expression(_) | Self::Gaze => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Curve {
    pub interpolation: Interpolation,
    /// Not empty, and never decreasing.
    pub times: Arc<[f32]>,
    /// `width` numbers a key; for a cubic curve, an in-tangent, a value and an out-tangent of that width.
    pub values: Arc<[f32]>,
    pub width: usize,
}

pub(super) use gltf::animation::Interpolation;

impl Clip {
    /// Poses whatever the clip drives. It loops, but its very end shows the last key and not the first.
    pub(super) fn apply(&self, seconds: f32, posture: &mut Posture) {
        let loops = self.duration > 0.0 && seconds != self.duration;
        let time = if loops { seconds.rem_euclid(self.duration) } else { seconds };
        for Track { target, curve } in &self.tracks {
            match *target {
                Target::Translation(node) => posture.locals[node].translation = curve.vector(time),
                Target::Rotation(node) => posture.locals[node].rotation = curve.rotation(time),
                Target::Scale(node) => posture.locals[node].scale = curve.vector(time),
                Target::Weights(node) => curve.sample(time, &mut posture.weights[node]),
                Target::Turn(node) => {
                    posture.locals[node].rotation = curve.rotation(time) * posture.locals[node].rotation
                }
                Target::Expression(expression) => posture.expressions[expression] = curve.vector(time).x,
                Target::Gaze => posture.gaze = curve.rotation(time),
            }
        }
    }
}

impl Curve {
    /// A curve of points, transformed.
    pub fn moved(&self, matrix: Mat4) -> Self {
        let key = |(row, &key): (usize, &[f32; 3])| {
            let is_tangent = self.interpolation == Interpolation::CubicSpline && row % 3 != 1;
            (matrix * Vec3::from(key).extend(f32::from(!is_tangent))).truncate().to_array()
        };
        Self { values: self.values.as_chunks().0.iter().enumerate().flat_map(key).collect(), ..self.clone() }
    }

    /// A curve of rotations, each multiplied on both sides. The product is linear, so it suits tangents too.
    pub fn turned(&self, left: Quat, right: Quat) -> Self {
        let key = |&key: &[f32; 4]| (left * Quat::from_array(key) * right).to_array();
        Self { values: self.values.as_chunks().0.iter().flat_map(key).collect(), ..self.clone() }
    }

    /// A curve of these of its columns, with zeros for none.
    pub fn with_columns(&self, columns: &[Option<usize>]) -> Self {
        let rows = self.values.chunks(self.width.max(1));
        let values = rows
            .flat_map(|row| columns.iter().map(|column| column.and_then(|at| row.get(at)).map_or(0.0, |value| *value)));
        Self { values: values.collect(), width: columns.len(), ..self.clone() }
    }

    fn vector(&self, time: f32) -> Vec3 {
        let mut value = [0.0; 3];
        self.sample(time, &mut value);
        value.into()
    }

    fn rotation(&self, time: f32) -> Quat {
        if self.interpolation == Interpolation::Linear {
            let (from, to, fraction) = self.span(time);
            let key = |key: usize| unit_rotation(Vec4::from_slice(&self.values[key * 4..]));
            return if from == to { key(from) } else { key(from).slerp(key(to), fraction).normalize() };
        }
        let mut value = [0.0; 4];
        self.sample(time, &mut value);
        unit_rotation(value.into())
    }

    /// Source: glTF 2.0, appendix C.
    fn sample(&self, time: f32, value: &mut [f32]) {
        let (from, to, t) = self.span(time);
        for (component, value) in value.iter_mut().take(self.width).enumerate() {
            let row = |row: usize| self.values[row * self.width + component];
            *value = match self.interpolation {
                Interpolation::Step => row(from),
                Interpolation::Linear => row(from) + (row(to) - row(from)) * t,
                Interpolation::CubicSpline => {
                    let blend = t * t * (3.0 - 2.0 * t);
                    let slopes = (1.0 - t) * row(3 * from + 2) - t * row(3 * to);
                    let seconds = self.times[to] - self.times[from];
                    (1.0 - blend) * row(3 * from + 1) + blend * row(3 * to + 1) + seconds * t * (1.0 - t) * slopes
                }
            };
        }
    }

    /// The keys on either side of a time, and how far it is from the first to the second.
    fn span(&self, time: f32) -> (usize, usize, f32) {
        let next = self.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let fraction = if from == to { 0.0 } else { (time - self.times[from]) / (self.times[to] - self.times[from]) };
        (from, to, fraction)
    }
}
