//! What the mouse and the flying keys do in the picture, and the marks that show it.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec2, Vec3};
use imgui::{DrawListMut, Key, MouseButton, Ui};

use super::{commands, picture::Area, rig::title};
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

const DEGREES_A_PIXEL: f32 = 0.35;
const ZOOM_A_NOTCH: f32 = 1.15;
/// Heights of the picture a second.
const FLYING_SPEED: f32 = 0.9;
const FLYING_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::new(0.0, 0.0, -2.0)),
    (Key::S, Vec3::new(0.0, 0.0, 2.0)),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];
/// The radius of the ball that lights are aimed on, in heights of the picture. Beyond it they go behind.
const BALL: f32 = 0.3;
/// How near to a mark the pointer must be, and how far a click may stray, in pixels.
const REACH: f32 = 12.0;
const STRAY: f32 = 3.0;
/// The width that a rim is given when it is aimed while off.
const FIRST_RIM_WIDTH: f32 = 8.0;

/// What the artist is holding down.
#[derive(Default)]
pub struct Hands {
    gesture: Option<Gesture>,
    flying: [bool; FLYING_KEYS.len()],
}

/// A button that is held down in the picture.
struct Gesture {
    motion: Motion,
    start: Vec2,
    has_strayed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Orbit,
    Pan,
    Look,
    AimLight,
    AimRim,
    TurnJoint,
}

/// Acts on the last item, which covers the picture.
pub fn obey(ui: &Ui, desk: &mut Desk, area: Area, Hands { gesture, flying }: &mut Hands) {
    let (io, pointer) = (ui.io(), Vec2::from(ui.io().mouse_pos));
    if ui.is_item_activated() {
        *gesture = Some(Gesture { motion: begin(ui, desk, area), start: pointer, has_strayed: false });
    } else if let Some(gesture) = gesture {
        let from = if gesture.has_strayed { pointer - Vec2::from(io.mouse_delta) } else { gesture.start };
        gesture.has_strayed |= pointer.distance(gesture.start) > STRAY;
        if gesture.has_strayed && from != pointer {
            drag(desk, area, gesture.motion, from, pointer);
        }
    }
    if let Some(Gesture { motion, has_strayed: false, .. }) = gesture.take_if(|_| !ui.is_item_active()) {
        match motion {
            Motion::Orbit if desk.tool == Tool::Select => desk.canvas.clicked = Some(area.pixel(pointer)),
            Motion::Orbit if desk.tool == Tool::Pose => desk.selection.joint = None,
            Motion::AimLight | Motion::AimRim => drag(desk, area, motion, pointer, pointer),
            _ => {}
        }
    }
    if ui.is_item_hovered() && io.mouse_wheel != 0.0 {
        desk.steer(|orbit| orbit.zoom(ZOOM_A_NOTCH.powf(io.mouse_wheel), area.in_heights(pointer)));
    }
    // A key that went down as part of a command stays that, even once Ctrl is let go.
    let is_free = !io.want_text_input && !commands::holds_command_key(ui) && desk.dialog.is_none();
    let mut heading = Vec3::ZERO;
    for (is_held, (key, direction)) in flying.iter_mut().zip(FLYING_KEYS) {
        *is_held = is_free && ui.is_key_down(key) && (*is_held || ui.is_key_pressed_no_repeat(key));
        heading += direction * f32::from(*is_held);
    }
    if heading != Vec3::ZERO {
        let step = heading * FLYING_SPEED * io.delta_time.min(0.1) * if io.key_shift { 3.0 } else { 1.0 };
        desk.steer(|orbit| orbit.fly(step));
    }
}

fn begin(ui: &Ui, desk: &mut Desk, area: Area) -> Motion {
    let (io, pointer) = (ui.io(), Vec2::from(ui.io().mouse_pos));
    match desk.tool {
        _ if ui.is_mouse_down(MouseButton::Right) => Motion::Look,
        _ if ui.is_mouse_down(MouseButton::Middle) || io.key_shift => Motion::Pan,
        _ if io.key_alt => Motion::Orbit,
        Tool::Select => Motion::Orbit,
        Tool::Light => {
            let grabbed = nearest(lights(desk, area).into_iter().map(|(name, place, _)| (name, place)), pointer);
            desk.selection.light = grabbed.unwrap_or_else(|| desk.selection.light.clone());
            Motion::AimLight
        }
        Tool::Rim => Motion::AimRim,
        Tool::Pose => {
            let grabbed = nearest(joints(desk, area), pointer);
            desk.selection.joint = grabbed.or(desk.selection.joint);
            desk.playback.pause();
            let pivot = desk.joint().and_then(|(_, world)| area.project(desk, world.w_axis.truncate()));
            let is_near = pivot.is_some_and(|pivot| pivot.distance(pointer) < ring(area) + REACH);
            if is_near { Motion::TurnJoint } else { Motion::Orbit }
        }
    }
}

