//! Wren, the built-in character: a young sketcher with a pencil as tall as she is.

mod arms;
mod boots;
mod clips;
mod decal;
mod face;
mod goggles;
mod hair;
mod hands;
mod head;
mod legs;
mod palette;
mod pencil;
mod pose;
mod scarf;
mod skeleton;
mod torso;

use serde_json::json;

use crate::gltf::{Document, Track};
use crate::shape::{Part, Place, steps};
use clips::{CLIPS, Clip};
use skeleton::{HEAD_CENTRE, Joint, Side};

const SAMPLES_A_SECOND: f32 = 24.0;

pub fn glb() -> Vec<u8> {
    let mut document = Document::default();
    // The joints are the first nodes, so that a joint's number is also its node's.
    let add_joint = |&joint: &Joint| {
        let node = json!({ "name": format!("{joint:?}"), "translation": joint.offset().to_array() });
        (document.node(joint.parent().map(|parent| parent as usize), node), joint.rest())
    };
    let joints: Vec<_> = Joint::ALL.iter().map(add_joint).collect();
    let skin = document.skin(&joints);
    let mut add = |name: &str, part: Part, morphs: &[(&str, Part)]| {
        let mesh = document.mesh(name, &part, morphs);
        document.node(None, json!({ "name": name, "mesh": mesh, "skin": skin }))
    };

    let on_head = |part: Part| part.moved(HEAD_CENTRE).fixed_to(Joint::Head);
    let limbs = [Side::Left, Side::Right].into_iter().flat_map(|side| [arms::arm(side), legs::leg(side)]);
    add("Body", limbs.chain([torso::torso(), scarf::scarf(), on_head(head::head())]).collect(), &[]);
    add("Hair", hair::hair(), &[]);
    add("Goggles", on_head(goggles::goggles()), &[]);
    let morphs = face::MORPHS.map(|(name, expression)| (name, on_head(face::face(&expression))));
    let features = add("Features", on_head(face::face(&face::CALM)), &morphs);

    CLIPS.iter().for_each(|clip| add_clip(&mut document, clip, features));
    document.into_glb("Wren")
}

fn add_clip(document: &mut Document, clip: &Clip, morphed_node: usize) {
    let intervals = (clip.seconds * SAMPLES_A_SECOND) as usize;
    let poses: Vec<_> = steps(intervals).map(clip.pose).collect();
    let mut tracks = vec![
        (Joint::Hips as usize, Track::Translation(poses.iter().map(|pose| pose.hips).collect())),
        (morphed_node, Track::Weights(poses.iter().flat_map(|pose| pose.morphs).collect())),
    ];
    for joint in 0..Joint::ALL.len() {
        tracks.push((joint, Track::Rotation(poses.iter().map(|pose| pose.rotations[joint]).collect())));
    }
    document.clip(clip.name, clip.seconds, intervals, tracks);
}

#[cfg(test)]
mod tests;
