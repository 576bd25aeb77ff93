use glam::{Vec3, Vec3Swizzles};

use super::boots::{HEEL, TOE};
use super::clips::{CLIPS, STANCE, STEP};
use super::face::{CALM, MORPHS, face};
use super::head::on_face;
use super::pose::Pose;
use super::skeleton::{ANKLE, Joint, Side};
use super::{arms, hair, legs, palette, pencil};
use crate::shape::{Material, Part, Vertex, limb, steps};

/// Where the heel and the toe of a sole are.
fn sole(pose: &Pose, side: Side) -> [Vec3; 2] {
    [HEEL, TOE].map(|z| pose.world(side.leg()[2]).transform_point3(Vec3::new(0.0, -ANKLE.y, z)))
}

#[test]
fn what_touches_the_ground_moves_only_with_it() {
    const STEPS: usize = 200;
    for clip in CLIPS {
        let travel = if clip.name == "walk" { Vec3::NEG_Z * STEP / STANCE / STEPS as f32 } else { Vec3::ZERO };
        let soles = |phase| [Side::Left, Side::Right].map(|side| sole(&(clip.pose)(phase), side)).concat();
        let frames: Vec<_> = steps(STEPS).map(soles).collect();
        for pair in frames.windows(2) {
            assert!(pair[0].iter().all(|point| point.y > -1e-5), "a foot sinks in {}", clip.name);
            let planted: Vec<_> = pair[0].iter().zip(&pair[1]).filter(|(from, to)| from.y.max(to.y) < 1e-5).collect();
            assert!(!planted.is_empty(), "she leaves the ground in {}", clip.name);
            for (&from, &to) in planted {
                assert!(to.distance(from + travel) < 1e-4, "a foot slides in {}", clip.name);
            }
        }
    }
}

#[test]
fn no_joint_snaps_between_frames() {
    for clip in CLIPS {
        let poses: Vec<_> = steps((clip.seconds * super::SAMPLES_A_SECOND) as usize).map(clip.pose).collect();
        let turns = poses.windows(2).flat_map(|pair| pair[0].rotations.into_iter().zip(pair[1].rotations));
        let fastest = turns.map(|(from, to)| from.angle_between(to).to_degrees()).fold(0.0, f32::max);
        assert!(fastest < 35.0, "{} turns a joint {fastest} degrees in a frame", clip.name);
    }
}

/// A morph moves vertices in straight lines, which cut through a curved face.
#[test]
fn the_features_stay_above_the_skin_half_way_through_each_morph() {
    let points = |part: Part| part.0.into_iter().flat_map(|(_, mesh)| mesh.vertices).map(|vertex| vertex.position);
    for (name, expression) in MORPHS {
        let half_way = points(face(&CALM)).zip(points(face(&expression))).map(|(from, to)| from.midpoint(to));
        let clearance = half_way.map(|point| point.z - on_face(point.xy()).z).fold(f32::MAX, f32::min);
        assert!(clearance > 0.0, "{name} sinks by {clearance} m");
    }
}

/// Where the skeleton carries those of a part's vertices that have `material`.
fn posed(part: &Part, material: Material, pose: &Pose) -> Vec<Vec3> {
    let joints: Vec<_> = Joint::ALL.iter().map(|&joint| (pose.world(joint), joint.rest())).collect();
    let carry = |vertex: &Vertex| {
        let shares = vertex.weights.0.iter().map(|&(joint, share)| (joints[joint as usize], share));
        shares.map(|((world, rest), share)| world.transform_point3(vertex.position - rest) * share).sum()
    };
    part.0.iter().filter(|(used, _)| *used == material).flat_map(|(_, mesh)| &mesh.vertices).map(carry).collect()
}

#[test]
fn the_pencil_and_the_waving_hand_pass_through_nothing() {
    let (hair, leg, [holding, waving]) =
        (hair::hair(), legs::leg(Side::Left), [Side::Left, Side::Right].map(arms::arm));
    for clip in CLIPS {
        for phase in steps(36) {
            let pose = (clip.pose)(phase);
            let locks = posed(&hair, palette::HAIR, &pose);
            let axis = [palette::ERASER, palette::LEAD].map(|end| {
                let points = posed(&holding, end, &pose);
                assert!(points.iter().all(|point| point.y > -1e-3), "the pencil sinks in {} at {phase}", clip.name);
                points.iter().sum::<Vec3>() / points.len() as f32
            });
            let beside = [palette::BOOTS, palette::SHORTS].map(|material| posed(&leg, material, &pose)).concat();
            let gap = locks.iter().chain(&beside).map(|&point| limb(point, &axis, [pencil::RADIUS; 2]));
            assert!(gap.fold(f32::MAX, f32::min) > 0.0, "the pencil hits her in {} at {phase}", clip.name);

            let hand = posed(&waving, palette::SKIN, &pose);
            let touches = |point: &Vec3| locks.iter().any(|lock| lock.distance_squared(*point) < 0.012 * 0.012);
            assert!(!hand.iter().step_by(16).any(touches), "her hand is in her hair in {} at {phase}", clip.name);
        }
    }
}
