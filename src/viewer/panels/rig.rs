//! The Rig panel: every declared key of the picture and its surfaces, in sections.

use imgui::Ui;

use super::{
    commands, ramp,
    row::{Row, Rows},
    widgets::{self, icon_button, literal, words},
};
use crate::{
    rig::{
        Declared, Entry, Group, Scope, declarations,
        keys::{Key, Leaf, LightKind, ShadingModel, Value},
    },
    viewer::{
        desk::{Action, Desk},
        icons, theme,
    },
};

/// The sections that most looks are made in. They come first, with those of the shading models in use after `cel`.
const FOREMOST: [&str; 11] =
    ["", "properties", "shading", "cel", "ramp", "lights", "lines", "rim", "rim2", "hatch", "background"];
const OPEN_AT_FIRST: [&str; 2] = ["properties", "cel"];

/// A key under the name that it has in this rig.
struct Named {
    declared: &'static Declared,
    path: Vec<String>,
}

impl Named {
    fn section(&self) -> &str {
        if self.path.len() > 1 { &self.path[0] } else { "" }
    }

    /// The table between its section and its own name, such as a light.
    fn table(&self) -> &[String] {
        &self.path[..self.path.len() - 1]
    }

    /// The key that says whether its table is in use, if the table has one.
    fn enabled(&self) -> Vec<&str> {
        [parts(self.table()), vec!["enabled"]].concat()
    }
}

fn parts(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

pub fn show(ui: &Ui, desk: &mut Desk, rows: &mut Rows, search: &mut String) {
    scopes(ui, desk);
    if std::mem::take(&mut desk.wants_search) {
        ui.set_keyboard_focus_here();
    }
    widgets::search_box(ui, search, "Search the keys");
    let scope = desk.selection.scope.clone();
    let keys = keys(desk, &scope, search);
    let Some(_list) = ui.child_window("keys").begin() else { return };
    if keys.is_empty() {
        widgets::hint(ui, "No key matches.");
    }
    for section in keys.chunk_by(|a, b| a.section() == b.section()) {
        match section[0].section() {
            _ if !search.trim().is_empty() => found(ui, desk, rows, &scope, section),
            "" => section.iter().for_each(|key| row(ui, desk, rows, &scope, key)),
            name => {
                let is_changed = |entry: &Entry| entry.scope == scope && entry.path[0] == name;
                let is_changed = desk.look.rig.own_entries().iter().any(is_changed);
                let is_the_model = desk.get(&scope, &["shading", "model"]) == Some(Value::Text(name.into()));
                if widgets::section(ui, &words(name), is_the_model || OPEN_AT_FIRST.contains(&name), is_changed) {
                    let _id = ui.push_id(name);
                    contents(ui, desk, rows, &scope, section);
                    ui.spacing();
                }
            }
        }
    }
}

/// The keys on show, with those of one table together.
fn keys(desk: &Desk, scope: &Scope, search: &str) -> Vec<Named> {
    let declared = [Group::Region, Group::Surface, Group::Picture].into_iter().filter(|group| group.allows(scope));
    let declared = declared.flat_map(|group| declarations().iter().filter(move |declared| declared.group == group));
    let named = declared.flat_map(|declared| {
        let paths = desk.look.rig.paths_in(scope, declared).into_iter();
        paths.map(move |path| Named { declared, path: path.into_iter().map(String::from).collect() })
    });
    let mut keys: Vec<_> = named.collect();
    // Words of the help count only where no name has them, which keeps a search for a name exact.
    let by_name = |key: &Named| widgets::matches(search, &key.path.join("."));
    let has_name = keys.iter().any(by_name);
    keys.retain(|key| if has_name { by_name(key) } else { widgets::matches(search, key.declared.key.help) });
    let mut sections: Vec<_> = keys.iter().map(|key| key.section().to_owned()).collect();
    sections.dedup();
    sections.retain(|section| !search.trim().is_empty() || is_in_use(desk, scope, section));
    keys.retain(|key| sections.iter().any(|section| section == key.section()));
    let first = |same: &dyn Fn(&Named) -> bool| keys.iter().position(same);
    let rank = |key: &Named| {
        let section = if is_shading_model(key.section()) { "cel" } else { key.section() };
        let foremost = FOREMOST.iter().position(|&name| name == section).unwrap_or(FOREMOST.len());
        (foremost, first(&|k| k.section() == key.section()), first(&|k| k.table() == key.table()))
    };
    let mut ranked: Vec<_> = keys.iter().map(rank).collect::<Vec<_>>().into_iter().zip(keys).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, key)| key).collect()
}

