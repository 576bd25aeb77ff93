//! Draws test shapes under the validation layer, and compares the pictures with formulas.

use celwright::{
    Renderer,
    camera::{Camera, Lens},
    gpu::GpuOptions,
    picture::{Aov, Picture},
    rig::Rig,
    stage::{Stage, View},
};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use serde_json::json;

use super::gltf::{Gltf, Shape};

pub fn validated_renderer() -> Renderer {
    Renderer::new(&GpuOptions { validate: true, ..Default::default() }).unwrap_or_else(|error| panic!("{error}"))
}

/// The `flat` preset on white, through an orthographic camera that looks along -Z at the origin.
pub struct Studio {
    pub rig: Rig,
    pub stage: Stage,
    pub renderer: Renderer,
    pub size: UVec2,
    pub seconds: f32,
}

impl Studio {
    /// The picture's height in world units.
    pub const HEIGHT: f32 = 2.5;
    pub const DISTANCE: f32 = 10.0;
    /// The linear base colour of [`Self::sphere`].
    pub const BASE: Vec3 = Vec3::new(0.2, 0.5, 0.7);

    pub fn new(gltf: &Gltf) -> Self {
        let (rig, stage) = (Rig::preset("flat").unwrap(), Stage::new([gltf.load()]));
        let mut studio = Self { rig, stage, renderer: validated_renderer(), size: UVec2::splat(270), seconds: 0.0 };
        studio
            .look(Vec3::Z * Self::DISTANCE, Lens::Orthographic { height: Self::HEIGHT })
            .set("background.color=#ffffff");
        studio
    }

    /// A finely cut sphere of radius 1.
    pub fn sphere() -> Self {
        let mut gltf = Gltf::of(&Shape::sphere(96));
        gltf.paint(plain(Self::BASE.extend(1.0)));
        Self::new(&gltf)
    }

    /// Changes the model, and keeps the rest.
    pub fn show(&mut self, gltf: &Gltf) -> &mut Self {
        let view = self.stage.view;
        self.stage = Stage::new([gltf.load()]);
        self.stage.view = view;
        self
    }

    /// Looks along -Z from `eye`.
    pub fn look(&mut self, eye: Vec3, lens: Lens) -> &mut Self {
        self.stage.view = View::Given(Camera { world_from_view: Mat4::from_translation(eye), lens });
        self
    }

    pub fn sized(&mut self, width: u32, height: u32) -> &mut Self {
        self.size = UVec2::new(width, height);
        self
    }

    /// Takes `key=value` pairs, with spaces between them.
    pub fn set(&mut self, assignments: &str) -> &mut Self {
        for assignment in assignments.split_whitespace() {
            self.rig.set(assignment).unwrap_or_else(|error| panic!("{error}"));
        }
        self
    }

    /// Points a light, and returns the direction to it.
    pub fn aim(&mut self, light: &str, azimuth: f32, elevation: f32) -> Vec3 {
        self.set(&format!("lights.{light}.azimuth={azimuth} lights.{light}.elevation={elevation}"));
        let [around, up] = [azimuth, elevation].map(|degrees| Vec2::from_angle(degrees.to_radians()));
        Vec3::new(around.y * up.x, up.y, around.x * up.x)
    }

    pub fn picture(&mut self, aovs: &[Aov]) -> Picture {
        let shot = self.stage.shot(&self.rig, self.seconds, self.size).unwrap_or_else(|error| panic!("{error}"));
        self.renderer.render(&shot, self.size, aovs).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The true values of one AOV.
    pub fn capture(&mut self, aov: Aov) -> Plate {
        Plate { size: self.size, values: self.picture(&[aov]).layers.remove(0).values }
    }

    /// The picture's display values, 0..1.
    pub fn display(&mut self) -> Plate {
        let values = self.picture(&[]).rgba.iter().map(|pixel| Vec4::from(pixel.map(f32::from)) / 255.0).collect();
        Plate { size: self.size, values }
    }
}

/// A material of one linear colour.
pub fn plain(color: Vec4) -> serde_json::Value {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": color.to_array() } })
}

/// A scene of shapes, each an object of its own name with a material of the same name.
pub fn arrange(shapes: &[(&str, &Shape, Mat4, serde_json::Value)]) -> Gltf {
    let mut gltf = Gltf::new();
    for (name, shape, place, material) in shapes {
        let mut primitive = gltf.add_shape(shape);
        let material = gltf.push("materials", material.clone());
        gltf.json["materials"][material]["name"] = json!(name);
        primitive["material"] = json!(material);
        let node = gltf.add_object(json!([primitive]));
        gltf.json["nodes"][node]["name"] = json!(name);
        gltf.json["nodes"][node]["matrix"] = json!(place.to_cols_array());
    }
    gltf
}

/// Scales, then moves.
pub fn placed(scale: f32, x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_translation(Vec3::new(x, y, z)) * Mat4::from_scale(Vec3::splat(scale))
}

/// The display value of a linear colour.
pub fn srgb(linear: Vec3) -> Vec3 {
    linear
        .clamp(Vec3::ZERO, Vec3::ONE)
        .map(|c| if c <= 0.0031308 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 })
}

