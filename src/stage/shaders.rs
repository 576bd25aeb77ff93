//! Reads and compiles the shaders that a rig names, once each.

use std::{collections::BTreeMap, sync::Arc};

use super::{Stage, StageError, files::unreadable};
use crate::{
    custom::{Program, ShaderError, Sources},
    rig::{Rig, keys::ShaderFile},
    scene::{self, LoadError},
    shot::{Custom, Shot},
};

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Shaders {
    pub texts: BTreeMap<String, String>,
    last_good: Option<Arc<Program>>,
    last_tried: Option<(Sources, Result<(), ShaderError>)>,
}

impl Shaders {
    pub fn text(&self, path: &str) -> Result<String, LoadError> {
        self.texts.get(path).cloned().map_or_else(|| scene::read_text(path, MAX_BYTES), Ok)
    }

    fn update(&mut self, rig: &Rig, shading: Vec<String>, filter: Option<String>) -> Result<(), StageError> {
        let mut texts = BTreeMap::new();
        for path in shading.iter().chain(&filter) {
            texts.insert(path.clone(), self.text(path).map_err(|cause| unreadable(rig, path, cause))?);
        }
        self.texts = texts.clone();
        let properties = rig.properties().into_iter().map(|(name, kind)| (name.into(), kind)).collect();
        let sources = Sources { texts, shading, filter, properties };
        let outcome = match self.last_tried.take() {
            Some((tried, outcome)) if tried == sources => outcome,
            _ => Program::compile(&sources).map(|program| self.last_good = Some(program.into())),
        };
        Ok(self.last_tried.insert((sources, outcome)).1.clone()?)
    }
}

impl Stage {
    /// Gives a shot its shaders or, on failure, the last that compiled.
    pub(super) fn supply_shaders(&mut self, rig: &Rig, shot: &mut Shot) -> Result<(), StageError> {
        let path = |file: &ShaderFile| file.is_given().then(|| file.0.clone());
        let mut shading: Vec<_> = shot.styles.iter().filter_map(|style| path(&style.shading.shader)).collect();
        shading.sort();
        shading.dedup();
        let filter = path(&shot.settings.filter.shader);
        if shading.is_empty() && filter.is_none() {
            return Ok(());
        }
        let outcome = self.shaders.update(rig, shading, filter);
        let properties = rig.style_table(shot.seconds).general.properties;
        shot.custom = self.shaders.last_good.clone().map(|program| Custom { program, properties });
        outcome
    }
}
