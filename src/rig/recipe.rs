//! A rig as the command line gives it.

use std::path::PathBuf;

use super::{Preset, Rig, RigError};

/// All that it takes to load a rig, or to load it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// Presets or files; later wins. None stands for the default preset.
    pub rigs: Vec<PathBuf>,
    /// For [`Rig::set`], over the rigs.
    pub assignments: Vec<String>,
}

impl Recipe {
    pub fn of(name_or_path: impl Into<PathBuf>) -> Self {
        Self { rigs: vec![name_or_path.into()], assignments: Vec::new() }
    }

    pub fn load(&self) -> Result<Rig, RigError> {
        let mut rigs = self.rigs.iter().map(Rig::open);
        let mut rig = rigs.next().unwrap_or_else(|| Rig::preset(Preset::DEFAULT))?;
        rigs.try_for_each(|later| later.map(|later| rig.overlay(later)))?;
        self.assignments.iter().try_for_each(|assignment| rig.set(assignment))?;
        Ok(rig)
    }
}
