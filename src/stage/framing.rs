//! Fitting the automatic camera to what is visible.

use glam::{Mat4, Quat, Vec3, Vec3Swizzles};

use super::{Stage, StageError, names::pick};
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
/// Springs are simulated up to each time that is measured, and a stray key can make a clip last for days.
const MOST_SECONDS: f32 = 600.0;
/// Boxes at these azimuths give the radius of a turning model to within 2%.
const SIDES: [f32; 4] = [0.0, 22.5, 45.0, 67.5];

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
    /// The pose of each moment from every side: for a turntable of one pose.
    Spin,
}

/// What has to fit in the picture.
pub(super) struct Extent {
    pub center: Vec3,
    /// Points from the centre, along the camera's axes.
    hull: Vec<Vec3>,
}

/// The last measurement, kept for as long as the same would be measured.
#[derive(Clone)]
pub(super) struct Measured {
    question: Question,
    /// One for each of the question's axes.
    boxes: Vec<Bounds>,
}

#[derive(Clone, PartialEq)]
struct Question {
    /// `None` is the whole motion.
    seconds: Option<f32>,
    axes: Vec<Quat>,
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
        let Extent { center, hull } = self.extent(rig, seconds, &keys)?;
        let orientation = camera::orbit(keys.azimuth, keys.elevation);
        Ok(Camera::framing(
            look_at(&keys, actors, center)?,
            &hull,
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
            Framing::Spin => (Some(seconds), true),
        };
        let axes = match all_round {
            true => SIDES.map(|azimuth| camera::orbit(azimuth, 0.0)).to_vec(),
            false => vec![camera::orbit(keys.azimuth, keys.elevation)],
        };
        let entries = rig.entries().filter(|entry| entry.group == Group::Model || entry.path == ["visible"]);
        let question = Question { seconds, axes: axes.clone(), entries: entries.cloned().collect() };
        let boxes = match self.measured.take() {
            Some(measured) if measured.question == question => measured.boxes,
            _ => self.measure(rig, &question),
        };
        self.measured = Some(Measured { question, boxes: boxes.clone() });
        let (center, size) = (axes[0] * boxes[0].center(), boxes[0].size());
        if boxes[0].is_empty() || !size.length().is_normal() {
            return Err(StageError::NothingVisible(self.title()));
        }
        let hull = if all_round {
            let reach = |(axes, bounds): (&Quat, &Bounds)| {
                let center = axes.inverse() * center;
                (bounds.max - center).max(center - bounds.min).xz().max_element()
            };
            cylinder(axes.iter().zip(&boxes).map(reach).fold(0.0, f32::max), size.y, keys.elevation)
        } else {
            Bounds { min: -size / 2.0, max: size / 2.0 }.corners().to_vec()
        };
        Ok(Extent { center, hull })
    }

    fn measure(&mut self, rig: &Rig, question: &Question) -> Vec<Bounds> {
        let views: Vec<_> = question.axes.iter().map(|axes| Mat4::from_quat(axes.inverse())).collect();
        let mut boxes = vec![Bounds::EMPTY; views.len()];
        for seconds in question.seconds.map_or_else(|| self.sample_times(question), |seconds| vec![seconds]) {
            let (actors, styles) = self.actors(rig, seconds);
            boxes = Bounds::union_each(boxes, Actor::visible_bounds(&actors, &styles, &views));
        }
        boxes
    }

    /// Times through the clips, and at the rig's keyframes.
    fn sample_times(&self, Question { axes, entries, .. }: &Question) -> Vec<f32> {
        let keyed: Vec<f32> = entries.iter().flat_map(|entry| entry.track.keyframes()).map(|key| key.seconds).collect();
        let duration = keyed.iter().copied().fold(self.duration().min(MOST_SECONDS), f32::max);
        let objects =
            self.models().flat_map(|(_, model)| model.objects.iter().map(|object| &model.meshes[object.mesh]));
        let affordable = VERTEX_BUDGET / axes.len() / objects.map(|mesh| mesh.positions.len()).sum::<usize>().max(1);
        let count =
            ((duration * SAMPLES_A_SECOND).ceil() as usize).min(affordable.clamp(*SAMPLES.start(), *SAMPLES.end()));
        let even = (1..=count).map(|index| duration * Self::CLIP_END * index as f32 / count as f32);
        [0.0].into_iter().chain(even).chain(keyed.into_iter().map(|seconds| seconds.max(0.0))).collect()
    }
}

fn look_at(keys: &AutoCamera, actors: &[Actor], center: Vec3) -> Result<Vec3, StageError> {
    if keys.target.is_empty() {
        return Ok(center + keys.offset);
    }
    let named =
        actors.iter().flat_map(|actor| actor.model.node_names().map(|(name, node)| (name, actor.pose.nodes[node])));
    let (names, places): (Vec<&str>, Vec<Vec3>) = named.map(|(name, at)| (name, at.w_axis.truncate())).unzip();
    let missing = || StageError::no_such("joint or node for camera.target called", &keys.target, names.iter().copied());
    Ok(places[pick(&names, &keys.target).ok_or_else(missing)?] + keys.offset)
}

/// The two rims of an upright cylinder, seen from `elevation`.
fn cylinder(radius: f32, height: f32, elevation: f32) -> Vec<Vec3> {
    let view_from_world = camera::orbit(0.0, elevation).inverse();
    let rim = (0..360).step_by(10).map(|azimuth| camera::orbit(azimuth as f32, 0.0) * Vec3::Z * radius);
    rim.flat_map(|point| [-0.5, 0.5].map(|side| view_from_world * point.with_y(side * height))).collect()
}
