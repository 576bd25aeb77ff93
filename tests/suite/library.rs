//! The API, as a caller who makes mistakes meets it.

use celwright::{
    Cause, Error, GpuError, Model, Renderer, Rig, Stage, StageError,
    export::{Export, ExportError, FrameRange},
};
use glam::{UVec2, uvec2};

use crate::support::{
    desk::Desk,
    gltf::{Gltf, Shape},
    studio::validated_renderer,
};

const SIZE: UVec2 = uvec2(16, 16);

fn cube() -> (Stage, Rig) {
    (Stage::new([Gltf::of(&Shape::cube()).load()]), Rig::preset("flat").unwrap())
}

#[test]
fn the_api_can_be_sent_between_threads() {
    fn assert_send<T: Send + Sync + 'static>() {}
    assert_send::<(Model, Rig, Stage, Renderer, Error)>();
}

#[test]
fn errors_are_sorted_by_cause() {
    let error = Error::from(cube().0.animate("absent.vrma").unwrap_err());
    assert!(matches!(error, Error::Load(error) if matches!(error.cause, Cause::Io(_))));
}

#[test]
fn a_moment_or_a_size_that_makes_no_sense_is_an_error() {
    let ((mut stage, rig), mut renderer) = (cube(), validated_renderer());
    assert!(matches!(Stage::new(Vec::<Model>::new()).shot(&rig, 0.0, SIZE), Err(StageError::NoTriangles(_))));
    for (seconds, fps) in [(f32::NAN, 24.0), (f32::INFINITY, 24.0), (0.0, 0.0), (0.0, f32::NAN)] {
        stage.fps = fps;
        assert!(matches!(stage.shot(&rig, seconds, SIZE), Err(StageError::Time { .. })));
    }
    stage.fps = Stage::DEFAULT_FPS;
    for size in [UVec2::ZERO, uvec2(16, 0), uvec2(u32::MAX, 1), UVec2::MAX] {
        let shot = stage.shot(&rig, 0.0, size).unwrap();
        for drawn in [renderer.render(&shot, size, &[]), renderer.render_sampled(&shot, size, 2, &[])] {
            assert!(matches!(drawn, Err(GpuError::EmptyPicture | GpuError::TooLarge { .. })), "{size}");
        }
    }
}

#[test]
fn an_export_that_makes_no_sense_is_refused() {
    let (desk, (mut stage, rig), mut renderer) = (Desk::new(), cube(), validated_renderer());
    let mistakes: [fn(&mut Export); 7] = [
        |export| export.size.x = 0,
        |export| export.size.y = u32::MAX,
        |export| export.quality = 200,
        |export| export.timeline.turntable = Some(0),
        |export| export.timeline.frames.step = 0,
        |export| export.timeline.frames.first = 0,
        |export| export.timeline.frames = FrameRange { first: 3, last: 2, step: 1 },
    ];
    for mistake in mistakes {
        let mut export = Export::new(desk.path("a.gif"), SIZE).unwrap();
        mistake(&mut export);
        assert!(matches!(export.run(&mut renderer, &mut stage, &rig, |_, _| {}), Err(ExportError::Request(_))));
    }
    assert_eq!(desk.list("."), ["blocks.gltf"]);
}
