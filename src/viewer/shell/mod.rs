//! The event loop: it sleeps until something happens, and then ticks until the window has come to rest.

mod fonts;
mod frontend;
mod input;
mod mesh;
mod painter;

use std::sync::Arc;

use frontend::Frontend;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use super::{Options, ViewerError, desk::Waker};
use crate::rig::Rig;

pub(super) fn run(options: Options, rig: Rig) -> Result<(), ViewerError> {
    let events = EventLoop::new().map_err(ViewerError::NoDisplay)?;
    let proxy = events.create_proxy();
    // Once the window has closed, there is nobody to wake.
    let waker: Waker = Arc::new(move || proxy.send_event(()).unwrap_or_default());
    let mut shell = Shell { start: Some((options, rig, waker)), frontend: None, outcome: Ok(()) };
    events.run_app(&mut shell)?;
    shell.outcome
}

struct Shell {
    start: Option<(Options, Rig, Waker)>,
    frontend: Option<Frontend>,
    outcome: Result<(), ViewerError>,
}

impl Shell {
    fn fail(&mut self, events: &ActiveEventLoop, error: ViewerError) {
        (self.frontend, self.outcome) = (None, Err(error));
        events.exit();
    }

    fn advance(&mut self, events: &ActiveEventLoop) {
        let Some(frontend) = &mut self.frontend else { return };
        match frontend.advance() {
            Ok(_) if frontend.is_over() => events.exit(),
            Ok(next) => events.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)),
            Err(error) => self.fail(events, error),
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((options, rig, waker)) = self.start.take() else { return };
        match Frontend::open(events, options, rig, waker) {
            Ok(frontend) => self.frontend = Some(frontend),
            Err(error) => self.fail(events, error),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.frontend.iter_mut().for_each(Frontend::stir);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // While a window's edge is dragged, some systems send only this.
        let draw_now = event == WindowEvent::RedrawRequested;
        if let Some(frontend) = &mut self.frontend {
            frontend.hear(event);
        }
        if draw_now {
            self.advance(events);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.advance(events);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) = self.frontend.take().map(Frontend::close) {
            self.outcome = Err(error.into());
        }
    }
}
