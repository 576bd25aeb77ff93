//! The Timeline: clips, playing, scrubbing and keyframes.

use glam::Vec2;
use imgui::{Drag, MouseButton, SliderFlags, Ui};

use super::{
    commands,
    keyframes::{self, keyed, keyed_at},
    widgets::{self, icon_button, item_rect},
};
use crate::{
    export::MAX_FRAME,
    rig::{Scope, keys::Value},
    viewer::{
        desk::{Action, Desk},
        icons, theme,
    },
};

const REST: &str = "Rest pose";
const STANDING: &str = "Standing";
const EXTRAS_WIDTH: f32 = 256.0;
const MARGIN: f32 = 10.0;
/// The least room between numbered frames.
const NUMBER_SPACING: f32 = 44.0;

pub fn show(ui: &Ui, desk: &mut Desk) {
    let play = if desk.playback.is_playing() { icons::PAUSE } else { icons::PLAY };
    for (icon, action) in [(icons::REWIND, Action::Rewind), (&format!("{play}###play"), Action::TogglePlay)] {
        if icon_button(ui, icon, theme::TEXT, &commands::describe(action)) {
            desk.perform(action);
        }
        ui.same_line();
    }
    clips(ui, desk);
    let (mut frame, mut count) = (desk.playback.frame(desk.stage.fps) + 1, desk.frame_count());
    let number = |id, format, value: &mut u32| {
        ui.same_line();
        ui.set_next_item_width(78.0);
        widgets::whole_number(id, MAX_FRAME).speed(0.2).display_format(format).build(ui, value)
    };
    if number("##frame", "Frame %d", &mut frame) {
        desk.go_to_frame(frame - 1);
    }
    if number("##count", "of %d", &mut count) {
        desk.playback.frames = Some(count);
    }
    widgets::tip(ui, "The length of the timeline. Lengthen it to make room for keyframes.");
    ui.same_line();
    if ui.content_region_avail()[0] >= EXTRAS_WIDTH {
        extras(ui, desk);
    } else if ui.button("More…") {
        ui.open_popup("extras");
    }
    ui.popup("extras", || extras(ui, desk));
    track(ui, desk);
}

fn extras(ui: &Ui, desk: &mut Desk) {
    ui.set_next_item_width(96.0);
    let speed = Drag::new("##speed").range(0.05, 4.0).speed(0.01).display_format("Speed %.2f");
    speed.flags(SliderFlags::ALWAYS_CLAMP).build(ui, &mut desk.playback.speed);
    ui.same_line();
    let on_twos = desk.get(&Scope::All, &["hold"]) == Some(Value::Number(2.0));
    if widgets::toggle(ui, "On twos", on_twos, 0.0) {
        desk.toggle(&Scope::All, &["hold"], Value::Number(if on_twos { 1.0 } else { 2.0 }));
    }
    widgets::tip(ui, "Hold each pose for two frames, as drawn animation does. This sets the rig's `hold`.");
    ui.same_line();
    commands::button(ui, desk, "◆ Camera", Action::KeyframeView, 0.0);
}

fn clips(ui: &Ui, desk: &mut Desk) {
    let idle = if desk.cast.animation.is_none() { STANDING } else { REST };
    let playing = desk.stage.playing().next().map_or(idle, |clip| &clip.name);
    let mut names: Vec<_> = [REST].into_iter().chain(desk.stage.clips().map(|clip| clip.name.as_str())).collect();
    let has_clips = names.len() > 1;
    names.extend((!has_clips).then_some(STANDING));
    ui.set_next_item_width((ui.content_region_avail()[0] - 440.0).clamp(90.0, 240.0));
    match widgets::choose(ui, "##clip", playing, names) {
        Some(1) if !has_clips => desk.stand(),
        Some(index) => desk.play_clip(index.checked_sub(1)),
        None => {}
    }
}

fn track(ui: &Ui, desk: &mut Desk) {
    let size = Vec2::from(ui.content_region_avail()).max(Vec2::new(3.0 * MARGIN, ui.frame_height()));
    ui.invisible_button("track", size.to_array());
    let ([min, max], fps, last) = (item_rect(ui), desk.stage.fps, desk.frame_count() - 1);
    let per_frame = (size.x - 2.0 * MARGIN) / last.max(1) as f32;
    let place = |frame: f32| (min.x + MARGIN + frame * per_frame).round().min(max.x);
    let pointer = ui.io().mouse_pos[0];
    let times: Vec<f32> = keyed(desk).iter().flat_map(|entry| entry.track.keyframes()).map(|key| key.seconds).collect();
    let near = times.iter().copied().find(|seconds| (place(seconds * fps) - pointer).abs() < 5.0);
    match near {
        Some(seconds) if ui.is_item_clicked_with_button(MouseButton::Right) => {
            desk.playback.go_to(seconds.max(0.0));
            ui.open_popup("keyframe");
        }
        Some(seconds) if ui.is_item_active() => desk.playback.go_to(seconds.max(0.0)),
        None if ui.is_item_active() => {
            desk.go_to_frame((((pointer - place(0.0)) / per_frame).round() as u32).min(last))
        }
        Some(seconds) if ui.is_item_hovered() => {
            let names: Vec<_> = keyed_at(desk, seconds).iter().map(|entry| entry.path.join(".")).collect();
            widgets::explain(ui, &names.join("\n"), "Right-click for the curve, or to remove.");
        }
        _ => {}
    }

    let list = ui.get_window_draw_list();
    list.add_rect(min.to_array(), max.to_array(), theme::WELL).filled(true).rounding(4.0).build();
    let steps = [1, 2, 4, 6, 12].into_iter().chain((0..20).map(|doublings| 24 << doublings));
    let step = steps.take_while(|&step| step <= MAX_FRAME).find(|&step| step as f32 * per_frame >= NUMBER_SPACING);
    for frame in (0..=last).step_by(step.unwrap_or(MAX_FRAME) as usize) {
        let (x, number) = (place(frame as f32), (frame + 1).to_string());
        list.add_line([x, min.y + 3.0], [x, max.y - 3.0], theme::faded(theme::FAINT, 0.6)).build();
        if x + 4.0 + ui.calc_text_size(&number)[0] < max.x {
            list.add_text([x + 4.0, min.y + 1.0], theme::QUIET, number);
        }
    }
    let now = place(desk.playback.seconds() * fps);
    list.add_line([now, min.y], [now, max.y], theme::ACCENT).thickness(2.0).build();
    drop(list);
    for seconds in times {
        widgets::diamond(ui, Vec2::new(place(seconds * fps) + 0.5, max.y - 8.0), theme::KEYED);
    }
    ui.popup("keyframe", || keyframes::menu(ui, desk));
}
