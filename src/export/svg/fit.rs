//! A few lines and cubic curves through many points, with their corners kept.
//!
//! Source: Schneider, "An Algorithm for Automatically Fitting Digitized Curves", Graphics Gems, 1990.

use std::fmt;

use glam::{Mat2, Vec2};

/// Directions are measured over this many times the tolerance.
const ARM: f32 = 10.0;
/// A turn whose cosine is less than this is a corner.
const CORNER_COSINE: f32 = 0.82;

#[derive(Clone, Default)]
pub(super) struct Path {
    start: Vec2,
    segments: Vec<Segment>,
}

#[derive(Clone, Copy)]
struct Segment {
    /// A straight one has none.
    handles: Option<[Vec2; 2]>,
    end: Vec2,
}

impl Path {
    pub fn scaled(self, by: Vec2) -> Self {
        let scale = |segment: &Segment| Segment {
            handles: segment.handles.map(|pair| pair.map(|handle| handle * by)),
            end: segment.end * by,
        };
        Self { start: self.start * by, segments: self.segments.iter().map(scale).collect() }
    }
}

/// As SVG path data.
impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let point = |at: Vec2| format!("{} {}", rounded(at.x), rounded(at.y));
        write!(out, "M{}", point(self.start))?;
        for Segment { handles, end } in &self.segments {
            match handles {
                Some([first, second]) => write!(out, "C{} {} {}", point(*first), point(*second), point(*end))?,
                None => write!(out, "L{}", point(*end))?,
            }
        }
        if self.segments.last().is_some_and(|last| last.end == self.start) { write!(out, "Z") } else { Ok(()) }
    }
}

/// To the hundredth, which prints short.
pub(super) fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// No point lies further than `tolerance` from the path. If the last point is the first, the path is closed.
pub(super) fn path(points: &[Vec2], tolerance: f32) -> Path {
    let [first, .., last] = *points else { return Path::default() };
    let mut points = points.to_vec();
    let fitter = Fitter { tolerance };
    let ends = if first == last {
        // The point furthest from another is a corner, if there are any.
        points.pop();
        let start = furthest(&points, |point| point.distance(first)).0;
        points.rotate_left(start);
        points.push(points[0]);
        let [arriving, leaving] = fitter.joint(&points, &points);
        [leaving, arriving]
    } else {
        [fitter.heading(points.iter()), fitter.heading(points.iter().rev())]
    };

    let (mut segments, mut to_do) = (Vec::new(), vec![(&points[..], ends)]);
    while let Some((span, [leaving, arriving])) = to_do.pop() {
        let (from, end) = (span[0], span[span.len() - 1]);
        let (bend, distance) = furthest(span, |point| distance_to_segment(point, from, end));
        if distance <= tolerance {
            segments.push(Segment { handles: None, end });
        } else if let Some(handles) = fitter.cubic(span, [leaving, arriving]) {
            segments.push(Segment { handles: Some(handles), end });
        } else {
            let (before, after) = (&span[..=bend], &span[bend..]);
            let [back, on] = fitter.joint(before, after);
            to_do.extend([(after, [on, arriving]), (before, [leaving, back])]);
        }
    }
    Path { start: points[0], segments }
}

fn furthest(points: &[Vec2], distance: impl Fn(Vec2) -> f32) -> (usize, f32) {
    points.iter().map(|&point| distance(point)).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

struct Fitter {
    tolerance: f32,
}

impl Fitter {
    /// The way that points set off from the first of them.
    fn heading<'a>(&self, mut points: impl Iterator<Item = &'a Vec2>) -> Vec2 {
        let first = points.next().copied().unwrap_or_default();
        let offsets = points.map(|&point| point - first).enumerate();
        let near = offsets.take_while(|(index, offset)| *index == 0 || offset.length() <= ARM * self.tolerance);
        near.map(|(_, offset)| offset).sum::<Vec2>().normalize_or(Vec2::X)
    }

    /// The directions back along `before` and on along `after`, from where they meet. Only a corner has a kink.
    fn joint(&self, before: &[Vec2], after: &[Vec2]) -> [Vec2; 2] {
        let (back, on) = (self.heading(before.iter().rev()), self.heading(after.iter()));
        let through = (on - back).normalize_or(on);
        if -back.dot(on) < CORNER_COSINE { [back, on] } else { [-through, through] }
    }

    /// The handles of one curve that fits all the points and leaves their ends in these directions, if there is one.
    fn cubic(&self, points: &[Vec2], [leaving, arriving]: [Vec2; 2]) -> Option<[Vec2; 2]> {
        let (from, to) = (points[0], points[points.len() - 1]);
        let mut places = vec![0.0];
        points.windows(2).for_each(|pair| places.push(places[places.len() - 1] + pair[0].distance(pair[1])));
        let length = places[places.len() - 1];
        places.iter_mut().for_each(|place| *place /= length);

        for _ in 0..6 {
            let (mut normal, mut wanted) = (Mat2::ZERO, Vec2::ZERO);
            for (&point, &t) in points.iter().zip(&places) {
                let (a, b) = (leaving * 3.0 * t * (1.0 - t).powi(2), arriving * 3.0 * t * t * (1.0 - t));
                let rest = point - evaluate([from, from, to, to], t).0;
                normal += Mat2::from_cols_array(&[a.dot(a), a.dot(b), a.dot(b), b.dot(b)]);
                wanted += Vec2::new(a.dot(rest), b.dot(rest));
            }
            let arms = (normal.determinant() > 1e-6).then(|| normal.inverse() * wanted);
            // Handles that point backwards or reach too far would make a loop between two points.
            let arms = arms.filter(|arms| arms.min_element() > 0.02 * length && arms.element_sum() < 1.1 * length);
            let arms = arms.unwrap_or(Vec2::splat(length / 3.0));
            let curve = [from, from + leaving * arms.x, to + arriving * arms.y, to];

            let mut worst = 0.0_f32;
            for (&point, t) in points.iter().zip(&mut places) {
                let (at, velocity) = evaluate(curve, *t);
                *t = (*t + (point - at).dot(velocity) / velocity.length_squared().max(1e-6)).clamp(0.0, 1.0);
                worst = worst.max(point.distance(evaluate(curve, *t).0));
            }
            if worst <= self.tolerance {
                return Some([curve[1], curve[2]]);
            }
        }
        None
    }
}

/// The point on a curve, and its velocity there.
fn evaluate([a, b, c, d]: [Vec2; 4], t: f32) -> (Vec2, Vec2) {
    let middle = b.lerp(c, t);
    let (early, late) = (a.lerp(b, t).lerp(middle, t), middle.lerp(c.lerp(d, t), t));
    (early.lerp(late, t), 3.0 * (late - early))
}
