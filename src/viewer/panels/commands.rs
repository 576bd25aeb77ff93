//! Every command with its name and its key. The menus, the keyboard and the help all come from this list.

use imgui::{Key, Ui};

use super::widgets::{literal, tip};
use crate::viewer::desk::{Action, Desk, Tool};

pub struct Command {
    pub name: &'static str,
    action: Action,
    chord: Option<Chord>,
}

#[derive(Clone, Copy)]
struct Chord {
    key: Key,
    ctrl: bool,
    shift: bool,
}

const fn plain(key: Key) -> Option<Chord> {
    Some(Chord { key, ctrl: false, shift: false })
}

const fn ctrl(key: Key) -> Option<Chord> {
    Some(Chord { key, ctrl: true, shift: false })
}

const fn ctrl_shift(key: Key) -> Option<Chord> {
    Some(Chord { key, ctrl: true, shift: true })
}

const fn command(name: &'static str, action: Action, chord: Option<Chord>) -> Command {
    Command { name, action, chord }
}

/// Each menu's name, and its groups of commands.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "File",
        &[
            &[
                command("Open a model or a rig…", Action::Open, ctrl(Key::O)),
                command("Add a model…", Action::AddModel, None),
                command("Take clips from a file…", Action::BorrowClips, None),
                command("Built-in character", Action::OpenCharacter, None),
                command("Built-in scene", Action::OpenScene, None),
                command("Reload", Action::Reload, plain(Key::F5)),
            ],
            &[
                command("New rig", Action::NewRig, ctrl(Key::N)),
                command("Save the rig", Action::Save, ctrl(Key::S)),
                command("Save the rig as…", Action::SaveAs, ctrl_shift(Key::S)),
                command("Recover an unsaved rig", Action::Recover, ctrl(Key::R)),
            ],
            &[
                command("Export…", Action::Export, ctrl(Key::E)),
                command("Copy the command line", Action::CopyCommand, ctrl_shift(Key::C)),
            ],
            &[command("Quit", Action::Quit, ctrl(Key::Q))],
        ],
    ),
    (
        "Edit",
        &[
            &[
                command("Undo", Action::Undo, ctrl(Key::Z)),
                command("Redo", Action::Redo, ctrl_shift(Key::Z)),
                command("Reset every key", Action::ResetAll, None),
                command("Find a key", Action::Search, ctrl(Key::F)),
            ],
            &[
                command("Select and orbit", Action::Use(Tool::Select), plain(Key::V)),
                command("Aim a light", Action::Use(Tool::Light), plain(Key::L)),
                command("Aim a rim", Action::Use(Tool::Rim), plain(Key::R)),
                command("Pose a joint", Action::Use(Tool::Pose), plain(Key::P)),
                command("Select nothing", Action::Deselect, plain(Key::Escape)),
            ],
        ],
    ),
    (
        "View",
        &[
            &[
                command("Frame the selection", Action::FrameSelection, plain(Key::F)),
                command("Back to the rig's camera", Action::RigCamera, plain(Key::Alpha0)),
                command("Keep this view in the rig", Action::KeepView, None),
                command("Keyframe this view", Action::KeyframeView, plain(Key::K)),
            ],
            &[
                command("Front", Action::LookFrom(0.0, 0.0), plain(Key::Alpha1)),
                command("Back", Action::LookFrom(180.0, 0.0), plain(Key::Alpha2)),
                command("Side", Action::LookFrom(90.0, 0.0), plain(Key::Alpha3)),
                command("Top", Action::LookFrom(0.0, 90.0), plain(Key::Alpha4)),
                command("Orthographic or perspective", Action::TogglePerspective, plain(Key::Alpha5)),
            ],
            &[
                command("GPU times", Action::ToggleTimings, plain(Key::F3)),
                // RenderDoc hears the key itself.
                command("Capture a frame under RenderDoc (F12)", Action::Capture, None),
                command("Restore the layout", Action::DefaultLayout, None),
            ],
        ],
    ),
    (
        "Time",
        &[&[
            command("Play or pause", Action::TogglePlay, plain(Key::Space)),
            command("Previous frame", Action::Step(-1), plain(Key::LeftArrow)),
            command("Next frame", Action::Step(1), plain(Key::RightArrow)),
            command("First frame", Action::Rewind, plain(Key::Home)),
        ]],
    ),
    ("Help", &[&[command("Keys and mouse", Action::Help, plain(Key::F1))]]),
];

