//! One model on the stage.

use std::sync::Arc;

use super::{ClipChoice, Moment};
use crate::{
    rig::{Rig, StyleTable, Surface},
    scene::{Animator, Clip, Model, Motion},
    shot::Actor,
};

#[derive(Clone)]
pub(super) struct Player {
    pub name: String,
    pub model: Arc<Model>,
    /// The model's own, or another file's.
    pub clips: Vec<Arc<Clip>>,
    pub playing: Option<Arc<Clip>>,
    animator: Animator,
}

impl Player {
    pub fn new(name: String, model: Arc<Model>) -> Self {
        let animator = Animator::new(model.clone(), Motion::Rest);
        let mut player = Self { name, clips: model.clips.clone(), model, playing: None, animator };
        player.play(&ClipChoice::Default);
        player
    }

    pub fn play(&mut self, choice: &ClipChoice) {
        self.playing = choice.among(&self.clips).cloned();
        let motion = match (&self.playing, choice) {
            (Some(clip), _) => Motion::Clip(clip.clone()),
            (None, ClipChoice::Rest | ClipChoice::First) => Motion::Rest,
            (None, ClipChoice::Default | ClipChoice::Named(_)) => Motion::Standing,
        };
        self.animator = Animator::new(self.model.clone(), motion);
    }

    pub fn actor(&mut self, rig: &Rig, seconds: f32, fps: f32, table: &mut StyleTable) -> Actor {
        let placement = rig.placement(&self.name, seconds);
        let frame = Moment::from(seconds).frame(fps);
        let held = if placement.hold > 1 { (frame - frame % placement.hold) as f32 / fps } else { seconds };
        let pose = self.animator.pose(held, &placement);
        let styles = self.model.objects.iter().zip(&pose.objects).map(|(object, posed)| {
            let materials = posed.materials.iter().map(|&material| &self.model.materials[material].name);
            materials
                .map(|material| table.index(Surface { model: &self.name, object: &object.name, material }))
                .collect()
        });
        Actor { model: self.model.clone(), styles: styles.collect(), pose }
    }
}
