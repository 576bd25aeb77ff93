//! The real viewer on an X display of its own, worked through xdotool and seen through screenshots.
//!
//! Nothing here counts on speed: the viewer takes events in order, and every check polls until it holds.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use glam::{IVec2, UVec2, uvec2};

use super::desk::{Desk, PROGRAM, Pixels};

const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(200);
/// The window's size, before scaling.
pub const SIZE: UVec2 = uvec2(1000, 600);
/// A background that nothing else in the window has, by which the picture is found.
pub const BACKDROP: [u8; 4] = [0x80, 0xff, 0xff, 0xff];
/// A rig that shows base colours on [`BACKDROP`].
pub const PLAIN_RIG: &str = "version = 1\nextends = \"flat\"\n\n# Easy to find.\n[background]\ncolor = \"#80ffff\"\n";

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

pub struct Window<'a> {
    viewer: Running,
    _server: Running,
    desk: &'a Desk,
    display: String,
    id: String,
}

impl<'a> Window<'a> {
    /// Starts the viewer under the validation layer, whose every message ends it with a failure.
    pub fn start(desk: &'a Desk, scale: u32, arguments: &str) -> Self {
        // Xvfb picks a free display, and says which once it is ready. `-r` stops held keys from repeating.
        let screen =
            format!("-displayfd 1 -r -noreset -nolisten tcp -screen 0 {}x{}x24", SIZE.x * scale, SIZE.y * scale);
        let mut server = desk.command("Xvfb", &screen);
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let display = format!(":{number}");
        let mut viewer = desk.command(PROGRAM, &format!("--validate {arguments}"));
        viewer.env("DISPLAY", &display).env("XDG_CONFIG_HOME", desk.path("config"));
        // With several arenas, glibc holds on to so much freed memory that a leak would not show.
        viewer.env("MALLOC_ARENA_MAX", "1");
        viewer.env("WINIT_X11_SCALE_FACTOR", scale.to_string()).stderr(File::create(desk.path(&display)).unwrap());
        let viewer = Running(viewer.spawn().unwrap());
        Self { viewer, _server: server, desk, display, id: String::new() }
    }

