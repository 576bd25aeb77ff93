//! The rig's lights and the files', in view space.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};

use super::{draws::Draws, resident::Resident, view::View};
use crate::{
    camera,
    gpu::{GpuError, Result},
    rig::{
        Glob,
        keys::{Auto, Light, LightKind, Space},
    },
    scene::{Bounds, FileLight, LightShape},
    shot::Shot,
};

/// `MAX_LIGHTS` in `inputs/lights.glsl`.
pub(crate) const MAX_LIGHTS: usize = 32;
/// Cosines that put every direction inside the cone.
const NO_CONE: Vec2 = Vec2::new(-2.0, -3.0);
/// How far a file's light reaches if it does not say, in radii of the models' bounds.
const FILE_LIGHT_RANGE: f32 = 2.0;

/// `Lamp` in `inputs/lights.glsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lamp {
    /// The position, or the direction to a distant light.
    pub place: Vec3,
    has_position: f32,
    color: Vec3,
    intensity: f32,
    pub aim: Vec3,
    cone: Vec2,
    range: f32,
    pub first_map: u32,
    /// Until the maps are laid out, 1 if the lamp casts shadows.
    pub maps: u32,
}

/// The box round all the models at rest, where the rig has put them. Unlike their posed bounds, it holds still.
pub(crate) fn rest_bounds(shot: &Shot, resident: &Resident) -> Bounds {
    let placed = shot.actors.iter().zip(&resident.models).map(|(actor, model)| {
        let (rest, world_from_model) = (model.anatomy().bounds, actor.pose.world_from_model);
        let placed = rest.transformed(world_from_model);
        // Its width must not change as a turntable turns it.
        let half = (rest.size() * world_from_model.x_axis.length() / 2.0).with_y(placed.size().y / 2.0);
        if rest.is_empty() { rest } else { Bounds { min: placed.center() - half, max: placed.center() + half } }
    });
    placed.fold(Bounds::EMPTY, Bounds::union)
}

impl Lamp {
    pub fn is_distant(&self) -> bool {
        self.has_position == 0.0
    }

    /// Radians from the aim to the edge, of a spot.
    pub fn cone_angle(&self) -> Option<f32> {
        (self.cone != NO_CONE).then(|| self.cone.y.acos())
    }

    fn distant(to_light: Vec3, color: Vec3, intensity: f32, shadow: bool) -> Self {
        let maps = shadow.into();
        Self {
            place: to_light,
            aim: -to_light,
            color,
            intensity,
            cone: NO_CONE,
            range: 1.0,
            maps,
            ..Default::default()
        }
    }

    /// Moves a distant lamp to a position. `cone` is the radians at which it starts to fade, and is gone.
    fn at(self, place: Vec3, range: f32, cone: Option<[f32; 2]>) -> Self {
        let cone = cone.map_or(NO_CONE, |[inner, outer]| Vec2::new(inner.cos().max(outer.cos() + 1e-4), outer.cos()));
        Self { place, has_position: 1.0, range, cone, ..self }
    }

    fn from_rig(light: &Light, view: &View, bounds: impl FnOnce() -> Bounds) -> Self {
        let view_from_space = if light.space == Space::World { view.view_from_world } else { Mat4::IDENTITY };
        let to_light = view_from_space.transform_vector3(camera::orbit(light.azimuth, light.elevation) * Vec3::Z);
        let lamp = Self::distant(to_light, light.color.linear().xyz(), light.intensity, light.shadow);
        if light.kind == LightKind::Directional {
            return lamp;
        }
        let bounds = bounds();
        let radius = bounds.size().length() / 2.0;
        let place = match light.position {
            Auto::Given(position) => view_from_space.transform_point3(position),
            Auto::Auto => view.view_from_world.transform_point3(bounds.center()) + to_light * light.distance * radius,
        };
        let cone = [1.0 - light.cone_softness, 1.0].map(|share| share * light.cone.to_radians());
        lamp.at(place, light.range * radius, (light.kind == LightKind::Spot).then_some(cone))
    }

    fn from_file(light: &FileLight, view_from_node: Mat4, intensity: f32, shadow: bool, radius: f32) -> Self {
        let lamp = Self::distant(view_from_node.z_axis.xyz().normalize_or(Vec3::Z), light.color, intensity, shadow);
        let (place, range) = (view_from_node.w_axis.xyz(), light.range.unwrap_or(FILE_LIGHT_RANGE * radius));
        match light.shape {
            LightShape::Directional => lamp,
            LightShape::Point => lamp.at(place, range, None),
            LightShape::Spot { inner, outer } => lamp.at(place, range, Some([inner, outer])),
        }
    }
}

pub(crate) struct Lights {
    /// Those that cast shadows first, and of those the key first.
    pub lamps: Vec<Lamp>,
    /// Whether any has a position, or shines on only some objects.
    pub local: bool,
    /// Which is the key, or the first if that is off.
    pub key: usize,
}

impl Lights {
    /// Also tells each part which lamps shine on it.
    pub fn new(shot: &Shot, resident: &Resident, view: &View, draws: &mut Draws) -> Result<Self> {
        let bounds = std::cell::LazyCell::new(|| rest_bounds(shot, resident));
        let mut rig: Vec<_> = shot.settings.lights.iter().filter(|(_, light)| light.intensity > 0.0).collect();
        rig.sort_by_key(|(name, _)| *name != "key");
        let mut lamps: Vec<_> =
            rig.iter().map(|(_, light)| (Lamp::from_rig(light, view, || *bounds), light.objects.as_str())).collect();

        let keys = &shot.settings.file_lights;
        let in_files =
            || shot.actors.iter().flat_map(|actor| actor.model.lights.iter().map(move |light| (actor, light)));
        for (actor, light) in in_files().filter(|(_, light)| keys.intensity > 0.0 && light.intensity > 0.0) {
            // Lux and candela mean nothing to a ramp, nor to each other.
            let is_distant = |light: &FileLight| light.shape == LightShape::Directional;
            let alike = in_files().filter(|(_, other)| is_distant(other) == is_distant(light));
            let intensity =
                keys.intensity * light.intensity / alike.map(|(_, other)| other.intensity).fold(0.0, f32::max);
            let view_from_node = view.view_from_world * actor.pose.nodes[light.node];
            lamps.push((
                Lamp::from_file(light, view_from_node, intensity, keys.shadow, bounds.size().length() / 2.0),
                "*",
            ));
        }
        GpuError::check_size("the number of lights", lamps.len() as u64, MAX_LIGHTS as u64)?;
        let casting = lamps.iter().filter(|(lamp, _)| lamp.maps > 0).count();
        let key = if lamps.first().is_some_and(|(key, _)| key.maps == 0) { casting } else { 0 };
        lamps.sort_by_key(|(lamp, _)| lamp.maps == 0);

        for (bit, (_, pattern)) in lamps.iter().enumerate() {
            let pattern = Glob::new(pattern);
            for part in &mut draws.parts {
                let name = &shot.actors[part.address.actor].model.objects[part.address.object].name;
                part.block.lights |= u32::from(pattern.matches(name)) << bit;
            }
        }
        let local = lamps.iter().any(|(lamp, pattern)| !lamp.is_distant() || *pattern != "*");
        Ok(Self { lamps: lamps.into_iter().map(|(lamp, _)| lamp).collect(), local, key })
    }
}
