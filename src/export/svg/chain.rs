//! Puts pieces of line end to end.
//!
//! A piece crosses one side of a square of four pixel centres, so each of its two ends lies in such a square.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::passes::trace::Piece;

/// Chains that end this many squares apart may be one line with a gap in it.
const WIDEST_GAP: i32 = 3;

/// Pieces in order. A closed chain repeats its first piece at its end.
pub(super) type Chain = Vec<Piece>;

/// The result depends on which pieces there are, and not on their order.
pub(super) fn chains(mut pieces: Vec<Piece>) -> Vec<Chain> {
    pieces.sort_unstable_by_key(|piece| (piece.pixel.y, piece.pixel.x, piece.down));
    let across = |piece: &Piece| if piece.down { IVec2::X } else { IVec2::Y };
    let squares: Vec<_> = pieces.iter().flat_map(|piece| [piece.pixel - across(piece), piece.pixel]).collect();
    let links = pair_up(&squares, 0, |a, b| Some(mismatch(&pieces[a / 2], &pieces[b / 2])));
    let chains = follow(&links).into_iter().map(|ends| ends.into_iter().map(|end| pieces[end / 2]).collect());
    let (closed, open) = chains.partition(is_closed);
    [closed, bridge_gaps(open)].concat()
}

pub(super) fn is_closed(chain: &Chain) -> bool {
    matches!(&chain[..], [first, .., last] if (first.pixel, first.down) == (last.pixel, last.down))
}

/// How unlikely two neighbouring pieces are to be one line.
fn mismatch(a: &Piece, b: &Piece) -> f32 {
    let offset = b.center - a.center;
    let kink = 1.0 - a.normal.dot(b.normal).abs() + 0.5 * (offset.dot(a.normal).abs() + offset.dot(b.normal).abs());
    let leap = (100.0 * (a.depth - b.depth).abs() / a.depth.max(b.depth)).min(1.0);
    kink + leap + 2.0 * f32::from(a.outer != b.outer) + 0.3 * f32::from(a.kind != b.kind)
}

fn bridge_gaps(chains: Vec<Chain>) -> Vec<Chain> {
    let tip = |chain: &Chain, end: usize| {
        let from_end = |steps: usize| chain[if end == 0 { steps } else { chain.len() - 1 - steps }];
        let (last, earlier) = (from_end(0), from_end(4.min(chain.len() - 1)));
        (last, (last.center - earlier.center).normalize_or_zero())
    };
    let tips: Vec<(Piece, Vec2)> = chains.iter().flat_map(|chain| [tip(chain, 0), tip(chain, 1)]).collect();
    let squares: Vec<_> = tips.iter().map(|(piece, _)| piece.pixel).collect();
    let links = pair_up(&squares, WIDEST_GAP, |a, b| {
        let ((from, out), (to, back)) = (tips[a], tips[b]);
        let gap = to.center - from.center;
        let runs_on = out.dot(back) < -0.7 && gap.dot(out) > -0.5 && gap.perp_dot(out).abs() < 1.0;
        let could_close = a / 2 != b / 2 || chains[a / 2].len() > 4 * WIDEST_GAP as usize;
        (runs_on && could_close && from.outer == to.outer).then(|| gap.length() + mismatch(&from, &to))
    });
    let join = |entries: Vec<usize>| {
        let mut joined = Chain::new();
        for (step, &entry) in entries.iter().enumerate() {
            let mut chain = chains[entry / 2].clone();
            if entry % 2 == 1 {
                chain.reverse();
            }
            let closes = step > 0 && entry == entries[0];
            joined.extend(&chain[..if closes { 1 } else { chain.len() }]);
        }
        joined
    };
    follow(&links).into_iter().map(join).collect()
}

/// Gives each end the partner within `reach` squares that costs least. Ends `2n` and `2n + 1` are those of item `n`.
fn pair_up(squares: &[IVec2], reach: i32, cost: impl Fn(usize, usize) -> Option<f32>) -> Vec<Option<usize>> {
    let mut ends_in: FxHashMap<IVec2, Vec<usize>> = FxHashMap::default();
    let mut offers = Vec::new();
    for (end, &square) in squares.iter().enumerate() {
        let near = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| square + IVec2::new(x, y)));
        let others = near.filter_map(|square| ends_in.get(&square)).flatten();
        offers.extend(others.filter_map(|&other| Some((cost(other, end)?, other, end))));
        ends_in.entry(square).or_default().push(end);
    }
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut links = vec![None; squares.len()];
    for (_, a, b) in offers {
        if links[a].is_none() && links[b].is_none() {
            (links[a], links[b]) = (Some(b), Some(a));
        }
    }
    links
}

/// Each run of linked items, as the ends by which they are entered. A loop enters its first item again.
fn follow(links: &[Option<usize>]) -> Vec<Vec<usize>> {
    let (mut runs, mut seen) = (Vec::new(), vec![false; links.len() / 2]);
    let free_ends = (0..links.len()).filter(|&end| links[end].is_none());
    for start in free_ends.chain(0..links.len()) {
        let (mut run, mut next) = (Vec::new(), Some(start).filter(|_| !seen[start / 2]));
        while let Some(entry) = next {
            run.push(entry);
            next = links[entry ^ 1].filter(|_| !seen[entry / 2]);
            seen[entry / 2] = true;
        }
        runs.extend((!run.is_empty()).then_some(run));
    }
    runs
}
