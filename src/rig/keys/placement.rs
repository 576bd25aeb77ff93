//! Keys that place and pose a whole model.

use std::collections::BTreeMap;

use glam::Vec3;

params! {
    /// The keys that place and pose a model. They can be given for all models or under `models`.
    pub struct Placement {
        /// Where the model's origin stands, in the file's units.
        position: Vec3 = Vec3::ZERO;
        /// Degrees about X, Y and Z.
        rotation: Vec3 = Vec3::ZERO, -360.0..=360.0;
        /// How many times larger than in the file.
        scale: f32 = 1.0, 0.0001..=10000.0;
        /// The weight of the morph targets of this name, in place of the file's or the clip's.
        morphs: BTreeMap<String, f32> = BTreeMap::new(), -2.0..=2.0;
        /// The weight of the VRM expression of this name, such as happy or blink, in place of the clip's.
        expressions: BTreeMap<String, f32> = BTreeMap::new(), 0.0..=1.0;
        /// Degrees that the joint, node or VRM bone of this name turns about its own X, Y and Z, on top of the clip.
        joints: BTreeMap<String, Vec3> = BTreeMap::new(), -360.0..=360.0;
        gaze: Gaze = Gaze::default();
        /// For how many frames each pose is held: 2 animates on twos, while the camera moves on ones.
        hold: u32 = 1, 1.0..=240.0;
        /// Whether a VRM's hair and clothes swing.
        springs: bool = true;
        /// The material variant to wear. Empty for the file's own materials.
        variant: String = String::new();
        /// The name or index of the scene to show. Empty for the file's choice.
        scene: String = String::new();
    }

    /// Where a VRM's eyes look, from its head. It adds to the clip's gaze.
    pub struct Gaze {
        /// Degrees that a VRM's eyes turn to its left.
        yaw: f32 = 0.0, -90.0..=90.0;
        /// Degrees that a VRM's eyes turn up.
        pitch: f32 = 0.0, -90.0..=90.0;
    }
}
