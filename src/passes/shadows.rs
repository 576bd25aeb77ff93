//! Shadow maps, all in one atlas.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, camera::rh::proj::vulkan::perspective_infinite_reverse};

use super::{
    lights::{Lamp, MAX_LIGHTS},
    part::Part,
    scene::Scene,
};
use crate::{
    gpu::{Cull, Draw, Format, GpuError, Rect, Result, Sampler},
    graph::{Graph, Inputs},
    scene::{self, Bounds, Filter, Wrap},
};

/// `MAX_SHADOW_MAPS` in `inputs/lights.glsl`.
const MAX_MAPS: usize = 96;
const MAX_ATLAS_SIDE: u32 = 8192;
/// How many texels away `openness` in `inputs/shadows.glsl` reads.
const FILTER_REACH: f32 = 4.0;
/// Empty texels round a map's contents, for places outside it to read.
const BORDER: f32 = 2.0 * FILTER_REACH;
/// The size of a texel, in pixels of the picture.
const TEXEL_PIXELS: f32 = 0.85;

/// An edge that nearly follows the rows takes steps too long to filter out, so the rows avoid level and upright edges.
/// These radians are the slope 0.382, which is furthest from any simple fraction.
const ROLL: f32 = 0.365;

/// The shader does its own filtering.
pub(crate) const SAMPLER: scene::Sampler =
    scene::Sampler { magnify: Filter::Nearest, minify: Filter::Nearest, mipmaps: None, wrap: [Wrap::Clamp; 2] };

/// `ShadowMap` in `inputs/lights.glsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct MapBlock {
    from_view: [f32; 16],
    cell: [Vec2; 2],
    texel: f32,
}

impl MapBlock {
    fn new((cell, map): &(Rect, Map)) -> Self {
        let (min, half) = (cell.min.as_vec2(), cell.size().as_vec2() / 2.0);
        let texels_from_clip = Mat4::from_translation((min + half).extend(0.0)) * Mat4::from_scale(half.extend(1.0));
        let from_view = (texels_from_clip * map.clip_from_view).to_cols_array();
        Self { from_view, cell: [min + FILTER_REACH, cell.max.as_vec2() - FILTER_REACH], texel: map.texel }
    }
}

/// How a map sees the scene.
enum Outlook {
    Parallel {
        to_light: Vec3,
    },
    /// With the tangent of half its angle of view.
    Perspective {
        eye: Vec3,
        aim: Vec3,
        spread: f32,
    },
}

struct Map {
    parallel: bool,
    size: UVec2,
    clip_from_view: Mat4,
    texel: f32,
}

impl Map {
    /// Whether the part casts a shadow that falls within the map.
    fn takes(&self, part: &Part, scene: &Scene) -> bool {
        let clip_from_world = self.clip_from_view * scene.view.view_from_world;
        let corners = part.world_bounds(scene.shot).corners().map(|corner| clip_from_world * corner.extend(1.0));
        let is_beyond = |side: &Vec2| corners.iter().all(|corner| side.dot(corner.truncate().xy()) > corner.w);
        casts(part) && ![Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().any(is_beyond)
    }
}

impl Outlook {
    /// One outlook if that can see all that the lamp lights, else six.
    fn of(lamp: &Lamp, scene: &Scene) -> Vec<Self> {
        if lamp.is_distant() {
            return vec![Self::Parallel { to_light: lamp.place }];
        }
        let (eye, casters) = (
            lamp.place,
            scene
                .draws
                .parts
                .iter()
                .filter(|part| casts(part))
                .map(|part| part.bounds)
                .fold(Bounds::EMPTY, Bounds::union),
        );
        let to_casters = casters.center() - eye;
        let sine = casters.size().length() / 2.0 / to_casters.length();
        let round_casters = (sine < 0.9).then(|| (to_casters.normalize(), sine.asin()));
        let cone = lamp.cone_angle().map(|angle| (lamp.aim, angle.min(1.4)));
        match round_casters.into_iter().chain(cone).min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((aim, angle)) => vec![Self::Perspective { eye, aim, spread: angle.tan() }],
            None => (Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]))
                .map(|axis| Self::Perspective {
                    eye,
                    aim: scene.view.view_from_world.transform_vector3(axis),
                    spread: 1.0,
                })
                .collect(),
        }
    }

    /// Turns view space so that `backwards` is +Z. The other axes are fixed to the world, so that still shadows
    /// do not shimmer as the camera moves.
    fn turn(scene: &Scene, backwards: Vec3) -> Mat4 {
        let world_from_view = scene.shot.camera.world_from_view;
        let backwards = world_from_view.transform_vector3(backwards).normalize();
        // The shortest rotation from straight behind is any half turn, which would skew a face of a cube.
        let flip = if backwards.z < 0.0 { Quat::from_rotation_y(std::f32::consts::PI) } else { Quat::IDENTITY };
        Mat4::from_quat(Quat::from_rotation_arc(flip * backwards, Vec3::Z) * flip) * world_from_view
    }

    fn fit(&self, scene: &Scene, side: u32) -> Map {
        match *self {
            Self::Parallel { to_light } => {
                fit_parallel(scene, Mat4::from_rotation_z(ROLL) * Self::turn(scene, to_light), side)
            }
            Self::Perspective { eye, aim, spread } => {
                // All of it is drawn, whatever is in view, so it is kept smaller.
                let side = side / 2;
                let turn = Self::turn(scene, -aim);
                let light_from_view = Mat4::from_translation(-turn.transform_point3(eye)) * turn;
                let spread = spread * side as f32 / (side as f32 - 2.0 * BORDER);
                let projection =
                    perspective_infinite_reverse(2.0 * spread.atan(), 1.0, 1e-3 * scene.draws.bounds.size().length());
                Map {
                    parallel: false,
                    size: UVec2::splat(side),
                    clip_from_view: projection * light_from_view,
                    texel: 2.0 * spread / side as f32,
                }
            }
        }
    }
}

