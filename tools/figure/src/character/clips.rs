//! The looping clips. Each gives the pose at a phase from 0 to 1.

use glam::{Vec3, vec3};

use super::pose::Pose;
use super::skeleton::{Joint, Side};
use crate::shape::{bell, compass, ease, mix, turn};

pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    pub pose: fn(f32) -> Pose,
}

pub const CLIPS: [Clip; 3] = [
    Clip { name: "idle", seconds: 4.0, pose: idle },
    Clip { name: "walk", seconds: 1.0, pose: walk },
    Clip { name: "wave", seconds: 3.0, pose: wave },
];

/// The share of a walk cycle for which each foot is down, and how far it travels meanwhile.
pub const STANCE: f32 = 0.55;
pub const STEP: f32 = 0.28;

fn sine(turns: f32) -> f32 {
    compass(turns).x
}

fn cosine(turns: f32) -> f32 {
    compass(turns).z
}

/// Rises over the first pair of phases and falls over the second.
fn hold([start, up, down, end]: [f32; 4], phase: f32) -> f32 {
    ease(start, up, phase) * ease(end, down, phase)
}

/// Shuts fast, rests shut and opens more slowly, `since` seconds after it begins.
fn blink(since: f32) -> f32 {
    hold([0.0, 0.08, 0.13, 0.28], since)
}

/// Swings what hangs loose. `swing` gives the drive `lag` seconds ago, so each link trails the one before.
fn follow_through(pose: &mut Pose, swing: impl Fn(f32) -> Vec3) {
    let links = [
        (Joint::Ponytail, 0.08, 0.6),
        (Joint::PonytailMiddle, 0.16, 1.0),
        (Joint::PonytailTip, 0.24, 1.5),
        (Joint::Cowlick, 0.12, 1.8),
        (Joint::Scarf, 0.1, 1.2),
        (Joint::ScarfTip, 0.22, 2.4),
    ];
    for (joint, lag, reach) in links {
        let [pitch, yaw, roll] = (swing(lag) * reach).to_array();
        pose.bend(joint, pitch, yaw, roll);
    }
}

/// Her weight on the right leg and the pencil planted. `lean` tips her towards the pencil and `dip` bends her knees.
fn stand(breath: f32, lean: f32, dip: f32) -> Pose {
    let mut pose = Pose::new(vec3(-0.018 + 0.006 * lean, -0.011 - 0.002 * breath - dip, 0.0));
    pose.bend(Joint::Hips, 0.0, 6.0, -5.0 + lean);
    pose.bend(Joint::Spine, -2.0 - breath + dip * 150.0, -2.0, 4.0 - 2.0 * lean);
    pose.bend(Joint::Chest, -2.0 - breath, -2.0, 4.0 - 1.5 * lean);
    pose.step(Side::Right, vec3(-0.07, 0.0, 0.0), -14.0, 0.0);
    pose.step(Side::Left, vec3(0.095, 0.0, 0.02), 17.0, 0.0);
    pose.hold_pencil(vec3(0.245, 0.004, 0.085), vec3(0.17 + 0.016 * lean, 1.0, -0.07));
    pose
}

/// The wrist, and the ways that the fingers, palm and elbow point, with the hand on the hip.
fn akimbo(pose: &Pose) -> [Vec3; 4] {
    let wrist = pose.world(Joint::Hips).transform_point3(vec3(-0.184, 0.022, 0.012));
    [wrist, vec3(0.42, -0.66, 0.58), vec3(1.0, 0.0, -0.4), vec3(-1.0, 0.2, -0.5)]
}

fn idle(phase: f32) -> Pose {
    let mut pose = stand(sine(phase * 2.0), sine(phase), 0.0);
    let glance = hold([0.36, 0.48, 0.7, 0.86], phase);
    // The head starts a little the other way before it turns.
    let turned = glance - 0.15 * bell(0.35, 0.04, phase);
    pose.bend(Joint::Neck, 1.0, 4.0 * turned, 1.0);
    pose.bend(Joint::Head, 7.0 + 1.5 * sine(phase * 2.0 - 0.1) - 8.0 * turned, 2.0 + 16.0 * turned, 3.0 - 5.0 * turned);
    let [wrist, fingers, palm, elbow] = akimbo(&pose);
    pose.gesture(wrist, fingers, palm, elbow);
    pose.curl_fingers(20.0);
    follow_through(&mut pose, |lag| {
        let phase = phase - lag / 2.0;
        vec3(2.0 * sine(phase * 2.0), 2.0 * sine(phase), 3.0 * sine(phase * 2.0 + 0.2))
    });
    pose.morphs = [blink(phase * 4.0 - 1.42) + blink(phase * 4.0 - 3.0), 1.0 - glance, 0.0];
    pose
}

