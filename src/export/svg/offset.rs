//! Steps sideways from an edge, without crossing it again.

use glam::Vec2;

/// Round the outside of a corner, rays fan out in steps of about this many radians.
const FAN_STEP: f32 = 0.5;
/// How far along the edge, in widths of the line, another part of it is looked for.
const SEARCH: f32 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub at: Vec2,
    pub width: f32,
}

pub(super) struct Ray {
    pub from: Vec2,
    pub way: Vec2,
    pub length: f32,
    /// Whether it stopped short, halfway to another part of the edge.
    pub is_pinched: bool,
    /// The line's width, less in proportion if the ray is short.
    pub width: f32,
}

impl Ray {
    pub fn tip(&self) -> Vec2 {
        self.from + self.way * self.length
    }
}

/// A loop ends on its first node.
pub(super) fn is_loop(edge: &[Node]) -> bool {
    matches!(edge, [first, _, .., last] if first.at == last.at)
}

/// Rays of `share` of the line's width: towards the `perp` of the way the edge runs if `side` is 1, and away if -1.
pub(super) fn rays(edge: &[Node], side: f32, share: f32) -> Vec<Ray> {
    let last = edge.len() as isize - 1;
    let place =
        |index: isize| edge[if is_loop(edge) { index.rem_euclid(last) } else { index.clamp(0, last) } as usize].at;
    let mut rays = Vec::new();
    for (index, &Node { at: from, width }) in (0..).zip(edge) {
        let wanted = width * share * side.abs();
        if wanted <= 0.0 {
            rays.push(Ray { from, way: Vec2::ZERO, length: 0.0, is_pinched: false, width });
            continue;
        }
        let (before, after) = (from - place(index - 2), place(index + 2) - from);
        let middle = (before + after).normalize_or(Vec2::X).perp() * side;
        let turn = before.perp_dot(after).atan2(before.dot(after));
        let steps = (-turn * side / FAN_STEP / 2.0).max(0.0) as i32;
        for step in -steps..=steps {
            let way = Vec2::from_angle(step as f32 * turn / (2 * steps + 1) as f32).rotate(middle);
            // The ray ends at the middle of the largest disc that touches the edge here and fits beside it.
            let reach = ((SEARCH * width) as isize + 2).min(last);
            let ahead = (index - reach..=index + reach).map(|other| place(other) - from).filter(|to| to.dot(way) > 0.5);
            let length = ahead.map(|to| to.length_squared() / (2.0 * to.dot(way))).fold(wanted, f32::min);
            rays.push(Ray { from, way, length, is_pinched: length < 0.9 * wanted, width: width * length / wanted });
        }
    }
    rays
}

/// Leaves out the runs of pinched rays that are `needless`, but never most of the rays. A loop stays one.
pub(super) fn without_pinches(
    rays: &[Ray],
    needless: impl Fn(&[Ray]) -> bool,
    is_loop: bool,
) -> impl Iterator<Item = &Ray> {
    let runs = rays.chunk_by(|a, b| a.is_pinched == b.is_pinched);
    let kept: Vec<_> =
        runs.filter(|run| !(run[0].is_pinched && run.len() < rays.len() / 2 && needless(run))).flatten().collect();
    let again = kept.first().copied().filter(|first| is_loop && first.tip() != kept[kept.len() - 1].tip());
    kept.into_iter().chain(again)
}
