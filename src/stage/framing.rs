//! Fitting the automatic camera to what is visible.

use glam::{Mat4, Quat, Vec3, vec3};

use super::{Stage, StageError, pick};
use crate::{
    camera::{self, Camera},
    rig::{Entry, Group, Rig, keys::AutoCamera},
    scene::Bounds,
    shot::Actor,
};

/// A motion is measured this often, as far as the budget of posed vertices allows.
const SAMPLES_A_SECOND: f32 = 24.0;
const VERTEX_BUDGET: usize = 6_000_000;
const SAMPLES: std::ops::RangeInclusive<usize> = 24..=480;

/// What the automatic camera keeps in the picture. None of these depends on which frames are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    /// The pose of each moment: for a still.
    #[default]
    Pose,
    /// The pose at time 0, held.
    FirstPose,
    /// The whole motion, held still: for a sequence.
    Motion,
    /// The whole motion from every side: for a turntable, or for orbiting at a steady distance.
    Turn,
}

/// A box whose sides face the camera.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub center: Vec3,
    size: Vec3,
}

/// The last measurement, kept for as long as the same would be measured.
pub(super) struct Measured {
    question: Question,
    bounds: Bounds,
}

#[derive(PartialEq)]
struct Question {
    /// `None` is the whole motion.
    seconds: Option<f32>,
    axes: Quat,
    /// What the rig says that moves or hides a surface.
    entries: Vec<Entry>,
}

impl Stage {
    /// The point that the automatic camera looks at and orbits.
    pub fn focus(&mut self, rig: &Rig, seconds: f32) -> Result<Vec3, StageError> {
        let (actors, _) = self.actors(rig, seconds);
        let keys = rig.settings(seconds).camera;
        let center = self.extent(rig, seconds, &keys)?.center;
        look_at(&keys, &actors, center)
    }

    pub(super) fn automatic_camera(
        &mut self,
        rig: &Rig,
        seconds: f32,
        actors: &[Actor],
        aspect: f32,
    ) -> Result<Camera, StageError> {
        let keys = rig.settings(seconds).camera;
        let Extent { center, size } = self.extent(rig, seconds, &keys)?;
        let orientation = camera::orbit(keys.azimuth, keys.elevation);
        Ok(Camera::framing(
            look_at(&keys, actors, center)?,
            size,
            orientation,
            keys.fov.to_radians(),
            aspect,
            keys.zoom,
        ))
    }

    pub(super) fn extent(&mut self, rig: &Rig, seconds: f32, keys: &AutoCamera) -> Result<Extent, StageError> {
        let is_keyed = |entry: &Entry| !entry.track.keyframes().is_empty();
        let orbits = rig
            .entries()
            .filter(|entry| is_keyed(entry))
            .any(|entry| entry.path == ["camera", "azimuth"] || entry.path == ["camera", "elevation"]);
        let (seconds, all_round) = match self.framing {
            Framing::Pose => (Some(seconds), false),
            Framing::FirstPose => (Some(0.0), false),
            Framing::Motion => (None, orbits),
            Framing::Turn => (None, true),
        };
        let axes = if all_round { Quat::IDENTITY } else { camera::orbit(keys.azimuth, keys.elevation) };
        let entries = rig.entries().filter(|entry| entry.group == Group::Model || entry.path == ["visible"]);
        let question = Question { seconds, axes, entries: entries.cloned().collect() };
        let bounds = match self.measured.take() {
            Some(measured) if measured.question == question => measured.bounds,
            _ => self.measure(rig, &question),
        };
        self.measured = Some(Measured { question, bounds });
        if bounds.is_empty() || !bounds.size().length().is_normal() {
            return Err(StageError::NothingVisible(self.title()));
        }
        let size = if all_round { swept(bounds.size(), keys.elevation) } else { bounds.size() };
        Ok(Extent { center: axes * bounds.center(), size })
    }

    fn measure(&mut self, rig: &Rig, question: &Question) -> Bounds {
        let view_from_world = Mat4::from_quat(question.axes.inverse());
        let times = question.seconds.map_or_else(|| self.sample_times(&question.entries), |seconds| vec![seconds]);
        times.into_iter().fold(Bounds::EMPTY, |bounds, seconds| {
            let (actors, styles) = self.actors(rig, seconds);
            actors.iter().map(|actor| actor.visible_bounds(&styles, view_from_world)).fold(bounds, Bounds::union)
        })
    }

    /// Times through the clips, and at the keyframes of `entries`.
    fn sample_times(&self, entries: &[Entry]) -> Vec<f32> {
        let keyed: Vec<f32> = entries.iter().flat_map(|entry| entry.track.keyframes()).map(|key| key.seconds).collect();
        let duration = keyed.iter().copied().fold(self.duration(), f32::max);
        let objects =
            self.models().flat_map(|(_, model)| model.objects.iter().map(|object| &model.meshes[object.mesh]));
        let affordable = VERTEX_BUDGET / objects.map(|mesh| mesh.positions.len()).sum::<usize>().max(1);
        let count =
            ((duration * SAMPLES_A_SECOND).ceil() as usize).min(affordable.clamp(*SAMPLES.start(), *SAMPLES.end()));
        // A clip loops at its very end, so the last sample comes just before.
        let even = (1..=count).map(|index| duration * 0.9999 * index as f32 / count as f32);
        [0.0].into_iter().chain(even).chain(keyed.into_iter().map(|seconds| seconds.max(0.0))).collect()
    }
}

fn look_at(keys: &AutoCamera, actors: &[Actor], center: Vec3) -> Result<Vec3, StageError> {
    if keys.target.is_empty() {
        return Ok(center + keys.offset);
    }
    let nodes = actors.iter().flat_map(|actor| actor.model.nodes.iter().zip(&actor.pose.nodes));
    let (names, places): (Vec<&str>, Vec<Vec3>) = nodes.map(|(node, at)| (&*node.name, at.w_axis.truncate())).unzip();
    let missing = || StageError::no_such("joint or node for camera.target called", &keys.target, names.iter().copied());
    Ok(places[pick(&names, &keys.target).ok_or_else(missing)?] + keys.offset)
}

/// The size, seen from `elevation`, of the cylinder that an upright box sweeps as it turns.
fn swept(size: Vec3, elevation: f32) -> Vec3 {
    let diameter = size.x.hypot(size.z);
    let (sin, cos) = elevation.abs().to_radians().sin_cos();
    vec3(diameter, size.y * cos + diameter * sin, diameter * cos + size.y * sin)
}
