//! Hard pixels: a larger picture without ink, reduced by vote, then inked one pixel wide.

use glam::{IVec2, UVec2, Vec4};

use crate::{
    Renderer,
    export::rectangle::Rectangle,
    gpu::GpuError,
    picture::{Aov, Layer, Picture},
    rig::keys::{Auto, Color, Line, Lines},
    shot::Shot,
    srgb,
};

/// Each pixel is chosen from this many samples each way.
const SAMPLES: u32 = 3;
/// A step in depth of more than this many pixels is a contour.
const CONTOUR_STEP: f32 = 5.0;

/// `scale` is a pixel's size in world units. The ink follows the lines of the shot's first style that has any.
pub(super) fn draw(
    renderer: &mut Renderer,
    mut shot: Shot,
    size: UVec2,
    scale: f32,
    aovs: &[Aov],
) -> Result<Picture, GpuError> {
    let mut all_lines: Vec<Lines> = shot.styles.iter_mut().map(|style| std::mem::take(&mut style.lines)).collect();
    all_lines.retain(|lines| is_on(&lines.silhouette, lines) || is_on(&lines.contour, lines));
    let large = renderer.render(&shot, size * SAMPLES, &[aovs, &[Aov::Depth]].concat())?;
    let mut picture = reduce(large, size);
    if let (Some(depth), Some(lines)) = (picture.layers.pop(), all_lines.first()) {
        picture.rgba = ink(&picture, &depth.values, lines, scale);
    }
    Ok(picture)
}

fn is_on(line: &Line, lines: &Lines) -> bool {
    if let Auto::Given(width) = line.width { width > 0.0 } else { lines.weight > 0.0 }
}

/// A pixel takes the sample most like its others, so it is never a blend of two areas.
fn reduce(large: Picture, size: UVec2) -> Picture {
    let choose = |block: Rectangle| {
        let solid: Vec<usize> = block.indices(large.size.x).filter(|&at| large.rgba[at][3] >= 128).collect();
        let distance = |a: [u8; 4], b: [u8; 4]| (0..3).map(|c| u32::from(a[c].abs_diff(b[c]))).sum::<u32>();
        let unlikeness =
            |&at: &usize| solid.iter().map(|&other| distance(large.rgba[at], large.rgba[other])).sum::<u32>();
        solid.iter().copied().min_by_key(unlikeness).filter(|_| solid.len() as u32 * 2 >= SAMPLES * SAMPLES - 1)
    };
    let chosen: Vec<_> = Rectangle::blocks(size, SAMPLES).map(choose).collect();
    let opaque = |[r, g, b, _]: [u8; 4]| [r, g, b, u8::MAX];
    let layer = |layer: &Layer| Layer {
        aov: layer.aov,
        values: chosen.iter().map(|at| at.map_or(Vec4::ZERO, |at| layer.values[at])).collect(),
        preview: Vec::new(),
    };
    let rgba = chosen.iter().map(|at| at.map_or([0; 4], |at| opaque(large.rgba[at]))).collect();
    Picture { size, rgba, layers: large.layers.iter().map(layer).collect() }
}

/// Ink lies on the far side of each edge, so it takes nothing from thin parts.
fn ink(picture: &Picture, depths: &[Vec4], lines: &Lines, scale: f32) -> Vec<[u8; 4]> {
    let size = picture.size.as_ivec2();
    // The background has depth 0.
    let solid = |at: IVec2| {
        let index = (at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all()).then(|| (at.y * size.x + at.x) as usize)?;
        (depths[index].x > 0.0).then(|| (picture.rgba[index], depths[index].x))
    };
    let inked = |at: IVec2| {
        let sides = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].into_iter();
        let (side, (color, nearest)) =
            sides.filter_map(|side| Some((side, solid(at + side)?))).min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))?;
        let line = match solid(at) {
            None => &lines.silhouette,
            Some((_, depth)) => {
                // A steep slope goes on past the pixel; a step does not.
                let slope = solid(at - side).map_or(0.0, |(_, beyond)| (beyond - depth).max(0.0));
                (depth - nearest - slope > CONTOUR_STEP * scale).then_some(&lines.contour)?
            }
        };
        is_on(line, lines).then(|| match line.color {
            Auto::Given(Color([r, g, b, _])) => [r, g, b, u8::MAX],
            Auto::Auto => srgb::to_bytes((Color(color).linear() * lines.shade.linear()).with_w(1.0)),
        })
    };
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    pixels.zip(&picture.rgba).map(|(at, &pixel)| inked(at).unwrap_or(pixel)).collect()
}
