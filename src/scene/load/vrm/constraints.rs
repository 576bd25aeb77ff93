//! Reads `VRMC_node_constraint`.

use glam::Vec3;
use serde_json::Value;

use crate::scene::{
    Model,
    load::{error::Result, json::Json, limits, source::Source},
    vrm::constraint::{Constraint, Kind},
};

pub fn read(source: &Source, model: &Model) -> Result<Vec<Constraint>> {
    let mut waiting = Vec::new();
    for node in 0..model.nodes.len() {
        let json = &source.extension("nodes", node, "VRMC_node_constraint")["constraint"];
        let Some((kind, json)) = json.members().find_map(|(name, json)| Some((kind(name, json)?, json))) else {
            continue;
        };
        let weight = json["weight"].number_or(1.0).clamp(0.0, 1.0);
        waiting.extend(super::node(&json["source"], model)?.map(|source| Constraint { node, source, weight, kind }));
    }
    limits::CONSTRAINTS.check(waiting.len())?;

    let mut is_waiting = vec![false; model.nodes.len()];
    waiting.iter().for_each(|constraint| is_waiting[constraint.node] = true);
    let mut ordered = Vec::new();
    while let Some(first) = waiting.first().map(|constraint| constraint.node) {
        let ready: Vec<_> =
            waiting.extract_if(.., |constraint| !inputs(constraint, model).any(|node| is_waiting[node])).collect();
        require!(!ready.is_empty(), "node \"{}\" has a constraint that depends on a cycle", model.nodes[first].name);
        ready.iter().for_each(|constraint| is_waiting[constraint.node] = false);
        ordered.extend(ready);
    }
    Ok(ordered)
}

/// The other nodes whose rotations a constraint reads. Aiming reads positions, which every ancestor moves.
fn inputs(constraint: &Constraint, model: &Model) -> impl Iterator<Item = usize> {
    let Constraint { node, source, kind, .. } = *constraint;
    let aims = matches!(kind, Kind::Aim(_));
    let ancestors = [node, source].into_iter().filter(move |_| aims).flat_map(|node| model.lineage(node).skip(1));
    ancestors.chain((!aims).then_some(source)).filter(move |&input| input != node)
}

fn kind(name: &str, json: &Value) -> Option<Kind> {
    let axis = |key: &str| {
        let name = json[key].as_str()?;
        let axis = Vec3::AXES[['X', 'Y', 'Z'].into_iter().position(|letter| name.ends_with(letter))?];
        Some(if name.starts_with("Negative") { -axis } else { axis })
    };
    match name {
        "rotation" => Some(Kind::Rotation),
        "roll" => axis("rollAxis").map(Kind::Roll),
        "aim" => axis("aimAxis").map(Kind::Aim),
        _ => None,
    }
}
