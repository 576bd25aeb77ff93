//! Between skeletons that have the same joints, with the same axes.

use glam::{Mat4, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{joints_last, plain_name};
use crate::scene::{
    Clip, Model,
    clip::{Target, Track},
};

pub struct ByName<'a> {
    source: &'a Model,
    model: &'a Model,
    /// For each node of the source, the model's node of that name.
    matches: Vec<Option<usize>>,
    /// The model's size over the source's; `None` if the source has no rest pose to measure.
    scale: Option<f32>,
}

impl<'a> ByName<'a> {
    /// `None` if only a few names match, as `root` and `head` do between unrelated skeletons.
    pub fn new(source: &'a Model, model: &'a Model) -> Option<Self> {
        let named = joints_last(model).map(|node| (model.nodes[node].name.as_str(), node));
        let exact: FxHashMap<_, _> = named.clone().collect();
        let plain: FxHashMap<_, _> = named.map(|(name, node)| (plain_name(name), node)).collect();
        let find = |name: &str| exact.get(name).or_else(|| plain.get(&plain_name(name))).copied();
        let matches: Vec<_> = source.nodes.iter().map(|node| find(&node.name)).collect();

        let tracks = source.clips.iter().flat_map(|clip| &clip.tracks);
        let animated: FxHashSet<usize> = tracks.filter_map(|track| track.target.node()).collect();
        let joints = model.skins.iter().map(|skin| skin.joints.len()).max().unwrap_or(model.nodes.len());
        if 2 * animated.iter().filter_map(|&node| matches[node]).count() < animated.len().min(joints) {
            return None;
        }

        let (mut theirs, mut ours) = (0.0, 0.0);
        for (node, &found) in source.nodes.iter().zip(&matches) {
            if let Some(found) = found {
                theirs += node.rest.translation.length();
                ours += model.nodes[found].rest.translation.length();
            }
        }
        Some(Self { source, model, matches, scale: Some(ours / theirs).filter(|scale: &f32| scale.is_normal()) })
    }

    pub fn bind(&self, clip: &Clip) -> Vec<Track> {
        clip.tracks.iter().filter_map(|track| self.bind_track(track)).collect()
    }

    fn bind_track(&self, Track { target, curve }: &Track) -> Option<Track> {
        let mut curve = curve.clone();
        let target = match *target {
            Target::Translation(node) => {
                let found = self.matches[node]?;
                // Only the departure from rest carries over, so the model keeps its own proportions.
                if let Some(scale) = self.scale {
                    let offset =
                        self.model.nodes[found].rest.translation - self.source.nodes[node].rest.translation * scale;
                    curve = curve.moved(Mat4::from_translation(offset) * Mat4::from_scale(Vec3::splat(scale)));
                }
                Target::Translation(found)
            }
            Target::Rotation(node) => Target::Rotation(self.matches[node]?),
            Target::Scale(node) => Target::Scale(self.matches[node]?),
            Target::Weights(node) => {
                let found = self.matches[node]?;
                let theirs = morph_names(self.source, node);
                let column = |name: &str| theirs.iter().position(|their| *their == name);
                let columns: Vec<_> = morph_names(self.model, found).into_iter().map(column).collect();
                // Where no name agrees, the order is all there is to go by.
                if columns.iter().any(Option::is_some) {
                    curve = curve.with_columns(&columns);
                }
                Target::Weights(found)
            }
            Target::Turn(_) | Target::Expression(_) | Target::Gaze => return None,
        };
        Some(Track { target, curve })
    }
}

fn morph_names(model: &Model, node: usize) -> Vec<&str> {
    let object = model.objects.iter().find(|object| object.node == node);
    object.iter().flat_map(|object| &model.meshes[object.mesh].morphs).map(|morph| morph.name.as_str()).collect()
}
