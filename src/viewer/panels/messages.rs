//! Messages and progress, over the foot of the picture.

use glam::Vec2;
use imgui::{Condition, ProgressBar, StyleColor, Ui, WindowFlags};

use super::{commands, widgets::icon_button};
use crate::viewer::{
    desk::{Action, Desk, Level},
    icons, theme,
};

const WIDTH: f32 = 560.0;
const BAR_WIDTH: f32 = 280.0;
const LONGEST: usize = 1200;

/// `corner` is the bottom left of the picture.
pub fn show(ui: &Ui, desk: &mut Desk, corner: Vec2, room: f32) {
    let is_at_work = desk.loading.is_some() || desk.exporting.is_some();
    if desk.messages.iter().next().is_none() && desk.recovery.offer.is_none() && !is_at_work {
        return;
    }
    let flags = WindowFlags::NO_DECORATION
        | WindowFlags::ALWAYS_AUTO_RESIZE
        | WindowFlags::NO_DOCKING
        | WindowFlags::NO_SAVED_SETTINGS
        | WindowFlags::NO_FOCUS_ON_APPEARING;
    let _color = ui.push_style_color(StyleColor::WindowBg, theme::faded(theme::WELL, 0.96));
    let window = ui.window("messages").flags(flags).position_pivot([0.0, 1.0]);
    window.position([corner.x + 10.0, corner.y - 10.0], Condition::Always).build(|| {
        let _wrap = ui.push_text_wrap_pos_with_pos(WIDTH.min(room - 40.0).max(100.0));
        let mut dismissed = None;
        for message in desk.messages.iter() {
            let _id = ui.push_id_usize(message.topic as usize);
            let color = match message.level {
                Level::Note => theme::TEXT,
                Level::Warning => theme::KEYED,
                Level::Error => theme::ERROR,
            };
            if icon_button(ui, icons::CLOSE, theme::QUIET, "Dismiss") {
                dismissed = Some(message.topic);
            }
            ui.same_line();
            ui.text_colored(color, message.text.chars().take(LONGEST).collect::<String>());
        }
        dismissed.into_iter().for_each(|topic| desk.messages.dismiss(topic));
        loading(ui, desk);
        if let Some(exporting) = &desk.exporting
            && progress(ui, "Exporting", exporting.progress, "frames")
        {
            exporting.job.stop();
        }
        offer(ui, desk);
    });
}

fn loading(ui: &Ui, desk: &mut Desk) {
    let Some(loading) = &desk.loading else { return };
    let paths = loading.cast.paths();
    let names: Vec<_> = paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
    if progress(ui, &format!("Loading {}", names.join(", ")), loading.progress.count(), "meshes and images") {
        desk.loading = None;
    }
}

/// True if the work is to stop.
fn progress(ui: &Ui, work: &str, (done, all): (usize, usize), things: &str) -> bool {
    let _id = ui.push_id(things);
    ui.text(work);
    let count = if all > 0 { format!("{done} of {all} {things}") } else { "Reading".into() };
    ProgressBar::new(done as f32 / all.max(1) as f32).size([BAR_WIDTH, 0.0]).overlay_text(count).build(ui);
    ui.same_line();
    ui.button("Stop")
}

fn offer(ui: &Ui, desk: &mut Desk) {
    let Some(shelf) = &desk.recovery.offer else { return };
    let name = shelf.origin.as_ref().map_or("a new rig".into(), |path| path.to_string_lossy());
    ui.text_colored(theme::KEYED, format!("Celwright ended before your changes to {name} were saved."));
    commands::button(ui, desk, "Recover them", Action::Recover, 0.0);
    ui.same_line();
    commands::button(ui, desk, "Discard them", Action::DiscardRecovery, 0.0);
}
