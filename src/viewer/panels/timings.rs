//! The GPU's time for each pass, as a graph of the last frames.

use glam::Vec2;
use imgui::{Condition, Ui, WindowFlags};

use super::widgets::{self, item_rect};
use crate::timings::PassHistory;
use crate::viewer::{
    desk::{Desk, Level, Topic},
    theme::{self, Rgba},
};

const FRAMES: usize = 100;
const GRAPH: [f32; 2] = [300.0, 100.0];

#[derive(Default)]
pub struct Timings {
    history: PassHistory,
    summary: String,
}

impl Timings {
    pub fn show(&mut self, ui: &Ui, desk: &mut Desk) {
        if !desk.shows_timings {
            // The last reading goes to the terminal too, where it can be copied.
            let Self { summary, .. } = std::mem::take(self);
            if !summary.is_empty() {
                desk.messages.say(Topic::Timings, Level::Note, summary);
            }
            return;
        }
        self.history.record(desk.canvas.renderer.timings());
        self.history.frames.drain(..self.history.frames.len().saturating_sub(FRAMES));
        let window = ui.window("GPU times").flags(WindowFlags::ALWAYS_AUTO_RESIZE | WindowFlags::NO_COLLAPSE);
        window.position([250.0, 70.0], Condition::FirstUseEver).opened(&mut desk.shows_timings).build(|| {
            let size = desk.canvas.size();
            ui.text_disabled(widgets::shortened(ui, desk.canvas.renderer.device_name(), GRAPH[0]));
            let total: f32 = self.history.medians().map(|(_, time)| time).sum();
            self.summary = format!("{total:.2} ms a frame at {} × {}", size.x, size.y);
            ui.text(&self.summary);
            self.graph(ui, 2.0 * total);
            for (pass, (name, time)) in self.history.medians().enumerate() {
                ui.text_colored(color(pass), "◆");
                ui.same_line();
                ui.text(name);
                let time = format!("{time:.2} ms");
                ui.same_line_with_pos(GRAPH[0] + 10.0 - ui.calc_text_size(&time)[0]);
                ui.text(time);
            }
        });
    }

    /// One stacked bar a frame, cut off at `most` milliseconds.
    fn graph(&self, ui: &Ui, most: f32) {
        ui.dummy(GRAPH);
        let ([min, max], list) = (item_rect(ui), ui.get_window_draw_list());
        list.add_rect(min.to_array(), max.to_array(), theme::WELL).filled(true).build();
        let width = GRAPH[0] / FRAMES as f32;
        for (age, frame) in self.history.frames.iter().rev().enumerate() {
            let mut foot = max - Vec2::X * width * (age + 1) as f32;
            for (pass, time) in frame.iter().enumerate() {
                let top = (foot.y - time / most.max(1e-3) * GRAPH[1]).max(min.y);
                list.add_rect([foot.x, top], [foot.x + width, foot.y], color(pass)).filled(true).build();
                foot.y = top;
            }
        }
    }
}

/// Hues a golden angle apart, so that neighbours differ however many there are.
fn color(index: usize) -> Rgba {
    let channel = |phase: f32| 0.62 + 0.3 * (index as f32 * 2.4 + phase).cos();
    [channel(0.0), channel(2.1), channel(4.2), 1.0]
}
