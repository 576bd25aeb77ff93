//! What must hold of any file that loads. The fuzz targets share this.

use std::sync::Arc;

use celwright::{
    rig::keys::Placement,
    scene::{Animator, Model, Motion, Pose},
};

/// Plays a model's first clip, or else its rest pose.
pub fn animator(model: Model) -> Animator {
    let motion = model.clips.first().cloned().map_or(Motion::Rest, Motion::Clip);
    Animator::new(Arc::new(model), motion)
}

/// Whether the file loads. Panics unless it is refused or can be posed as a sound model.
pub fn exercise(file: &[u8]) -> bool {
    let Ok(model) = Model::from_bytes("mutant.glb", file) else { return false };
    drop(model.retarget(&model));
    let placement =
        Placement { expressions: [("happy".into(), 1.0)].into(), variant: "only".into(), ..Default::default() };
    let mut animator = animator(model);
    let pose = animator.pose(0.3, &placement);
    assert_sound(animator.model(), &pose);
    true
}

/// Checks what the documentation of `Model`, `Mesh` and `Pose` promises to the renderer.
pub fn assert_sound(model: &Model, pose: &Pose) {
    for mesh in &model.meshes {
        let count = mesh.positions.len();
        assert!(mesh.positions.iter().all(|position| position.is_finite()));
        assert!(mesh.normals.len() == count && mesh.normals.iter().all(|normal| normal.is_normalized()));
        assert!(mesh.tangents.len() == count && mesh.tangents.iter().all(|tangent| tangent.truncate().is_normalized()));
        assert!(
            [mesh.uvs[0].len(), mesh.uvs[1].len(), mesh.colors.len()].iter().all(|length| [0, count].contains(length))
        );
        assert!(mesh.triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < count));
        assert_eq!(mesh.parts.iter().map(|part| part.triangles.len()).sum::<usize>(), mesh.triangles.len());
        assert_eq!(mesh.edges.len(), mesh.triangles.len());
        for (triangle, edges) in mesh.edges.iter().enumerate() {
            let mut neighbours = edges.iter().filter_map(|edge| mesh.edges.get(edge.neighbour as usize));
            assert!(neighbours.all(|back| back.iter().any(|edge| edge.neighbour as usize == triangle)));
        }
        for vertex in (0..count).filter(|_| !mesh.influences.is_empty()) {
            assert!((mesh.influences.iter().flat_map(|set| set[vertex].weights).sum::<f32>() - 1.0).abs() < 1e-4);
        }
        for morph in &mesh.morphs {
            assert!(morph.first_vertex as usize + morph.positions.len() <= count);
            assert!([0, morph.positions.len()].contains(&morph.normals.len()));
        }
    }
    for (index, posed) in pose.objects.iter().enumerate().filter(|(_, posed)| posed.visible) {
        let influences = model.meshes[model.objects[index].mesh].influences.iter().flatten();
        assert!(
            posed.joints.is_empty()
                || influences.flat_map(|set| set.joints).all(|joint| usize::from(joint) < posed.joints.len())
        );
        assert!(posed.materials.iter().all(|&material| material < pose.materials.len()));
        let exact = model.exact_bounds(index, posed);
        let slack = 1e-4 * posed.bounds.min.abs().max(posed.bounds.max.abs()).max_element();
        assert!(
            exact.min.cmpge(posed.bounds.min - slack).all() && exact.max.cmple(posed.bounds.max + slack).all(),
            "{exact:?} is outside {:?}",
            posed.bounds
        );
    }
}
