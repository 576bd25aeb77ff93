//! From a chain of pieces to marks that a pen could make.

use std::{f32::consts::FRAC_PI_4, ops::Range};

use glam::Vec2;

use super::{
    chain::{self, Chain},
    fit::{self, Path},
    offset::{Node, Ray, is_loop, rays, without_pinches},
};
use crate::{passes::trace::Piece, rig::keys::LinePlacement};

/// A change of kind, colour or width must last for this many pieces to start another mark.
const PATIENCE: usize = 6;
/// Colours within this many levels in each channel are one ink.
const SAME_INK: u8 = 20;
/// How far a curve may stray from the pieces, in samples.
const TOLERANCE: f32 = 0.3;
/// Marks with less ink than this many square samples are specks.
const SPECK: f32 = 1.0;

/// No stroke can stand for a line wider than this many pixels where it is pinched against its own edge.
const WIDEST_PINCHED_STROKE: f32 = 5.0;

/// What all of a line has in common.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub kind: usize,
    pub owner: [usize; 2],
    pub color: [u8; 4],
}

pub(super) struct Mark {
    pub ink: Ink,
    pub path: Path,
    /// With none, the path is filled.
    pub width: Option<f32>,
}

/// A line of one kind and colour.
pub(super) struct Line {
    ink: Ink,
    edge: Vec<Node>,
    /// 1 if the ink lies towards the `perp` of the way the edge runs, -1 if away from it, and 0 if on the edge.
    side: f32,
    /// How many of its units make a pixel.
    samples: f32,
}

impl Line {
    /// Cuts a chain where its kind or colour changes.
    pub fn cut(chain: &Chain, samples: f32) -> Vec<Self> {
        let alike = |a: &Piece, b: &Piece| {
            (a.kind, a.placement) == (b.kind, b.placement)
                && a.color.iter().zip(b.color).all(|(a, b)| a.abs_diff(b) <= SAME_INK)
        };
        let line = |pieces: &[Piece]| {
            let ink = Ink {
                kind: median(pieces, |piece| piece.kind).kind,
                owner: median(pieces, |piece| piece.owner).owner,
                color: median(pieces, |piece| piece.color.map(u32::from).iter().sum::<u32>()).color,
            };
            Self { ink, edge: along(pieces, chain::is_closed(chain)), side: side(pieces), samples }
        };
        stretches(chain, alike).into_iter().map(|range| line(&chain[range])).collect()
    }

    pub fn marks(self, outlines: bool) -> Vec<Mark> {
        let width = mean_width(&self.edge);
        if self.edge.len() < 2 || width * (self.edge.len() as f32) < SPECK {
            return Vec::new();
        }
        let is_even = self.edge.iter().all(|node| (node.width - width).abs() <= 0.1 * width);
        let middle = rays(&self.edge, self.side, 0.5);
        let is_pinched = middle.iter().any(|ray| ray.is_pinched) && width > WIDEST_PINCHED_STROKE * self.samples;
        if is_pinched || outlines && !is_even {
            return vec![self.mark(&self.outline(), None)];
        }
        // A short pinch is the inside of a corner, which the join of a stroke fills.
        let kept = without_pinches(&middle, |run| (run.len() as f32) < 2.0 * width, is_loop(&self.edge));
        let nodes: Vec<_> = kept.map(|ray| Node { at: ray.tip(), width: ray.width }).collect();
        let alike = |a: &Node, b: &Node| {
            (a.width - b.width).abs() <= (0.3 * a.width.max(b.width)).clamp(0.4 * self.samples, 1.2 * self.samples)
        };
        let stroke = |nodes: &[Node]| {
            self.mark(&nodes.iter().map(|node| node.at).collect::<Vec<_>>(), Some(mean_width(nodes) / self.samples))
        };
        let stretches = stretches(&nodes, alike).into_iter().map(|range| &nodes[range]);
        stretches.filter(|nodes| nodes.len() > 1 && mean_width(nodes) > 0.05 * self.samples).map(stroke).collect()
    }

    fn mark(&self, points: &[Vec2], width: Option<f32>) -> Mark {
        Mark { ink: self.ink, path: fit::path(points, TOLERANCE).scaled(Vec2::splat(self.samples.recip())), width }
    }

