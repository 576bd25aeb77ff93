//! What a rig asks for that the models do not have.

use super::{Stage, names::list};
use crate::{
    rig::{
        Entry, Glob, Origin, Rig, Scope,
        keys::{Param, Placement},
    },
    scene::UnknownName,
};

impl Stage {
    /// A message for each pattern or name that matches nothing here. A preset's are left out.
    ///
    /// None is an error, because one rig serves many characters.
    pub fn unmatched(&self, rig: &Rig) -> Vec<String> {
        let (mut seen, mut notices) = (Vec::new(), Vec::new());
        for entry in rig.entries().filter(|entry| !matches!(entry.origin, Origin::Preset { .. })) {
            let in_scope = self.unmatched_pattern(&entry.scope).or_else(|| self.unmatched_region(rig, &entry.scope));
            let in_value = || entry.track.texts().find_map(|text| self.unmatched_text(entry, text));
            if let Some(problem) = in_scope
                .or_else(in_value)
                .or_else(|| self.unmatched_name(entry))
                .or_else(|| self.unread_property(rig, entry))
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
            Scope::All | Scope::Characters | Scope::Scenery | Scope::Regions(_) => return None,
            Scope::Models(_) => self.models().map(|(name, _)| name).collect(),
            Scope::Objects(_) => models.flat_map(|model| &model.objects).map(|object| &*object.name).collect(),
            Scope::Materials(_) => models.flat_map(|model| &model.materials).map(|material| &*material.name).collect(),
        };
        let (section, pattern) = (scope.section()?, scope.pattern()?);
        let unmatched = !names.iter().any(|name| scope.matches(name));
        unmatched.then(|| format!("`{pattern}` matches none of the {section}; {}", list(pattern, names.into_iter())))
    }

    /// A key whose value is a name or a pattern.
    fn unmatched_text(&self, entry: &Entry, text: &str) -> Option<String> {
        match entry.parts()[..] {
            ["model"] => self.unmatched_pattern(&Scope::Models(text.into())),
            ["object"] | ["lights", _, "objects"] => self.unmatched_pattern(&Scope::Objects(text.into())),
            ["material"] => self.unmatched_pattern(&Scope::Materials(text.into())),
            ["shading", "bone"] if !text.is_empty() => {
                let nodes = || self.models().flat_map(|(_, model)| model.node_names()).map(|(name, _)| name);
                nodes()
                    .all(|name| name != text)
                    .then(|| format!("`{text}` is no joint or node; {}", list(text, nodes())))
            }
            _ => None,
        }
    }

    fn unmatched_region(&self, rig: &Rig, scope: &Scope) -> Option<String> {
        let Scope::Regions(wanted) = scope else { return None };
        let (name, region) = rig.regions(0.0).into_iter().find(|(name, _)| name == wanted)?;
        if region.is_empty() {
            return Some(format!("the region `{name}` has neither `islands` nor a `mask`, so it covers nothing"));
        }
        let last = region.islands.0.iter().map(|run| *run.end()).max()?;
        let models = self.models().filter(|(name, _)| Glob::new(&region.model).matches(name));
        let count = models.map(|(_, model)| model.island_count()).max()?;
        (last > count).then(|| {
            format!("there is no island {last}; there are 1 to {count}, which `celwright info --islands` lists")
        })
    }

    /// A property, or a range for one, whose name is in none of the rig's shaders.
    fn unread_property(&self, rig: &Rig, entry: &Entry) -> Option<String> {
        let name = entry.property().or_else(|| (entry.path[0] == "ranges").then(|| entry.path[1].as_str()))?;
        let files =
            rig.entries().filter(|entry| entry.path.last().is_some_and(|key| key == "shader")).flat_map(Entry::files);
        let texts = files.map(|path| self.shaders.text(path).ok()).collect::<Option<Vec<_>>>()?.join(" ");
        let words = || {
            texts
                .split("properties.")
                .skip(1)
                .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
        };
        (!texts.is_empty() && words().all(|word| word != name))
            .then(|| format!("`{name}` is no property that a shader reads; {}", list(name, words())))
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
