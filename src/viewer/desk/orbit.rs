//! A camera that the artist steers.

use glam::{Mat4, Quat, Vec2, Vec3};

use crate::{
    camera::{self, Camera, Lens},
    scene::Bounds,
};

/// The field of view that an orthographic view turns into, and steers like.
const USUAL_FOV: f32 = 30.0;

/// An upright camera, and the point that it turns about. Angles are degrees, as in a rig's `camera` keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub focus: Vec3,
    pub azimuth: f32,
    pub elevation: f32,
    /// 0 is orthographic.
    pub fov: f32,
    /// How much of the world the picture's height takes in, at the focus.
    pub height: f32,
    /// What there is to see.
    scene: Bounds,
}

impl Orbit {
    /// The camera's view, without its roll. It turns about the point on its axis that is as far away as `subject`.
    pub fn of(camera: &Camera, subject: Vec3, scene: Bounds) -> Self {
        let Mat4 { x_axis: right, z_axis: back, w_axis: eye, .. } = camera.world_from_view;
        let (back, eye) = (back.truncate(), eye.truncate());
        let ahead = (eye - subject).dot(back);
        let distance = if ahead > 0.0 { ahead } else { scene.size().length() / 4.0 };
        let (fov, height) = match camera.lens {
            Lens::Perspective { fov } => (fov.to_degrees(), 2.0 * distance * (fov / 2.0).tan()),
            Lens::Orthographic { height } => (0.0, height),
        };
        Self {
            focus: eye - back * distance,
            azimuth: (-right.z).atan2(right.x).to_degrees(),
            elevation: back.y.atan2(back.x.hypot(back.z)).to_degrees(),
            fov,
            height,
            scene,
        }
    }

    pub fn camera(&self) -> Camera {
        let (lens, distance) = match self.fov > 0.0 {
            true => (Lens::Perspective { fov: self.fov.to_radians() }, self.distance()),
            false => {
                let clear_of_all = self.focus.distance(self.scene.center()) + 2.0 * self.scene.size().length();
                (Lens::Orthographic { height: self.height }, clear_of_all)
            }
        };
        let eye = self.focus + self.orientation() * Vec3::Z * distance;
        Camera { world_from_view: Mat4::from_rotation_translation(self.orientation(), eye), lens }
    }

    /// Goes round the focus.
    pub fn turn(&mut self, degrees: Vec2) {
        self.azimuth = (self.azimuth + degrees.x + 180.0).rem_euclid(360.0) - 180.0;
        self.elevation = (self.elevation + degrees.y).clamp(-90.0, 90.0);
    }

    /// Turns on the spot.
    pub fn look_around(&mut self, degrees: Vec2) {
        let before = self.orientation();
        self.turn(degrees);
        self.focus += (before * Vec3::Z - self.orientation() * Vec3::Z) * self.distance();
    }

    /// Moves right, up and back, by these multiples of the picture's height.
    pub fn slide(&mut self, by: Vec3) {
        self.focus += self.orientation() * by * self.height;
    }

    /// As [`Self::slide`], but an orthographic view, which going forward would not change, comes closer.
    pub fn fly(&mut self, by: Vec3) {
        match self.fov > 0.0 {
            true => self.slide(by),
            false => {
                self.slide(by.with_z(0.0));
                self.zoom((-by.z / 2.0).exp(), Vec2::ZERO);
            }
        }
    }

    /// Comes `factor` times closer. `anchor` stays where it is: a place on the picture, in heights from its middle.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2) {
        let size = self.scene.size().length();
        let height = (self.height / factor).clamp(size * 1e-4, size * 100.0);
        self.slide(anchor.extend(0.0) * (1.0 - height / self.height));
        self.height = height;
    }

    /// Where along the line of sight the picture takes in this height.
    pub fn focus_for(&self, height: f32) -> Vec3 {
        self.focus + self.orientation() * Vec3::Z * (self.distance() - Self { height, ..*self }.distance())
    }

    pub fn toggle_perspective(&mut self) {
        self.fov = if self.fov > 0.0 { 0.0 } else { USUAL_FOV };
    }

    /// Fills a picture of this aspect with a box, from the same side.
    pub fn frame(&mut self, bounds: Bounds, aspect: f32) {
        let hull = bounds.corners().map(|corner| self.orientation().inverse() * (corner - bounds.center()));
        let camera = Camera::framing(bounds.center(), &hull, self.orientation(), self.fov.to_radians(), aspect, 1.0);
        *self = Self::of(&camera, bounds.center(), self.scene);
    }

    fn orientation(&self) -> Quat {
        camera::orbit(self.azimuth, self.elevation)
    }

    fn distance(&self) -> f32 {
        let fov = if self.fov > 0.0 { self.fov } else { USUAL_FOV };
        self.height / 2.0 / (fov.to_radians() / 2.0).tan()
    }
}

/// Where a point is on the picture, in heights right of and above its middle. `None` if it is behind the camera.
pub fn project(camera: &Camera, point: Vec3) -> Option<Vec2> {
    let seen = camera.world_from_view.inverse().transform_point3(point);
    match camera.lens {
        Lens::Perspective { fov } => (seen.z < 0.0).then(|| seen.truncate() / (-2.0 * seen.z * (fov / 2.0).tan())),
        Lens::Orthographic { height } => Some(seen.truncate() / height),
    }
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec3};

    use super::*;

    fn orbits() -> impl Iterator<Item = Orbit> {
        let (focus, scene) = (vec3(1.0, 2.0, -0.5), Bounds { min: Vec3::NEG_ONE, max: Vec3::splat(3.0) });
        let views = [(0.0, 0.0, 30.0), (-130.0, 25.0, 70.0), (40.0, 90.0, 30.0), (100.0, -50.0, 0.0)];
        views.into_iter().map(move |(azimuth, elevation, fov)| Orbit {
            focus,
            azimuth,
            elevation,
            fov,
            height: 2.5,
            scene,
        })
    }

    #[test]
    fn taking_over_a_camera_does_not_move_it() {
        for orbit in orbits() {
            let taken = Orbit::of(&orbit.camera(), orbit.focus, orbit.scene);
            assert!(taken.camera().world_from_view.abs_diff_eq(orbit.camera().world_from_view, 1e-4), "{orbit:?}");
            assert!((taken.height - orbit.height).abs() < 1e-4);
        }
    }

    #[test]
    fn zooming_holds_the_point_under_the_pointer() {
        for mut orbit in orbits() {
            let anchor = vec2(0.3, -0.2);
            let point = orbit.focus + orbit.orientation() * anchor.extend(0.0) * orbit.height;
            orbit.zoom(2.0, anchor);
            assert!(project(&orbit.camera(), point).unwrap().abs_diff_eq(anchor, 1e-4), "{orbit:?}");
            assert_eq!(orbit.height, 1.25);
        }
    }

    #[test]
    fn looking_around_leaves_the_eye_where_it_is() {
        for mut orbit in orbits().filter(|orbit| orbit.fov > 0.0) {
            let eye = orbit.camera().world_from_view.w_axis;
            orbit.look_around(vec2(30.0, -20.0));
            assert!(orbit.camera().world_from_view.w_axis.abs_diff_eq(eye, 1e-4), "{orbit:?}");
        }
    }
}