/// On the spot: the planted foot slides back at an even speed, as on a treadmill.
fn walk(phase: f32) -> Pose {
    let (stride, sway) = (cosine(phase), sine(phase));
    let mut pose = Pose::new(vec3(0.012 * sway, -0.014 - 0.008 * cosine(2.0 * phase - 0.12), 0.0));
    pose.bend(Joint::Hips, 2.0, -8.0 * stride, 2.0 * sway);
    pose.bend(Joint::Spine, 1.0, 6.0 * stride, -2.5 * sway);
    pose.bend(Joint::Chest, -2.0, 8.0 * stride, -2.0 * sway);
    pose.bend(Joint::Head, 1.0 + 2.5 * cosine(2.0 * phase - 0.3), -5.0 * stride, 3.0 * sine(phase - 0.12));
    for (side, phase) in [(Side::Left, phase), (Side::Right, phase + 0.5)] {
        let phase = phase.fract();
        let swing = ease(STANCE, 1.0, phase);
        // Going back steadily all the time and making it up in the air, the foot never changes speed abruptly.
        let forward = STEP * (0.45 + (swing - phase) / STANCE);
        let lift = 0.028 * (4.0 * swing * (1.0 - swing)).powf(0.8);
        let pitch =
            32.0 * hold([0.3, 0.64, 0.64, 0.88], phase) - 20.0 * (ease(0.75, 0.98, phase) + ease(0.14, 0.0, phase));
        pose.step(side, vec3(0.074, lift, forward) * side.mirror(), 0.0, pitch);
    }

    let swung = |lag: f32| turn(-8.0 - 34.0 * cosine(phase - lag), 0.0, 0.0);
    let shoulder = Vec3::from(pose.world(Joint::RightUpperArm).translation);
    let wrist = shoulder + swung(0.04) * vec3(-0.135, -0.22, 0.02);
    pose.gesture(wrist, swung(0.14) * vec3(-0.6, -1.0, 0.3), vec3(1.0, -0.5, 0.0), vec3(-0.3, 0.0, -1.0));
    pose.curl_fingers(35.0);
    let up = vec3(0.17, 1.0, -0.06 + 0.08 * cosine(phase - 0.1)).normalize();
    let grip = vec3(0.34, 0.69 - 0.012 * cosine(2.0 * phase - 0.25), 0.05 - 0.04 * cosine(phase - 0.04));
    pose.hold_pencil(grip - up * super::pencil::HELD_AT, up);
    follow_through(&mut pose, |lag| {
        vec3(4.0 + 5.0 * cosine(2.0 * (phase - lag)), 5.0 * sine(phase - lag), -5.0 * cosine(2.0 * (phase - lag)))
    });
    pose.morphs = [0.0, 0.8, 0.0];
    pose
}

/// She spots someone, dips, throws her hand up, waves, and settles back.
fn wave(phase: f32) -> Pose {
    let raised = |phase: f32| hold([0.06, 0.2, 0.74, 0.93], phase);
    let flap = |phase: f32| sine((phase - 0.17) * 6.0) * hold([0.14, 0.24, 0.66, 0.8], phase);
    let dip = 0.022 * hold([0.0, 0.07, 0.07, 0.18], phase) + 0.008 * hold([0.82, 0.92, 0.92, 1.0], phase);
    let up = raised(phase);
    let mut pose = stand(flap(phase - 0.02), 2.0 * up + 0.25 * flap(phase), dip);
    pose.bend(Joint::Neck, 1.0, 0.0, 1.0 - 3.0 * up);
    pose.bend(
        Joint::Head,
        6.0 + dip * 200.0 - 3.0 * up,
        2.0 - 6.0 * up,
        3.0 - 8.0 * raised(phase - 0.03) + 1.5 * flap(phase - 0.04),
    );

    let tipped = |lag: f32, degrees: f32| turn(0.0, 0.0, 34.0 + degrees * flap(phase - lag)) * Vec3::Y;
    let elbow = pose.world(Joint::Chest).transform_point3(vec3(-0.228, 0.085, 0.05));
    let high =
        [elbow + tipped(0.0, 15.0) * 0.115 + Vec3::Z * 0.04, tipped(0.025, 26.0), Vec3::Z, vec3(-0.6, -1.0, -0.2)];
    // The hand travels in an arc, out and round, rather than straight up past the ribs.
    let arc = [vec3(-0.08, 0.0, 0.05), vec3(-0.9, 0.0, 0.3), vec3(0.0, -0.7, 0.0), vec3(0.0, 0.0, -0.6)];
    let low = akimbo(&pose);
    let [wrist, fingers, palm, elbow] = [0, 1, 2, 3].map(|i| mix(low[i], high[i], up) + arc[i] * 4.0 * up * (1.0 - up));
    pose.gesture(wrist, fingers, palm, elbow);
    pose.curl_fingers(mix(20.0, -8.0, raised(phase - 0.03)));
    follow_through(&mut pose, |lag| {
        let phase = phase - lag / 3.0;
        vec3(0.0, 2.0 * flap(phase), 3.0 * flap(phase) - 8.0 * hold([0.04, 0.14, 0.14, 0.28], phase))
    });
    let surprise = hold([0.0, 0.04, 0.08, 0.16], phase);
    pose.morphs = [blink(phase * 3.0 - 2.4), 1.0 - surprise, surprise];
    pose
}
