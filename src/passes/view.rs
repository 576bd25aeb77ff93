//! The camera's projection, and the part of the picture being drawn.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::tiles::TILE;
use crate::{camera::Lens, gpu::Rect, scene::Bounds, shot::Shot};

/// Lengths on the picture are given in pixels of a picture this high.
pub(crate) const REFERENCE_HEIGHT: f32 = 1080.0;

/// The least and greatest pixel coordinates of nothing.
pub(crate) const NOWHERE: [Vec2; 2] = [Vec2::INFINITY, Vec2::NEG_INFINITY];

/// How a camera maps view space to the whole picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub size: UVec2,
    /// The part of the picture that is wanted.
    pub window: Rect,
    pub view_from_world: Mat4,
    pub perspective: bool,
    /// The size of a pixel: in world units or, in perspective, at a depth of 1.
    unit: f32,
}

impl View {
    pub fn new(shot: &Shot, size: UVec2, window: Rect) -> Self {
        let (perspective, height) = match shot.camera.lens {
            Lens::Perspective { fov } => (true, 2.0 * (fov / 2.0).tan()),
            Lens::Orthographic { height } => (false, height),
        };
        Self {
            size,
            window,
            view_from_world: shot.camera.world_from_view.inverse(),
            perspective,
            unit: height / size.y as f32,
        }
    }

    /// Pixels of this picture in one pixel of a rig.
    pub fn scale(&self) -> f32 {
        self.size.y as f32 / REFERENCE_HEIGHT
    }

    /// After how many pixels, across and down, the paper repeats, so that only those need be computed for the backdrop.
    pub fn paper_period(&self) -> u32 {
        self.size.y.div_ceil(4)
    }

    /// The spacing in pixels of the grid that measures how crowded lines are.
    pub fn crowding_cell(&self) -> f32 {
        (6.0 * self.scale()).max(3.0)
    }

    /// The points across and down of that grid, with room for the reach of its filter.
    pub fn crowding_grid(&self, canvas: &Canvas) -> UVec2 {
        (canvas.size.as_vec2() / self.crowding_cell()).as_uvec2() + 6
    }

    /// The size of a pixel at this depth, in world units.
    pub fn pixel_size(&self, depth: f32) -> f32 {
        if self.perspective { self.unit * depth.max(f32::MIN_POSITIVE) } else { self.unit }
    }

    /// The view-space point at this depth under a place on the picture.
    pub fn position(&self, pixel: Vec2, depth: f32) -> Vec3 {
        ((pixel - self.size.as_vec2() / 2.0) * Vec2::new(1.0, -1.0) * self.pixel_size(depth)).extend(-depth)
    }

    /// Maps `size` pixels from `corner` of the picture to clip space. Depth is 1 at `near` and 0 at `far` or, in
    /// perspective, at infinity.
    pub fn clip_from_view(&self, corner: Vec2, size: Vec2, [near, far]: [f32; 2]) -> Mat4 {
        let stretch = 2.0 / (Vec2::new(self.unit, -self.unit) * size);
        let shift = -self.position(corner, 1.0).xy() * stretch - 1.0;
        let (z_axis, w_axis) = match self.perspective {
            true => (Vec4::new(-shift.x, -shift.y, 0.0, -1.0), Vec4::Z * near),
            false => (Vec4::Z / (far - near), Vec4::new(shift.x, shift.y, far / (far - near), 1.0)),
        };
        Mat4::from_cols(Vec4::X * stretch.x, Vec4::Y * stretch.y, z_axis, w_axis)
    }

    /// The least and greatest pixel coordinates that a box in view space can reach.
    pub fn project(&self, bounds: Bounds) -> [Vec2; 2] {
        if bounds.is_empty() || bounds.min.z >= 0.0 {
            return NOWHERE;
        }
        let pixel =
            |point: Vec3| point.xy() * Vec2::new(1.0, -1.0) / self.pixel_size(-point.z) + self.size.as_vec2() / 2.0;
        let pixels = bounds.corners().map(pixel).into_iter();
        pixels.fold(NOWHERE, |[min, max], pixel| [min.min(pixel), max.max(pixel)])
    }

    /// The depths of the near and far planes round a box in view space.
    pub fn depth_range(&self, bounds: Bounds) -> [f32; 2] {
        if bounds.is_empty() {
            return [1.0, 2.0];
        }
        let slack = 0.01 * bounds.size().length().max(self.pixel_size(-bounds.min.z));
        let far = slack - bounds.min.z;
        [(-bounds.max.z - slack).max(1e-5 * far), far]
    }
}

