//! Places meshes on nodes, with their skins and GPU instances.

use glam::{Mat4, Quat, Vec3, Vec4};

use super::{
    error::{Result, Within},
    json::Json,
    limits::{self, Budget},
    source::Source,
};
use crate::scene::{Model, Object, Skin, node::unit_rotation};

/// `meshes` takes the index of a mesh in the file to its index in the model, if it has triangles.
pub fn read(source: &Source, meshes: &[Option<usize>], model: &mut Model) -> Result<()> {
    let skins =
        source.document.skins().map(|skin| read_skin(source, &skin).within(|| format!("skin {}", skin.index())));
    model.skins = skins.collect::<Result<_>>()?;
    let characters = characters(model);
    let [triangles, pose_values] = [limits::PLACED_TRIANGLES, limits::POSE_VALUES].map(Budget::new);
    for node in source.document.nodes() {
        let Some((file_mesh, index)) = node.mesh().and_then(|mesh| meshes[mesh.index()].map(|index| (mesh, index)))
        else {
            continue;
        };
        let mesh = &model.meshes[index];
        let name = node.name().filter(|name| !name.is_empty()).unwrap_or(&mesh.name);
        let skin = node.skin().map(|skin| skin.index()).filter(|_| !mesh.influences.is_empty());
        let joints = skin.map_or(&[][..], |skin| &model.skins[skin].joints);
        let (needed, found) = (model.extents[index].joints.len(), joints.len());
        require!(
            skin.is_none() || needed <= found,
            "node \"{name}\": joint {} is out of range: its skin has {found}",
            needed - 1
        );
        let character = characters[joints.first().copied().unwrap_or(node.index())];

        let instances = instances(source, node.index()).within(|| format!("the instances of node \"{name}\""))?;
        limits::OBJECTS.check(model.objects.len() + instances.len())?;
        triangles.spend(instances.len() * mesh.triangles.len())?;
        pose_values.spend(instances.len() * (joints.len() + mesh.morphs.len() + mesh.parts.len()))?;
        let object = |node_from_mesh| Object {
            name: name.into(),
            mesh: index,
            character,
            node: node.index(),
            skin,
            node_from_mesh,
        };
        model.objects.extend(instances.into_iter().map(object));

        let weights = node.weights().or(file_mesh.weights()).unwrap_or_default();
        model.nodes[node.index()].weights =
            (0..mesh.morphs.len()).map(|morph| weights.get(morph).copied().unwrap_or(0.0)).collect();
    }
    Ok(())
}

fn read_skin(source: &Source, skin: &gltf::Skin) -> Result<Skin> {
    let joints: Vec<usize> = skin.joints().map(|joint| joint.index()).collect();
    let joint_from_mesh: Vec<Mat4> = match skin.inverse_bind_matrices() {
        Some(accessor) => {
            source.floats(&accessor, 16)?.as_chunks().0.iter().take(joints.len()).map(Mat4::from_cols_array).collect()
        }
        None => vec![Mat4::IDENTITY; joints.len()],
    };
    require!(
        joint_from_mesh.len() == joints.len(),
        "it has {} joints but {} inverse bind matrices",
        joints.len(),
        joint_from_mesh.len()
    );
    Ok(Skin { joints, joint_from_mesh })
}

/// For each node, the skeleton that it is part of or hangs from. Skins that share or nest joints are one skeleton.
fn characters(model: &Model) -> Vec<Option<usize>> {
    // A union-find forest over the skins.
    let mut leaders: Vec<usize> = (0..model.skins.len()).collect();
    let find = |leaders: &mut [usize], mut skin: usize| {
        while leaders[skin] != skin {
            leaders[skin] = leaders[leaders[skin]];
            skin = leaders[skin];
        }
        skin
    };
    let mut skins: Vec<Option<usize>> = vec![None; model.nodes.len()];
    let mut claim = |owner: &mut Option<usize>, skin: usize| {
        let [a, b] = [*owner.get_or_insert(skin), skin].map(|skin| find(&mut leaders, skin));
        leaders[a.max(b)] = a.min(b);
    };
    for (index, skin) in model.skins.iter().enumerate() {
        skin.joints.iter().for_each(|&joint| claim(&mut skins[joint], index));
    }
    for &node in &model.node_order {
        if let Some(skin) = model.nodes[node].parent.and_then(|parent| skins[parent]) {
            claim(&mut skins[node], skin);
        }
    }
    let roots: Vec<usize> = (0..leaders.len()).filter(|&skin| leaders[skin] == skin).collect();
    skins.into_iter().map(|skin| roots.binary_search(&find(&mut leaders, skin?)).ok()).collect()
}

/// `EXT_mesh_gpu_instancing`. A node without it is one instance.
fn instances(source: &Source, node: usize) -> Result<Vec<Mat4>> {
    let attributes = &source.extension("nodes", node, "EXT_mesh_gpu_instancing")["attributes"];
    let mut count = None;
    for (_, index) in attributes.members() {
        if let Some(accessor) = source.accessor(index)? {
            limits::OBJECTS.check(accessor.count())?;
            require!(*count.get_or_insert(accessor.count()) == accessor.count(), "their attributes differ in count");
        }
    }
    let read = |name: &str, width| {
        source.accessor(&attributes[name])?.map(|accessor| source.floats(&accessor, width)).transpose()
    };
    let (translations, rotations, scales) = (read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?);
    let instance = |i: usize| {
        let vector = |values: &Option<Vec<f32>>, default| {
            values.as_ref().map_or(default, |values| Vec3::from_slice(&values[3 * i..]))
        };
        let rotation =
            rotations.as_ref().map_or(Quat::IDENTITY, |values| unit_rotation(Vec4::from_slice(&values[4 * i..])));
        Mat4::from_scale_rotation_translation(vector(&scales, Vec3::ONE), rotation, vector(&translations, Vec3::ZERO))
    };
    Ok((0..count.unwrap_or(1)).map(instance).collect())
}

impl Source<'_> {
    fn accessor(&self, index: &serde_json::Value) -> Result<Option<gltf::Accessor<'_>>> {
        let mut accessors = self.document.accessors();
        Ok(index.index_below(accessors.len(), "accessor")?.and_then(|index| accessors.nth(index)))
    }
}
