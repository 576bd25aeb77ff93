//! The working state of a model while it is being posed.

use glam::{Mat4, Quat, Vec3};

use super::{Model, Transform, node::rotation_of};

#[derive(Clone, Debug)]
pub(super) struct Posture {
    /// For each node, its place in its parent.
    pub locals: Vec<Transform>,
    /// For each node, its matrix in the model's space, as of the last update.
    pub globals: Vec<Mat4>,
    /// For each node, its morph weights.
    pub weights: Vec<Vec<f32>>,
    /// The weight of each VRM expression.
    pub expressions: Vec<f32>,
    /// Turns +Z to where a VRM looks, from its head.
    pub gaze: Quat,
}

impl Posture {
    pub fn rest(model: &Model) -> Self {
        let mut posture = Self {
            locals: model.nodes.iter().map(|node| node.rest).collect(),
            globals: vec![Mat4::IDENTITY; model.nodes.len()],
            weights: model.nodes.iter().map(|node| node.weights.clone()).collect(),
            expressions: vec![0.0; model.vrm.expressions.len()],
            gaze: Quat::IDENTITY,
        };
        posture.update(model, &model.node_order);
        posture
    }

    /// Works out the matrices of these nodes, which come parents first.
    pub fn update(&mut self, model: &Model, nodes: &[usize]) {
        for &index in nodes {
            let (node, local) = (&model.nodes[index], self.locals[index]);
            let matrix = node.matrix.filter(|_| local == node.rest).unwrap_or_else(|| local.matrix());
            self.globals[index] = self.parent_matrix(model, index) * matrix;
        }
    }

    /// Works out the matrices of a node and its ancestors.
    pub fn update_lineage(&mut self, model: &Model, node: usize) {
        let mut lineage: Vec<usize> = model.lineage(node).collect();
        lineage.reverse();
        self.update(model, &lineage);
    }

    /// Adds a rotation about the model's axes, as they lay in the node's parent at the last update.
    pub fn turn(&mut self, model: &Model, node: usize, turn: Quat) {
        let parent = rotation_of(&self.parent_matrix(model, node));
        self.locals[node].rotation = parent.inverse() * turn * parent * self.locals[node].rotation;
    }

    pub fn position(&self, node: usize) -> Vec3 {
        self.globals[node].w_axis.truncate()
    }

    pub fn parent_matrix(&self, model: &Model, node: usize) -> Mat4 {
        model.nodes[node].parent.map_or(model.facing, |parent| self.globals[parent])
    }
}
