//! What a rig asks for that the models do not have.

use super::Stage;
use crate::{
    rig::{
        Entry, Origin, Rig, Scope,
        keys::{Param, Placement},
    },
    scene::UnknownName,
};

const MAX_LISTED: usize = 40;

impl Stage {
    /// A message for each pattern or name that matches nothing here. A preset's are left out.
    ///
    /// None is an error, because one rig serves many characters.
    pub fn unmatched(&self, rig: &Rig) -> Vec<String> {
        let (mut seen, mut notices) = (Vec::new(), Vec::new());
        for entry in rig.entries().filter(|entry| !matches!(entry.origin, Origin::Preset { .. })) {
            if let Some(problem) = self.unmatched_pattern(&entry.scope).or_else(|| self.unmatched_name(entry))
                && !seen.contains(&problem)
            {
                notices.push(entry.origin.prefix() + &problem);
                seen.push(problem);
            }
        }
        notices
    }

    fn unmatched_pattern(&self, scope: &Scope) -> Option<String> {
        let models = self.models().map(|(_, model)| &**model);
        let names: Vec<&str> = match scope {
            Scope::All | Scope::Models(_) => self.models().map(|(name, _)| name).collect(),
            Scope::Objects(_) => models.flat_map(|model| &model.objects).map(|object| &*object.name).collect(),
            Scope::Materials(_) => models.flat_map(|model| &model.materials).map(|material| &*material.name).collect(),
        };
        let (section, pattern) = (scope.section()?, scope.pattern()?);
        let unmatched = !names.iter().any(|name| scope.matches(name));
        unmatched.then(|| format!("`{pattern}` matches none of the {section}; {}", list(pattern, names.into_iter())))
    }

    /// A morph, expression, variant or scene that none of the entry's models has.
    fn unmatched_name(&self, entry: &Entry) -> Option<String> {
        let mut placement = Placement::default();
        placement.set(&entry.parts(), &entry.track.at(0.0))?;
        let models = self.models().filter(|(name, _)| entry.scope.matches(name));
        let unknown: Vec<_> = models.map(|(_, model)| model.unknown_names(&placement).pop()).collect::<Option<_>>()?;
        let UnknownName { key, name, .. } = unknown.first()?;
        let known = unknown.iter().flat_map(|unknown| &unknown.known).map(String::as_str);
        Some(format!("`{name}` matches no {}; {}", key.trim_end_matches('s'), list(name, known)))
    }
}

/// The names there are. Of very many, those most like `wanted`.
pub(super) fn list<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
    let rest = names.len().saturating_sub(MAX_LISTED);
    if rest > 0 {
        names.sort_by_cached_key(|name| strsim::levenshtein(&name.to_lowercase(), &wanted.to_lowercase()));
    }
    let listed = names.iter().take(MAX_LISTED).map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match (names.len(), rest) {
        (0, _) => "there are none".into(),
        (_, 0) => format!("there are: {listed}"),
        _ => format!("there are: {listed} and {rest} more, which `celwright info` lists"),
    }
}
