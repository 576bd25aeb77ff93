//! The pictures in `assets/fonts/icons.ttf`, as text.

pub const WARNING: &str = "\u{e002}";
pub const PAUSE: &str = "\u{e034}";
pub const PLAY: &str = "\u{e037}";
pub const RESET: &str = "\u{e042}";
pub const REWIND: &str = "\u{e045}";
pub const CAMERA: &str = "\u{e04b}";
pub const ADD: &str = "\u{e145}";
pub const FILE: &str = "\u{e24d}";
pub const FOLDER: &str = "\u{e2c7}";
pub const RIM: &str = "\u{e3a8}";
pub const LIGHT: &str = "\u{e430}";
pub const POINTER: &str = "\u{e569}";
pub const CLOSE: &str = "\u{e5cd}";
pub const UP: &str = "\u{e5d8}";
pub const POSE: &str = "\u{e84e}";
pub const SHOWN: &str = "\u{e8f4}";
pub const HIDDEN: &str = "\u{e8f5}";
