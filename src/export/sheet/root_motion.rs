//! Keeping a travelling character on the spot.

use glam::{Mat4, Vec3};

use crate::{scene::Bounds, shot::Actor};

/// A net move of less than this share of the model's size is sway, not travel.
const LEAST_TRAVEL: f32 = 0.05;

/// How a clip carries a model over the ground.
pub(super) struct Travel {
    node: usize,
    start: Vec3,
    direction: Vec3,
}

impl Travel {
    /// Follows the highest node that ends up elsewhere and takes most of the model with it.
    pub fn between(first: &Actor, last: &Actor) -> Option<Self> {
        let model = &first.model;
        let mut members: Vec<usize> = model.skins.iter().flat_map(|skin| skin.joints.clone()).collect();
        members.extend(model.objects.iter().filter(|object| object.skin.is_none()).map(|object| object.node));
        let mut carried = vec![0; model.nodes.len()];
        members.iter().flat_map(|&member| model.lineage(member)).for_each(|node| carried[node] += 1);

        let size = first.pose.objects.iter().map(|object| object.bounds).fold(Bounds::EMPTY, Bounds::union).size();
        let moved = |node: usize| (place(last, node) - place(first, node)).with_y(0.0);
        let travels = |&node: &usize| {
            carried[node] * 2 >= members.len() && moved(node).length() > LEAST_TRAVEL * size.max_element()
        };
        let node = (0..model.nodes.len()).filter(travels).min_by_key(|&node| model.lineage(node).count())?;
        Some(Self { node, start: place(first, node), direction: moved(node).try_normalize()? })
    }

    /// Only the move along the way of travel goes, so hips still sway and bounce.
    pub fn undo(&self, actor: &mut Actor) {
        let gone = (place(actor, self.node) - self.start).project_onto_normalized(self.direction);
        actor.carry(Mat4::from_translation(-gone));
    }
}

fn place(actor: &Actor, node: usize) -> Vec3 {
    actor.pose.nodes[node].w_axis.truncate()
}