const COMMAND_KEY: &str = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };

fn all() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

impl Command {
    /// Its key as people write it, or nothing.
    pub fn keys(&self) -> String {
        let Some(Chord { key, ctrl, shift }) = self.chord else { return String::new() };
        let key = format!("{key:?}").replace("Alpha", "").replace("Arrow", "");
        format!("{}{}{key}", if ctrl { COMMAND_KEY } else { "" }, if shift { "Shift+" } else { "" })
    }
}

/// An action's name and key, for a tooltip.
pub fn describe(action: Action) -> String {
    let describe = |command: &Command| match command.keys() {
        keys if keys.is_empty() => command.name.into(),
        keys => format!("{}  ({keys})", command.name),
    };
    all().find(|command| command.action == action).map(describe).unwrap_or_default()
}

/// A button for an action. A width of 0 fits the text, and -1 fills the line.
pub fn button(ui: &Ui, desk: &mut Desk, text: &str, action: Action, width: f32) {
    let _enabled = ui.begin_enabled(desk.can(action));
    if ui.button_with_size(text, [width, 0.0]) {
        desk.perform(action);
    }
    Some(describe(action)).iter().filter(|help| !help.is_empty()).for_each(|help| tip(ui, help));
}

pub fn holds_command_key(ui: &Ui) -> bool {
    if cfg!(target_os = "macos") { ui.io().key_super } else { ui.io().key_ctrl }
}

pub fn obey_keys(ui: &Ui, desk: &mut Desk) {
    let io = ui.io();
    let is_pressed = |&&Command { action, chord, .. }: &&Command| {
        let repeats = matches!(action, Action::Step(_) | Action::Undo | Action::Redo);
        chord.is_some_and(|Chord { key, ctrl, shift }| {
            // A text field has the plain keys, and an undo of its own.
            let is_free = !io.want_text_input || ctrl && !repeats;
            let is_down = if repeats { ui.is_key_pressed(key) } else { ui.is_key_pressed_no_repeat(key) };
            is_free && is_down && (ctrl, shift, false) == (holds_command_key(ui), io.key_shift, io.key_alt)
        })
    };
    if let Some(command) = all().find(is_pressed).filter(|command| desk.dialog.is_none() && desk.can(command.action)) {
        desk.perform(command.action);
    }
}

pub fn menus(ui: &Ui, desk: &mut Desk) {
    let Some(_bar) = ui.begin_main_menu_bar() else { return };
    for (name, groups) in MENUS {
        let Some(_menu) = ui.begin_menu(name) else { continue };
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for command in *group {
                if ui.menu_item_config(command.name).shortcut(command.keys()).enabled(desk.can(command.action)).build()
                {
                    desk.perform(command.action);
                }
                if command.action == Action::Open {
                    recent(ui, desk);
                }
            }
        }
    }
}

fn recent(ui: &Ui, desk: &mut Desk) {
    let Some(_menu) = ui.begin_menu_with_enabled("Open recent", !desk.recent.paths.is_empty()) else { return };
    for (index, path) in desk.recent.paths.clone().into_iter().enumerate() {
        let name = literal(&path.file_name().unwrap_or_default().to_string_lossy());
        let folder = path.parent().unwrap_or(&path).to_string_lossy();
        if ui.menu_item_config(format!("{name}##{index}")).shortcut(literal(&folder)).build() {
            desk.open(vec![path]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_commands_and_the_manual_lists_each() {
        let manual = include_str!("../../../docs/viewer.md");
        let keys: Vec<_> = all().map(Command::keys).filter(|keys| !keys.is_empty()).collect();
        for (index, key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(key), "{key} is taken twice");
            assert!(manual.contains(&format!("`{}`", key.replace("Cmd", "Ctrl"))), "docs/viewer.md lacks {key}");
        }
    }
}
