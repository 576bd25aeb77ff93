//! Keys that hold for the whole picture.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Color;

choices! {
    /// What a light's direction is measured against.
    pub enum Space { Camera = "camera", World = "world" }
}

params! {
    /// The keys that hold for the whole picture.
    pub struct Settings {
        background: Background = Background::default();
        camera: AutoCamera = AutoCamera::default();
        lights: BTreeMap<String, Light> = BTreeMap::from([("key".into(), Light::default())]);
        noise: Noise = Noise::default();
        filter: Filters = Filters::default();
    }

    /// What lies behind the models.
    pub struct Background {
        /// The colour behind the models. Alpha 0 gives a transparent picture.
        color: Color = Color::hex(0xf2eee6);
    }

    /// The camera that frames the models when none from the file is chosen.
    pub struct AutoCamera {
        /// Degrees round the model: 0 looks from +Z, 90 from +X.
        azimuth: f32 = 0.0, -360.0..=360.0;
        /// Degrees above the horizon.
        elevation: f32 = 0.0, -90.0..=90.0;
        /// Vertical field of view in degrees; 0 is orthographic.
        fov: f32 = 30.0, 0.0..=150.0;
        /// How much closer than the framing of the whole model.
        zoom: f32 = 1.0, 0.05..=100.0;
        /// A joint or node to look at; empty looks at the middle of the models.
        target: String = String::new();
        /// Moves the camera and what it looks at along the world's axes, in the file's units.
        offset: Vec3 = Vec3::ZERO;
    }

    /// One light.
    pub struct Light {
        /// Degrees round the model: 0 shines from +Z, 90 from +X.
        azimuth: f32 = -40.0, -360.0..=360.0;
        /// Degrees above the horizon: 90 shines from above.
        elevation: f32 = 30.0, -90.0..=90.0;
        /// Whether the light turns with the camera or stays in the world.
        space: Space = Space::Camera;
        /// The colour of the light.
        color: Color = Color::hex(0xffffff);
        /// Brighter lights push the shade further round the form; 0 turns the light off.
        intensity: f32 = 1.0, 0.0..=16.0;
        /// Whether the light casts shadows.
        shadow: bool = false;
    }

    /// The wobble of a hand-drawn edge.
    pub struct Noise {
        /// How far the edges of ink and rims wobble, in pixels.
        amount: f32 = 0.0, 0.0..=16.0;
        /// The length of one wobble, in pixels.
        size: f32 = 14.0, 2.0..=200.0;
        /// For how many frames each pattern is held.
        hold: u32 = 2, 1.0..=240.0;
    }

    /// Changes to the finished picture's display values.
    pub struct Filters {
        /// Inverts the picture.
        negative: bool = false;
        /// Removes all colour.
        grayscale: bool = false;
    }
}
