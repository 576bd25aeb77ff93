//! One open window.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use imgui::{BackendFlags, ClipboardBackend, ConfigFlags, Context};
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use winit::{
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Theme, Window},
};

use super::{
    fonts::Fonts,
    input::{Input, SETTLING_TICKS},
    mesh::Mesh,
    painter::Painter,
};
use crate::{
    gpu::{GpuError, Swapchain},
    rig::Rig,
    viewer::{
        Options, ViewerError,
        desk::{Action, Canvas, Desk, Waker},
        memory,
        panels::Panels,
        theme,
    },
};

const LAYOUT: &str = include_str!("layout.ini");
const LAYOUT_FILE: &str = "layout.ini";
const SIZE: LogicalSize<f64> = LogicalSize::new(1440.0, 900.0);
/// The height that a title bar and a task bar take from the screen.
const DESKTOP_BARS: f64 = 80.0;
const LEAST_SIZE: LogicalSize<f64> = LogicalSize::new(320.0, 200.0);
/// A tick that draws nothing has no display to pace it.
const LEAST_TICK: Duration = Duration::from_millis(4);
/// How long the window may go undrawn while it works through events.
const LONGEST_BLIND: Duration = Duration::from_millis(100);

pub(super) struct Frontend {
    window: Arc<Window>,
    imgui: Context,
    platform: WinitPlatform,
    input: Input,
    fonts: Fonts,
    painter: Painter,
    panels: Panels,
    desk: Desk,
    title: String,
    last_tick: Instant,
    last_paint: Instant,
    ticks_owed: u32,
    occluded: bool,
}

impl Frontend {
    pub fn open(events: &ActiveEventLoop, options: Options, rig: Rig, waker: Waker) -> Result<Self, ViewerError> {
        let screen = events.primary_monitor().map(|screen| screen.size().to_logical::<f64>(screen.scale_factor()));
        let screen = screen.filter(|screen| screen.width > 0.0).unwrap_or(SIZE);
        let attributes = Window::default_attributes()
            .with_title("celwright")
            .with_theme(Some(Theme::Dark))
            .with_maximized(screen.width <= SIZE.width || screen.height <= SIZE.height + DESKTOP_BARS)
            .with_min_inner_size(LEAST_SIZE)
            .with_inner_size(LogicalSize::new(SIZE.width.min(screen.width), SIZE.height.min(screen.height)));
        let window = Arc::new(events.create_window(attributes)?);
        let swapchain = Swapchain::new(window.clone(), &options.gpu)?;
        let desk = Desk::new(options, rig, Canvas::new(swapchain.gpu.clone())?, waker);

        let mut imgui = context();
        let mut platform = WinitPlatform::new(&mut imgui);
        platform.attach_window(imgui.io_mut(), &window, HiDpiMode::Default);
        Ok(Self {
            painter: Painter::new(swapchain)?,
            input: Input::default(),
            fonts: Fonts::default(),
            panels: Panels::default(),
            title: String::new(),
            last_tick: Instant::now(),
            last_paint: Instant::now(),
            ticks_owed: SETTLING_TICKS,
            occluded: false,
            window,
            imgui,
            platform,
            desk,
        })
    }

