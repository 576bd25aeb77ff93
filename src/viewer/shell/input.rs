//! Hands events to imgui no faster than it can act on them, so that no click or typed-ahead key is lost.

use std::collections::VecDeque;

use imgui::Io;
use imgui_winit_support::WinitPlatform;
use winit::{
    event::{Event, KeyEvent, WindowEvent},
    keyboard::{Key, NamedKey},
    window::Window,
};

/// imgui takes this many ticks to answer an event in full, as when it opens a dialog and focuses a field.
pub(super) const SETTLING_TICKS: u32 = 4;

#[derive(Default)]
pub(super) struct Input {
    queue: VecDeque<WindowEvent>,
    /// Ticks until the last click or command has had its whole effect.
    unsettled: u32,
}

impl Input {
    pub fn push(&mut self, event: WindowEvent) {
        // Keys that were down when the window got the focus were meant for another.
        if !matches!(&event, WindowEvent::KeyboardInput { is_synthetic: true, event, .. } if event.state.is_pressed()) {
            self.queue.push_back(event);
        }
    }

    pub fn has_backlog(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Feeds one tick's share. False if there was nothing to feed.
    pub fn feed(&mut self, io: &mut Io, platform: &mut WinitPlatform, window: &Window) -> bool {
        let had_input = !self.queue.is_empty();
        self.unsettled = self.unsettled.saturating_sub(1);
        let typing = io.want_text_input && !io.key_ctrl && !io.key_super;
        let mut first = true;
        while let Some(event) = self.queue.front() {
            let (alone, press) = match event {
                WindowEvent::KeyboardInput { event, .. } => {
                    (!(typing && is_text(event)), event.state.is_pressed() && !event.repeat)
                }
                WindowEvent::MouseInput { state, .. } => (true, state.is_pressed()),
                _ => (false, false),
            };
            if (alone && !first) || (press && self.unsettled > 0) {
                break;
            }
            if alone && (press || matches!(event, WindowEvent::MouseInput { .. })) {
                self.unsettled = SETTLING_TICKS;
            }
            let event = self.queue.pop_front().expect("it was at the front");
            platform.handle_event(io, window, &Event::<()>::WindowEvent { window_id: window.id(), event });
            if alone {
                break;
            }
            first = false;
        }
        had_input
    }
}

fn is_text(event: &KeyEvent) -> bool {
    matches!(event.logical_key, Key::Character(_) | Key::Named(NamedKey::Space | NamedKey::Shift))
}
