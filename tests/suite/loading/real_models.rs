//! Files from real exporters, which are kept outside the repository.

use std::{
    fs,
    path::{Path, PathBuf},
};

use celwright::scene::{Bounds, Model};

use super::{animator, assert_sound};

fn models_under(folder: &Path) -> Vec<PathBuf> {
    let is_model =
        |path: &PathBuf| ["glb", "gltf", "vrm", "vrma"].iter().any(|kind| path.extension() == Some(kind.as_ref()));
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if is_model(&path) { vec![path] } else { models_under(&path) }).collect()
}

#[test]
fn every_one_loads_whole_and_poses_within_tight_bounds() {
    let paths = models_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/models"));
    if paths.is_empty() {
        eprintln!("skipped: there are no models in ../shared/models");
    }
    for path in paths {
        println!("{}", path.display());
        let mut animator = animator(Model::load(&path).unwrap());
        let pose = animator.pose(0.4, &Default::default());
        let model = animator.model();
        assert_eq!(model.missing_textures, [""; 0]);
        assert_sound(model, &pose);
        let shown = || pose.objects.iter().enumerate().filter(|(_, posed)| posed.visible);
        let quick = shown().map(|(_, posed)| posed.bounds).fold(Bounds::EMPTY, Bounds::union);
        let exact = shown().map(|(object, posed)| model.exact_bounds(object, posed)).fold(Bounds::EMPTY, Bounds::union);
        assert!(quick.size().length() <= 1.3 * exact.size().length(), "{quick:?} round {exact:?}");
    }
}
