//! Choosing a file, in the window itself, so that it needs nothing of the desktop.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use imgui::{MouseButton, Ui};

use super::widgets::{self, icon_button, literal};
use crate::{
    export::Format,
    files::identity,
    rig::keys::{FileKind, Kind},
    viewer::{
        desk::{Desk, Errand},
        icons, theme,
    },
};

const SIZE: [f32; 2] = [560.0, 330.0];
const IMAGES: &[&str] = &["png", "jpg", "jpeg", "webp", "ktx2"];
const MODELS: &[&str] = &["glb", "gltf", "vrm"];

#[derive(Default)]
pub struct Picker {
    folder: PathBuf,
    /// Whether each is a file, and its name: folders first.
    entries: Vec<(bool, String)>,
    typed: String,
    problem: String,
    wants_focus: bool,
}

impl Picker {
    pub fn title(errand: &Errand) -> &'static str {
        match errand {
            Errand::Open => "Open a model, a rig or an animation",
            Errand::AddModel => "Add a model",
            Errand::BorrowClips => "Take clips from a file",
            Errand::SaveRig(_) => "Save the rig",
            Errand::Export => "Export",
            Errand::Key { .. } => "Choose a file",
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let names = self.entries.iter().map(|(_, name)| name).chain([&self.typed]);
        names.map(String::as_str).chain(self.folder.to_str())
    }

    pub fn show(&mut self, ui: &Ui, desk: &mut Desk, errand: &Errand, is_new: bool) {
        if is_new {
            self.start(desk, errand);
        }
        let writes = matches!(errand, Errand::SaveRig(_) | Errand::Export);
        let [width, height] = [0, 1].map(|axis| SIZE[axis].min(ui.io().display_size[axis] - 160.0).max(60.0));
        let mut chosen = icon_button(ui, icons::UP, theme::TEXT, "The folder above").then(|| self.folder.join(".."));
        ui.same_line();
        ui.text_disabled(widgets::shortened(ui, &self.folder.to_string_lossy(), width - 30.0));
        chosen = chosen.or(self.list(ui, [width, height]));

        if std::mem::take(&mut self.wants_focus) {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(width - 2.0 * 86.0);
        let field = ui.input_text("##name", &mut self.typed).hint("A name or a path").auto_select_all(true);
        let entered = field.enter_returns_true(true).build();
        ui.same_line();
        if widgets::toggle(ui, if writes { "Save" } else { "Open" }, true, 80.0) || entered {
            chosen = Some(self.typed_path());
        }
        ui.same_line();
        if ui.button_with_size("Cancel", [80.0, 0.0]) {
            desk.dialog = None;
        }
        if !self.problem.is_empty() {
            ui.text_colored(theme::ERROR, &self.problem);
        }
        match chosen {
            Some(path) if path.is_dir() => {
                if entered || !writes {
                    self.typed.clear();
                }
                self.enter(&path, errand);
            }
            Some(path) if writes || path.exists() => {
                desk.dialog = None;
                desk.run_errand(errand.clone(), path);
            }
            Some(_) => (self.problem, self.wants_focus) = ("There is no such file.".into(), true),
            None => {}
        }
    }

    fn start(&mut self, desk: &Desk, errand: &Errand) {
        let (suggestion, near) = match errand {
            Errand::SaveRig(_) => (desk.look.file().unwrap_or(Path::new("look.toml")).into(), desk.look.file()),
            Errand::Key { .. } => (PathBuf::new(), desk.look.file()),
            Errand::Export => (desk.export_path(), desk.exporter.output.as_deref()),
            _ => (PathBuf::new(), desk.cast.models.last().map(PathBuf::as_path).filter(|path| path.is_file())),
        };
        self.typed = suggestion.file_name().unwrap_or_default().to_string_lossy().into();
        let folder = near.and_then(|file| Some(path::absolute(file).ok()?.parent()?.to_owned()));
        self.enter(&folder.unwrap_or_else(|| ".".into()), errand);
    }

    fn enter(&mut self, folder: &Path, errand: &Errand) {
        let extensions: Vec<&str> = match errand {
            Errand::Open => [MODELS, &["toml", "vrma"]].concat(),
            Errand::AddModel => MODELS.into(),
            Errand::BorrowClips => [MODELS, &["vrma"]].concat(),
            Errand::SaveRig(_) => vec!["toml"],
            Errand::Key { kind: Kind::File(FileKind::Picture | FileKind::Map), .. } => IMAGES.into(),
            Errand::Key { .. } => vec!["glsl"],
            Errand::Export => Format::extensions().collect(),
        };
        let entry = |path: PathBuf| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
            let is_wanted = path.extension().is_some_and(|own| extensions.iter().any(|e| own.eq_ignore_ascii_case(e)));
            (is_wanted || path.is_dir()).then(|| (!path.is_dir(), name))
        };
        let listing = fs::read_dir(folder);
        self.problem =
            listing.as_ref().err().map(|cause| format!("Cannot list this folder: {cause}")).unwrap_or_default();
        self.entries = listing.into_iter().flatten().flatten().filter_map(|found| entry(found.path())).collect();
        self.entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        (self.folder, self.wants_focus) = (identity(folder), true);
    }

    /// Returns the folder that was clicked, or the file that was double-clicked.
    fn list(&mut self, ui: &Ui, size: [f32; 2]) -> Option<PathBuf> {
        let _color = ui.push_style_color(imgui::StyleColor::ChildBg, theme::PANEL);
        let _list = ui.child_window(format!("{:?}", self.folder)).size(size).border(true).begin()?;
        let mut chosen = None;
        widgets::long_list(ui, &self.entries, |index, (is_file, name)| {
            let text = format!("{}  {}##{index}", if *is_file { icons::FILE } else { icons::FOLDER }, literal(name));
            let line = ui.selectable_config(text).selected(*name == self.typed).close_popups(false);
            if line.allow_double_click(*is_file).build() {
                if *is_file {
                    self.typed.clone_from(name);
                }
                if !is_file || ui.is_mouse_double_clicked(MouseButton::Left) {
                    chosen = Some(self.folder.join(name));
                }
            }
        });
        chosen
    }

    /// Paths are pasted with the quotes that a file manager puts round them, and typed with `~`.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches(['"', '\'']));
        let at_home = typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        at_home.unwrap_or_else(|| self.folder.join(typed))
    }
}
