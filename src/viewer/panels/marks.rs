//! The marks that a tool shows on the picture, and where they can be grabbed.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};
use imgui::{DrawListMut, Ui};

use super::{area::Area, rig::title};
use crate::{
    camera,
    rig::{
        Scope,
        keys::{Light, Space, Value},
    },
    viewer::{
        desk::{Desk, Joint, Tool},
        theme::{self, Rgba},
    },
};

/// The radius of the ball that lights are aimed on, in heights of the picture. Beyond it they go behind.
pub const BALL: f32 = 0.3;
/// How near to a mark the pointer must be, in pixels.
pub const REACH: f32 = 12.0;
/// Each rim, and the radius of its mark. They differ, so that one mark never hides the other.
const RIMS: [(&str, f32); 2] = [("rim", BALL), ("rim2", 0.8 * BALL)];

/// Each light's name, its place on the ball, and its colour.
pub fn lights(desk: &Desk, area: Area) -> Vec<(String, Vec2, Rgba)> {
    let Some(shot) = desk.canvas.shot() else { return Vec::new() };
    let mark = |(name, light): (&String, &Light)| {
        let mut seen = camera::orbit(light.azimuth, light.elevation) * Vec3::Z;
        if light.space == Space::World {
            seen = shot.camera.world_from_view.inverse().transform_vector3(seen);
        }
        let place = seen.truncate().normalize_or(Vec2::X) * seen.angle_between(Vec3::Z) / FRAC_PI_2 * BALL;
        (name.clone(), area.in_window(place), theme::faded(light.color.0.map(|c| f32::from(c) / 255.0), 1.0))
    };
    shot.settings.lights.iter().map(mark).collect()
}

/// Each rim's name, and its place on the side that it lights.
pub fn rims(desk: &Desk, area: Area) -> Vec<(&'static str, Vec2)> {
    let mark = |(name, radius)| {
        let Value::Number(degrees) = desk.get(&desk.selection.scope, &[name, "angle"])? else { return None };
        Some((name, area.in_window(Vec2::from_angle(degrees.to_radians()) * radius)))
    };
    RIMS.into_iter().filter_map(mark).collect()
}

pub fn is_off(desk: &Desk, rim: &str) -> bool {
    desk.get(&desk.selection.scope, &[rim, "width"]) == Some(Value::Number(0.0))
}

/// Where the selected joint is in the window.
pub fn pivot(desk: &Desk, area: Area) -> Option<Vec2> {
    area.project(desk, desk.joint()?.1.w_axis.truncate())
}

/// Each joint that is in front of the camera, and its place in the window.
pub fn joints(desk: &Desk, area: Area) -> Vec<(Joint, Vec2)> {
    let actors = desk.canvas.shot().into_iter().flat_map(|shot| shot.actors.iter().enumerate());
    let joints = actors.flat_map(|(model, actor)| {
        let place = move |node: usize| area.project(desk, actor.pose.nodes[node].w_axis.truncate());
        actor.model.joints().into_iter().filter_map(move |node| Some((Joint { model, node }, place(node)?)))
    });
    joints.collect()
}

pub fn nearest<T>(marks: impl IntoIterator<Item = (T, Vec2)>, pointer: Vec2) -> Option<T> {
    let near = marks.into_iter().map(|(mark, place)| (mark, place.distance(pointer))).filter(|(_, far)| *far < REACH);
    near.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(mark, _)| mark)
}

/// The radius within which a drag turns the selected joint.
pub fn ring(area: Area) -> f32 {
    area.size.y * 0.16
}

