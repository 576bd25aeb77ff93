//! Moving and measuring a posed model.

use glam::Mat4;
use rayon::prelude::*;

use crate::{rig::keys::Style, scene::Bounds, shot::Actor};

impl Actor {
    /// Turns or moves the whole pose.
    pub fn carry(&mut self, motion: Mat4) {
        self.pose.world_from_model = motion * self.pose.world_from_model;
        self.pose.nodes.iter_mut().for_each(|node| *node = motion * *node);
        for object in &mut self.pose.objects {
            object.world_from_mesh = motion * object.world_from_mesh;
            object.bounds = object.bounds.transformed(motion);
        }
    }

    /// In the space of each view, the exact box round the parts that `styles` leave visible.
    pub(crate) fn visible_bounds(actors: &[Self], styles: &[Style], views_from_world: &[Mat4]) -> Vec<Bounds> {
        let mut pieces = Vec::new();
        for actor in actors {
            for (object, pose) in actor.pose.objects.iter().enumerate().filter(|(_, pose)| pose.visible) {
                let parts = 0..actor.styles[object].len();
                let is_visible = |&part: &usize| actor.styles_on(object, part).any(|(_, style)| styles[style].visible);
                if parts.clone().all(|part| is_visible(&part)) {
                    pieces.push((actor, object, None, pose));
                } else {
                    pieces.extend(parts.filter(is_visible).map(|part| (actor, object, Some(part), pose)));
                }
            }
        }
        let each = pieces
            .into_par_iter()
            .map(|(actor, object, part, pose)| actor.model.bounds_in_views(object, part, pose, views_from_world));
        each.reduce(|| vec![Bounds::EMPTY; views_from_world.len()], Bounds::union_each)
    }
}
