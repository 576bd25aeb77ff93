//! The picture in the window. It is drawn again only when what it shows has changed.

use glam::UVec2;
use imgui::TextureId;

use super::{Desk, Topic};
use crate::{
    Renderer,
    gpu::{GpuError, Image},
    passes::output::Output,
    picture::Aov,
    rig::{
        Rig, Surface,
        keys::{Color, Value},
    },
    shot::Shot,
    stage::View,
};

const GLOW: Color = Color([0xff, 0x9a, 0x2e, 0xb0]);

/// An image that the panels can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Font,
    Picture,
    /// What shows through a transparent picture.
    Checks,
    /// Of the preset with this index.
    Thumbnail(usize),
}

impl Texture {
    pub fn id(self) -> TextureId {
        TextureId::new(match self {
            Self::Font => 0,
            Self::Picture => 1,
            Self::Checks => 2,
            Self::Thumbnail(index) => 3 + index,
        })
    }
}

/// sRGB with straight alpha.
pub struct Bitmap {
    pub size: UVec2,
    pub rgba: Vec<[u8; 4]>,
}

/// All that a shot of the present stage follows from.
#[derive(PartialEq)]
struct Order {
    rig: Rig,
    seconds: f32,
    view: View,
    size: UVec2,
}

pub struct Canvas {
    pub renderer: Renderer,
    pub aov: Aov,
    /// A pixel whose surface is to be selected.
    pub clicked: Option<UVec2>,
    order: Option<Order>,
    shot: Option<Shot>,
    /// What the shot has been drawn as.
    drawn: Option<Aov>,
    image: Option<Image>,
}

impl Canvas {
    pub(super) fn new(renderer: Renderer) -> Self {
        Self { renderer, aov: Aov::Color, clicked: None, order: None, shot: None, drawn: None, image: None }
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
        if let Some(scope) = self.selection.glowing.take() {
            rig.put(scope, &["base", "color"], Value::Color(GLOW)).expect("any surface can be given a colour");
        }
        let view = self.free_view.map_or(self.stage.view, |orbit| View::Given(orbit.camera()));
        let order = Order { rig, seconds: self.playback.seconds(), view, size };
        if self.canvas.order.as_ref() != Some(&order) {
            if self.canvas.order.as_ref().is_none_or(|last| last.rig.named_files() != order.rig.named_files()) {
                self.watch_rig();
            }
            let own_view = std::mem::replace(&mut self.stage.view, view);
            let shot = self.stage.shot(&order.rig, order.seconds, size);
            self.stage.view = own_view;
            self.canvas.shot = self.messages.report(Topic::Shot, shot);
            (self.canvas.order, self.canvas.drawn) = (Some(order), None);
        }
    }

    /// Starts drawing the shot, unless that is done. Fails only for what the window cannot outlive.
    pub fn draw(&mut self) -> Result<bool, GpuError> {
        if let Some(pixel) = self.canvas.clicked.take() {
            let ids = self.canvas.ids_at(pixel);
            if let Some(ids) = self.survive(ids)? {
                self.select(ids);
            }
        }
        let (size, aov) = (self.canvas.size(), self.canvas.aov);
        let is_due = self.canvas.drawn.replace(aov) != Some(aov) || self.is_always_drawing();
        let Some(shot) = self.canvas.shot.as_ref().filter(|_| is_due) else { return Ok(false) };
        let output = [Output { aov, display: true }];
        let drawn = self.canvas.renderer.record(shot, size, &output, |_, images| Ok(images[0].clone()));
        if let Some((image, _)) = self.survive(drawn)? {
            self.canvas.image = Some(image);
        }
        Ok(true)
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
        self.selection.pick(surface());
    }
}
