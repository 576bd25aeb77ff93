//! Rigs as TOML: complete, or as edits to the user's own file.

use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{
    Entry, Origin, Problem, Rig, RigError, Scope, Source, Track, VERSION, comments, declarations,
    literal::{self, dotted, format_track},
    paths, read, schema,
};
use crate::files;

impl Rig {
    /// Every key with its value, then the overrides: a rig with no parent that draws the same picture.
    pub fn to_toml(&self) -> String {
        let mut tables = vec![(Vec::new(), format!("version = {VERSION}\n"))];
        let general = declarations().iter().filter(|declared| declared.group.allows(&Scope::All));
        for path in general.flat_map(|declared| self.paths(declared)) {
            let (Some(track), Some((name, table))) = (self.general_track(&path), path.split_last()) else { continue };
            let line = format!("{} = {}\n", dotted(&[name]), format_track(&track));
            match tables.iter_mut().find(|(known, _)| known == table) {
                Some((_, text)) => text.push_str(&line),
                None => tables.push((table.to_vec(), format!("\n[{}]\n{line}", dotted(table)))),
            }
        }
        let mut flattened = Self::default();
        flattened.overlay(self.clone());
        tables.into_iter().map(|(_, text)| text).collect::<String>() + &overrides_in_order(&flattened.own, None)
    }

    /// Writes what differs from the parent. The comments and order of the file that was opened are kept.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), RigError> {
        let path = path.as_ref();
        let failed = |cause| Problem::Save { path: path.into(), cause }.at(Origin::Caller);
        let earlier = self.document.as_ref().map_or("", |(_, text)| text);
        let mut document: DocumentMut = earlier.parse().expect("it was parsed when it was read");
        files::prepare(path).map_err(failed)?;
        self.write_header(&mut document, paths::folder_of(path));
        self.write_entries(&mut document, paths::folder_of(path));