/// The images that one region of the picture is drawn on: the region, and a margin for what reaches into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canvas {
    /// In the picture.
    pub region: Rect,
    pub origin: IVec2,
    pub size: UVec2,
    /// The whole tiles of the canvas that anything can be drawn on.
    pub area: Rect,
    /// The part of that which the transparent layer can be drawn on.
    pub transparent_area: Rect,
}

impl Canvas {
    /// Cuts the window into as few regions as fit canvases of `max_pixels`.
    ///
    /// `drawn` is the part of the picture that anything touches, and `transparent` the part that that layer does.
    /// Nothing reaches further than `reach`.
    pub fn cover(view: &View, drawn: [Vec2; 2], transparent: [Vec2; 2], reach: f32, max_pixels: u32) -> Vec<Self> {
        // Coarse steps, so that dragging a width does not make new images all the way.
        let margin = (reach.ceil() as u32).next_multiple_of(4 * TILE);
        let padded = |side: u32| side.next_multiple_of(TILE) + 2 * margin;
        let mut region = view.window.size();
        while region.max_element() > 8192
            || (u64::from(padded(region.x)) * u64::from(padded(region.y)) > max_pixels.into()
                && region.max_element() > TILE)
        {
            let longer = region.max_position();
            region[longer] = region[longer].div_ceil(2).next_multiple_of(TILE);
        }
        let size = region.map(padded);

        let starts = |axis: usize| (view.window.min[axis]..view.window.max[axis]).step_by(region[axis] as usize);
        let corners = starts(1).flat_map(|y| starts(0).map(move |x| UVec2::new(x, y)));
        let canvas = |min: UVec2| {
            let region = Rect { min, max: (min + region).min(view.window.max) };
            let origin = min.as_ivec2() - margin as i32;
            let in_tiles = |pixel: Vec2| (pixel - origin.as_vec2()).clamp(Vec2::ZERO, size.as_vec2()) / TILE as f32;
            let area_of = |[least, greatest]: [Vec2; 2]| Rect {
                min: in_tiles(least.max(drawn[0]).max(region.min.as_vec2() - reach)).floor().as_uvec2() * TILE,
                max: in_tiles(greatest.min(drawn[1]).min(region.max.as_vec2() + reach)).ceil().as_uvec2() * TILE,
            };
            Self { region, origin, size, area: area_of(drawn), transparent_area: area_of(transparent) }
        };
        corners.map(canvas).collect()
    }
}

/// `Frame` in `inputs/frame.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameBlock {
    clip_from_view: [f32; 16],
    world_from_view: [f32; 16],
    ray_scale: Vec2,
    ray_offset: Vec2,
    origin: IVec2,
    canvas_size: UVec2,
    area_min: UVec2,
    area_max: UVec2,
    transparent_min: UVec2,
    transparent_max: UVec2,
    region_min: UVec2,
    region_max: UVec2,
    picture_size: UVec2,
    window: UVec2,
    perspective: u32,
    near: f32,
    far: f32,
    focus: f32,
    scale: f32,
    seconds: f32,
    noise_seed: u32,
    paper_period: u32,
    crowding_cell: f32,
    crowding_columns: u32,
}

impl FrameBlock {
    /// `bounds` holds, in view space, everything in the picture.
    pub fn new(shot: &Shot, view: &View, canvas: &Canvas, bounds: Bounds) -> Self {
        let [near, far] = view.depth_range(bounds);
        let corner = canvas.origin.as_vec2();
        Self {
            clip_from_view: view.clip_from_view(corner, canvas.size.as_vec2(), [near, far]).to_cols_array(),
            world_from_view: shot.camera.world_from_view.to_cols_array(),
            ray_scale: Vec2::new(view.unit, -view.unit),
            ray_offset: view.position(corner, 1.0).xy(),
            origin: canvas.origin,
            canvas_size: canvas.size,
            area_min: canvas.area.min,
            area_max: canvas.area.max,
            transparent_min: canvas.transparent_area.min,
            transparent_max: canvas.transparent_area.max,
            region_min: canvas.region.min,
            region_max: canvas.region.max,
            picture_size: view.size,
            window: view.window.min,
            perspective: view.perspective.into(),
            near,
            far,
            focus: (near + far) / 2.0,
            scale: view.scale(),
            seconds: shot.seconds,
            noise_seed: shot.frame / shot.settings.noise.hold.max(1),
            paper_period: view.paper_period(),
            crowding_cell: view.crowding_cell(),
            crowding_columns: view.crowding_grid(canvas).x,
        }
    }
}
