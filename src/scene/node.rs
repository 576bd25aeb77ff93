//! The hierarchy that places meshes and joints.

use glam::{Mat4, Quat, Vec3};

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform,
    /// A matrix that `rest` cannot express, such as a shear. It stands for `rest` until a clip moves the node.
    pub matrix: Option<Mat4>,
    /// The rest weight of each morph target of its mesh.
    pub weights: Vec<f32>,
    /// `KHR_node_visibility`. Hiding a node hides its descendants.
    pub visible: bool,
}

/// A node's place in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

#[derive(Clone, Debug)]
pub struct Skin {
    /// Nodes.
    pub joints: Vec<usize>,
    /// The inverse bind matrix of each joint.
    pub joint_from_mesh: Vec<Mat4>,
}

/// The rotation with these components, which need not have unit length.
pub(super) fn unit_rotation(xyzw: glam::Vec4) -> Quat {
    Quat::from_vec4(xyzw.normalize_or(glam::Vec4::W))
}

/// The rotation in a matrix that may also scale, mirror or flatten.
pub(super) fn rotation_of(matrix: &Mat4) -> Quat {
    unit_rotation(matrix.to_scale_rotation_translation().1.into())
}
