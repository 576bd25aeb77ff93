//! The Pose panel: each model's expressions, morphs, joints and place.

use imgui::Ui;

use super::{
    row::{Row, Rows, names_for},
    widgets::{self, literal, words},
};
use crate::{
    rig::{Entry, Group, Scope, declarations, keys::Key},
    scene::Model,
    viewer::desk::{Desk, Joint, Tool},
};

pub fn show(ui: &Ui, desk: &mut Desk, rows: &mut Rows, search: &mut String) {
    widgets::search_box(ui, search, "Search morphs and joints");
    let Some(_list) = ui.child_window("pose").begin() else { return };
    desk.canvas.holds_camera = ui.is_window_focused() && ui.is_any_item_active();
    let models: Vec<_> = desk.stage.models().map(|(name, model)| (name.to_owned(), model.clone())).collect();
    for (index, (name, model)) in models.iter().enumerate() {
        let _id = ui.push_id_usize(index);
        if models.len() > 1 {
            ui.text_disabled(literal(name));
        }
        let scope = desk.pose_scope(index);
        let keys =
            declarations().iter().filter(|declared| declared.group == Group::Model).map(|declared| &declared.key);
        let (named, plain): (Vec<_>, Vec<_>) = keys.partition(|key| key.path.contains(&Key::NAME));
        let table = |name: &str| *named.iter().find(|key| key.path[0] == name).expect("the key is declared");
        let mut panel = Pose { ui, desk, rows, scope: &scope, search };
        panel.joints(table("joints"), index, model);
        panel.sliders(table("expressions"), &model.expression_names());
        panel.sliders(table("morphs"), &model.morph_names());
        panel.placement(&plain);
    }
}

struct Pose<'a> {
    ui: &'a Ui,
    desk: &'a mut Desk,
    rows: &'a mut Rows,
    scope: &'a Scope,
    search: &'a str,
}

impl Pose<'_> {
    fn section(&self, title: &str, keys: &[&Key]) -> bool {
        let is_inside =
            |entry: &Entry| entry.scope == *self.scope && keys.iter().any(|key| key.path[0] == entry.path[0]);
        widgets::section(self.ui, &words(title), true, self.desk.look.rig.own_entries().iter().any(is_inside))
    }

    fn row(&mut self, name: &str, path: &[&str], key: &Key) {
        self.rows.show(self.ui, self.desk, name, Row { scope: self.scope, path, key });
    }

    fn sliders(&mut self, key: &Key, names: &[&str]) {
        let names: Vec<_> = names.iter().filter(|name| widgets::matches(self.search, name)).collect();
        if !names.is_empty() && self.section(key.path[0], &[key]) {
            names.into_iter().for_each(|name| self.row(name, &[key.path[0], name], key));
        }
    }

    /// The joints that are posed or selected, and a list to choose another from.
    fn joints(&mut self, key: &Key, index: usize, model: &Model) {
        let mut nodes = model.joints();
        nodes.retain(|&node| widgets::matches(self.search, &model.nodes[node].name));
        if nodes.is_empty() || !self.section(key.path[0], &[key]) {
            return;
        }
        self.ui.set_next_item_width(-1.0);
        let names = nodes.iter().map(|&node| &model.nodes[node].name);
        if let Some(chosen) = widgets::choose(self.ui, "##joint", "Choose a joint, or press P and click one", names) {
            (self.desk.selection.joint, self.desk.tool) =
                (Some(Joint { model: index, node: nodes[chosen] }), Tool::Pose);
        }
        for node in nodes {
            let path = [key.path[0], &model.nodes[node].name];
            let is_posed = self.desk.look.rig.entries().any(|entry| entry.path == path);
            if is_posed || self.desk.selection.joint == Some(Joint { model: index, node }) {
                let _id = self.ui.push_id_usize(node);
                self.row(path[1], &path, key);
            }
        }
    }

    fn placement(&mut self, keys: &[&Key]) {
        let has_choice = |key: &Key| names_for(self.desk, &key.path).is_none_or(|names| names.len() > 1);
        let is_wanted = |key: &&Key| has_choice(key) && widgets::matches(self.search, &key.path.join(" "));
        let keys: Vec<_> = keys.iter().copied().filter(is_wanted).collect();
        if !keys.is_empty() && self.section("placement", &keys) {
            keys.into_iter().for_each(|key| self.row(&words(&key.path.join(" ")), &key.path, key));
        }
    }
}
