//! Placing sprites on a page. Each layout gives the page's size.

use std::cmp::Reverse;

use glam::{UVec2, uvec2};

use super::{Sprite, Strip};
use crate::export::rectangle::Rectangle;

/// Clear pixels between packed sprites, so that filtering does not pick up a neighbour.
const GAP: u32 = 2;

/// Tallest first, in rows, on a page that is about square.
pub(super) fn shelves(strips: &mut [Strip]) -> UVec2 {
    let mut sprites: Vec<_> = strips.iter_mut().flat_map(|strip| &mut strip.sprites).collect();
    sprites.sort_by_key(|sprite| Reverse(sprite.kept.size.y));
    let area: u64 = sprites.iter().map(|sprite| u64::from((sprite.kept.size + GAP).element_product())).sum();
    let (width, mut next, mut page) = (area.isqrt() as u32, UVec2::ZERO, UVec2::ZERO);
    for sprite in sprites {
        if next.x >= width {
            next = uvec2(0, page.y + GAP);
        }
        sprite.place = next;
        page = page.max(next + sprite.kept.size);
        next.x += sprite.kept.size.x + GAP;
    }
    page
}

/// A row for each strip.
pub(super) fn grid(strips: &mut [Strip], cell: UVec2) -> UVec2 {
    let mut page = UVec2::ZERO;
    for (row, strip) in (0..).zip(strips) {
        for (column, sprite) in (0..).zip(&mut strip.sprites) {
            sprite.place = uvec2(column, row) * cell;
            page = page.max(sprite.place + cell);
        }
    }
    page
}

/// Everything side by side.
pub(super) fn row(strips: &mut [Strip], cell: UVec2) -> UVec2 {
    let mut page = uvec2(0, cell.y);
    for sprite in strips.iter_mut().flat_map(|strip| &mut strip.sprites) {
        sprite.place = page.with_y(0);
        page.x += cell.x;
    }
    page
}

pub(super) fn paint(strips: &[Strip], page: UVec2, pixels: impl Fn(&Sprite) -> &Vec<[u8; 4]>) -> Vec<[u8; 4]> {
    let mut rgba = vec![[0; 4]; page.element_product() as usize];
    for sprite in strips.iter().flat_map(|strip| &strip.sprites) {
        let area = Rectangle { min: sprite.place, size: sprite.kept.size };
        area.indices(page.x).zip(pixels(sprite)).for_each(|(at, &pixel)| rgba[at] = pixel);
    }
    rgba
}
