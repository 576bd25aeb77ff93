//! The working state of a model while it is being posed.

use glam::Mat4;

use super::{Model, Transform};

#[derive(Clone, Debug)]
pub(super) struct Posture {
    /// For each node, its place in its parent.
    pub locals: Vec<Transform>,
    /// For each node, its matrix in the model's space, as of the last update.
    pub globals: Vec<Mat4>,
    /// For each node, its morph weights.
    pub weights: Vec<Vec<f32>>,
}

impl Posture {
    pub fn rest(model: &Model) -> Self {
        let mut posture = Self {
            locals: model.nodes.iter().map(|node| node.rest).collect(),
            globals: vec![Mat4::IDENTITY; model.nodes.len()],
            weights: model.nodes.iter().map(|node| node.weights.clone()).collect(),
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

    pub fn parent_matrix(&self, model: &Model, node: usize) -> Mat4 {
        model.nodes[node].parent.map_or(Mat4::IDENTITY, |parent| self.globals[parent])
    }
}