/// Marks what the tool in hand acts on, and says how to use it.
pub fn overlay(ui: &Ui, list: &DrawListMut, desk: &Desk, area: Area) {
    let pen = Pen { ui, list };
    let advice = match desk.tool {
        Tool::Select if desk.selection.scope == Scope::All => return,
        Tool::Select => format!("{}. Escape goes back to everything.", title(&desk.selection.scope)),
        Tool::Light => {
            pen.ring(area.center(), BALL * area.size.y);
            for (name, place, color) in lights(desk, area) {
                pen.line(area.center(), place);
                pen.handle(place, &name, name == desk.selection.light, color);
            }
            "Drag to aim the light. Outside the ring it goes behind. Alt-drag orbits.".into()
        }
        Tool::Rim => {
            pen.ring(area.center(), BALL * area.size.y);
            for (name, place) in rims(desk, area) {
                let (note, color) = if is_off(desk, name) { (" (off)", theme::FAINT) } else { ("", theme::TEXT) };
                pen.handle(place, &format!("{name}{note}"), name == desk.selection.rim, color);
            }
            format!("{}: drag a rim to the side where it is widest.", title(&desk.selection.scope))
        }
        Tool::Pose => skeleton(&pen, desk, area),
    };
    pen.tag(area.min + 8.0, &advice);
}

fn skeleton(pen: &Pen, desk: &Desk, area: Area) -> String {
    let (joints, Some(shot)) = (joints(desk, area), desk.canvas.shot()) else { return String::new() };
    let node = |joint: Joint| &shot.actors[joint.model].model.nodes[joint.node];
    let place = |wanted: Joint| joints.iter().find(|(joint, _)| *joint == wanted).map(|(_, place)| *place);
    for &(joint, at) in &joints {
        node(joint).parent.and_then(|node| place(Joint { node, ..joint })).into_iter().for_each(|to| pen.line(at, to));
    }
    joints.iter().for_each(|&(_, at)| pen.dot(at, 3.0, theme::TEXT));
    if let Some(joint) = nearest(joints.iter().copied(), pen.ui.io().mouse_pos.into()) {
        place(joint).into_iter().for_each(|at| pen.tag(at + Pen::BESIDE, &node(joint).name));
    }
    let Some((joint, at)) = desk.selection.joint.and_then(|joint| Some((joint, place(joint)?))) else {
        return "Click a joint.".into();
    };
    pen.ring(at, ring(area));
    pen.dot(at, 6.0, theme::KEYED);
    format!("{}: drag within the ring to turn it, and outside to orbit.", node(joint).name)
}

/// Draws light marks with dark edges, which show on any picture.
struct Pen<'a> {
    ui: &'a Ui,
    list: &'a DrawListMut<'a>,
}

impl Pen<'_> {
    const STROKES: [(f32, Rgba); 2] = [(3.5, theme::faded(theme::WELL, 0.55)), (1.5, theme::TEXT)];
    /// From a mark to the corner of its name.
    const BESIDE: Vec2 = Vec2::new(14.0, -11.0);

    fn line(&self, from: Vec2, to: Vec2) {
        for (width, color) in Self::STROKES {
            self.list.add_line(from.to_array(), to.to_array(), color).thickness(width).build();
        }
    }

    fn ring(&self, center: Vec2, radius: f32) {
        for (width, color) in Self::STROKES {
            self.list.add_circle(center.to_array(), radius, color).num_segments(96).thickness(width).build();
        }
    }

    fn dot(&self, center: Vec2, radius: f32, color: Rgba) {
        for (radius, color) in [(radius + 1.5, theme::WELL), (radius, color)] {
            self.list.add_circle(center.to_array(), radius, color).filled(true).build();
        }
    }

    fn handle(&self, center: Vec2, name: &str, is_chosen: bool, color: Rgba) {
        self.dot(center, if is_chosen { 9.0 } else { 6.0 }, color);
        self.tag(center + Self::BESIDE, name);
    }

    fn tag(&self, corner: Vec2, text: &str) {
        let (corner, padding) = (corner.round(), Vec2::new(7.0, 3.0));
        let end = corner + Vec2::from(self.ui.calc_text_size(text)) + 2.0 * padding;
        self.list
            .add_rect(corner.to_array(), end.to_array(), theme::faded(theme::WELL, 0.85))
            .filled(true)
            .rounding(4.0)
            .build();
        self.list.add_text((corner + padding).to_array(), theme::TEXT, text);
    }
}
