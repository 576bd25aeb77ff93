//! The text of the file: a layer for the background, the fills and each kind of line, with a group for each object.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::{fills::Fill, fit::rounded, line::Mark};
use crate::{
    rig::keys::{Filters, Lines, Settings},
    shot::Shot,
    srgb,
};

/// Fills are stroked this wide in their own colour, so that no hairline shows between neighbours.
const TRAP: f32 = 0.7;
/// A gradient is linear in light and SVG's is not, so it is given in this many steps.
const GRADIENT_STEPS: u8 = 8;

pub(super) fn write(shot: &Shot, size: UVec2, fills: &[Fill], marks: &[Mark]) -> String {
    let names: Vec<_> = shot.actors.iter().map(|actor| actor.model.name.as_str()).collect();
    let mut layers = layer("background", "", background(&shot.settings, size));
    let trap = format!(r#" stroke-width="{TRAP}" stroke-linejoin="round" fill-rule="evenodd""#);
    layers += &layer("fills", &trap, fills.iter().map(fill).collect());
    // The heaviest kind is the first, and lies on top.
    for (kind, name) in Lines::KIND_NAMES.into_iter().enumerate().rev() {
        let mut objects: BTreeMap<_, String> = BTreeMap::new();
        for mark in marks.iter().filter(|mark| mark.ink.kind == kind) {
            *objects.entry(mark.ink.owner).or_default() += &path(mark, &shot.settings.filter);
        }
        let group = |([actor, object], paths): ([usize; 2], String)| {
            let name = escaped(&shot.actors[actor].model.objects[object].name);
            format!("<g inkscape:label=\"{name}\">\n{paths}</g>\n")
        };
        let pen = r#" fill="none" stroke-linecap="round" stroke-linejoin="round""#;
        layers += &layer(name, pen, objects.into_iter().map(group).collect());
    }
    let UVec2 { x: width, y: height } = size;
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title>
{layers}</svg>
"#,
        escaped(&names.join(", "))
    )
}

/// An empty one is left out.
fn layer(name: &str, attributes: &str, body: String) -> String {
    if body.is_empty() {
        return body;
    }
    format!("<g id=\"{name}\" inkscape:groupmode=\"layer\" inkscape:label=\"{name}\"{attributes}>\n{body}</g>\n")
}

fn background(Settings { background, filter, .. }: &Settings, size: UVec2) -> String {
    let rectangle = |paint: String| format!("<rect width=\"{}\" height=\"{}\" {paint}/>\n", size.x, size.y);
    let (from, to) = (background.color.linear(), background.gradient.linear());
    if from.w == 0.0 {
        return String::new();
    } else if to.w == 0.0 {
        return rectangle(paint("fill", filtered(background.color.0, filter)));
    }
    let stop = |step: u8| {
        let offset = f32::from(step) / f32::from(GRADIENT_STEPS);
        let color = filtered(srgb::to_bytes(from.lerp(to, offset * to.w).with_w(from.w)), filter);
        format!("<stop offset=\"{offset}\" {}/>\n", paint("stop-color", color))
    };
    let (heading, middle) = (Vec2::from_angle(-background.angle.to_radians()), size.as_vec2() / 2.0);
    let [[x1, y1], [x2, y2]] =
        [-1.0, 1.0].map(|way| (middle + way * heading * middle.dot(heading.abs())).map(rounded).to_array());
    format!(
        "<linearGradient id=\"fade\" gradientUnits=\"userSpaceOnUse\" x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\">\n{}</linearGradient>\n{}",
        (0..=GRADIENT_STEPS).map(stop).collect::<String>(),
        rectangle("fill=\"url(#fade)\"".into())
    )
}

fn fill(Fill { color, borders }: &Fill) -> String {
    let trap = if color[3] == u8::MAX { format!(" {}", paint("stroke", *color)) } else { String::new() };
    let borders: String = borders.iter().map(ToString::to_string).collect();
    format!("<path {}{trap} d=\"{borders}\"/>\n", paint("fill", *color))
}

fn path(Mark { ink, path, width }: &Mark, filters: &Filters) -> String {
    let color = filtered(ink.color, filters);
    let Some(width) = width else { return format!("<path {} d=\"{path}\"/>\n", paint("fill", color)) };
    format!("<path {} stroke-width=\"{}\" d=\"{path}\"/>\n", paint("stroke", color), rounded(*width))
}

/// A colour's attribute, and the one for its opacity if it needs one.
fn paint(attribute: &str, [r, g, b, alpha]: [u8; 4]) -> String {
    let opacity =
        format!(" {}-opacity=\"{}\"", attribute.trim_end_matches("-color"), rounded(f32::from(alpha) / 255.0));
    format!("{attribute}=\"#{r:02x}{g:02x}{b:02x}\"{}", if alpha < u8::MAX { &opacity } else { "" })
}

/// As `filtered` in `inputs/output.glsl`, for colours that never pass through a picture.
fn filtered(color: [u8; 4], filters: &Filters) -> [u8; 4] {
    let luminance = |shown: Vec3| shown.dot(Vec3::new(0.2126, 0.7152, 0.0722));
    let mut shown = Vec4::from(color.map(f32::from)).truncate() / 255.0;
    if filters.grayscale {
        shown = Vec3::splat(luminance(shown));
    }
    if filters.posterize > 1 {
        shown = (shown * (filters.posterize - 1) as f32).round() / (filters.posterize - 1) as f32;
    }
    if filters.threshold > 0.0 {
        shown = Vec3::splat(f32::from(luminance(shown) >= filters.threshold));
    }
    let [r, g, b] = (if filters.negative { 1.0 - shown } else { shown }).to_array().map(|c| (c * 255.0).round() as u8);
    [r, g, b, color[3]]
}

/// For text or an attribute. XML has no way to write most control characters, so those are spelt out.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(c)),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => c.escape_default().to_string(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}
