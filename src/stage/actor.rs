//! Moving and measuring a posed model.

use glam::Mat4;
use rayon::prelude::*;

use crate::{
    rig::keys::Style,
    scene::{Bounds, ObjectPose},
    shot::Actor,
};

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

    /// The exact box, along the view's axes, round the parts that `styles` leave visible.
    pub fn visible_bounds(&self, styles: &[Style], view_from_world: Mat4) -> Bounds {
        let bounds = |(object, pose): (usize, &ObjectPose)| {
            let pose = ObjectPose { world_from_mesh: view_from_world * pose.world_from_mesh, ..pose.clone() };
            let parts = &self.styles[object];
            let visible =
                (0..parts.len()).filter(|&part| self.styles_on(object, part).any(|(_, style)| styles[style].visible));
            if visible.clone().count() == parts.len() {
                return self.model.exact_bounds(object, &pose);
            }
            visible.map(|part| self.model.exact_part_bounds(object, part, &pose)).fold(Bounds::EMPTY, Bounds::union)
        };
        let objects = self.pose.objects.par_iter().enumerate().filter(|(_, pose)| pose.visible);
        objects.map(bounds).reduce(|| Bounds::EMPTY, Bounds::union)
    }
}
