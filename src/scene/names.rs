//! The names in a model: the words in them, and which of them a rig means.

use super::Model;
use crate::rig::keys::Placement;

/// A name in a [`Placement`] that a model does not have.
#[derive(Clone, Debug, PartialEq)]
pub struct UnknownName {
    /// The key that holds it: `morphs`, `expressions`, `joints`, `variant` or `scene`.
    pub key: &'static str,
    pub name: String,
    /// The names of that kind that the model has.
    pub known: Vec<String>,
}

#[doc(hidden)]
impl Model {
    /// The names in a placement that match nothing here, and that posing therefore ignores.
    pub fn unknown_names(&self, placement: &Placement) -> Vec<UnknownName> {
        let mut unknown = Vec::new();
        let mut check = |key, wanted: Vec<&String>, known: Vec<&str>| {
            for name in wanted.into_iter().filter(|name| !name.is_empty() && !known.contains(&name.as_str())) {
                unknown.push(UnknownName {
                    key,
                    name: name.clone(),
                    known: known.iter().map(|&name| name.into()).collect(),
                });
            }
        };
        check("morphs", placement.morphs.keys().collect(), self.morph_names());
        check("expressions", placement.expressions.keys().collect(), self.expression_names());
        check("joints", placement.joints.keys().collect(), self.node_names().map(|(name, _)| name).collect());
        check("variant", vec![&placement.variant], self.variants.iter().map(String::as_str).collect());
        if self.find_scene(&placement.scene).is_none() {
            check("scene", vec![&placement.scene], self.scenes.iter().map(|scene| scene.name.as_str()).collect());
        }
        unknown
    }

    /// Each name that stands for a node: its own, and then those of a VRM's bones that no node has.
    pub(crate) fn node_names(&self) -> impl Iterator<Item = (&str, usize)> {
        let own = self.nodes.iter().enumerate().map(|(index, node)| (node.name.as_str(), index));
        let bones = self.humanoid.iter().map(|(bone, &node)| (bone.as_str(), node));
        own.chain(bones.filter(|&(bone, _)| self.nodes.iter().all(|node| node.name != bone)))
    }

    pub(super) fn find_scene(&self, name_or_index: &str) -> Option<usize> {
        let by_index = || name_or_index.parse().ok().filter(|&index| index < self.scenes.len());
        self.scenes.iter().position(|scene| scene.name == name_or_index).or_else(by_index)
    }
}

/// Runs of Latin letters in lower case, split where camel case starts a word (`myHair`, `NPCHair`).
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|letter: char| !letter.is_ascii_alphabetic()) {
        let is_upper = |at: usize| run.as_bytes().get(at).is_some_and(u8::is_ascii_uppercase);
        let is_lower = |at: usize| run.as_bytes().get(at).is_some_and(u8::is_ascii_lowercase);
        let mut start = 0;
        for at in 1..=run.len() {
            if at == run.len() || is_upper(at) && (is_lower(at - 1) || is_lower(at + 1)) {
                words.push(run[start..at].to_ascii_lowercase());
                start = at;
            }
        }
    }
    words
}
