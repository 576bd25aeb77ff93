//! What the mouse and the flying keys do in the picture.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec2, Vec3};
use imgui::{Key, MouseButton, Ui};

use super::{
    area::Area,
    commands,
    marks::{self, BALL, REACH, nearest},
};
use crate::{
    rig::{
        Scope,
        keys::{Space, Value},
    },
    viewer::desk::{Desk, Tool},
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
/// How far a click may stray, in pixels.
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
            Motion::TurnJoint => _ = select_joint(desk, area, pointer),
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
            let grabbed = nearest(marks::lights(desk, area).into_iter().map(|(name, place, _)| (name, place)), pointer);
            desk.selection.light = grabbed.unwrap_or_else(|| desk.selection.light.clone());
            Motion::AimLight
        }
        Tool::Rim => {
            desk.selection.rim = nearest(marks::rims(desk, area), pointer).unwrap_or(desk.selection.rim);
            Motion::AimRim
        }
        Tool::Pose => {
            desk.playback.pause();
            // A limb is dragged by any part of it, so within the ring only a click selects another joint.
            let is_near = marks::pivot(desk, area).is_some_and(|at| at.distance(pointer) < marks::ring(area) + REACH);
            if is_near || select_joint(desk, area, pointer) { Motion::TurnJoint } else { Motion::Orbit }
        }
    }
}

/// False if there is none at this place.
fn select_joint(desk: &mut Desk, area: Area, place: Vec2) -> bool {
    let found = nearest(marks::joints(desk, area), place);
    desk.selection.joint = found.or(desk.selection.joint);
    found.is_some()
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
            let (scope, rim) = (desk.selection.scope.clone(), desk.selection.rim);
            desk.set(&scope, &[rim, "angle"], Value::Number(aim.to_angle().to_degrees().round() + 0.0));
            if marks::is_off(desk, rim) {
                desk.set(&scope, &[rim, "width"], Value::Number(FIRST_RIM_WIDTH));
            }
        }
        Motion::TurnJoint => {
            let Some(pivot) = marks::pivot(desk, area) else { return };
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
