//! Carries out an export: checks its files, and pairs each format's drawing with its writing.

use std::{
    iter::repeat_n,
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::{
    Destination, Export, ExportError, Format, Still, frames,
    movie::{MovieFile, Reel},
    openexr, openraster,
    pipeline::overlap,
    stills::Stills,
    svg,
};
use crate::{Renderer, picture::Aov, rig::Rig, shot::Shot, stage::Stage, tiling::Tiling};

/// More than this many encoders of stills only hold more pictures in memory.
const MAX_ENCODERS: usize = 6;

impl Export {
    /// Draws and writes every frame. `progress` hears how many are written, and how many there are.
    pub fn run(
        &self,
        renderer: &mut Renderer,
        stage: &mut Stage,
        rig: &Rig,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<(), ExportError> {
        self.run_while(renderer, stage, rig, progress, || true)
    }

    /// As [`Export::run`], for as long as it is wanted. Finished stills stay, and an unfinished movie does not.
    pub fn run_while(
        &self,
        renderer: &mut Renderer,
        stage: &mut Stage,
        rig: &Rig,
        progress: impl Fn(usize, usize) + Sync,
        is_wanted: impl Fn() -> bool,
    ) -> Result<(), ExportError> {
        self.check(stage.fps)?;
        let numbers = self.prepare(stage, rig)?;
        let id_table = |&aov: &Aov| openexr::id_table(aov, stage.models().map(|(_, model)| &**model));
        let id_tables: Vec<_> = self.aovs.iter().filter_map(id_table).collect();
        let reel =
            Reel { size: self.size, frames: numbers.len() as u32, rate: self.rate(stage.fps), quality: self.quality };
        let written = AtomicUsize::new(0);
        let on_written = || progress(written.fetch_add(1, Relaxed) + 1, numbers.len());
        let shots = numbers
            .iter()
            .map(|&number| if is_wanted() { self.shot(stage, rig, number) } else { Err(ExportError::Stopped) });
        match (self.format, &self.destination) {
            (Format::Still(Still::Svg), to) => {
                let write =
                    |number, traced: svg::Traced| to.frame(number).write(Ok(traced.document(self).into_bytes()));
                overlap(repeat_n(write, self.encoders()), &on_written, |deal| svg::draw(renderer, shots, self, deal))
            }
            (Format::Still(Still::OpenRaster), to) => {
                let write = |number, drawing: openraster::Drawing| drawing.write(self.size, &to.frame(number));
                overlap(repeat_n(write, self.encoders()), &on_written, |deal| {
                    openraster::draw(renderer, shots, self, deal)
                })
            }
            (Format::Still(format), _) => {
                let stills = Stills { export: self, format, id_tables: &id_tables };
                let (write, tiling) =
                    (|number, frame| stills.write(number, frame), Tiling::new(self.size, self.samples, &stills.aovs()));
                overlap(repeat_n(write, self.encoders()), &on_written, |deal| {
                    frames::draw(renderer, shots, &tiling, deal)
                })
            }
            (Format::Movie(format), Destination::File(path)) if !numbers.is_empty() => {
                let (mut movie, tiling) =
                    (MovieFile::create(path, format, reel)?, Tiling::new(self.size, self.samples, &[]));
                overlap([|_, frame| movie.add(frame)], &on_written, |deal| {
                    frames::draw(renderer, shots, &tiling, deal)
                })?;
                movie.finish()
            }
            (Format::Movie(_), _) => Ok(()),
        }
    }

    /// Makes sure that every file may be written, and gives the numbers of the frames to draw.
    fn prepare(&self, stage: &Stage, rig: &Rig) -> Result<Vec<u32>, ExportError> {
        let inputs = [stage.files(), rig.inputs()].concat();
        let is_wanted = |files: &[Destination]| {
            files.iter().try_for_each(|file| file.prepare(&inputs))?;
            Ok::<_, ExportError>(!(self.skip_existing && files.iter().all(Destination::exists)))
        };
        let numbers = self.timeline.frames.numbers();
        let Format::Still(format) = self.format else {
            return Ok(if is_wanted(std::slice::from_ref(&self.destination))? {
                numbers.collect()
            } else {
                Vec::new()
            });
        };
        let stills = Stills { export: self, format, id_tables: &[] };
        numbers
            .filter_map(|number| is_wanted(&stills.files(number)).map(|wanted| wanted.then_some(number)).transpose())
            .collect()
    }

    /// Frames that share a stream must be written in order.
    fn encoders(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        if self.destination.is_numbered() { cores.min(MAX_ENCODERS) } else { 1 }
    }

    fn shot(&self, stage: &mut Stage, rig: &Rig, number: u32) -> Result<(u32, Shot), ExportError> {
        let mut shot = stage.shot(rig, self.timeline.moment(number, stage.fps), self.size)?;
        if !self.format.has_alpha() {
            shot.settings.background.color.0[3] = u8::MAX;
        }
        Ok((number, shot))
    }
}
