//! One model on the stage.

use std::sync::Arc;

use super::{ClipChoice, Moment};
use crate::{
    rig::{Rig, Role, StyleTable, Surface, keys::Region},
    scene::{Animator, Clip, Model, Motion},
    shot::{Actor, StyledRegion},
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

    pub fn actor(
        &mut self,
        rig: &Rig,
        seconds: f32,
        fps: f32,
        has_scenery: bool,
        table: &mut StyleTable,
        regions: &[(&str, Region)],
    ) -> Actor {
        let placement = rig.placement(&self.name, seconds);
        let frame = Moment::from(seconds).frame(fps);
        let held = if placement.hold > 1 { (frame - frame % placement.hold) as f32 / fps } else { seconds };
        let pose = self.animator.pose(held, &placement);
        let mut actor = Actor { model: self.model.clone(), styles: Vec::new(), regions: Vec::new(), pose };
        for (index, (object, posed)) in self.model.objects.iter().zip(&actor.pose.objects).enumerate() {
            let role = Role { scenery: has_scenery && object.character.is_none(), region: None };
            let mut styles = Vec::new();
            for (part, &material) in posed.materials.iter().enumerate() {
                let surface =
                    Surface { model: &self.name, object: &object.name, material: &self.model.materials[material].name };
                styles.push(table.index(surface, role));
                let islands = || self.model.islands()[object.mesh].of_part[part].iter();
                let has = |region: &Region| surface.has(region) && islands().any(|&island| region.admits(island));
                for (region, (name, _)) in regions.iter().enumerate().filter(|(_, (_, region))| has(region)) {
                    let style = table.index(surface, Role { region: Some(name), ..role });
                    actor.regions.push(StyledRegion { object: index, part, region, style });
                }
            }
            actor.styles.push(styles);
        }
        actor
    }
}
