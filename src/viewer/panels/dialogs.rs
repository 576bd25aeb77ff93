//! Questions, the help and the file picker: one at a time, over everything else.

use imgui::{Key, Ui};

use super::{commands::MENUS, picker::Picker, widgets};
use crate::viewer::{
    desk::{Desk, Dialog, Keep, Next, Question},
    theme,
};

const QUESTION_WIDTH: f32 = 420.0;
const MOUSE: [(&str, &str); 7] = [
    ("Drag", "Orbit, or use the tool in hand"),
    ("Shift-drag", "Pan; so does the middle button"),
    ("Wheel", "Zoom towards the pointer"),
    ("Right-drag", "Look around"),
    ("W A S D Q E", "Fly; Shift is faster"),
    ("Click", "Select a material; again, its object"),
    ("Click a number", "Type it"),
];

/// What a button says, and what it does.
type Answer<'a> = (&'a str, Box<dyn FnOnce(&mut Desk) + 'a>);

#[derive(Default)]
pub struct Dialogs {
    picker: Picker,
    /// The dialog that was on show last tick.
    shown: Option<Dialog>,
}

impl Dialogs {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.picker.texts()
    }

    pub fn show(&mut self, ui: &Ui, desk: &mut Desk) {
        let is_new = self.shown != desk.dialog;
        self.shown.clone_from(&desk.dialog);
        let Some(dialog) = desk.dialog.clone() else { return };
        let title = match &dialog {
            Dialog::File(errand) => Picker::title(errand),
            Dialog::Help => "Keys and mouse",
            Dialog::Question(_) => "Celwright",
        };
        // imgui centres a dialog once, so a window of another size gets another.
        let id = format!("{title}##{:?} {dialog:?}", ui.io().display_size);
        ui.open_popup(&id);
        let _padding = ui.push_style_var(imgui::StyleVar::WindowPadding([16.0, 14.0]));
        let Some(_popup) = ui.modal_popup_config(&id).always_auto_resize(true).save_settings(false).begin_popup()
        else {
            return;
        };
        // The key that opened it does not answer it too.
        let pressed = |key| !is_new && ui.is_key_pressed_no_repeat(key);
        match &dialog {
            Dialog::File(errand) => self.picker.show(ui, desk, errand, is_new),
            Dialog::Question(question) => ask(ui, desk, question, pressed(Key::Enter) || pressed(Key::KeypadEnter)),
            Dialog::Help => {
                if help(ui) || pressed(Key::F1) {
                    desk.dialog = None;
                }
            }
        }
        if pressed(Key::Escape) {
            desk.dialog = None;
        }
        if desk.dialog != self.shown {
            ui.close_current_popup();
        }
    }
}

/// Enter gives the first answer, and Escape leaves things as they are.
fn ask(ui: &Ui, desk: &mut Desk, question: &Question, entered: bool) {
    let rig = desk.look.name();
    let (text, answers): (String, Vec<Answer>) = match question {
        Question::Unsaved(next) => (
            format!("Your changes to {rig} are not saved."),
            vec![
                ("Save", Box::new(|desk| desk.save_rig(next.clone()))),
                ("Discard", Box::new(|desk| desk.proceed(next.clone()))),
            ],
        ),
        Question::Conflict => (
            format!("{rig} has changed on disk, and you have changed it here too. Undo takes back a reload."),
            vec![("Reload", Box::new(|desk| desk.reload_rig(Keep::File)))],
        ),
        Question::ReplaceRig(path, next) => (
            format!("{} holds something that is not in this window. Replace it?", path.display()),
            vec![("Replace", Box::new(|desk| desk.save_rig_as(path, next.clone())))],
        ),
        Question::ReplaceExport => (
            format!("{} is there already. Replace it?", desk.export_path().display()),
            vec![("Replace", Box::new(Desk::export))],
        ),
        Question::QuitWhileExporting => (
            "An export is still running. Stop it and quit?".into(),
            vec![("Quit", Box::new(|desk| desk.leave_rig(Next::Quit)))],
        ),
    };
    let refusal: Answer = match question {
        Question::Conflict => ("Keep mine", Box::new(|desk| desk.reload_rig(Keep::Window))),
        _ => ("Cancel", Box::new(|_| {})),
    };
    let _wrap = ui.push_text_wrap_pos_with_pos(QUESTION_WIDTH);
    ui.text(text);
    ui.dummy([QUESTION_WIDTH - 16.0, 6.0]);
    for (index, (name, act)) in answers.into_iter().chain([refusal]).enumerate() {
        if widgets::toggle(ui, name, index == 0, 100.0) || entered && index == 0 {
            desk.dialog = None;
            act(desk);
        }
        ui.same_line();
    }
}

/// True if it is to close.
fn help(ui: &Ui) -> bool {
    let group = |title: &str, lines: Vec<(String, &str)>| {
        ui.text_disabled(title);
        for (keys, what) in lines.into_iter().filter(|(keys, _)| !keys.is_empty()) {
            ui.text_colored(theme::ACCENT, keys);
            ui.same_line_with_pos(112.0);
            ui.text(what);
        }
        ui.spacing();
    };
    let menus = |menus: std::ops::Range<usize>| {
        for (title, groups) in &MENUS[menus] {
            group(title, groups.iter().copied().flatten().map(|command| (command.keys(), command.name)).collect());
        }
    };
    ui.group(|| {
        group("In the picture", MOUSE.map(|(keys, what)| (keys.into(), what)).into());
        menus(0..1);
    });
    for columns in [1..2, 2..MENUS.len()] {
        ui.same_line_with_spacing(0.0, 28.0);
        ui.group(|| menus(columns));
    }
    widgets::toggle(ui, "Close", true, 100.0)
}
