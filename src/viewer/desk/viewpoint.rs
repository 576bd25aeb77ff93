//! Choosing the camera, and saying the artist's own view in a rig's terms.

use glam::{UVec2, Vec3};

use super::{Desk, Level, Orbit, Topic};
use crate::{
    rig::{Rig, RigError, Scope, keys::Value, within_range},
    scene::Bounds,
    shot::Shot,
    stage::{Stage, StageError, View},
};

impl Desk {
    /// The artist's own view, which starts from the one on show.
    pub fn steer(&mut self, change: impl FnOnce(&mut Orbit)) {
        let Some(mut orbit) = self.orbit() else { return };
        change(&mut orbit);
        self.free_view = Some(orbit);
    }

    fn orbit(&mut self) -> Option<Orbit> {
        self.free_view.or_else(|| {
            let shot = self.canvas.shot()?;
            let subject = self.stage.focus(&self.look.rig, shot.seconds).ok()?;
            Some(Orbit::of(&shot.camera, subject, bounds(shot)))
        })
    }

    /// Looks through a camera of the file, by its index, or through the rig's.
    pub fn use_camera(&mut self, index: Option<usize>) {
        (self.free_view, self.stage.view) = (None, View::Automatic);
        let names: Vec<_> = self.stage.models().flat_map(|(_, model)| &model.cameras).map(|c| &*c.name).collect();
        self.cast.camera = index.map(|index| name_or_index(&names, index));
        if let Some(camera) = &self.cast.camera {
            self.messages.report(Topic::Edit, self.stage.use_camera(camera));
        }
    }

    pub fn frame_selection(&mut self) {
        let Some(shot) = self.canvas.shot() else { return };
        let parts = self.selection.parts(&self.stage, shot);
        let bounds = parts.map(|part| part.bounds(shot)).fold(Bounds::EMPTY, Bounds::union);
        let size = self.canvas.size().as_vec2();
        if bounds.size().length().is_normal() {
            self.steer(|orbit| orbit.frame(bounds, size.x / size.y));
        }
    }

    /// Makes the view on show the rig's camera: for good or, with `keyframe`, at this moment.
    pub fn keep_view(&mut self, keyframe: bool) {
        self.playback.pause();
        let Some(orbit) = self.orbit() else { return };
        let (seconds, size) = (self.playback.seconds(), self.canvas.size());
        let put = |rig: &mut Rig, path: &[&str], value| match unwound(rig, path, seconds, value) {
            value @ (Value::Number(_) | Value::Vector(_)) if keyframe => {
                rig.put_keyframe(&Scope::All, path, seconds, value)
            }
            value => rig.put_at(&Scope::All, path, seconds, value),
        };
        let outcome = adopt(&orbit, &mut self.stage.clone(), &mut self.look.rig, seconds, size, put);
        if self.messages.report(Topic::Edit, outcome).is_some() {
            self.use_camera(None);
            self.messages.say(Topic::Edit, Level::Note, "This view is now the rig's camera");
        }
    }
}

/// Of the azimuths that face one way, the nearest to the rig's, so that keyframes take the short way round.
fn unwound(rig: &Rig, path: &[&str], seconds: f32, value: Value) -> Value {
    match (path, &value, rig.get(&Scope::All, path, seconds)) {
        ([_, "azimuth"], &Value::Number(new), Some(Value::Number(old))) => {
            let nearest = new + 360.0 * ((old - new) / 360.0).round();
            Value::Number(if nearest.abs() <= 360.0 { nearest } else { new })
        }
        _ => value,
    }
}

/// How the command line picks one of several things.
pub(super) fn name_or_index(names: &[&str], index: usize) -> String {
    let is_first = names.iter().position(|&name| name == names[index]) == Some(index);
    if is_first && names[index] != "none" { names[index].into() } else { index.to_string() }
}

fn bounds(shot: &Shot) -> Bounds {
    let objects = shot.actors.iter().flat_map(|actor| &actor.pose.objects).filter(|object| object.visible);
    objects.map(|object| object.bounds).fold(Bounds::EMPTY, Bounds::union)
}

