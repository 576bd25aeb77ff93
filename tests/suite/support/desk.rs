//! A scratch folder in which to run the real program, and other people's programs on what it writes.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use glam::{UVec2, uvec2};
use tempfile::TempDir;

use super::blocks;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_celwright");

pub struct Desk(TempDir);

impl Desk {
    /// It starts with `blocks.gltf`.
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("blocks.gltf", blocks::gltf().to_string());
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, hidden ones too, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Arguments are split at spaces. There is no display.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// The standard output of a program that must succeed.
    pub fn tool(&self, program: &str, arguments: &str) -> Vec<u8> {
        let Output { status, stdout, stderr } = self.command(program, arguments).output().expect(program);
        assert!(status.success(), "{program} {arguments}: {status}\n{}", String::from_utf8_lossy(&stderr));
        stdout
    }

    pub fn says(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.tool(program, arguments)).unwrap().trim_end().into()
    }

    /// Renders the blocks in base colour on white, under the validation layer.
    pub fn render(&self, arguments: &str) -> Vec<u8> {
        self.tool(
            PROGRAM,
            &format!("render blocks.gltf --rig flat --set background.color=#ffffff --validate {arguments}"),
        )
    }

    /// The messages of a run that must fail with this status and print no result.
    pub fn refusal(&self, status: i32, arguments: &str) -> String {
        let output = self.command(PROGRAM, arguments).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}\n{messages}");
        assert!(output.stdout.is_empty(), "{arguments}");
        messages
    }

    /// As ImageMagick reads it. Of an animation, all frames, one below the other.
    pub fn image(&self, name: &str) -> Pixels {
        let width = self.says("identify", &format!("-format %W {name}[0]")).parse().unwrap();
        Pixels::new(width, &self.tool("convert", &format!("{name} -coalesce -depth 8 rgba:-")))
    }
}

#[derive(PartialEq)]
pub struct Pixels {
    pub size: UVec2,
    pub rgba: Vec<[u8; 4]>,
}

impl Pixels {
    pub fn new(width: u32, bytes: &[u8]) -> Self {
        Self { size: uvec2(width, bytes.len() as u32 / 4 / width), rgba: bytes.as_chunks().0.to_vec() }
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba[(y * self.size.x + x) as usize]
    }

    /// The first pixel, and one past the last, of the box round those that pass.
    pub fn extent(&self, passes: impl Fn([u8; 4]) -> bool) -> [UVec2; 2] {
        let places = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| uvec2(x, y)));
        let found = places.filter(|at| passes(self.at(at.x, at.y)));
        found.fold([UVec2::MAX, UVec2::ZERO], |[min, end], at| [min.min(at), end.max(at + 1)])
    }

    /// The largest difference in any channel of any pixel.
    pub fn distance(&self, other: &Self) -> u8 {
        assert_eq!(self.size, other.size);
        let channels = self.rgba.as_flattened().iter().zip(other.rgba.as_flattened());
        channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "no {part:?} in: {message}");
    }
}
