//! Reads the extensions of VRM 1.0, VRM 0.x and VRM animations.

mod constraints;
mod expressions;
mod licence;
mod springs;

use glam::{Mat4, Vec3};
use serde_json::Value;

use super::{
    error::{Result, Within},
    json::Json,
    source::Source,
};
use crate::scene::{
    Model,
    clip::Target,
    vrm::gaze::{LookAt, RangeMap},
};

/// The model's nodes, objects and materials must be in place.
pub fn read(source: &Source, model: &mut Model) -> Result<()> {
    let extensions = &source.json["extensions"];
    let (current, legacy, animation) = (&extensions["VRMC_vrm"], &extensions["VRM"], &extensions["VRMC_vrm_animation"]);
    let mut read = || {
        if current.is_object() {
            read_current(current, model)?;
        } else if legacy.is_object() {
            read_legacy(source, legacy, model)?;
        } else if animation.is_object() {
            read_animation(animation, model)?;
        }
        if extensions["VRMC_springBone"].is_object() {
            model.vrm.springs = springs::read(&extensions["VRMC_springBone"], model)?;
        }
        model.vrm.constraints = constraints::read(source, model)?;
        Ok(())
    };
    read().within(|| "VRM".into())
}

fn read_current(json: &Value, model: &mut Model) -> Result<()> {
    model.licence.extend(licence::terms(&json["meta"], licence::CURRENT));
    read_humanoid(json, model)?;
    for annotation in json["firstPerson"]["meshAnnotations"].items().iter().filter(|a| a["type"] == "firstPersonOnly") {
        model.objects.retain(|object| annotation["node"] != object.node);
    }
    model.vrm.expressions = expressions::read(&json["expressions"], model)?;
    let look_at = &json["lookAt"];
    let maps = ["rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown", "rangeMapVerticalUp"];
    let maps = maps.map(|key| (&look_at[key]["inputMaxValue"], &look_at[key]["outputScale"]));
    model.vrm.look_at = Some(read_look_at(look_at["type"] == "expression", maps));
    Ok(())
}

fn read_legacy(source: &Source, json: &Value, model: &mut Model) -> Result<()> {
    // A half turn about Y, free of rounding error.
    model.facing = Mat4::from_scale(Vec3::new(-1.0, 1.0, -1.0));
    model.licence.extend(licence::terms(&json["meta"], licence::LEGACY));
    for bone in json["humanoid"]["humanBones"].items() {
        if let Some((name, node)) = bone["bone"].as_str().zip(node(&bone["node"], model)?) {
            let name = name.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
            model.humanoid.insert(name, node);
        }
    }
    model.vrm.expressions = expressions::read_legacy(source, &json["blendShapeMaster"], model)?;
    let look_at = &json["firstPerson"];
    for annotation in look_at["meshAnnotations"].items().iter().filter(|a| a["firstPersonFlag"] == "FirstPersonOnly") {
        let mesh = |node: usize| source.document.as_json().nodes[node].mesh.map(|mesh| mesh.value());
        model.objects.retain(|object| mesh(object.node).is_none_or(|mesh| annotation["mesh"] != mesh));
    }
    let maps = ["lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown", "lookAtVerticalUp"];
    let maps = maps.map(|key| (&look_at[key]["xRange"], &look_at[key]["yRange"]));
    model.vrm.look_at = Some(read_look_at(look_at["lookAtTypeName"] == "BlendShape", maps));
    model.vrm.springs = springs::read_legacy(&json["secondaryAnimation"], model)?;
    Ok(())
}

fn read_animation(json: &Value, model: &mut Model) -> Result<()> {
    read_humanoid(json, model)?;
    for (name, expression) in expressions::named(&json["expressions"]) {
        let track = node(&expression["node"], model)?.map(Target::Translation);
        model.vrm.expression_tracks.extend(track.map(|track| (name.clone(), track)));
    }
    model.vrm.gaze_track = node(&json["lookAt"]["node"], model)?.map(Target::Rotation);
    Ok(())
}

fn read_humanoid(json: &Value, model: &mut Model) -> Result<()> {
    for (name, bone) in json["humanoid"]["humanBones"].members() {
        if let Some(node) = node(&bone["node"], model)? {
            model.humanoid.insert(name.clone(), node);
        }
    }
    Ok(())
}

fn read_look_at(by_expression: bool, maps: [(&Value, &Value); 4]) -> LookAt {
    let [inner, outer, down, up] = maps.map(|(input, output)| RangeMap {
        input_max: input.number_or(90.0),
        output_scale: output.number_or(if by_expression { 1.0 } else { 10.0 }),
    });
    LookAt { by_expression, inner, outer, down, up }
}

fn node(index: &Value, model: &Model) -> Result<Option<usize>> {
    index.index_below(model.nodes.len(), "node")
}
