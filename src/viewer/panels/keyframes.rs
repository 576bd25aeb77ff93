//! Setting, curving and removing keyframes, from a key's row and from the timeline.

use imgui::{MouseButton, Ui};

use super::{
    row::Row,
    widgets::{self, icon_button},
};
use crate::{
    rig::{Curve, Entry, Keyframe, Scope, keys::Value},
    viewer::{desk::Desk, theme},
};

pub fn button(ui: &Ui, desk: &mut Desk, Row { scope, path, .. }: Row, value: Value) {
    let now = desk.playback.seconds();
    let keyframes = desk.look.rig.keyframes(scope, path);
    let (icon, color, help) = match keyframes.iter().any(|keyframe| keyframe.is_at(now)) {
        true => ("◆###key", theme::KEYED, "Remove this keyframe. Right-click for its curve."),
        false if keyframes.is_empty() => ("◇###key", theme::FAINT, "Set a keyframe at this frame"),
        false => ("◇###key", theme::KEYED, "Set a keyframe at this frame. Right-click to remove them all."),
    };
    let (is_keyed, is_here) = (!keyframes.is_empty(), icon.starts_with('◆'));
    if icon_button(ui, icon, color, help) {
        desk.playback.pause();
        desk.edit(|rig, now| match is_here {
            true => rig.edit_keyframes(scope, path, now, |keyframes| keyframes.retain(|keyframe| !keyframe.is_at(now))),
            false => rig.put_keyframe(scope, path, now, value),
        });
    }
    if is_keyed && ui.is_item_clicked_with_button(MouseButton::Right) {
        desk.playback.pause();
        ui.open_popup("keyframes");
    }
    ui.popup("keyframes", || {
        if let Some(curve) = is_here.then(|| curve_menu(ui, desk, scope, path)).flatten() {
            desk.edit(|rig, now| rig.edit_keyframes(scope, path, now, |keyframes| set_curve(keyframes, now, curve)));
        }
        if ui.menu_item("Remove all its keyframes") {
            desk.edit(|rig, now| rig.edit_keyframes(scope, path, now, Vec::clear));
        }
    });
}

/// Offers the curves for the keyframe that a key has now.
fn curve_menu(ui: &Ui, desk: &Desk, scope: &Scope, path: &[&str]) -> Option<Curve> {
    let keyframe = desk.look.rig.keyframes(scope, path).iter().find(|k| k.is_at(desk.playback.seconds()))?;
    let item =
        |curve: &Curve| ui.menu_item_config(widgets::words(curve.name())).selected(*curve == keyframe.curve).build();
    let clicked: Vec<_> = Curve::ALL.into_iter().filter(item).collect();
    ui.separator();
    clicked.first().copied()
}

fn set_curve(keyframes: &mut [Keyframe], seconds: f32, curve: Curve) {
    keyframes.iter_mut().filter(|keyframe| keyframe.is_at(seconds)).for_each(|keyframe| keyframe.curve = curve);
}

/// Acts on every keyframe at this moment.
pub fn menu(ui: &Ui, desk: &mut Desk) {
    let now = desk.playback.seconds();
    let entries: Vec<Entry> = keyed_at(desk, now).into_iter().cloned().collect();
    let curve = entries.first().and_then(|entry| curve_menu(ui, desk, &entry.scope, &entry.parts()));
    let remove = ui.menu_item("Remove the keyframes here");
    for entry in entries.iter().filter(|_| remove || curve.is_some()) {
        let change = |keyframes: &mut Vec<Keyframe>| match curve {
            Some(curve) => set_curve(keyframes, now, curve),
            None => keyframes.retain(|keyframe| !keyframe.is_at(now)),
        };
        desk.edit(|rig, now| rig.edit_keyframes(&entry.scope, &entry.parts(), now, change));
    }
}

/// The entries whose keyframes are in force.
pub fn keyed(desk: &Desk) -> Vec<&Entry> {
    let rig = &desk.look.rig;
    let keyed = rig.entries().filter(|entry| !entry.track.keyframes().is_empty());
    keyed.filter(|entry| std::ptr::eq(rig.keyframes(&entry.scope, &entry.parts()), entry.track.keyframes())).collect()
}

pub fn keyed_at(desk: &Desk, seconds: f32) -> Vec<&Entry> {
    keyed(desk).into_iter().filter(|entry| entry.track.keyframes().iter().any(|key| key.is_at(seconds))).collect()
}
