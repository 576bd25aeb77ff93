//! `celwright info --islands`.

use std::{collections::BTreeMap, sync::Arc};

use celwright::scene::{Animator, Bounds, Model, Motion};
use serde_json::json;

use super::{Failure, terminal};

struct Island<'a> {
    object: &'a str,
    material: &'a str,
    triangles: usize,
    /// In the file's units, at rest.
    bounds: Bounds,
}

/// Each island under the first object and material that it is found in.
fn survey(model: &Arc<Model>) -> BTreeMap<u32, Island<'_>> {
    let rest = Animator::new(model.clone(), Motion::Rest).pose(0.0, &Default::default());
    let (mut islands, mut seen) = (BTreeMap::new(), vec![false; model.meshes.len()]);
    for (object, pose) in model.objects.iter().zip(&rest.objects) {
        if std::mem::replace(&mut seen[object.mesh], true) {
            continue;
        }
        let (mesh, numbers) = (&model.meshes[object.mesh], &model.islands()[object.mesh].of_triangle);
        let model_from_mesh = pose.joints.first().map_or(pose.world_from_mesh, |joint| pose.world_from_mesh * *joint);
        for (part, triangle) in
            mesh.parts.iter().flat_map(|part| part.triangles.clone().map(move |t| (part, t as usize)))
        {
            let (object, material) = (&*object.name, &*model.materials[part.material].name);
            let new = Island { object, material, triangles: 0, bounds: Bounds::EMPTY };
            let island = islands.entry(numbers[triangle]).or_insert(new);
            let corners =
                mesh.triangles[triangle].map(|at| model_from_mesh.transform_point3(mesh.positions[at as usize]));
            island.triangles += 1;
            island.bounds = island.bounds.union(corners.into_iter().collect());
        }
    }
    islands
}

pub fn print(model: &Arc<Model>, as_json: bool) -> Result<(), Failure> {
    let islands = survey(model).into_iter();
    if as_json {
        let islands = islands.map(|(number, Island { object, material, triangles, bounds })| {
            let [center, size] = [bounds.center(), bounds.size()].map(|vector| vector.to_array().map(terminal::number));
            json!({
                "island": number, "object": object, "material": material, "triangles": triangles,
                "center": center, "size": size,
            })
        });
        return terminal::print_json(&islands.collect());
    }
    let rows = islands.map(|(number, Island { object, material, triangles, bounds })| {
        let [center, size] = [bounds.center(), bounds.size()].map(|vector| format!("{vector:.2}"));
        [number.to_string(), object.into(), material.into(), triangles.to_string(), center, size]
    });
    let heading = ["island", "object", "material", "triangles", "centre", "size"].map(String::from);
    terminal::print(terminal::table(0, [heading].into_iter().chain(rows)))
}