fn drag(desk: &mut Desk, area: Area, motion: Motion, from: Vec2, to: Vec2) {
    let (moved, aim) = ((to - from) * Vec2::new(-1.0, 1.0), area.in_heights(to));
    let Some(camera) = desk.canvas.shot().map(|shot| shot.camera.world_from_view) else { return };
    match motion {
        Motion::Orbit => desk.steer(|orbit| orbit.turn(moved * DEGREES_A_PIXEL)),
        Motion::Look => desk.steer(|orbit| orbit.look_around(moved * DEGREES_A_PIXEL / 4.0)),
        Motion::Pan => desk.steer(|orbit| orbit.slide((moved / area.size.y).extend(0.0))),
        Motion::AimLight => aim_light(desk, camera, aim),
        Motion::AimRim => {
            let scope = desk.selection.scope.clone();
            desk.set(&scope, &["rim", "angle"], Value::Number(aim.to_angle().to_degrees().round() + 0.0));
            if desk.get(&scope, &["rim", "width"]) == Some(Value::Number(0.0)) {
                desk.set(&scope, &["rim", "width"], Value::Number(FIRST_RIM_WIDTH));
            }
        }
        Motion::TurnJoint => {
            let Some(pivot) = desk.joint().and_then(|(_, world)| area.project(desk, world.w_axis.truncate())) else {
                return;
            };
            // Close to the pivot, the least movement would be a wild turn.
            if from.distance(pivot).min(to.distance(pivot)) > REACH {
                desk.turn_joint(camera.z_axis.truncate(), (to - pivot).angle_to(from - pivot));
            }
        }
    }
}

fn aim_light(desk: &mut Desk, world_from_view: Mat4, aim: Vec2) {
    let mut lights = desk.look.rig.settings(desk.playback.seconds()).lights;
    let Some((name, light)) = lights.remove_entry(&desk.selection.light).or_else(|| lights.pop_first()) else { return };
    let (sin, cos) = (aim.length() / BALL * FRAC_PI_2).min(2.0 * FRAC_PI_2).sin_cos();
    let seen = (aim.normalize_or_zero() * sin).extend(cos);
    let to_light = if light.space == Space::World { world_from_view.transform_vector3(seen) } else { seen };
    for (key, radians) in [("azimuth", to_light.x.atan2(to_light.z)), ("elevation", to_light.y.clamp(-1.0, 1.0).asin())]
    {
        desk.set(&Scope::All, &["lights", &name, key], Value::Number(radians.to_degrees().round() + 0.0));
    }
    desk.selection.light = name;
}

/// Each light's name, its place on the ball, and its colour.
fn lights(desk: &Desk, area: Area) -> Vec<(String, Vec2, Rgba)> {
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

/// Each joint that is in front of the camera, and its place in the window.
fn joints(desk: &Desk, area: Area) -> Vec<(Joint, Vec2)> {
    let actors = desk.canvas.shot().into_iter().flat_map(|shot| shot.actors.iter().enumerate());
    let joints = actors.flat_map(|(model, actor)| {
        let place = move |node: usize| area.project(desk, actor.pose.nodes[node].w_axis.truncate());
        actor.model.joints().into_iter().filter_map(move |node| Some((Joint { model, node }, place(node)?)))
    });
    joints.collect()
}

fn nearest<T>(marks: impl IntoIterator<Item = (T, Vec2)>, pointer: Vec2) -> Option<T> {
    let near = marks.into_iter().map(|(mark, place)| (mark, place.distance(pointer))).filter(|(_, far)| *far < REACH);
    near.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(mark, _)| mark)
}

/// The radius within which a drag turns the selected joint.
fn ring(area: Area) -> f32 {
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
                pen.dot(place, if name == desk.selection.light { 9.0 } else { 6.0 }, color);
                pen.tag(place + Vec2::new(14.0, -11.0), &name);
            }
            "Drag to aim the light. Outside the ring it goes behind. Alt-drag orbits.".into()
        }
        Tool::Rim => {
            let Some(Value::Number(degrees)) = desk.get(&desk.selection.scope, &["rim", "angle"]) else { return };
            pen.ring(area.center(), BALL * area.size.y);
            pen.dot(area.in_window(Vec2::from_angle(degrees.to_radians()) * BALL), 9.0, theme::TEXT);
            format!("Drag to the side where the rim is widest. {}.", title(&desk.selection.scope))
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
        place(joint).into_iter().for_each(|at| pen.tag(at + Vec2::new(14.0, -11.0), &node(joint).name));
    }
    let Some((joint, at)) = desk.selection.joint.and_then(|joint| Some((joint, place(joint)?))) else {
        return "Click a joint.".into();
    };
    pen.ring(at, ring(area));
    pen.dot(at, 6.0, theme::KEYED);
    format!("{}: drag round the ring to turn it. Drag outside to orbit.", node(joint).name)
}

/// Draws light marks with dark edges, which show on any picture.
struct Pen<'a> {
    ui: &'a Ui,
    list: &'a DrawListMut<'a>,
}

impl Pen<'_> {
    const STROKES: [(f32, Rgba); 2] = [(3.5, theme::faded(theme::WELL, 0.55)), (1.5, theme::TEXT)];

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
