//! A rig is a look plus its lighting, apart from any model.

pub mod keys;
