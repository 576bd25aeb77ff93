//! Messages and progress, over the foot of the picture.

use glam::Vec2;
use imgui::{Condition, ProgressBar, StyleColor, Ui, WindowFlags};

use super::{
    export,
    widgets::{icon_button, literal},
};
use crate::viewer::{
    desk::{Desk, Level},
    icons, theme,
};

const WIDTH: f32 = 560.0;
const BAR_WIDTH: f32 = 280.0;
const LONGEST: usize = 1200;

/// `corner` is the bottom left of the picture.
pub fn show(ui: &Ui, desk: &mut Desk, corner: Vec2, room: f32) {
    if desk.messages.iter().next().is_none() && desk.loading.is_none() && desk.exporter.job.is_none() {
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
            let _wrap = ui.push_text_wrap_pos_with_pos(WIDTH.min(room - 40.0).max(100.0));
            ui.text_colored(color, message.text.chars().take(LONGEST).collect::<String>());
        }
        dismissed.into_iter().for_each(|topic| desk.messages.dismiss(topic));
        loading(ui, desk);
        export::progress(ui, &desk.exporter, BAR_WIDTH);
    });
}

fn loading(ui: &Ui, desk: &mut Desk) {
    let Some(loading) = &desk.loading else { return };
    let (paths, seconds) = (loading.cast.paths(), loading.since.elapsed().as_secs_f32());
    let names: Vec<_> = paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
    let text = literal(&format!("Loading {}: {seconds:.1} s", names.join(", ")));
    // How long a file will take is not known, so the bar only ever nears its end.
    ProgressBar::new(seconds / (seconds + 1.0)).size([BAR_WIDTH, 0.0]).overlay_text(text).build(ui);
    ui.same_line();
    if ui.button("Stop##loading") {
        desk.loading = None;
    }
}