    /// Along one bank of the ink, and back along the other.
    fn outline(&self) -> Vec<Vec2> {
        let bank = |side: f32| -> Vec<Vec2> {
            let rays = rays(&self.edge, side, (1.0 + side * self.side) / 2.0);
            // A pinch that ends where it began is all ink, so the bank can pass it by.
            let is_closed = |run: &[Ray]| run[0].tip().distance(run[run.len() - 1].tip()) < 3.0 + 0.5 * run[0].width;
            // Banks that meet in the middle of a thin part overlap, and leave no hairline.
            let tip = |ray: &Ray| ray.tip() + ray.way * f32::from(ray.is_pinched) * ray.length.min(1.5);
            without_pinches(&rays, is_closed, is_loop(&self.edge)).map(tip).collect()
        };
        let cap = |from: Vec2, to: Vec2| {
            let (middle, steps) = (from.midpoint(to), if is_loop(&self.edge) { 0..0 } else { 1..4 });
            steps.map(move |step| middle + Vec2::from_angle(-FRAC_PI_4 * step as f32).rotate(from - middle))
        };
        let (mut ring, mut back) = (bank(1.0), bank(-1.0));
        back.reverse();
        ring.extend(cap(ring[ring.len() - 1], back[0]));
        ring.extend(&back);
        ring.extend(cap(back[back.len() - 1], ring[0]).chain([ring[0]]));
        ring
    }
}

fn mean_width(nodes: &[Node]) -> f32 {
    nodes.iter().map(|node| node.width).sum::<f32>() / nodes.len() as f32
}

fn median<K: Ord>(pieces: &[Piece], key: impl Fn(&Piece) -> K) -> Piece {
    *pieces.to_vec().select_nth_unstable_by_key(pieces.len() / 2, key).1
}

/// Cuts `items` where they stop being like those that came before. Each stretch ends on the next one's first item.
fn stretches<T>(items: &[T], alike: impl Fn(&T, &T) -> bool) -> Vec<Range<usize>> {
    let (mut stretches, mut start) = (Vec::new(), 0);
    for at in PATIENCE..items.len().saturating_sub(PATIENCE) {
        let differs = |item| !alike(&items[start + PATIENCE / 2], item);
        if at >= start + PATIENCE && items[at..at + PATIENCE].iter().all(differs) {
            stretches.push(std::mem::replace(&mut start, at)..at + 1);
        }
    }
    stretches.push(start..items.len());
    stretches
}

/// The edge itself: the middles of the pieces, and the corners between them.
fn along(pieces: &[Piece], is_closed: bool) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let near = &pieces[index.saturating_sub(2)..pieces.len().min(index + 3)];
        let width = near.iter().map(|piece| piece.width).sum::<f32>() / near.len() as f32;
        let corner = index.checked_sub(1).and_then(|before| corner(&pieces[before], piece));
        for at in corner.into_iter().chain([piece.center]) {
            let closes = is_closed && index + 1 == pieces.len() && at == piece.center;
            if closes || nodes.last().is_none_or(|last| last.at.distance(at) > 0.2) {
                nodes.push(Node { at, width });
            }
        }
    }
    nodes
}

/// Where two pieces would meet if they ran on, if that is at an angle and between them.
fn corner(a: &Piece, b: &Piece) -> Option<Vec2> {
    let sine = a.normal.perp_dot(b.normal);
    let at = a.center + a.normal.perp() * (b.center - a.center).dot(b.normal) / sine;
    let is_between = (at - a.center).dot(b.center - a.center) > 0.0 && (at - b.center).dot(a.center - b.center) > 0.0;
    (sine.abs() > 0.5 && is_between && at.distance(a.center).max(at.distance(b.center)) < 2.0).then_some(at)
}

fn side(pieces: &[Piece]) -> f32 {
    let outward: f32 = pieces.windows(2).map(|pair| (pair[1].center - pair[0].center).perp_dot(pair[0].normal)).sum();
    match median(pieces, |piece| piece.placement as u8).placement {
        LinePlacement::Inside => -outward.signum(),
        LinePlacement::Center => 0.0,
        LinePlacement::Outside => outward.signum(),
    }
}
