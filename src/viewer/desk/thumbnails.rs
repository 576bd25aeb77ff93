//! The models in each preset, drawn on a device of their own so that new shaders do not hold up the window.

use glam::UVec2;
use image::{ImageBuffer, Rgba, imageops};

use super::{
    Bitmap, Desk, Texture, Topic,
    jobs::{Job, Reporter},
};
use crate::{
    Renderer,
    export::ExportError,
    gpu::GpuOptions,
    picture::Picture,
    rig::{PRESETS, Rig},
    stage::{Framing, Stage, View},
};

const SIDE: u32 = 144;
/// Thin lines and hatching need more pixels than a thumbnail has.
const OVERSAMPLING: u32 = 2;

type News = Result<(usize, Bitmap), ExportError>;

#[derive(Default)]
pub struct Thumbnails {
    /// Pictures that the window has yet to take.
    pub fresh: Vec<(Texture, Bitmap)>,
    job: Option<Job<News>>,
    /// One for earlier models. It is waited for, so that quick reloads do not pile up devices.
    outdated: Option<Job<News>>,
}

impl Thumbnails {
    pub(super) fn outdate(&mut self) {
        if let Some(job) = self.job.take() {
            job.stop();
            self.outdated = Some(job);
        }
    }

    /// Takes down the pictures of other models.
    pub(super) fn blank(&mut self) {
        let blank = |index| (Texture::Thumbnail(index), Bitmap { size: UVec2::ONE, rgba: vec![[0; 4]] });
        self.fresh = (0..PRESETS.len()).map(blank).collect();
    }
}

impl Desk {
    pub(super) fn follow_thumbnails(&mut self) {
        self.thumbnails.outdated.take_if(|job| job.has_ended());
        // The picture itself comes first.
        if self.canvas.image().is_none() || self.thumbnails.outdated.is_some() {
            return;
        }
        let job = self.thumbnails.job.get_or_insert_with(|| {
            let (stage, gpu) = (self.stage.clone(), self.gpu.clone());
            self.workers.start(move |reporter| {
                draw_all(stage, &gpu, reporter).unwrap_or_else(|error| reporter.report(Err(error)));
            })
        });
        while let Some(news) = job.news() {
            let news = news.map_err(|error| format!("cannot draw the thumbnails: {error}"));
            let drawn = self.messages.report(Topic::Thumbnails, news);
            self.thumbnails.fresh.extend(drawn.map(|(index, bitmap)| (Texture::Thumbnail(index), bitmap)));
        }
    }
}

fn draw_all(mut stage: Stage, gpu: &GpuOptions, reporter: &Reporter<News>) -> Result<(), ExportError> {
    let mut renderer = Renderer::new(gpu)?;
    (stage.view, stage.framing) = (View::Automatic, Framing::Pose);
    let size = UVec2::splat(SIDE * OVERSAMPLING);
    for (index, preset) in PRESETS.iter().enumerate().take_while(|_| reporter.is_wanted()) {
        let rig = Rig::preset(preset.name).expect("the presets are valid");
        let picture = renderer.render(&stage.shot(&rig, 0.0, size)?, size, &[])?;
        reporter.report(Ok((index, shrink(&picture))));
    }
    Ok(())
}

fn shrink(picture: &Picture) -> Bitmap {
    let (bytes, UVec2 { x, y }) = (picture.rgba.as_flattened(), picture.size);
    let whole = ImageBuffer::<Rgba<u8>, _>::from_raw(x, y, bytes).expect("a picture has all its pixels");
    Bitmap { size: UVec2::splat(SIDE), rgba: imageops::thumbnail(&whole, SIDE, SIDE).as_chunks().0.into() }
}
