//! Clips, styles and the automatic camera, checked without a GPU.

use celwright::{
    camera::Lens,
    export::Timeline,
    rig::Rig,
    scene::Bounds,
    shot::Shot,
    stage::{ClipChoice, Framing, Moment, Stage},
};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec2, vec3};

use crate::support::{blocks, desk::assert_mentions};

const SIZE: UVec2 = uvec2(400, 300);

fn rig(assignments: &[&str]) -> Rig {
    let mut rig = Rig::default();
    assignments.iter().for_each(|assignment| rig.set(assignment).unwrap());
    rig
}

fn still(assignments: &[&str], size: UVec2) -> Shot {
    Stage::new([blocks::model()]).shot(&rig(assignments), 0.0, size).unwrap()
}

fn sliding(framing: Framing) -> Stage {
    let mut stage = Stage::new([blocks::model()]);
    stage.play(&ClipChoice::Named("slide".into())).unwrap();
    stage.framing = framing;
    stage
}

fn eye(shot: &Shot) -> Vec3 {
    shot.camera.world_from_view.w_axis.truncate()
}

/// How far the vertices reach across and up the picture, where its edges are 1.
fn reach(shot: &Shot) -> Vec2 {
    let actor = &shot.actors[0];
    let points = actor.model.objects.iter().zip(&actor.pose.objects).flat_map(|(object, pose)| {
        let view_from_mesh = shot.camera.world_from_view.inverse() * pose.world_from_mesh;
        actor.model.meshes[object.mesh].positions.iter().map(move |&point| view_from_mesh.transform_point3(point))
    });
    let project = |point: Vec3| match shot.camera.lens {
        Lens::Perspective { fov } => point.xy() / -point.z / (fov / 2.0).tan(),
        Lens::Orthographic { height } => point.xy() / height * 2.0,
    };
    points.map(project).fold(Vec2::ZERO, |most, point| most.max(point.abs())) * vec2(0.75, 1.0)
}

#[test]
fn the_near_face_of_the_box_fills_nine_tenths_at_any_scale() {
    let tangent = 15_f32.to_radians().tan();
    for scale in [1.0, 0.0001, 10_000.0] {
        for (size, fitted) in [(SIZE, 3.0), (uvec2(100, 600), 6.0)] {
            let expected = vec3(0.0, 0.5, fitted / 2.0 / 0.9 / tangent + 0.5);
            assert!((eye(&still(&[&format!("scale={scale}")], size)) / scale).abs_diff_eq(expected, 1e-4));
        }
    }
}

#[test]
fn the_models_fit_from_every_side_and_through_every_lens() {
    let mut random = fastrand::Rng::with_seed(3);
    for fov in [0, 10, 30, 120].repeat(10) {
        let (azimuth, elevation) = (random.i32(-360..=360), random.i32(-90..=90));
        let keys =
            [format!("camera.azimuth={azimuth}"), format!("camera.elevation={elevation}"), format!("camera.fov={fov}")];
        let reach = reach(&still(&keys.each_ref().map(String::as_str), SIZE)).max_element();
        assert!(reach < 0.9001 && (fov > 0 || reach > 0.8999), "{keys:?}: {reach}");
    }
}

#[test]
fn the_camera_keys_move_the_camera_as_they_say() {
    let distance = eye(&still(&[], SIZE)).z;
    for (assignment, expected) in [
        ("camera.azimuth=90", vec3(distance, 0.5, 0.0)),
        ("camera.zoom=2", vec3(0.0, 0.5, distance / 2.0)),
        ("camera.offset=1,2,0", vec3(1.0, 2.5, distance)),
        ("camera.target=hat", vec3(0.0, 0.0, distance)),
    ] {
        assert!(eye(&still(&[assignment], SIZE)).abs_diff_eq(expected, 1e-4), "{assignment}");
    }
    assert!(eye(&still(&["camera.elevation=90"], SIZE)).normalize().abs_diff_eq(Vec3::Y, 1e-4));
}

#[test]
fn hidden_parts_are_left_out_of_the_framing() {
    let mut stage = Stage::new([blocks::model()]);
    let mut focus = |assignment| stage.focus(&rig(&[assignment]), 0.0);
    assert_eq!(focus("materials.Feather.visible=false").unwrap(), vec3(0.0, 0.25, 0.0));
    assert_eq!(focus("objects.Hat.visible=false").unwrap(), Vec3::ZERO);
    assert_mentions(&focus("visible=false").unwrap_err().to_string(), &["blocks", "nothing to draw"]);
}

#[test]
fn a_sequence_holds_still_and_contains_the_whole_motion() {
    let rig = rig(&["camera.elevation=25", "position=[{time=0,value=[0,0,0]},{time=1.5,value=[0,3,0]}]"]);
    for (framing, step) in [(Framing::Motion, 0.0), (Framing::Turn, 37.0)] {
        let mut stage = sliding(framing);
        let moment = |frame: u8| Moment { seconds: f32::from(frame) / 30.0, turn_degrees: f32::from(frame) * step };
        let shots: Vec<_> = (0..45).map(|frame| stage.shot(&rig, moment(frame), SIZE).unwrap()).collect();
        assert!(shots.iter().all(|shot| shot.camera == shots[0].camera));
        assert_eq!(sliding(framing).shot(&rig, moment(20), SIZE).unwrap().camera, shots[0].camera);
        let most = shots.iter().map(|shot| reach(shot).max_element()).fold(0.0, f32::max);
        assert!((0.7..0.91).contains(&most), "{framing:?}: {most}");
    }
}

