//! Traces the areas of flat colour in a picture that has no ink, hatching or paper.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use glam::{IVec2, UVec2, Vec2};

use super::fit::{self, Path};
use crate::{
    Renderer,
    export::{palette::Histogram, strip},
    gpu::GpuError,
    picture::Picture,
    shot::Shot,
};

/// The picture that is traced has twice the output's resolution, as far as this many pixels a side.
const MAX_SIDE: f32 = 4096.0;
/// Smooth shading and textures are cut into at most this many colours.
const COLORS: usize = 48;
/// Colours within this many levels in each channel are one.
const SAME_COLOR: u8 = 7;
/// An area with less than this share of the picture's height, squared, joins its neighbours.
const SPECK: f32 = 0.003;
/// How far a curve may stray from the pixels' border.
const TOLERANCE: f32 = 0.75;

const NO_AREA: u32 = u32::MAX;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

type Pixel = [u8; 4];

pub(super) struct Fill {
    pub color: Pixel,
    /// Its border, and those of its holes.
    pub borders: Vec<Path>,
}

/// The picture to trace, for an output of `size`.
pub(super) fn draw(renderer: &mut Renderer, shot: &Shot, size: UVec2, samples: u32) -> Result<Picture, GpuError> {
    let mut shot = shot.clone();
    [strip::ink, strip::hatching, strip::watercolor, strip::background].iter().for_each(|strip| strip(&mut shot));
    shot.settings.paper.grain = 0.0;
    shot.styles.iter_mut().for_each(|style| style.pattern = Default::default());
    let zoom = (2.0 * samples as f32).min(MAX_SIDE / size.max_element() as f32);
    renderer.render_sampled(&shot, (size.as_vec2() * zoom).round().as_uvec2().max(UVec2::ONE), 1, &[])
}

/// Largest first.
pub(super) fn trace(Picture { size: traced, mut rgba, .. }: Picture, size: UVec2) -> Vec<Fill> {
    rgba.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]);

    let mut map = Map { size: traced.as_ivec2(), areas: vec![NO_AREA; rgba.len()], rgba };
    let colors = map.find_areas();
    map.close_up(&colors);
    let scale = size.as_vec2() / traced.as_vec2();
    let fill = |(area, edges): (u32, Edges)| {
        let rings = rings(edges);
        let span = rings.iter().map(|ring| enclosed(ring).abs()).fold(0.0, f32::max);
        let borders = rings.iter().map(|ring| fit::path(&softened(ring), TOLERANCE).scaled(scale)).collect();
        (span, Fill { color: colors[area as usize], borders })
    };
    let mut fills: Vec<_> = map.edges(&colors).into_iter().map(fill).collect();
    fills.sort_by(|a, b| b.0.total_cmp(&a.0));
    fills.into_iter().map(|(_, fill)| fill).collect()
}

fn difference(a: Pixel, b: Pixel) -> u8 {
    if a == b { 0 } else { a.iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0) }
}

/// The sides of pixels that border an area, as the corner that each starts from and an index into [`SIDES`].
type Edges = BTreeSet<([i32; 2], usize)>;

/// Which area each pixel belongs to.
struct Map {
    size: IVec2,
    rgba: Vec<Pixel>,
    areas: Vec<u32>,
}

