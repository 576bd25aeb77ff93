//! The lights in view space, and their shadow maps.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};

use super::view::View;
use crate::{
    frame::Scene,
    gpu::{Cull, Draw, Format, GpuError, Rect, Result, Sampler},
    graph::{Graph, Inputs},
    rig::keys::{Light, Space},
    scene::{self, Bounds, Filter, Wrap},
};

/// `MAX_LIGHTS` in `inputs/lights.glsl`.
const MAX_LIGHTS: usize = 32;
const MAX_ATLAS_SIDE: u32 = 8192;
/// Texels round a shadow map's contents, for the filter's width.
const BORDER: f32 = 4.0;

/// The shader does its own filtering.
pub(crate) const SHADOW_SAMPLER: scene::Sampler =
    scene::Sampler { magnify: Filter::Nearest, minify: Filter::Nearest, mipmaps: None, wrap: [Wrap::Clamp; 2] };

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Lamp {
    shadow_from_view: [f32; 16],
    shadow_cell: [Vec2; 2],
    to_light: Vec3,
    shadow_texel: f32,
    color: Vec3,
    intensity: f32,
}

impl Lamp {
    fn new(light: &Light, view: &View) -> Self {
        let (azimuth, elevation) = (light.azimuth.to_radians(), light.elevation.to_radians());
        let direction = Vec3::new(azimuth.sin() * elevation.cos(), elevation.sin(), azimuth.cos() * elevation.cos());
        let to_light = match light.space {
            Space::Camera => direction,
            Space::World => view.view_from_world.transform_vector3(direction),
        };
        Self { to_light, color: light.color.linear().xyz(), intensity: light.intensity, ..Default::default() }
    }

    /// Fits a shadow map with at most `side` texels a side, from `corner` of the atlas, round what is in view.
    ///
    /// Returns the texels that it takes, and the projection onto them.
    fn fit_shadow(&mut self, scene: &Scene, corner: UVec2, side: u32) -> (Rect, Mat4) {
        let Scene { view, draws, .. } = scene;
        // The grid is fixed to the world, and its spacing moves in steps, so that still shadows do not shimmer.
        let world_from_view = view.view_from_world.inverse();
        let to_light = world_from_view.transform_vector3(self.to_light);
        let light_from_view = Mat4::from_quat(Quat::from_rotation_arc(to_light, Vec3::Z)) * world_from_view;
        let parts = draws.in_view().map(|part| part.bounds.transformed(light_from_view));
        let receivers = parts.fold(Bounds::EMPTY, Bounds::union);
        let depths = view.depth_range(draws.bounds);
        let picture = Bounds { min: Vec2::ZERO.extend(depths[0]), max: view.size.as_vec2().extend(depths[1]) };
        let frustum =
            picture.corners().map(|corner| light_from_view.transform_point3(view.position(corner.xy(), corner.z)));
        let frustum: Bounds = frustum.into_iter().collect();
        let min = receivers.min.max(frustum.min).xy();
        let extent = (receivers.max.min(frustum.max).xy() - min).max(Vec2::ZERO);

        let finest = view.pixel_size((depths[0] + depths[1]) / 2.0);
        let texel = finest.max(extent.max_element() / (side as f32 - 2.0 * BORDER - 2.0));
        let texel = ((4.0 * texel.log2()).ceil() / 4.0).exp2();
        let start = (min / texel).floor() - BORDER;
        let cell = Rect {
            min: corner,
            max: corner + (extent / texel + 2.0 * BORDER + 2.0).as_uvec2().min(UVec2::splat(side)),
        };

        let slack = 0.02 * receivers.size().length() + 4.0 * texel;
        let (back, depth) = (receivers.min.z - slack, receivers.size().z + 2.0 * slack);
        let texels_from_view = Mat4::from_translation((-start).extend(-back / depth))
            * Mat4::from_scale(Vec3::new(texel, texel, depth).recip())
            * light_from_view;
        self.shadow_from_view =
            (Mat4::from_translation(corner.as_vec2().extend(0.0)) * texels_from_view).to_cols_array();
        self.shadow_cell = [cell.min.as_vec2() + 2.0, cell.max.as_vec2() - 2.0];
        self.shadow_texel = texel;
        let clip_from_texels = Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0))
            * Mat4::from_scale((2.0 / cell.size().as_vec2()).extend(1.0));
        (cell, clip_from_texels * texels_from_view)
    }
}

/// Draws the shadow maps, and returns the inputs of `inputs/lights.glsl`.
pub(crate) fn lights(graph: &mut Graph, scene: &Scene, sampler: &Sampler, frame: &Inputs) -> Result<Inputs> {
    let mut lights: Vec<_> = scene.shot.settings.lights.iter().filter(|(_, light)| light.intensity > 0.0).collect();
    GpuError::check_size("the number of lights", lights.len() as u64, MAX_LIGHTS as u64)?;
    lights.sort_by_key(|(name, light)| (!light.shadow, *name != "key"));
    let mut lamps = [Lamp::default(); MAX_LIGHTS];
    for (lamp, (_, light)) in lamps.iter_mut().zip(&lights) {
        *lamp = Lamp::new(light, &scene.view);
    }

    let received = scene.draws.in_view().any(|part| part.style.shadow.receive > 0.0);
    let shadows = lights.iter().filter(|(_, light)| light.shadow && received).count();
    let mut inputs =
        Inputs::default().constant("LIGHT_COUNT", lights.len() as u32).constant("SHADOW_COUNT", shadows as u32);
    if shadows > 0 {
        let columns = (shadows as f32).sqrt().ceil() as u32;
        let side = (3 * scene.view.size.y / 2).next_power_of_two().clamp(512, MAX_ATLAS_SIDE / columns);
        let grid = UVec2::new(columns, (shadows as u32).div_ceil(columns));
        let atlas = graph.image("shadow maps", Format::D16_UNORM, grid * side)?;
        let fit = |(index, lamp): (u32, &mut Lamp)| {
            lamp.fit_shadow(scene, UVec2::new(index % columns, index / columns) * side, side)
        };
        let maps: Vec<_> = (0..).zip(&mut lamps[..shadows]).map(fit).collect();

        let area = Rect::of_size(maps.iter().fold(UVec2::ZERO, |size, (cell, _)| size.max(cell.max)));
        let mut pass = graph.raster("shadow maps", area).shadow_map(&atlas);
        for (cell, clip_from_view) in maps {
            for batch in scene.draws.batches().filter(|batch| batch.part.style.shadow.cast && batch.part.is_solid()) {
                let draw = Draw { viewport: Some(cell), scissor: Some(cell), ..batch.draw(Cull::None) };
                let (shaders, inputs) = scene.caster(&batch, frame);
                pass.draw(shaders, &inputs.push(&clip_from_view), vec![draw])?;
            }
        }
        pass.finish(&scene.indices);
        inputs = inputs.bind("shadow_atlas", (&atlas, sampler));
    }
    Ok(inputs.bind("LampsBlock", &graph.upload("lights", &lamps)?))
}