    pub fn hear(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => {
                self.window.set_minimized(false);
                self.desk.perform(Action::Quit);
            }
            WindowEvent::DroppedFile(path) => self.desk.dropped.push(path),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::RedrawRequested => self.painter.forget_shown(),
            event => self.input.push(event),
        }
        self.stir();
    }

    /// Has the window look again at what it shows.
    pub fn stir(&mut self) {
        self.ticks_owed = SETTLING_TICKS;
    }

    pub fn is_over(&self) -> bool {
        self.desk.has_quit
    }

    /// Ticks if a tick is due, and says when the next is.
    pub fn advance(&mut self) -> Result<Option<Instant>, ViewerError> {
        if self.next_tick().is_some_and(|due| due <= Instant::now()) {
            self.tick()?;
        }
        Ok(self.next_tick())
    }

    pub fn close(mut self) -> Result<(), GpuError> {
        let mut layout = String::new();
        self.imgui.save_ini_settings(&mut layout);
        memory::keep(LAYOUT_FILE, &layout);
        // Work in the background may take a moment to stop.
        self.window.set_visible(false);
        let gpu = self.painter.gpu();
        drop(self);
        gpu.check_validation()
    }

    fn next_tick(&self) -> Option<Instant> {
        let earliest = self.last_tick + LEAST_TICK;
        let due = if self.ticks_owed > 0 { Some(earliest) } else { self.desk.next_change(self.is_seen()) };
        due.map(|due| due.max(earliest))
    }

    fn is_seen(&self) -> bool {
        let size = self.window.inner_size();
        !self.occluded && size.width.min(size.height) > 0
    }

    fn tick(&mut self) -> Result<(), ViewerError> {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        self.ticks_owed = self.ticks_owed.saturating_sub(1);
        self.desk.catch_up()?;
        if self.is_seen() && self.show(elapsed)? {
            self.stir();
        }
        let title = self.desk.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    /// Lays out the panels and draws what has changed. False if all is at rest.
    fn show(&mut self, elapsed: Duration) -> Result<bool, GpuError> {
        let io = self.imgui.io_mut();
        io.update_delta_time(elapsed);
        let had_input = self.input.feed(io, &mut self.platform, &self.window);
        let scale = self.window.scale_factor() as f32;
        io.display_size = self.window.inner_size().to_logical::<f32>(scale.into()).into();
        io.display_framebuffer_scale = [scale; 2];
        if self.fonts.prepare(&mut self.imgui, scale, self.desk.texts().chain(self.panels.texts())) {
            self.painter.set_font(&self.imgui.fonts().build_rgba32_texture());
        }
        if std::mem::take(&mut self.desk.wants_default_layout) {
            self.imgui.load_ini_settings(LAYOUT);
        }

        let ui = self.imgui.new_frame();
        self.panels.show(ui, &mut self.desk);
        self.platform.prepare_render(ui, &self.window);
        let mesh = Mesh::new(self.imgui.render());
        self.desk.pick()?;
        // Where frames are slow, events that have piled up are not each made to wait for one.
        if self.input.has_backlog() && self.last_paint.elapsed() < LONGEST_BLIND {
            return Ok(true);
        }
        // The panels go up first, since the first picture waits for its shaders.
        let redrawn = self.imgui.frame_count() >= SETTLING_TICKS as i32 && self.desk.draw()?;
        if redrawn {
            self.painter.forget_shown();
        }
        let painted = self.painter.paint(mesh, &mut self.desk)?;
        self.last_paint = Instant::now();
        Ok(had_input || painted && !self.desk.playback.is_playing())
    }
}

fn context() -> Context {
    let mut imgui = Context::create();
    imgui.set_ini_filename(None);
    imgui.load_ini_settings(memory::recall(LAYOUT_FILE).as_deref().unwrap_or(LAYOUT));
    theme::apply(imgui.style_mut());
    if let Ok(clipboard) = arboard::Clipboard::new() {
        imgui.set_clipboard_backend(Clipboard(clipboard));
    }
    let io = imgui.io_mut();
    io.config_flags |= ConfigFlags::DOCKING_ENABLE;
    io.backend_flags |= BackendFlags::RENDERER_HAS_VTX_OFFSET;
    io.config_drag_click_to_input_text = true;
    io.config_windows_move_from_title_bar_only = true;
    // A blinking cursor would never let the window rest.
    io.config_input_text_cursor_blink = false;
    // `Input` spreads events over ticks.
    io.config_input_trickle_event_queue = false;
    imgui
}

struct Clipboard(arboard::Clipboard);

impl ClipboardBackend for Clipboard {
    fn get(&mut self) -> Option<String> {
        self.0.get_text().ok()
    }

    fn set(&mut self, text: &str) {
        drop(self.0.set_text(text));
    }
}
