//! The Outliner: the materials, objects and models, to select or to hide.

use imgui::Ui;
use rustc_hash::FxHashSet;

use super::{
    commands,
    widgets::{self, icon_button},
};
use crate::{
    rig::{Scope, keys::Value},
    viewer::{
        desk::{Action, Desk},
        icons, theme,
    },
};

const VISIBLE: &[&str] = &["visible"];

pub fn show(ui: &Ui, desk: &mut Desk, search: &mut String) {
    widgets::search_box(ui, search, "Search the parts");
    let models = || desk.stage.models().map(|(_, model)| model);
    let materials = models().flat_map(|model| &model.materials).map(|material| &*material.name);
    let objects = models().flat_map(|model| &model.objects).map(|object| &*object.name);
    let lists = [
        ("Materials", scopes(materials, search, Scope::Materials)),
        ("Objects", scopes(objects, search, Scope::Objects)),
        ("Models", scopes(desk.stage.models().map(|(name, _)| name), search, Scope::Models)),
    ];
    ui.child_window("parts").size([0.0, -ui.frame_height_with_spacing()]).build(|| {
        for (title, scopes) in lists {
            let _id = ui.push_id(title);
            if widgets::section(ui, &format!("{title} ({})###list", scopes.len()), true, false) {
                let _spacing = ui.push_style_var(imgui::StyleVar::ItemSpacing([2.0, 0.0]));
                widgets::long_list(ui, &scopes, |index, scope| line(ui, desk, index, scope));
            }
            ui.spacing();
        }
    });
    let third = (ui.content_region_avail()[0] - 12.0) / 3.0;
    commands::button(ui, desk, "Open…", Action::Open, third - 6.0);
    ui.same_line();
    commands::button(ui, desk, "Character", Action::OpenCharacter, third + 14.0);
    ui.same_line();
    commands::button(ui, desk, "Scene", Action::OpenScene, third - 8.0);
}

/// A rig knows things by name, so a name is listed once however many have it.
fn scopes<'a>(names: impl Iterator<Item = &'a str>, search: &str, scope: fn(String) -> Scope) -> Vec<Scope> {
    let mut seen = FxHashSet::default();
    names.filter(|&name| widgets::matches(search, name) && seen.insert(name)).map(|name| scope(name.into())).collect()
}

fn line(ui: &Ui, desk: &mut Desk, index: usize, scope: &Scope) {
    let _id = ui.push_id_usize(index);
    let was_shown = desk.get(scope, VISIBLE) != Some(Value::Bool(false));
    let (icon, color) = if was_shown { (icons::SHOWN, theme::QUIET) } else { (icons::HIDDEN, theme::FAINT) };
    if icon_button(ui, &format!("{icon}###eye"), color, if was_shown { "Hide" } else { "Show" }) {
        desk.toggle(scope, VISIBLE, Value::Bool(!was_shown));
    }
    ui.same_line();
    let is_changed = desk.look.rig.own_entries().iter().any(|entry| entry.scope == *scope);
    let color = match (was_shown, is_changed && desk.selection.scope != *scope) {
        (false, _) => theme::QUIET,
        (true, true) => theme::ACCENT,
        (true, false) => theme::TEXT,
    };
    let _color = ui.push_style_color(imgui::StyleColor::Text, color);
    if widgets::option(ui, index, scope.pattern().unwrap_or_default(), desk.selection.scope == *scope) {
        desk.selection.choose(if desk.selection.scope == *scope { Scope::All } else { scope.clone() });
    }
    if ui.is_item_hovered() {
        desk.selection.glowing = Some(scope.clone());
    }
}
