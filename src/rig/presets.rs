//! The rigs that are built in.

/// A rig embedded from `assets/presets`.
#[derive(Debug, PartialEq)]
pub struct Preset {
    /// As [`Rig::preset`](super::Rig::preset) takes it.
    pub name: &'static str,
    /// Its TOML.
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),* $(,)?) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../assets/presets/", $name, ".toml")) }),*]
    };
}

/// Every preset.
pub const PRESETS: &[Preset] =
    presets!["flat", "cel", "anime", "wing-it", "gooch", "watercolor", "heat", "manga", "sketch", "technical"];

impl Preset {
    /// The name of the preset that is used when no rig is given.
    pub const DEFAULT: &str = "cel";

    /// The preset of exactly this name.
    pub fn find(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name == name)
    }

    /// Its first comment line.
    pub fn description(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix('#')).unwrap_or_default().trim()
    }
}