fn casts(part: &Part) -> bool {
    part.style.shadow.cast && part.is_solid() && !part.is_hull() && !part.is_floor
}

/// Fits a map of at most `side` texels a side round what is in view.
fn fit_parallel(Scene { shot, view, draws, ground, .. }: &Scene, light_from_view: Mat4, side: u32) -> Map {
    // Only where casters and receivers overlap, as the light sees them, can there be a shadow.
    let bounds_in = |from_view: Mat4, chosen: &dyn Fn(&Part) -> bool| {
        let parts = draws.parts.iter().filter(|part| chosen(part));
        let boxes = parts.map(|part| part.world_bounds(shot).transformed(from_view * view.view_from_world));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    };
    let receivers = bounds_in(light_from_view, &|part| part.in_view || ground.is_some());
    let casters = bounds_in(light_from_view, &casts);
    let lit = Bounds { min: receivers.min.max(casters.min), max: receivers.max.min(casters.max) };
    let lit = if lit.is_empty() { receivers } else { lit };
    let subject = bounds_in(Mat4::IDENTITY, &|part| part.in_view && casts(part));
    let [subject_near, subject_far] = view.depth_range(if subject.is_empty() { draws.bounds } else { subject });
    let [near, far] = view.depth_range(draws.bounds);
    let picture = Bounds { min: Vec2::ZERO.extend(near), max: view.size.as_vec2().extend(far) }.corners().into_iter();
    let frustum: Bounds =
        picture.map(|corner| light_from_view.transform_point3(view.position(corner.xy(), corner.z))).collect();
    let min = lit.min.max(frustum.min).xy();
    let extent = (lit.max.min(frustum.max).xy() - min).max(Vec2::ZERO);

    // The spacing moves in steps and the corner by whole texels, so that a moving model does not disturb the grid.
    let room = side as f32 - 2.0 * BORDER - 2.0;
    let texel = (TEXEL_PIXELS * view.pixel_size((subject_near + subject_far) / 2.0)).max(extent.max_element() / room);
    let texel = ((4.0 * texel.log2()).ceil() / 4.0).exp2();
    let start = ((min / texel).floor() - BORDER) * texel;
    let size = (extent / texel + 2.0 * BORDER + 2.0).as_uvec2().min(UVec2::splat(side));
    let slack = 0.02 * lit.size().length() + 4.0 * texel;
    let span = (size.as_vec2() * texel / 2.0).extend(lit.size().z + 2.0 * slack);
    let origin = (start + span.xy()).extend(lit.min.z - slack);
    Map {
        parallel: true,
        size,
        clip_from_view: Mat4::from_scale(span.recip()) * Mat4::from_translation(-origin) * light_from_view,
        texel,
    }
}