#[test]
fn a_turntable_turns_the_models_anticlockwise_about_their_middle() {
    let shot = sliding(Framing::Turn).shot(&rig(&[]), Moment { seconds: 0.0, turn_degrees: 90.0 }, SIZE).unwrap();
    let Bounds { min, max } = shot.actors[0].pose.objects[0].bounds;
    assert!(((min + max) / 2.0).abs_diff_eq(vec3(1.0, 0.0, 1.0), 1e-3), "{min} {max}");
}

#[test]
fn a_turntable_of_one_pose_spins_it_on_the_spot() {
    let shot = sliding(Framing::Spin).shot(&rig(&[]), Moment { seconds: 0.25, turn_degrees: 90.0 }, SIZE).unwrap();
    assert!(shot.actors[0].pose.objects[0].bounds.center().abs_diff_eq(Vec3::X * 0.5, 1e-3));
}

#[test]
fn the_default_clip_is_idle_in_any_case_and_others_go_by_name_or_index() {
    let mut stage = Stage::new([blocks::model()]);
    let mut playing = |choice: ClipChoice| {
        stage.play(&choice).map(|()| stage.playing().map(|clip| clip.name.clone()).collect::<String>())
    };
    let named = |name: &str| ClipChoice::Named(name.into());
    let choices = [ClipChoice::Default, ClipChoice::First, ClipChoice::Rest, named("0"), named("IDLE")];
    assert_eq!(choices.map(|choice| playing(choice).unwrap()), ["IDLE", "Slide", "", "Slide", "IDLE"]);
    assert_mentions(&playing(named("2")).unwrap_err().to_string(), &["`2`", "`Slide`, `IDLE`"]);
}

#[test]
fn a_model_given_twice_can_be_placed_twice_and_equal_styles_are_shared() {
    let rig = rig(&["models.blocks-2.position=3,0,0", "materials.Skin.cel.levels=5", "materials.Feather.cel.levels=5"]);
    let shot = Stage::new([blocks::model(), blocks::model()]).shot(&rig, 0.0, SIZE).unwrap();
    assert_eq!(eye(&shot).x, 1.5);
    assert_eq!(shot.styles.iter().map(|style| style.cel.levels).collect::<Vec<_>>(), [5, 2]);
    assert_eq!(shot.actors[1].styles, [vec![0], vec![1, 0]]);
}

#[test]
fn what_matches_nothing_lists_the_names_there_are() {
    let rig = rig(&[
        "materials.Fur*.visible=false",
        "materials.Fur*.cel.levels=3",
        "objects.H*.visible=true",
        "morphs.grin=1",
    ]);
    let notices = Stage::new([blocks::model()]).unmatched(&rig);
    assert_eq!(notices.len(), 2, "{notices:?}");
    assert_mentions(&notices[0], &["`Fur*`", "`Skin`, `Hair.001`, `Feather`"]);
    assert_mentions(&notices[1], &["`grin`", "morph"]);
}

#[test]
fn a_time_belongs_to_the_frame_that_it_falls_in() {
    for fps in [24.0, 23.976, 30.0, 60.0, 0.7] {
        let timeline = Timeline { held: None, ..Timeline::still(0.0, fps) };
        for number in (1..5000).chain([999_999]) {
            assert_eq!(timeline.moment(number, fps).frame(fps), number - 1);
        }
        assert_eq!(Timeline::still(12.99 / fps, fps).frames.first, 13);
    }
}

#[test]
fn loading_counts_every_mesh_of_every_file_once() {
    let desk = crate::support::desk::Desk::new();
    let (first, second) = (desk.path("blocks.gltf"), desk.write("other.gltf", desk.read("blocks.gltf")));
    let cast = celwright::stage::Cast { models: vec![first.clone(), second, first], ..Default::default() };
    let progress = celwright::scene::Progress::default();
    cast.load_counting(&progress).unwrap();
    assert_eq!(progress.count(), (4, 4));
}

#[test]
fn of_very_many_clips_a_message_lists_those_that_hold_the_name() {
    let mut gltf = blocks::gltf();
    let names = (0..50).map(|index| format!("Hit{index}")).chain(["Armature|Walking".into()]);
    let clips = names.map(|name| serde_json::json!({ "name": name, "channels": [], "samplers": [] }));
    gltf["animations"] = clips.collect();
    let model = celwright::scene::Model::from_bytes("many", gltf.to_string().as_bytes()).unwrap();
    let refusal = Stage::new([model]).animate("walk").unwrap_err();
    assert_mentions(&refusal.to_string(), &["there are: `Armature|Walking` and 50 more"]);
}
