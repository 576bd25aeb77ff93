//! The node hierarchy, and the scenes, cameras and lights on it.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{Mat4, Vec3};

use super::{
    error::Result,
    json::{Json, name_or},
    source::Source,
};
use crate::{
    camera::Lens,
    scene::{
        FileCamera, FileLight, LightShape, Model, Node, Scene, Transform,
        node::{rotation_of, unit_rotation},
    },
};

pub fn read(source: &Source, model: &mut Model) -> Result<()> {
    let document = &source.document;
    model.nodes = document.nodes().map(|node| read_node(source, &node)).collect();
    model.node_order = link(document, &mut model.nodes)?;
    let scene = |scene: gltf::Scene| Scene {
        name: name_or(scene.name(), "scene", scene.index()),
        roots: scene.nodes().map(|node| node.index()).collect(),
    };
    model.scenes = document.scenes().map(scene).collect();
    let first_filled = || model.scenes.iter().position(|scene| !scene.roots.is_empty());
    model.default_scene = document.default_scene().map(|scene| scene.index()).or_else(first_filled).unwrap_or(0);
    model.cameras = cameras(source);
    for node in 0..model.nodes.len() {
        model.lights.extend(light(source, node)?);
    }
    Ok(())
}

fn read_node(source: &Source, node: &gltf::Node) -> Node {
    let json = &source.document.as_json().nodes[node.index()];
    let mut rest = Transform {
        translation: json.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: unit_rotation(json.rotation.unwrap_or_default().0.into()),
        scale: json.scale.map_or(Vec3::ONE, Vec3::from),
    };
    let matrix = json.matrix.as_ref().map(Mat4::from_cols_array).filter(|&matrix| matrix != Mat4::IDENTITY);
    if let Some(matrix) = &matrix {
        let (scale, _, translation) = matrix.to_scale_rotation_translation();
        rest = Transform { translation, rotation: rotation_of(matrix), scale };
    }
    Node {
        name: name_or(node.name(), "node", node.index()),
        parent: None,
        rest,
        matrix,
        weights: Vec::new(),
        visible: source.extension("nodes", node.index(), "KHR_node_visibility")["visible"] != false,
    }
}

/// Sets each node's parent, and lists the nodes parents first.
fn link(document: &gltf::Document, nodes: &mut [Node]) -> Result<Vec<usize>> {
    let children = |node: usize| document.as_json().nodes[node].children.iter().flatten().map(|child| child.value());
    for parent in 0..nodes.len() {
        for child in children(parent) {
            let is_first = nodes[child].parent.replace(parent).is_none();
            require!(
                is_first,
                "node \"{}\" is a child twice over: the nodes form a cycle or share a child",
                nodes[child].name
            );
        }
    }
    let mut order: Vec<usize> = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    let mut is_reached = vec![false; nodes.len()];
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        is_reached[node] = true;
        order.extend(children(node));
        next += 1;
    }
    match is_reached.iter().position(|&is_reached| !is_reached) {
        Some(node) => Err(invalid!("the nodes form a cycle at or above node \"{}\"", nodes[node].name)),
        None => Ok(order),
    }
}

/// Those that stand on a node and have a usable lens, in the file's order.
fn cameras(source: &Source) -> Vec<FileCamera> {
    let mut placed: Vec<_> = source.document.nodes().filter_map(|node| Some((node.camera()?, node))).collect();
    placed.sort_by_key(|(camera, _)| camera.index());
    let read = |(camera, node): (gltf::Camera, gltf::Node)| {
        let name = name_or(camera.name().filter(|name| !name.is_empty()).or(node.name()), "camera", camera.index());
        let json = &source.document.as_json().cameras[camera.index()];
        let lens = match (&json.perspective, &json.orthographic) {
            (Some(lens), None) if lens.yfov > 0.0 && lens.yfov < PI => Lens::Perspective { fov: lens.yfov },
            (None, Some(lens)) if (2.0 * lens.ymag).is_normal() => Lens::Orthographic { height: 2.0 * lens.ymag.abs() },
            _ => return None,
        };
        Some(FileCamera { name, node: node.index(), lens })
    };
    placed.into_iter().filter_map(read).collect()
}

fn light(source: &Source, node: usize) -> Result<Option<FileLight>> {
    const EXTENSION: &str = "KHR_lights_punctual";
    let lights = source.json["extensions"][EXTENSION]["lights"].items();
    let index = source.extension("nodes", node, EXTENSION)["light"].index_below(lights.len(), "light")?;
    Ok(index.and_then(|index| {
        let json = &lights[index];
        let shape = match json["type"].as_str()? {
            "directional" => LightShape::Directional,
            "point" => LightShape::Point,
            "spot" => LightShape::Spot {
                inner: json["spot"]["innerConeAngle"].number_or(0.0),
                outer: json["spot"]["outerConeAngle"].number_or(FRAC_PI_4),
            },
            _ => return None,
        };
        Some(FileLight {
            name: name_or(json["name"].as_str(), "light", index),
            node,
            shape,
            color: json["color"].vec3_or(Vec3::ONE),
            intensity: json["intensity"].number_or(1.0),
            range: json["range"].number(),
        })
    }))
}