fn is_shading_model(name: &str) -> bool {
    ShadingModel::from_value(&Value::Text(name.into())).is_some()
}

/// Leaves out the keys of shading models that nothing has, and hiding everything. A search still finds them.
fn is_in_use(desk: &Desk, scope: &Scope, section: &str) -> bool {
    let named = Value::Text(section.into());
    match section {
        "" => *scope != Scope::All,
        _ if !is_shading_model(section) => true,
        // Hair is built on the cel tones, and MToon is one click from them.
        "cel" if ["hair", "mtoon"].into_iter().any(|model| is_in_use(desk, scope, model)) => true,
        _ => {
            shading_models(desk).into_iter().flatten().any(|model| model.to_value() == named)
                || desk.get(scope, &["shading", "model"]) == Some(named)
        }
    }
}

/// What each selected part is shaded with, if any is selected.
fn shading_models(desk: &Desk) -> Option<impl Iterator<Item = ShadingModel>> {
    let shot = desk.canvas.shot()?;
    let mut parts = desk.selection.parts(&desk.stage, shot).peekable();
    parts.peek()?;
    Some(parts.map(|part| part.style(shot).shading_model(part.material())))
}

fn row(ui: &Ui, desk: &mut Desk, rows: &mut Rows, scope: &Scope, key: &Named) {
    let path = parts(&key.path);
    let key = desk.look.rig.key(key.declared, &path);
    rows.show(ui, desk, &words(path[path.len() - 1]), Row { scope, path: &path, key: &key });
}

fn found(ui: &Ui, desk: &mut Desk, rows: &mut Rows, scope: &Scope, section: &[Named]) {
    for table in section.chunk_by(|a, b| a.table() == b.table()) {
        ui.text_disabled(literal(&words(&table[0].table().join(" / "))));
        table.iter().for_each(|key| row(ui, desk, rows, scope, key));
    }
}

fn contents(ui: &Ui, desk: &mut Desk, rows: &mut Rows, scope: &Scope, section: &[Named]) {
    let camera = desk.look.rig.settings(desk.playback.seconds()).camera;
    match section[0].section() {
        "cel" => {
            let models: Vec<_> = shading_models(desk).into_iter().flatten().collect();
            if models.contains(&ShadingModel::MToon) {
                widgets::hint(ui, "MToon materials have tones of their own.");
                if ui.button_with_size("Shade them with these keys", [-1.0, 0.0]) {
                    desk.set(scope, &["shading", "model"], ShadingModel::Cel.to_value());
                }
            }
            ramp::tones(ui, desk, scope);
        }
        "ramp" => ramp::stops(ui, desk, scope, &mut rows.stop),
        "camera" if desk.free_view.is_some() => {
            widgets::hint(ui, "You are looking from a free view, which the rig does not hold.");
            commands::button(ui, desk, "Keep this view", Action::KeepView, -1.0);
        }
        _ => {}
    }
    for table in section.chunk_by(|a, b| a.table() == b.table()) {
        let is_removed = desk.get(scope, &table[0].enabled()) == Some(Value::Bool(false));
        match table[0].table() {
            [ramp, _, stop] if ramp == "ramp" && *stop != rows.stop && !is_removed => continue,
            [_, _, ..] => table_heading(ui, desk, scope, &table[0], is_removed),
            _ if section[0].table().len() > 1 => ui.text_disabled("All of them"),
            _ => {}
        }
        for key in table {
            if !is_removed && is_worth_a_row(desk, key) {
                row(ui, desk, rows, scope, key);
            }
        }
    }
    if section[0].declared.key.path.get(1) == Some(&Key::NAME) && section[0].path.len() > 2 {
        add_button(ui, desk, scope, section);
    }
    if camera != desk.look.rig.settings(desk.playback.seconds()).camera {
        desk.use_camera(None);
    }
}