        let line_end = if earlier.contains("\r\n") { "\r\n" } else { "\n" };
        let as_rig = |text: String| {
            let text = comments::restore(earlier, &text).replace("\r\n", "\n").replace('\n', line_end);
            read::from_text(path, text, &mut vec![])
        };
        let mut saved = as_rig(document.to_string())?;
        if saved.rivals() != self.rivals() {
            document.retain(|name, _| !Scope::SECTIONS.contains(&name));
            saved = as_rig(document.to_string() + &overrides_in_order(&self.own, Some(paths::folder_of(path))))?;
        }
        let text = saved.document.as_ref().map_or("", |(_, text)| text);
        files::write_whole(path, text.as_bytes()).map_err(failed)?;
        *self = saved;
        Ok(())
    }

    /// What a key is for everything, whether stated or not.
    fn general_track(&self, path: &[&str]) -> Option<Track> {
        let stated = self.entries().rfind(|entry| entry.is_for(&Scope::All, path));
        stated.map(|entry| entry.track.clone()).or_else(|| self.get(&Scope::All, path, 0.0).map(Track::from))
    }

    fn write_header(&self, document: &mut DocumentMut, folder: &Path) {
        document.entry("version").or_insert(toml_edit::value(VERSION));
        let written = document.get("extends").and_then(Item::as_str);
        let leads_to =
            |parent: &Path| written.is_some_and(|name| files::identity(&paths::join(folder, name)) == parent);
        let name = match &self.parent {
            Some(Source::Preset(preset)) if written != Some(preset.name) => preset.name.into(),
            Some(Source::File(parent)) if !leads_to(parent) => paths::relative(parent, folder),
            Some(_) => return,
            None => return drop(document.remove("extends")),
        };
        assign(document.as_table_mut(), &["extends"], name.into());
    }

    fn write_entries(&self, document: &mut DocumentMut, folder: &Path) {
        let earlier = document.clone();
        let mut untouched = Vec::new();
        for statement in read::statements(earlier.as_table()) {
            let (scope, path) = Scope::split(&statement.path);
            let (Some(declared), Ok(toml)) = (schema::find(path), statement.item.clone().into_value()) else {
                if read::first_of_named(path).is_some_and(|first| self.get(&scope, &first, 0.0).is_none()) {
                    remove(document.as_table_mut(), &statement.path);
                }
                continue;
            };
            let written =
                literal::read_track(&declared.key, &toml).and_then(|track| literal::check(&declared.key, track));
            let written = written.map(|track| paths::anchored(&declared.key, track, folder));
            match self.own.iter().find(|entry| entry.is_for(&scope, path)) {
                Some(entry) if written.is_ok_and(|track| track == entry.track) => untouched.push(entry),
                Some(entry) if !self.repeats_parent(entry) => {}
                _ => remove(document.as_table_mut(), &statement.path),
            }
        }
        for entry in self.own.iter().filter(|entry| !untouched.contains(entry) && !self.repeats_parent(entry)) {
            let value = format_track(&entry.track_from(folder)).parse().expect("tracks are formatted as TOML");
            assign(document.as_table_mut(), &entry.scope.qualify(&entry.path), value);
        }
    }

    /// The overrides that matter, with those of one key together. Only their order among themselves counts.
    fn rivals(&self) -> Vec<&Entry> {
        let matters = |entry: &&Entry| entry.scope != Scope::All && !self.repeats_parent(entry);
        let mut overrides: Vec<_> = self.own.iter().filter(matters).collect();
        overrides.sort_by_key(|entry| (entry.scope.strength(), &entry.path));
        overrides
    }

    fn repeats_parent(&self, entry: &Entry) -> bool {
        if entry.scope == Scope::All {
            let parent = Self { inherited: self.inherited.clone(), ..Self::default() };
            return parent.general_track(&entry.parts()).as_ref() == Some(&entry.track);
        }
        // An override that repeats the parent's still matters if another comes between them.
        let rivals =
            self.entries().filter(|other| other.path == entry.path && other.scope.section() == entry.scope.section());
        rivals.take_while(|other| !std::ptr::eq(*other, entry)).last() == Some(entry)
    }
}

/// Dotted keys can take any order, which tables cannot. Paths start from `folder`, or are absolute.
fn overrides_in_order(entries: &[Entry], folder: Option<&Path>) -> String {
    let section = |name: &str| {
        let line = |entry: &Entry| {
            let track = folder.map_or_else(|| entry.track.clone(), |folder| entry.track_from(folder));
            format!("{} = {}\n", dotted(&entry.scope.qualify(&entry.path)[1..]), format_track(&track))
        };
        let lines: String = entries.iter().filter(|entry| entry.scope.section() == Some(name)).map(line).collect();
        if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
    };
    Scope::SECTIONS.map(section).concat()
}

/// Keeps the comments round an earlier value.
fn assign(table: &mut dyn TableLike, path: &[&str], mut value: toml_edit::Value) {
    match path {
        [] => {}
        [name] => match table.get_mut(name).and_then(Item::as_value_mut) {
            Some(earlier) => {
                *value.decor_mut() = earlier.decor().clone();
                *earlier = value;
            }
            None => drop(table.insert(name, Item::Value(value))),
        },
        [name, rest @ ..] => {
            if !table.contains_key(name) {
                let mut inner = Table::new();
                inner.set_implicit(true);
                table.insert(name, Item::Table(inner));
            }
            if let Some(inner) = table.get_mut(name).and_then(Item::as_table_like_mut) {
                assign(inner, rest, value);
            }
        }
    }
}

/// Also removes the tables that this leaves empty.
fn remove(table: &mut dyn TableLike, path: &[&str]) {
    let [name, rest @ ..] = path else { return };
    if let Some(inner) = table.get_mut(name).and_then(Item::as_table_like_mut) {
        remove(inner, rest);
        if !inner.is_empty() {
            return;
        }
    }
    table.remove(name);
}
