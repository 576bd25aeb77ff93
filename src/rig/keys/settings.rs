//! Keys that hold for the whole picture.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Auto, Color, PictureFile, PropertyRange, ShaderFile};

choices! {
    /// What a light's direction is measured against.
    pub enum Space { Camera = "camera", World = "world" }

    /// Where a light's rays come from.
    pub enum LightKind { Directional = "directional", Point = "point", Spot = "spot" }
}

params! {
    /// The keys that hold for the whole picture.
    pub struct Settings {
        background: Background = Background::default();
        camera: AutoCamera = AutoCamera::default();
        lights: BTreeMap<String, Light> = BTreeMap::from([("key".into(), Light::default())]);
        file_lights: FileLights = FileLights::default();
        ground: Ground = Ground::default();
        paper: Paper = Paper::default();
        noise: Noise = Noise::default();
        filter: Filters = Filters::default();
        ranges: BTreeMap<String, PropertyRange> = BTreeMap::new();
    }

    /// What lies behind the models.
    pub struct Background {
        /// The colour behind the models. Alpha 0 gives a transparent picture.
        color: Color = Color::hex(0xf2eee6);
        /// The colour that the background fades to, as far as its alpha says.
        gradient: Color = Color([255, 255, 255, 0]);
        /// The direction of that fade in degrees: 0 is to the right, 90 up.
        angle: f32 = -90.0, -360.0..=360.0;
        /// An image over the colour, cropped to fill the picture. It takes the colour's alpha.
        image: PictureFile = PictureFile::default();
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
        /// A joint, a node or a VRM bone such as `head` to look at; empty looks at the middle of the models.
        target: String = String::new();
        /// Moves the camera and what it looks at along the world's axes, in the file's units.
        offset: Vec3 = Vec3::ZERO;
    }

    /// One light.
    pub struct Light {
        /// Whether the light is distant, or has a position and shines all round or in a cone.
        kind: LightKind = LightKind::Directional;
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
        /// How far a point or spot light is from the middle of the models, in radii of their bounds.
        distance: f32 = 2.0, 0.0..=100.0;
        /// Where a point or spot light is, in the file's units, in place of `distance`. A spot still aims by its angles.
        position: Auto<Vec3> = Auto::Auto;
        /// Where a point or spot light has faded out, in radii of the models' bounds.
        range: f32 = 6.0, 0.01..=1000.0;
        /// Degrees from a spot light's axis to its edge.
        cone: f32 = 25.0, 1.0..=80.0;
        /// How much of the cone is its fading edge.
        cone_softness: f32 = 0.2, 0.0..=1.0;
        /// A pattern for the names of the objects that the light shines on.
        objects: String = "*".into();
        /// False removes a light that the rig inherits.
        enabled: bool = true;
    }

    /// The lights that the model files hold.
    pub struct FileLights {
        /// The intensity of the brightest of each kind of light in the files; 0 leaves them off.
        intensity: f32 = 0.0, 0.0..=16.0;
        /// Whether the files' lights cast shadows.
        shadow: bool = false;
    }

    /// A ground that shows only the shadows on it.
    pub struct Ground {
        /// The colour of shadows on the ground. With alpha 0 there is no ground.
        shadow: Color = Color([60, 50, 80, 0]);
        /// The ground's height in the file's units. `auto` is the models' lowest point at rest.
        height: Auto<f32> = Auto::Auto;
    }

    /// What the picture is drawn on.
    pub struct Paper {
        /// How strongly the paper's grain shows through everything.
        grain: f32 = 0.0, 0.0..=1.0;
        /// The size of a grain, in pixels.
        size: f32 = 3.0, 1.0..=32.0;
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
        /// Turns what is brighter than this white, and the rest black; 0 is off.
        threshold: f32 = 0.0, 0.0..=1.0;
        /// The number of levels that each channel is rounded to; 0 is off.
        posterize: u32 = 0, 0.0..=64.0;
        /// A GLSL file whose `custom_filter` function has the last word on every pixel.
        shader: ShaderFile = ShaderFile::default();
    }
}
