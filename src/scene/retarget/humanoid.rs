//! Between humanoids that rest in a T pose, whatever their size and the axes of their joints.
//!
//! A bone's rotation is carried over as a turn from rest about the model's axes. Source: VRMC_vrm_animation 1.0.

use std::{borrow::Cow, collections::BTreeMap};

use glam::{Mat4, Quat, Vec3};
use rustc_hash::FxHashMap;

use super::{joints_last, plain_name};
use crate::scene::{
    Clip, Model,
    clip::{Target, Track},
    node::rotation_of,
    posture::Posture,
};

pub struct Humanoids<'a> {
    source: Skeleton<'a>,
    model: Skeleton<'a>,
}

struct Skeleton<'a> {
    file: &'a Model,
    bones: Cow<'a, BTreeMap<String, usize>>,
    rest: Posture,
    /// Turns the file to face +Z, where it does not.
    facing: Mat4,
}

impl<'a> Humanoids<'a> {
    /// `None` unless one is a VRM or a VRM animation, and the other is too or has Mixamo's skeleton.
    pub fn new(source: &'a Model, model: &'a Model) -> Option<Self> {
        if !is_vrm(source) && !is_vrm(model) {
            return None;
        }
        Some(Self { source: Skeleton::new(source)?, model: Skeleton::new(model)? })
    }

    pub fn bind(&self, clip: &Clip) -> Vec<Track> {
        let Self { source, model } = self;
        let curves: FxHashMap<_, _> = clip.tracks.iter().map(|track| (track.target, &track.curve)).collect();
        let names: FxHashMap<_, _> = source.bones.iter().map(|(name, &node)| (node, name)).collect();
        let mut tracks = Vec::new();
        for (name, &theirs) in source.bones.iter() {
            let Some(&ours) = model.bones.get(name) else { continue };
            let parent = model.parent_rotation(ours);
            let mut carry = |bone: usize, target, after: Quat| {
                let Some(curve) = curves.get(&Target::Rotation(bone)) else { return };
                let curve = curve
                    .turned(parent.inverse() * source.parent_rotation(bone), source.rotation(bone).inverse() * after);
                tracks.push(Track { target, curve });
            };
            carry(theirs, Target::Rotation(ours), model.rotation(ours));
            // The turn of a bone that the model lacks, such as the upper chest, passes to the bones below it.
            let above = source.file.lineage(theirs).skip(1).filter(|node| names.contains_key(node));
            for lacking in above.take_while(|node| !model.bones.contains_key(names[node])) {
                carry(lacking, Target::Turn(ours), parent);
            }
        }
        if let (Some(&theirs), Some(&ours)) = (source.bones.get("hips"), model.bones.get("hips"))
            && let Some(curve) = curves.get(&Target::Translation(theirs))
        {
            tracks.push(Track {
                target: Target::Translation(ours),
                curve: curve.moved(self.hips_transform(theirs, ours)),
            });
        }
        let vrm = &source.file.vrm;
        let expressions = vrm
            .expression_tracks
            .iter()
            .filter_map(|(name, track)| Some((*track, Target::Expression(model.file.vrm.find_expression(name)?))));
        for (track, target) in expressions.chain(vrm.gaze_track.map(|track| (track, Target::Gaze))) {
            tracks.extend(curves.get(&track).map(|&curve| Track { target, curve: curve.clone() }));
        }
        tracks
    }

    /// Takes the source's hip translations to the model's. Strides grow with the height of the hips.
    fn hips_transform(&self, theirs: usize, ours: usize) -> Mat4 {
        let (from, to) = (self.source.position(theirs), self.model.position(ours));
        let scale = Some(to.y / from.y).filter(|&scale| scale.is_normal() && scale > 0.0).unwrap_or(1.0);
        let resize = Mat4::from_translation(to - from * scale) * Mat4::from_scale(Vec3::splat(scale));
        self.model.parent_matrix(ours).inverse() * resize * self.source.parent_matrix(theirs)
    }
}

impl<'a> Skeleton<'a> {
    fn new(file: &'a Model) -> Option<Self> {
        let rest = Posture::rest(file);
        if is_vrm(file) {
            return Some(Self { file, bones: Cow::Borrowed(&file.humanoid), rest, facing: Mat4::IDENTITY });
        }
        let bones = mixamo_bones(file);
        bones.get("hips").and(bones.get("leftLowerArm")).and(bones.get("leftUpperLeg"))?;
        let leftward = rest.position(*bones.get("leftUpperArm")?) - rest.position(*bones.get("rightUpperArm")?);
        Some(Self { file, bones: Cow::Owned(bones), rest, facing: Mat4::from_rotation_y(leftward.z.atan2(leftward.x)) })
    }

    fn position(&self, node: usize) -> Vec3 {
        self.facing.transform_point3(self.rest.position(node))
    }

    fn parent_matrix(&self, node: usize) -> Mat4 {
        self.facing * self.rest.parent_matrix(self.file, node)
    }

    fn parent_rotation(&self, node: usize) -> Quat {
        rotation_of(&self.parent_matrix(node))
    }

    fn rotation(&self, node: usize) -> Quat {
        self.parent_rotation(node) * self.file.nodes[node].rest.rotation
    }
}

/// A file may have only a face.
fn is_vrm(model: &Model) -> bool {
    let has_face = !model.vrm.expressions.is_empty() || !model.vrm.expression_tracks.is_empty();
    !model.humanoid.is_empty() || has_face || model.vrm.gaze_track.is_some()
}

/// The nodes that have Mixamo's names, under VRM's.
fn mixamo_bones(model: &Model) -> BTreeMap<String, usize> {
    let trunk = [
        ("hips", "hips"),
        ("spine", "spine"),
        ("spine1", "chest"),
        ("spine2", "upperChest"),
        ("neck", "neck"),
        ("head", "head"),
    ];
    let mut names: FxHashMap<String, String> =
        trunk.map(|(theirs, ours)| (theirs.into(), ours.into())).into_iter().collect();
    for side in ["left", "right"] {
        let arm = [("shoulder", "Shoulder"), ("arm", "UpperArm"), ("forearm", "LowerArm"), ("hand", "Hand")];
        let leg = [("upleg", "UpperLeg"), ("leg", "LowerLeg"), ("foot", "Foot"), ("toebase", "Toes")];
        names.extend(
            arm.into_iter().chain(leg).map(|(theirs, ours)| (format!("{side}{theirs}"), format!("{side}{ours}"))),
        );
        for (theirs, ours) in
            [("thumb", "Thumb"), ("index", "Index"), ("middle", "Middle"), ("ring", "Ring"), ("pinky", "Little")]
        {
            let joints = if theirs == "thumb" {
                ["Metacarpal", "Proximal", "Distal"]
            } else {
                ["Proximal", "Intermediate", "Distal"]
            };
            names.extend(
                (1..)
                    .zip(joints)
                    .map(|(number, joint)| (format!("{side}hand{theirs}{number}"), format!("{side}{ours}{joint}"))),
            );
        }
    }

    let bone = |node: usize| Some((names.get(&plain_name(&model.nodes[node].name))?.clone(), node));
    joints_last(model).filter_map(bone).collect()
}