    /// The same, and waits for its window.
    pub fn open(desk: &'a Desk, scale: u32, arguments: &str) -> Self {
        let mut window = Self::start(desk, scale, arguments);
        // The title gets its dashes once the window is taking events.
        window.id = window.wait("a window", |window| {
            let found = window.command("xdotool", "search --onlyvisible --name .-.celwright").output().unwrap().stdout;
            String::from_utf8(found).unwrap().lines().next().map(String::from)
        });
        window.on_window("windowfocus", "");
        window
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.desk.command(program, arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    fn run(&self, mut command: Command) -> Vec<u8> {
        let output = command.output().unwrap();
        assert!(
            output.status.success(),
            "{command:?}: {}\n{}",
            String::from_utf8_lossy(&output.stderr),
            self.messages()
        );
        output.stdout
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.run(self.command("xdotool", arguments))).unwrap().trim().into()
    }

    pub fn on_window(&self, command: &str, arguments: &str) -> String {
        self.xdotool(&format!("{command} {} {arguments}", self.id))
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Types a text, and then Enter.
    pub fn enter(&self, text: &str) {
        let mut command = self.command("xdotool", "type --");
        command.arg(text);
        self.run(command);
        self.press("Return");
    }

    pub fn click(&self, at: UVec2) {
        self.xdotool(&format!("mousemove {} {} click 1", at.x, at.y));
    }

    pub fn drag(&self, button: u32, from: UVec2, by: IVec2) {
        let (UVec2 { x, y }, to) = (from, from.as_ivec2() + by);
        self.xdotool(&format!("mousemove {x} {y} mousedown {button} mousemove {} {} mouseup {button}", to.x, to.y));
    }

    pub fn messages(&self) -> String {
        self.desk.text(&self.display)
    }

    pub fn clipboard(&self) -> Option<String> {
        let output = self.command("xclip", "-selection clipboard -out").output().expect("xclip");
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    /// The clock ticks that the viewer's threads have run for.
    fn cpu_time(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.viewer.0.id())).unwrap();
        let fields = status.rsplit(')').next().unwrap().split_whitespace();
        fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn resident_megabytes(&self) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.viewer.0.id())).unwrap();
        status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<usize>().unwrap() >> 10
    }

    /// How many threads (`task`) or open files (`fd`) the viewer has.
    pub fn count_of(&self, kind: &str) -> usize {
        fs::read_dir(format!("/proc/{}/{kind}", self.viewer.0.id())).unwrap().count()
    }

    pub fn screen(&self) -> Pixels {
        let width = self.xdotool("getdisplaygeometry").split(' ').next().unwrap().parse().unwrap();
        Pixels::new(width, &self.run(self.command("import", "-silent -window root -depth 8 rgba:-")))
    }

    /// Polls until `check` gives something. On giving up, it leaves a screenshot behind.
    #[track_caller]
    pub fn wait<T>(&mut self, what: &str, mut check: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE && self.viewer.0.try_wait().unwrap().is_none() {
            if let Some(found) = check(self) {
                return found;
            }
            sleep(POLL);
        }
        let screenshot = format!("{}/viewer-{}.png", env!("CARGO_TARGET_TMPDIR"), self.viewer.0.id());
        drop(self.command("import", "-silent -window root").arg(&screenshot).status());
        panic!("waited in vain for {what}; see {screenshot}\n{}", self.messages());
    }

    #[track_caller]
    pub fn wait_for_title(&mut self, title: &str) {
        self.wait(title, |window| (window.on_window("getwindowname", "") == title).then_some(()));
    }

    /// Waits until the viewer has said this so many times.
    #[track_caller]
    pub fn wait_for_message(&mut self, text: &str, times: usize) {
        self.wait(text, |window| (window.messages().matches(text).count() >= times).then_some(()));
    }

    /// Waits until the picture passes a check, and returns it.
    #[track_caller]
    pub fn wait_for_picture(&mut self, what: &str, check: impl Fn(&Picture) -> bool) -> Picture {
        self.wait(what, |window| Picture::find(&window.screen()).filter(&check))
    }

    #[track_caller]
    pub fn wait_for_rest(&mut self) {
        let mut times = Vec::new();
        self.wait("the CPU to rest", |window| {
            times.push(window.cpu_time());
            times.last_chunk().filter(|[first, _, _, _, _, _, _, last]| first == last).map(drop)
        });
    }

    /// Waits for the viewer to end, and returns its status and its messages.
    #[track_caller]
    pub fn outcome(mut self) -> (ExitStatus, String) {
        let start = Instant::now();
        while start.elapsed() < PATIENCE && self.viewer.0.try_wait().unwrap().is_none() {
            sleep(POLL);
        }
        let Some(status) = self.viewer.0.try_wait().unwrap() else { panic!("it did not end\n{}", self.messages()) };
        (status, self.messages())
    }

    /// Waits for the viewer to end well, as it has been told to.
    #[track_caller]
    pub fn wait_for_exit(self) {
        let (status, messages) = self.outcome();
        assert!(status.success() && !messages.contains("validation"), "{status}\n{messages}");
    }

    #[track_caller]
    pub fn quit(self) {
        self.press("ctrl+q");
        self.wait_for_exit();
    }
}

/// The part of the screen that shows the scene.
pub struct Picture {
    pub corner: UVec2,
    pub pixels: Pixels,
}

impl Picture {
    fn find(screen: &Pixels) -> Option<Self> {
        let [corner, end] = screen.extent(|pixel| pixel == BACKDROP);
        corner.cmplt(end).all().then(|| Self::cut(screen, corner, end - corner))
    }

    pub fn cut(screen: &Pixels, corner: UVec2, size: UVec2) -> Self {
        let rgba = (0..size.y).flat_map(|y| (0..size.x).map(move |x| screen.at(corner.x + x, corner.y + y))).collect();
        Self { corner, pixels: Pixels { size, rgba } }
    }

    pub fn center(&self) -> UVec2 {
        self.corner + self.pixels.size / 2
    }

    /// The size of the box round a colour: zero if there is none of it.
    pub fn size_of(&self, color: [u8; 4]) -> UVec2 {
        let [min, end] = self.pixels.extent(|pixel| pixel == color);
        end.saturating_sub(min)
    }

    pub fn has(&self, color: [u8; 4]) -> bool {
        self.pixels.rgba.contains(&color)
    }

    /// Where the middle of a colour is on the screen.
    pub fn place_of(&self, color: [u8; 4]) -> UVec2 {
        let [min, end] = self.pixels.extent(|pixel| pixel == color);
        self.corner + (min + end) / 2
    }
}
