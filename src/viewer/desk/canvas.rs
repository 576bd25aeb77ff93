//! The picture in the window. It is drawn again only when what it shows has changed.

use std::sync::Arc;

use glam::UVec2;

use super::{Desk, Topic, inspect};
use crate::{
    Renderer,
    gpu::{Gpu, GpuError, Image},
    passes::output::Output,
    picture::Aov,
    rig::{
        Rig, Surface,
        keys::{Color, Value},
    },
    shot::Shot,
    stage::{StageError, View},
};

const GLOW: Color = Color([0xff, 0x9a, 0x2e, 0xb0]);

/// All that a shot of the present stage follows from.
#[derive(PartialEq)]
struct Order {
    rig: Rig,
    seconds: f32,
    view: View,
    size: UVec2,
}

/// Which image of the frame is on view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Aov(Aov),
    /// One that the passes hand each other, by its name in the graph.
    Intermediate(&'static str),
}

pub struct Canvas {
    pub renderer: Renderer,
    pub shown: Shown,
    /// The names of the last frame's intermediate images.
    pub intermediates: Vec<&'static str>,
    /// A pixel whose surface is to be selected.
    pub clicked: Option<UVec2>,
    /// Keeps the last camera for this tick: framing a whole motion anew is too slow for each step of a drag.
    pub holds_camera: bool,
    order: Option<Order>,
    shot: Option<Shot>,
    /// What the shot has been drawn as.
    drawn: Option<Shown>,
    image: Option<Image>,
}

impl Canvas {
    pub fn new(gpu: Arc<Gpu>) -> Result<Self, GpuError> {
        Ok(Self {
            renderer: Renderer::on(gpu)?,
            shown: Shown::Aov(Aov::Color),
            intermediates: Vec::new(),
            clicked: None,
            holds_camera: false,
            order: None,
            shot: None,
            drawn: None,
            image: None,
        })
    }

    pub fn shot(&self) -> Option<&Shot> {
        self.shot.as_ref()
    }

    pub fn size(&self) -> UVec2 {
        self.order.as_ref().map_or(UVec2::ONE, |order| order.size)
    }

    /// The last picture that could be drawn.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_ref()
    }

    /// For when the stage has changed.
    pub fn forget_shot(&mut self) {
        self.order = None;
    }

    fn record(&mut self) -> Result<(), GpuError> {
        let (size, Some(shot)) = (self.size(), &self.shot) else { return Ok(()) };
        let aov = if let Shown::Aov(aov) = self.shown { aov } else { Aov::Color };
        let (image, _) = self.renderer.record(shot, size, &[Output { aov, display: true }], |graph, outputs| {
            let mut images = graph.images();
            images.retain(|(name, image)| (*name, image.format()) != (aov.name(), outputs[0].format()));
            self.intermediates = images.iter().map(|(name, _)| *name).collect();
            match images.iter().find(|(name, _)| self.shown == Shown::Intermediate(name)) {
                Some((_, image)) => inspect::viewable(graph, image, size),
                None => Ok(outputs[0].clone()),
            }
        })?;
        self.image = Some(image);
        Ok(())
    }

    /// The object and the material at a pixel, each counted from 1 through all the models.
    fn ids_at(&mut self, pixel: UVec2) -> Result<[usize; 2], GpuError> {
        let size = self.size();
        let Some(shot) = &self.shot else { return Ok([0; 2]) };
        let picture = self.renderer.render(shot, size, &[Aov::ObjectId, Aov::MaterialId])?;
        let pixel = pixel.min(size - 1);
        Ok([0, 1].map(|layer| picture.layers[layer].values[(pixel.y * size.x + pixel.x) as usize].x as usize))
    }
}

impl Desk {
    /// Brings the shot up to date, for a picture of this size.
    pub fn compose(&mut self, size: UVec2) {
        let mut rig = self.look.rig.clone();
        if let Some(scope) = self.selection.take_glowing() {
            rig.put(scope, &["base", "color"], Value::Color(GLOW)).expect("any surface can be given a colour");
        }
        let held = std::mem::take(&mut self.canvas.holds_camera).then(|| Some(self.canvas.shot()?.camera)).flatten();
        let view = self.free_view.map(|orbit| orbit.camera()).or(held).map_or(self.stage.view, View::Given);
        let order = Order { rig, seconds: self.playback.seconds(), view, size };
        if self.has_models() && self.canvas.order.as_ref() != Some(&order) {
            if self.canvas.order.as_ref().is_none_or(|last| last.rig.named_files() != order.rig.named_files()) {
                self.watch_rig();
            }
            let own_view = std::mem::replace(&mut self.stage.view, view);
            let shot = self.stage.shot_despite_shaders(&order.rig, order.seconds, size);
            self.stage.view = own_view;
            let shot = shot.map(|(shot, shaders)| {
                self.messages.report(Topic::Shader, shaders);
                shot
            });
            // A file that cannot be read leaves the last picture up, but an empty stage is shown as empty.
            let is_empty = matches!(shot, Err(StageError::NothingVisible(_) | StageError::NoTriangles(_)));
            self.canvas.shot =
                self.messages.report(Topic::Shot, shot).or(self.canvas.shot.take().filter(|_| !is_empty));
            (self.canvas.order, self.canvas.drawn) = (Some(order), None);
        }
    }

    /// Selects what was clicked. Like [`Desk::draw`], it fails only for what the window cannot outlive.
    pub fn pick(&mut self) -> Result<(), GpuError> {
        let Some(pixel) = self.canvas.clicked.take() else { return Ok(()) };
        let ids = self.canvas.ids_at(pixel);
        self.survive(ids)?.into_iter().for_each(|ids| self.select(ids));
        Ok(())
    }

    /// Starts drawing the shot. False if that was done already, or cannot be.
    pub fn draw(&mut self) -> Result<bool, GpuError> {
        let shown = self.canvas.shown;
        if self.canvas.drawn.replace(shown) == Some(shown) && !self.is_always_drawing() {
            return Ok(false);
        }
        let drawn = self.canvas.record();
        Ok(self.survive(drawn)?.is_some())
    }

    fn survive<T>(&mut self, outcome: Result<T, GpuError>) -> Result<Option<T>, GpuError> {
        match outcome {
            Err(error @ (GpuError::Validation(_) | GpuError::DeviceLost)) => Err(error),
            outcome => Ok(self.messages.report(Topic::Frame, outcome)),
        }
    }

    fn select(&mut self, [object, material]: [usize; 2]) {
        let mut objects = self.stage.models().flat_map(|(name, model)| model.objects.iter().map(move |o| (name, o)));
        let mut materials = self.stage.models().flat_map(|(_, model)| &model.materials);
        let mut surface = || {
            let (model, object) = objects.nth(object.checked_sub(1)?)?;
            Some(Surface { model, object: &object.name, material: &materials.nth(material.checked_sub(1)?)?.name })
        };
        // Where one material covers everything, it is the object that tells parts apart.
        let has_one_material = self.stage.models().all(|(_, model)| model.materials.len() == 1);
        self.selection.pick(surface(), has_one_material);
    }
}