/// The unit sphere's normal under a place on the picture, clear of its outline.
pub fn sphere_normal(place: Vec2) -> Option<Vec3> {
    (place.length() < 0.95).then(|| place.extend((1.0 - place.length_squared()).sqrt()))
}

/// One image. A place on it is in the world units of the studio's own camera, from its middle, with Y up.
#[derive(Clone, PartialEq)]
pub struct Plate {
    pub size: UVec2,
    pub values: Vec<Vec4>,
}

impl Plate {
    pub fn pixels_per_unit(&self) -> f32 {
        self.size.y as f32 / Studio::HEIGHT
    }

    /// The centre of each pixel, with its value.
    pub fn pixels(&self) -> impl Iterator<Item = (Vec2, Vec4)> + '_ {
        let center = |index: u32| UVec2::new(index % self.size.x, index / self.size.x).as_vec2() + 0.5;
        let place =
            move |index| (center(index) - self.size.as_vec2() / 2.0) * Vec2::new(1.0, -1.0) / self.pixels_per_unit();
        (0..).zip(&self.values).map(move |(index, &value)| (place(index), value))
    }

    /// The pixel that a place falls in.
    pub fn at(&self, x: f32, y: f32) -> Vec4 {
        let pixel = (Vec2::new(x, -y) * self.pixels_per_unit() + self.size.as_vec2() / 2.0).as_uvec2();
        self.values[(pixel.y * self.size.x + pixel.x) as usize]
    }

    /// The mean of the pixels at the places that `within` picks.
    pub fn mean(&self, within: impl Fn(Vec2) -> bool) -> Vec4 {
        let picked: Vec<_> = self.pixels().filter(|(place, _)| within(*place)).map(|(_, value)| value).collect();
        assert!(!picked.is_empty(), "no pixel was picked");
        picked.chunks(256).map(|chunk| chunk.iter().sum::<Vec4>()).sum::<Vec4>() / picked.len() as f32
    }

    /// Integrates `measure` along a line, between pixels too. Returns its total, in pixels.
    pub fn integral(&self, from: Vec2, to: Vec2, measure: impl Fn(Vec4) -> f32) -> f32 {
        const STEP: f32 = 0.05;
        let pixel = self.pixels_per_unit().recip();
        let sample = |place: Vec2| {
            let grid = (place / pixel + self.size.as_vec2() / 2.0 - 0.5).fract_gl();
            let corner =
                |dx: f32, dy: f32| measure(self.at(place.x + (dx - grid.x) * pixel, place.y + (dy - grid.y) * pixel));
            let row = |dy: f32| corner(0.0, dy) * (1.0 - grid.x) + corner(1.0, dy) * grid.x;
            row(0.0) * (1.0 - grid.y) + row(1.0) * grid.y
        };
        let steps = (from.distance(to) / pixel / STEP) as u32;
        (0..steps).map(|step| sample(from.lerp(to, (step as f32 + 0.5) / steps as f32)) * STEP).sum()
    }

    /// Checks every pixel that `expected` has an answer for, which must be at least a fiftieth of them.
    #[track_caller]
    pub fn assert_matches(&self, tolerance: f32, expected: impl Fn(Vec2) -> Option<Vec3>) {
        let mut checked = 0;
        for (place, value) in self.pixels() {
            let Some(expected) = expected(place) else { continue };
            assert!(value.truncate().abs_diff_eq(expected, tolerance), "at {place}: {value} is not {expected}");
            checked += 1;
        }
        assert!(50 * checked > self.values.len(), "only {checked} pixels were checked");
    }

    /// The greatest difference in any channel of any pixel.
    pub fn difference(&self, other: &Self) -> f32 {
        self.values.iter().zip(&other.values).map(|(a, b)| (*a - *b).abs().max_element()).fold(0.0, f32::max)
    }
}