/// Leaves out what a light's kind ignores, and `enabled`, which the heading's button stands for.
fn is_worth_a_row(desk: &Desk, key: &Named) -> bool {
    let kind = |light| LightKind::from_value(&desk.get(&Scope::All, &["lights", light, "kind"])?);
    match parts(&key.path)[..] {
        ["lights", light, "distance" | "position" | "range"] => kind(light) != Some(LightKind::Directional),
        ["lights", light, "cone" | "cone_softness"] => kind(light) == Some(LightKind::Spot),
        _ => key.path != key.enabled(),
    }
}

fn table_heading(ui: &Ui, desk: &mut Desk, scope: &Scope, key: &Named, is_removed: bool) {
    let (table, name) = (parts(key.table()), words(&key.path[key.path.len() - 2]));
    let _id = ui.push_id(table.join("."));
    ui.align_text_to_frame_padding();
    ui.text_disabled(if is_removed { name + " (removed)" } else { name });
    if !key.declared.key.path.contains(&Key::NAME) {
        return;
    }
    ui.same_line_with_pos(ui.content_region_max()[0] - ui.frame_height());
    match is_removed {
        true if icon_button(ui, icons::RESET, theme::ACCENT, "Bring it back") => {
            desk.toggle(scope, &key.enabled(), Value::Bool(true));
        }
        false if icon_button(ui, icons::CLOSE, theme::QUIET, "Remove") => desk.edit(|rig, _| rig.remove(scope, &table)),
        _ => {}
    }
}

/// Adds an entry to a table whose entries the artist names, such as the lights.
fn add_button(ui: &Ui, desk: &mut Desk, scope: &Scope, section: &[Named]) {
    let Named { declared, path } = &section[0];
    let noun = path[0].trim_end_matches('s');
    if ui.button(format!("{} Add a {noun}", icons::ADD)) {
        let mut names = (2..).map(|number| format!("{noun}{number}"));
        let name = names.find(|name| section.iter().all(|key| key.path[1] != *name)).unwrap_or_default();
        let path: Vec<_> = declared.key.path.iter().map(|&part| if part == Key::NAME { &name } else { part }).collect();
        desk.set(scope, &path, declared.key.default.clone());
    }
}

/// What the keys are given for: everything, something that was clicked, or something that has keys already.
fn scopes(ui: &Ui, desk: &mut Desk) {
    let mut scopes = vec![Scope::All];
    let stated = desk.look.rig.own_entries().iter().map(|entry| &entry.scope);
    for scope in desk.selection.choices.iter().chain(stated).chain([&Scope::Characters, &Scope::Scenery]) {
        scopes.extend((!scopes.contains(scope)).then(|| scope.clone()));
    }
    let is_override = desk.selection.scope != Scope::All;
    let lit = [imgui::StyleColor::FrameBg, imgui::StyleColor::Button].into_iter().filter(|_| is_override);
    let _lit: Vec<_> = lit.map(|slot| ui.push_style_color(slot, theme::CHOSEN)).collect();
    ui.set_next_item_width(
        ui.content_region_avail()[0] - if is_override { ui.frame_height_with_spacing() } else { 0.0 },
    );
    if let Some(index) = widgets::choose(ui, "##scope", &title(&desk.selection.scope), scopes.iter().map(title)) {
        desk.selection.choose(scopes.swap_remove(index));
    }
    widgets::tip(ui, "What the keys below are given for. Click a part in the picture to change it alone.");
    if is_override {
        ui.same_line();
        if icon_button(ui, icons::CLOSE, theme::TEXT, "Back to everything  (Escape)") {
            desk.selection.choose(Scope::All);
        }
    }
}

pub fn title(scope: &Scope) -> String {
    match scope.section().zip(scope.pattern()) {
        Some((section, name)) => format!("{}: {name}", words(section.trim_end_matches('s'))),
        None => scope.section().map_or("Everything".into(), words),
    }
}