impl Map {
    fn place(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    /// The pixels on each of [`SIDES`].
    fn neighbours(&self, index: usize) -> [Option<usize>; 4] {
        let width = self.size.x as usize;
        let (x, below) = (index % width, index + width);
        [
            (x + 1 < width).then_some(index + 1),
            (below < self.rgba.len()).then_some(below),
            (x > 0).then(|| index - 1),
            index.checked_sub(width),
        ]
    }

    /// A class for each pixel's colour. Anti-aliased pixels, which are like no neighbour across the edge, have none.
    fn classes(&self) -> Vec<Option<(u8, u8)>> {
        let is_flat = |index: usize| {
            let like = |next: Option<usize>| {
                next.is_some_and(|next| difference(self.rgba[index], self.rgba[next]) <= SAME_COLOR)
            };
            let [right, down, left, up] = self.neighbours(index).map(like);
            (right || left) && (down || up)
        };
        let flat: Vec<bool> = (0..self.rgba.len()).map(is_flat).collect();
        let solid: Vec<Pixel> =
            self.rgba.iter().map(|&[r, g, b, a]| [r, g, b, if a > 0 { u8::MAX } else { 0 }]).collect();
        let mut histogram = Histogram::default();
        histogram.add(&solid.iter().zip(&flat).filter(|(_, flat)| **flat).map(|(pixel, _)| *pixel).collect::<Vec<_>>());
        let mut palette = histogram.palette(COLORS);
        palette.merge(SAME_COLOR);
        let classes =
            palette.indices(&solid).into_iter().zip(&self.rgba).map(|(color, pixel)| (color, pixel[3].div_ceil(32)));
        classes.zip(flat).map(|(class, flat)| flat.then_some(class)).collect()
    }

    /// Makes an area of each large enough patch of one class, and returns their colours.
    fn find_areas(&mut self) -> Vec<Pixel> {
        let (mut classes, mut colors) = (self.classes(), Vec::new());
        let least = (SPECK * self.size.y as f32).powi(2).max(4.0) as usize;
        for seed in 0..classes.len() {
            let Some(class) = classes[seed].take() else { continue };
            let (mut patch, mut done) = (vec![seed], 0);
            while let Some(&index) = patch.get(done) {
                let joins = |&next: &usize| classes[next].take_if(|other| *other == class).is_some();
                patch.extend(self.neighbours(index).into_iter().flatten().filter(joins));
                done += 1;
            }
            if patch.len() >= least {
                patch.iter().for_each(|&index| self.areas[index] = colors.len() as u32);
                let brightness = |&index: &usize| self.rgba[index].map(u32::from).iter().sum::<u32>();
                colors.push(self.rgba[*patch.select_nth_unstable_by_key(done / 2, brightness).1]);
            }
        }
        colors
    }

    /// Gives each pixel that is left to the neighbouring area most like it, the closest matches first.
    fn close_up(&mut self, colors: &[Pixel]) {
        let weighed = |[r, g, b, alpha]: Pixel| {
            let [r, g, b] = [r, g, b].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8);
            [r, g, b, alpha]
        };
        let claim = |index: usize, area: u32| {
            Reverse((difference(weighed(self.rgba[index]), weighed(colors[area as usize])), index, area))
        };
        let mut claims = BinaryHeap::new();
        for index in (0..self.areas.len()).filter(|&index| self.areas[index] == NO_AREA) {
            let beside = self.neighbours(index).into_iter().flatten().map(|next| self.areas[next]);
            claims.extend(beside.filter(|&area| area != NO_AREA).map(|area| claim(index, area)));
        }
        while let Some(Reverse((_, index, area))) = claims.pop() {
            if self.areas[index] == NO_AREA {
                self.areas[index] = area;
                let free = self.neighbours(index).into_iter().flatten().filter(|&next| self.areas[next] == NO_AREA);
                claims.extend(free.map(|next| claim(next, area)));
            }
        }
    }

    /// The edges of each area that shows, running clockwise round it.
    fn edges(&self, colors: &[Pixel]) -> BTreeMap<u32, Edges> {
        let mut edges: BTreeMap<u32, Edges> = BTreeMap::new();
        let shows = |area: u32| colors.get(area as usize).is_some_and(|color| color[3] > 0);
        for (index, &area) in self.areas.iter().enumerate().filter(|(_, area)| shows(**area)) {
            let starts = [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO];
            for (side, next) in self.neighbours(index).into_iter().enumerate() {
                if next.is_none_or(|next| self.areas[next] != area) {
                    edges.entry(area).or_default().insert(((self.place(index) + starts[side]).into(), (side + 1) % 4));
                }
            }
        }
        edges
    }
}

/// The middles of the edges, ring by ring.
fn rings(mut edges: Edges) -> Vec<Vec<Vec2>> {
    let mut rings = Vec::new();
    while let Some(first) = edges.pop_first() {
        let (mut ring, mut next) = (Vec::new(), Some(first));
        while let Some((corner, way)) = next {
            let (from, step) = (IVec2::from(corner), SIDES[way]);
            ring.push(from.as_vec2() + step.as_vec2() / 2.0);
            let turns = [1, 0, 3].map(|turn| ((from + step).into(), (way + turn) % 4));
            next = turns.into_iter().take_while(|edge| *edge != first).find(|edge| edges.remove(edge));
        }
        rings.push(ring);
    }
    rings
}

fn enclosed(ring: &[Vec2]) -> f32 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0]) / 2.0).sum()
}

/// Takes the steps out of a ring of pixel edges, and closes it.
fn softened(ring: &[Vec2]) -> Vec<Vec2> {
    let mean = |index: usize| {
        let weights = [1.0, 2.0, 3.0, 2.0, 1.0].into_iter().enumerate();
        weights.map(|(step, weight)| ring[(index + step) % ring.len()] * weight / 9.0).sum()
    };
    (0..=ring.len()).map(mean).collect()
}
