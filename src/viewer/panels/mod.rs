//! The widgets. Each panel shows part of the desk, and changes it as the artist asks.

mod area;
mod commands;
mod dialogs;
mod export;
mod keyframes;
mod looks;
mod marks;
mod messages;
mod outliner;
mod picker;
mod picture;
mod pose;
mod ramp;
mod rig;
mod row;
mod timeline;
mod timings;
mod toolbar;
mod tools;
mod widgets;

use imgui::{Ui, WindowFlags};

use self::{dialogs::Dialogs, row::Rows, timings::Timings, tools::Hands};
use super::desk::Desk;

/// What the panels remember from one tick to the next.
#[derive(Default)]
pub struct Panels {
    rig_search: String,
    outliner_search: String,
    pose_search: String,
    rows: Rows,
    hands: Hands,
    timings: Timings,
    dialogs: Dialogs,
}

impl Panels {
    pub fn show(&mut self, ui: &Ui, desk: &mut Desk) {
        commands::obey_keys(ui, desk);
        commands::menus(ui, desk);
        ui.dockspace_over_main_viewport();
        let panel = |name| ui.window(name).flags(WindowFlags::NO_COLLAPSE | WindowFlags::NO_FOCUS_ON_APPEARING);
        let unscrolled = |name| panel(name).scroll_bar(false).scrollable(false);
        panel("Looks").build(|| looks::show(ui, desk));
        panel("Outliner").build(|| outliner::show(ui, desk, &mut self.outliner_search));
        let rig = panel("Rig").focused(desk.wants_search);
        rig.build(|| rig::show(ui, desk, &mut self.rows, &mut self.rig_search));
        panel("Pose").build(|| pose::show(ui, desk, &mut self.rows, &mut self.pose_search));
        let export_is_open = panel("Export").build(|| export::show(ui, desk)).is_some();
        unscrolled("Timeline").build(|| timeline::show(ui, desk));
        self.timings.show(ui, desk);
        self.dialogs.show(ui, desk);
        // Last, so that it shows what the others have just changed.
        picture::show(ui, unscrolled("Picture"), desk, &mut self.hands, export_is_open);

        if !ui.is_any_mouse_down() && !ui.is_any_item_active() {
            desk.settle();
        }
        desk.copied.take().into_iter().for_each(|text| ui.set_clipboard_text(text));
    }

    /// Every text that has been typed or listed here.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let typed = [&self.rig_search, &self.outliner_search, &self.pose_search, &self.rows.typed];
        typed.into_iter().map(String::as_str).chain(self.dialogs.texts())
    }
}
