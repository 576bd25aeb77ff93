//! Sprite sheets and turnarounds: many orthographic views at one scale, on one page.

mod aseprite;
mod pack;
mod pixel_art;
mod root_motion;
mod sprite;
mod studio;

use std::path::PathBuf;

use glam::UVec2;
use sprite::Sprite;
use studio::{Studio, Take};

use super::{Destination, ExportError, Format, FrameRange, MAX_SIDE, Still, palette::Histogram, raster};
use crate::{
    Renderer,
    picture::Aov,
    rig::Rig,
    stage::{ClipChoice, Stage},
};

const MAX_SPRITES: usize = 50_000;

/// How the views of a [`Sheet`] are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Every frame from every direction on a clear ground, trimmed and packed, with JSON that says where each is.
    Packed,
    /// The same with whole cells: a row for each clip and direction.
    Grid,
    /// The first frame from the front, the side and the back, on the rig's background.
    Turnaround,
}

/// What a sheet shows, and where it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// A PNG file. The JSON and the normal map go beside it.
    pub path: PathBuf,
    /// How the views are arranged.
    pub layout: Layout,
    /// The size of one view, before trimming.
    pub cell: UVec2,
    /// Names or indices. With none, the sheet shows what the stage is playing.
    pub clips: Vec<String>,
    /// The models turn anticlockwise, seen from above, in this many steps.
    pub directions: u32,
    /// Takes out the distance that a clip travels.
    pub in_place: bool,
    /// Also writes normals as the camera sees them, with green up.
    pub normal_map: bool,
    /// Hard pixels, one-pixel lines, and at most this many colours.
    pub pixel_art: Option<u8>,
}

/// One clip from one direction.
struct Strip {
    name: String,
    frame_seconds: f32,
    sprites: Vec<Sprite>,
}

impl Sheet {
    /// Draws and writes the sheet. `progress` hears how many views are drawn, and how many there are.
    pub fn run(
        &self,
        renderer: &mut Renderer,
        stage: &mut Stage,
        rig: &Rig,
        progress: impl Fn(usize, usize),
    ) -> Result<(), ExportError> {
        if Format::of(&self.path).ok() != Some(Format::Still(Still::Png)) {
            return Err(ExportError::Request("a sheet is a .png file".into()));
        }
        super::check_size(self.cell).map_err(ExportError::Request)?;
        if !(1..=360).contains(&self.directions) || self.pixel_art.is_some_and(|colors| colors < 2) {
            return Err(ExportError::Request(
                "a sheet has from 1 to 360 directions, and pixel art at least 2 colours".into(),
            ));
        }
        let image = Destination::File(self.path.clone());
        let normal_map = self.normal_map.then(|| image.beside(Aov::Normal));
        let json = (self.layout != Layout::Turnaround).then(|| image.with_extension("json"));
        let inputs = [stage.files(), rig.inputs()].concat();
        [&image].into_iter().chain(&normal_map).chain(&json).try_for_each(|file| file.prepare(&inputs))?;

        let (view, choice) = (stage.view, stage.choice().clone());
        let drawn = self.draw(renderer, stage, rig, progress);
        stage.view = view;
        stage.play(&choice)?;
        let (mut strips, pivot) = drawn?;

        let page = match self.layout {
            Layout::Packed => pack::shelves(&mut strips),
            Layout::Grid => pack::grid(&mut strips, self.cell),
            Layout::Turnaround => pack::row(&mut strips, self.cell),
        };
        if page.max_element() > MAX_SIDE {
            return Err(too_large());
        }
        if let Some(normal_map) = normal_map {
            normal_map.write(raster::png(page, &pack::paint(&strips, page, |sprite| &sprite.normals)))?;
        }
        let mut rgba = pack::paint(&strips, page, |sprite| &sprite.rgba);
        if let Some(colors) = self.pixel_art {
            let mut histogram = Histogram::default();
            histogram.add(&rgba);
            histogram.palette(colors.into()).reduce(&mut rgba);
        }
        image.write(raster::png(page, &rgba))?;
        json.map_or(Ok(()), |json| json.write(Ok(aseprite::json(self, &strips, page, pivot).into_bytes())))
    }

    /// The strips, and the pixel corner of a cell that the models stand on.
    fn draw(
        &self,
        renderer: &mut Renderer,
        stage: &mut Stage,
        rig: &Rig,
        progress: impl Fn(usize, usize),
    ) -> Result<(Vec<Strip>, UVec2), ExportError> {
        let angles: Vec<f32> = match self.layout {
            Layout::Turnaround => vec![0.0, 90.0, 180.0],
            _ => (0..self.directions).map(|step| step as f32 * 360.0 / self.directions as f32).collect(),
        };
        let takes = self.takes(stage)?;
        let count = takes.iter().map(|take| take.frames as usize * angles.len()).sum();
        let columns = takes.iter().map(|take| take.frames).max().unwrap_or(0);
        let grid = UVec2::new(columns, (takes.len() * angles.len()) as u32).saturating_mul(self.cell);
        if count > MAX_SPRITES || self.layout == Layout::Grid && grid.max_element() > MAX_SIDE {
            return Err(too_large());
        }
        let studio = Studio::new(self, stage, rig, &takes, &angles)?;
        let (mut strips, mut done, mut pixels) = (Vec::new(), 0, 0);
        for take in &takes {
            let frame_seconds = if take.frames > 1 { take.duration / take.frames as f32 } else { stage.fps.recip() };
            let mut rows: Vec<Strip> = angles
                .iter()
                .map(|angle| Strip { name: format!("{}_{angle:03.0}", take.name), frame_seconds, sprites: vec![] })
                .collect();
            for shot in studio.shots(stage, take)? {
                let shot = shot?;
                for (row, &angle) in rows.iter_mut().zip(&angles) {
                    let sprite = studio.sprite(renderer, shot.clone(), angle)?;
                    (done, pixels) = (done + 1, pixels + sprite.rgba.len());
                    if pixels > (MAX_SIDE as usize).pow(2) {
                        return Err(too_large());
                    }
                    row.sprites.push(sprite);
                    progress(done, count);
                }
            }
            strips.append(&mut rows);
        }
        Ok((strips, studio.pivot))
    }

    fn takes(&self, stage: &mut Stage) -> Result<Vec<Take>, ExportError> {
        let mut choices: Vec<_> = self.clips.iter().cloned().map(ClipChoice::Named).collect();
        if choices.is_empty() {
            choices.push(stage.choice().clone());
        }
        let mut takes: Vec<Take> = Vec::new();
        for choice in choices {
            stage.play(&choice)?;
            let mut name = stage.playing().next().map_or("rest".into(), |clip| clip.name.clone());
            if takes.iter().any(|take| take.name == name) {
                name += &format!("-{}", takes.len());
            }
            let duration = if self.layout == Layout::Turnaround { 0.0 } else { stage.duration() };
            takes.push(Take { name, choice, duration, frames: FrameRange::lasting(duration, stage.fps).last });
        }
        Ok(takes)
    }
}

fn too_large() -> ExportError {
    ExportError::Request(format!(
        "a sheet holds at most {MAX_SPRITES} views in {MAX_SIDE} pixels a side: \
         ask for fewer clips, directions or frames a second, or a smaller size"
    ))
}
