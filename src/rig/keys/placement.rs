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
    }
}