/// The maps of one frame.
pub(crate) struct Shadows {
    /// Each knows its maps.
    lamps: Vec<Lamp>,
    casting: usize,
    /// With their places in the atlas.
    maps: Vec<(Rect, Map)>,
    atlas_size: UVec2,
}

impl Shadows {
    pub fn lay_out(scene: &Scene) -> Result<Self> {
        let mut lamps = scene.lights.lamps.clone();
        let received = scene.ground.is_some() || scene.draws.in_view().any(|part| part.style.shadow.receive > 0.0);
        let casting = lamps.iter().filter(|lamp| lamp.maps > 0 && received).count();
        let mut outlooks = Vec::new();
        for lamp in &mut lamps[..casting] {
            lamp.first_map = outlooks.len() as u32;
            outlooks.extend(Outlook::of(lamp, scene));
            lamp.maps = outlooks.len() as u32 - lamp.first_map;
        }
        let count = outlooks.len() as u32;
        GpuError::check_size(
            "the number of shadow maps (six for a point light among the models)",
            count,
            MAX_MAPS as u64,
        )?;

        let columns = (count.max(1) as f32).sqrt().ceil() as u32;
        let side = (3 * scene.view.size.y).next_power_of_two().max(512);
        let side = side.min(MAX_ATLAS_SIDE / columns).min(2 * side / columns);
        let place = |(index, outlook): (u32, &Outlook)| {
            let (map, min) = (outlook.fit(scene, side), UVec2::new(index % columns, index / columns) * side);
            (Rect { min, max: min + map.size }, map)
        };
        let maps = (0..).zip(&outlooks).map(place).collect();
        Ok(Self { lamps, casting, maps, atlas_size: UVec2::new(columns, count.div_ceil(columns)) * side })
    }

    /// Whether any map draws the part.
    pub fn take(&self, part: &Part, scene: &Scene) -> bool {
        self.maps.iter().any(|(_, map)| map.takes(part, scene))
    }

    /// Draws the maps, and returns the inputs of `inputs/lights.glsl`.
    pub fn draw(&self, graph: &mut Graph, scene: &Scene, sampler: &Sampler, frame: &Inputs) -> Result<Inputs> {
        let (mut lamps, mut blocks) = (self.lamps.clone(), self.maps.iter().map(MapBlock::new).collect::<Vec<_>>());
        lamps.resize(MAX_LIGHTS, Lamp::default());
        blocks.resize(MAX_MAPS, MapBlock::default());
        let block: [&[u8]; 2] = [bytemuck::cast_slice(&lamps), bytemuck::cast_slice(&blocks)];
        let inputs = Inputs::default()
            .bind("LightsBlock", &graph.upload("lights", &block.concat())?)
            .constant("LIGHT_COUNT", self.lamps.len() as u32)
            .constant("SHADOW_COUNT", self.casting as u32)
            .constant("LOCAL_LIGHTS", scene.lights.local);
        if self.maps.is_empty() {
            return Ok(inputs);
        }
        // Perspective spends its depth range unevenly.
        let format = if scene.lights.local { Format::D32_SFLOAT } else { Format::D16_UNORM };
        let atlas = graph.image("shadow maps", format, self.atlas_size)?;
        let area = Rect::of_size(self.maps.iter().fold(UVec2::ZERO, |size, (cell, _)| size.max(cell.max)));
        let mut pass = graph.raster("shadow maps", area).shadow_map(&atlas);
        for (cell, map) in &self.maps {
            for batch in scene.draws.batches(|part| map.takes(part, scene)) {
                // A lamp with a position may be inside a shell.
                let faces =
                    if map.parallel { batch.outer_faces(Cull::None) } else { vec![(0, batch.draw(Cull::None))] };
                // A parallel map's rows run up, where a picture's run down.
                let in_cell = |(_, draw): (_, Draw)| Draw {
                    viewport: Some(*cell),
                    scissor: Some(*cell),
                    clockwise: !draw.clockwise,
                    ..draw
                };
                let (shaders, inputs) =
                    scene.caster(&batch, frame, [&["caster.vert"], &["caster_cutout.vert", "shadow_cutout.frag"]]);
                pass.draw(shaders, &inputs.push(&map.clip_from_view), faces.into_iter().map(in_cell).collect())?;
            }
        }
        pass.finish(&scene.indices);
        Ok(inputs.bind("shadow_atlas", (&atlas, sampler)))
    }
}