/// Has the rig's camera take a picture of this size from `orbit`, and returns the `camera` keys that this changed.
pub(super) fn adopt(
    orbit: &Orbit,
    stage: &mut Stage,
    rig: &mut Rig,
    seconds: f32,
    size: UVec2,
    put: impl Fn(&mut Rig, &[&str], Value) -> Result<(), RigError>,
) -> Result<Vec<(&'static str, Value)>, StageError> {
    let apply = |zoom: f32, offset: Vec3| {
        let (mut rig, mut keys) = (rig.clone(), camera_keys(orbit, zoom, offset));
        keys.retain(|(name, value)| {
            let before = rig.clone();
            put(&mut rig, &["camera", name], value.clone()).expect("the values are within their ranges");
            let says = |rig: &Rig| (rig.keyframes(&Scope::All, &["camera", name]).to_vec(), rig.settings(seconds));
            let is_news = says(&rig) != says(&before);
            if !is_news {
                rig = before;
            }
            is_news
        });
        (keys, rig)
    };
    // What the camera frames depends on its angles, so they are set before that is measured.
    let (_, unmoved) = apply(1.0, Vec3::ZERO);
    stage.view = View::Automatic;
    let (shot, _) = stage.shot_despite_shaders(&unmoved, seconds, size)?;
    let framed = Orbit::of(&shot.camera, stage.focus(&unmoved, seconds)?, bounds(&shot));
    // Beyond the range of the zoom, a camera with perspective makes up the rest by moving.
    let zoom = within_range(&["camera", "zoom"], framed.height / orbit.height);
    let focus = if orbit.fov > 0.0 { orbit.focus_for(framed.height / zoom) } else { orbit.focus };
    let (keys, adopted) = apply(zoom, focus - framed.focus);
    *rig = adopted;
    Ok(keys)
}

/// Rounded to what makes no difference to the eye, and within their ranges.
fn camera_keys(orbit: &Orbit, zoom: f32, offset: Vec3) -> Vec<(&'static str, Value)> {
    // Adding 0 turns -0 into 0.
    let tidy = |number: f32, steps: f32| (number * steps).round() / steps + 0.0;
    let number = |(name, number)| (name, Value::Number(within_range(&["camera", name], tidy(number, 1000.0))));
    let numbers = [("azimuth", orbit.azimuth), ("elevation", orbit.elevation), ("fov", orbit.fov), ("zoom", zoom)];
    let offset = offset.map(|length| tidy(length, 10_f32.powf(4.0 - orbit.height.log10().floor())));
    let rest = [("offset", Value::Vector(offset)), ("target", Value::Text(String::new()))];
    numbers.map(number).into_iter().chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2, vec3};

    use super::*;
    use crate::{stage::Cast, viewer::desk::project};

    #[test]
    fn the_rig_takes_over_any_view_at_any_size() {
        let mut stage = Cast::default().load().unwrap();
        for (zoom, fov, size) in
            [(1.0, 30.0, uvec2(16, 9)), (900.0, 50.0, uvec2(9, 16)), (0.02, 30.0, uvec2(1, 1)), (3.0, 0.0, uvec2(4, 3))]
        {
            let mut rig = Rig::default();
            rig.set("camera.target=0").unwrap();
            let shot = stage.shot(&rig, 0.0, size).unwrap();
            let mut orbit = Orbit::of(&shot.camera, bounds(&shot).center(), bounds(&shot));
            orbit.turn(vec2(-70.0, 20.0));
            orbit.zoom(zoom, vec2(0.1, 0.2));
            orbit.fov = fov;
            let put = |rig: &mut Rig, path: &[&str], value| rig.put(Scope::All, path, value);
            adopt(&orbit, &mut stage, &mut rig, 0.0, size, put).unwrap();
            let cameras = [orbit.camera(), stage.shot(&rig, 0.0, size).unwrap().camera];
            let point = orbit.focus + vec3(0.2, 0.3, -0.1) * orbit.height;
            let [own, adopted] = cameras.map(|camera| project(&camera, point).unwrap());
            assert!(own.abs_diff_eq(adopted, 1e-3), "zoom {zoom}: {own} and {adopted}");
        }
    }
}
