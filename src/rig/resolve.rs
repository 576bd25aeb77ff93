//! From what a rig states to the parameters of one moment.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Entry, Group, Rig, Scope,
    entry::Glob,
    keys::{Param, Placement, Region, Settings, Style},
};

/// The names that overrides are matched against.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    pub model: &'a str,
    pub object: &'a str,
    pub material: &'a str,
}

impl<'a> Surface<'a> {
    /// The name that a scope looks at.
    pub fn name(&self, scope: &Scope) -> &'a str {
        match scope {
            Scope::Objects(_) => self.object,
            Scope::Materials(_) => self.material,
            _ => self.model,
        }
    }

    /// Whether its names are among those that a region is limited to.
    pub fn has(&self, region: &Region) -> bool {
        let patterns = [(&region.model, self.model), (&region.object, self.object), (&region.material, self.material)];
        !region.is_empty() && patterns.into_iter().all(|(pattern, name)| Glob::new(pattern).matches(name))
    }
}

/// What overrides are matched against, apart from names. The default is a character, outside any region.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role<'a> {
    pub scenery: bool,
    pub region: Option<&'a str>,
}

#[doc(hidden)]
impl Rig {
    pub fn settings(&self, seconds: f32) -> Settings {
        let mut settings = apply(Settings::default(), self.weakest_first(Group::Picture), seconds);
        settings.lights.retain(|_, light| light.enabled);
        settings
    }

    pub fn placement(&self, model: &str, seconds: f32) -> Placement {
        let entries = self.weakest_first(Group::Model).into_iter().filter(|entry| entry.scope.matches(model));
        apply(Placement::default(), entries, seconds)
    }

    /// The regions with their names, in alphabetical order. Where two overlap, the later holds.
    pub fn regions(&self, seconds: f32) -> Vec<(&str, Region)> {
        let scopes = self.entries().map(|entry| &entry.scope).filter(|scope| matches!(scope, Scope::Regions(_)));
        let region = |name| {
            let own = |entry: &&Entry| entry.group == Group::Region && entry.scope.pattern() == Some(name);
            (name, apply(Region::default(), self.entries().filter(own), seconds))
        };
        scopes.filter_map(Scope::pattern).collect::<BTreeSet<_>>().into_iter().map(region).collect()
    }

    /// The style of one surface of a character. For many, [`Rig::style_table`] is quicker.
    pub fn style(&self, surface: Surface, seconds: f32) -> Style {
        let mut table = self.style_table(seconds);
        let index = table.index(surface, Role::default());
        table.styles.swap_remove(index)
    }

    pub fn style_table(&self, seconds: f32) -> StyleTable<'_> {
        let (general, overrides): (Vec<_>, Vec<_>) =
            self.weakest_first(Group::Surface).into_iter().partition(|entry| entry.scope == Scope::All);
        let runs = overrides.chunk_by(|a, b| a.scope == b.scope);
        StyleTable {
            seconds,
            general: apply(Style::default(), general, seconds),
            overrides: runs.map(|run| (run[0].scope.glob(), run.to_vec())).collect(),
            known: FxHashMap::default(),
            styles: Vec::new(),
        }
    }

    /// The time of the last keyframe, or 0.
    pub fn duration(&self) -> f32 {
        self.entries().flat_map(|entry| entry.track.keyframes()).map(|keyframe| keyframe.seconds).fold(0.0, f32::max)
    }

    fn weakest_first(&self, group: Group) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.entries().filter(|entry| entry.group == group).collect();
        entries.sort_by_key(|entry| entry.scope.strength());
        entries
    }
}

fn apply<'a, T: Param>(mut params: T, entries: impl IntoIterator<Item = &'a Entry>, seconds: f32) -> T {
    for entry in entries {
        params.set(&entry.parts(), &entry.track.at(seconds)).expect("entries are checked when they are made");
    }
    params
}

/// The distinct styles of the surfaces that it has been asked about, at one moment.
pub struct StyleTable<'a> {
    seconds: f32,
    /// What holds for everything.
    pub general: Style,
    /// Runs of entries with one scope, weakest first.
    overrides: Vec<(Glob, Vec<&'a Entry>)>,
    /// From the overrides that match a surface to its style.
    known: FxHashMap<Vec<usize>, usize>,
    pub styles: Vec<Style>,
}

impl StyleTable<'_> {
    /// Where this surface's style is in [`StyleTable::styles`].
    pub fn index(&mut self, surface: Surface, role: Role) -> usize {
        let matches = |&run: &usize| {
            let (glob, entries) = &self.overrides[run];
            match &entries[0].scope {
                Scope::Characters => !role.scenery,
                Scope::Scenery => role.scenery,
                Scope::Regions(name) => role.region == Some(name),
                scope => glob.matches(surface.name(scope)),
            }
        };
        let matching: Vec<usize> = (0..self.overrides.len()).filter(matches).collect();
        *self.known.entry(matching).or_insert_with_key(|matching| {
            let entries = matching.iter().flat_map(|&run| self.overrides[run].1.iter().copied());
            let mut style = apply(self.general.clone(), entries, self.seconds);
            style.ramp.stops.retain(|_, stop| stop.enabled);
            self.styles.iter().position(|known| *known == style).unwrap_or_else(|| {
                self.styles.push(style);
                self.styles.len() - 1
            })
        })
    }
}
