//! One key as a row: its name, a control that suits its type, its keyframes and its reset.

use std::path::Path;

use glam::Vec3;
use imgui::{ColorEditDisplayMode, ColorPreview, Drag, MouseButton, SliderFlags, Ui};

use super::{
    keyframes,
    widgets::{self, icon_button, item_rect},
};
use crate::{
    rig::{
        Scope, describe,
        keys::{Color, Key, Kind, Value},
    },
    viewer::{
        desk::{Desk, Dialog, Errand, Topic},
        icons, theme,
    },
};

/// A range this many times its least step, or more, is finer at its low end.
const WIDE_RANGE: f32 = 30.0;
/// Where a number starts when it leaves `auto`. Its default may be "off", which would hide the change.
const FIRST_GIVEN_NUMBER: f32 = 2.0;

#[derive(Default)]
pub struct Rows {
    /// The text of the field that is being typed in. It takes effect when the field is left.
    pub typed: String,
    /// The stop of the ramp whose rows are on show.
    pub stop: String,
}

/// Which key a row shows.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub scope: &'a Scope,
    pub path: &'a [&'a str],
    pub key: &'a Key,
}

impl Rows {
    pub fn show(&mut self, ui: &Ui, desk: &mut Desk, name: &str, row @ Row { scope, path, key }: Row) {
        let dotted = path.join(".");
        let _id = ui.push_id(format!("{scope:?} {dotted}"));
        let value = desk.get(scope, path).unwrap_or_else(|| key.default.clone());
        let is_changed = desk.look.can_reset(scope, path);
        let help = || widgets::explain(ui, key.help, &format!("{dotted}: {}", describe(key)));
        let width = widgets::label(ui, name, if is_changed { theme::ACCENT } else { theme::TEXT }, help);
        let (start, button) = (ui.cursor_pos()[0], ui.frame_height());
        let width = width - 2.0 * button - 2.0;

        let changed = match key.auto {
            true => self.with_auto(ui, desk, row, &value, width),
            false => self.control(ui, desk, row, &value, width),
        };
        changed.into_iter().for_each(|value| desk.set(scope, path, value));
        if matches!(value, Value::Number(_) | Value::Vector(_) | Value::Color(_)) {
            ui.same_line_with_pos(start + width + 2.0);
            keyframes::button(ui, desk, row, value);
        }
        if is_changed {
            ui.same_line_with_pos(start + width + 2.0 + button);
            if icon_button(ui, icons::RESET, theme::ACCENT, "Reset") {
                desk.messages.report(Topic::Edit, desk.look.reset(scope, path));
            }
        }
    }

    fn with_auto(&mut self, ui: &Ui, desk: &mut Desk, row: Row, value: &Value, width: f32) -> Option<Value> {
        if *value == Value::Auto {
            let pressed = ui.button_with_size("auto", [width, 0.0]);
            widgets::tip(ui, "Left to the file, or to our best guess. Click to give a value.");
            return pressed.then(|| first_given(row.key));
        }
        let changed = self.control(ui, desk, row, value, width - ui.frame_height() - 2.0);
        ui.same_line_with_spacing(0.0, 2.0);
        changed.or(icon_button(ui, "A", theme::QUIET, "Back to auto").then_some(Value::Auto))
    }

    fn control(
        &mut self,
        ui: &Ui,
        desk: &mut Desk,
        Row { scope, path, key }: Row,
        value: &Value,
        width: f32,
    ) -> Option<Value> {
        ui.set_next_item_width(width);
        match (key.kind, value.clone()) {
            (_, Value::Bool(mut on)) => ui.checkbox("##value", &mut on).then_some(Value::Bool(on)),
            (_, Value::Number(number)) => number_bar(ui, key, number, width).map(Value::Number),
            (_, Value::Vector(vector)) => vector_fields(ui, key, vector).map(Value::Vector),
            (_, Value::Color(color)) => swatch(ui, color).map(Value::Color),
            (Kind::Choice(names), Value::Text(name)) => {
                widgets::choose(ui, "##value", &name, names).map(|index| Value::Text(names[index].into()))
            }
            (Kind::File(_), Value::Text(file)) => {
                let name =
                    Path::new(&file).file_name().map_or("Choose a file…".into(), |name| name.to_string_lossy());
                if ui.button_with_size(widgets::shortened(ui, &widgets::literal(&name), width - 8.0), [width, 0.0]) {
                    let path = path.iter().map(|&part| part.into()).collect();
                    desk.dialog = Some(Dialog::File(Errand::Key { scope: scope.clone(), path, kind: key.kind }));
                }
                if !file.is_empty() {
                    widgets::tip(ui, &format!("{file}\nRight-click for no file."));
                }
                ui.is_item_clicked_with_button(MouseButton::Right).then(|| Value::Text(String::new()))
            }
            (_, Value::Text(text)) => match names_for(desk, path) {
                Some(names) => {
                    let index =
                        widgets::choose(ui, "##value", or_default(&text), names.iter().map(|name| or_default(name)));
                    index.map(|index| Value::Text(names[index].into()))
                }
                None => self.text_field(ui, text).map(Value::Text),
            },
            (_, Value::Auto) => None,
        }
    }

    fn text_field(&mut self, ui: &Ui, mut text: String) -> Option<String> {
        ui.input_text("##value", &mut text).build();
        if ui.is_item_active() {
            self.typed = text;
        }
        ui.is_item_deactivated_after_edit().then(|| self.typed.clone())
    }
}

/// For a key that names something in the models: no name, and then those there are.
pub fn names_for<'a>(desk: &'a Desk, path: &[&str]) -> Option<Vec<&'a str>> {
    let models = desk.stage.models().map(|(_, model)| model);
    let names: Vec<&String> = match path {
        ["camera", "target"] | ["shading", "bone"] => {
            models.flat_map(|model| &model.nodes).map(|node| &node.name).collect()
        }
        ["variant"] => models.flat_map(|model| &model.variants).collect(),
        ["scene"] => models.filter(|model| model.scenes.len() > 1).flat_map(|m| &m.scenes).map(|s| &s.name).collect(),
        _ => return None,
    };
    Some([""].into_iter().chain(names.into_iter().map(String::as_str)).collect())
}

fn or_default(name: &str) -> &str {
    if name.is_empty() { "default" } else { name }
}

fn first_given(key: &Key) -> Value {
    match (key.kind, &key.default) {
        (Kind::Number, Value::Auto) => Value::Number(key.limit(0.0)),
        (Kind::Number, Value::Number(0.0)) => Value::Number(key.limit(FIRST_GIVEN_NUMBER)),
        (Kind::Vector, Value::Auto) => Value::Vector(Vec3::ZERO),
        (Kind::Color, Value::Auto) => Value::Color(Color::hex(0)),
        (_, default) => default.clone(),
    }
}

/// A bar to drag, or to click and type in.
fn number_bar(ui: &Ui, key: &Key, mut number: f32, width: f32) -> Option<f32> {
    let (least, most) = key.range.clone().map_or((0.0, 0.0), |range| range.into_inner());
    let span = most - least;
    let is_whole = key.kind == Kind::Integer;
    // Wide ranges follow a square root, so that the small values that most looks use have room.
    let is_wide = least >= 0.0 && span >= WIDE_RANGE;
    let share = ((number - least) / span).clamp(0.0, 1.0);
    let speed = match is_wide {
        true => (2.0 * share.sqrt() * span / width).min(number.max(1.0) / 20.0).max(0.03),
        false if span > 0.0 => span / width.max(200.0),
        false => 0.01,
    };
    let format = match number.abs() {
        _ if is_whole => "%.0f",
        10.0.. => "%.1f",
        0.0 | 0.1.. => "%.2f",
        0.002.. => "%.3f",
        _ => "%.2g",
    };
    // The format rounds what is dragged, and what is typed stays as typed.
    let drag = Drag::new("##value").range(least, most).speed(speed).display_format(format);
    let changed = drag.flags(SliderFlags::ALWAYS_CLAMP).build(ui, &mut number);
    if span > 0.0 && number != 0.0 && !(ui.is_item_active() && ui.io().want_text_input) {
        let [min, max] = item_rect(ui);
        let across = |share: f32| min.x + (max.x - min.x) * if is_wide { share.sqrt() } else { share };
        let (zero, end) = (across((-least / span).clamp(0.0, 1.0)), across(share));
        let list = ui.get_window_draw_list();
        let fill = list.add_rect([zero.min(end), min.y], [zero.max(end), max.y], theme::faded(theme::ACCENT, 0.25));
        fill.filled(true).rounding(4.0).build();
    }
    (changed && number.is_finite()).then(|| key.limit(if is_whole { number.round() } else { number }))
}

fn vector_fields(ui: &Ui, key: &Key, vector: Vec3) -> Option<Vec3> {
    let speed = key.range.as_ref().map_or(0.01, |range| (range.end() - range.start()) / 1000.0);
    let mut numbers = vector.to_array();
    let changed = Drag::new("##value").speed(speed).display_format("%.4g").build_array(ui, &mut numbers);
    Some(Vec3::from(numbers)).filter(|vector| changed && vector.is_finite()).map(|v| v.map(|n| key.limit(n)))
}

fn swatch(ui: &Ui, Color(bytes): Color) -> Option<Color> {
    let mut rgba = bytes.map(|channel| f32::from(channel) / 255.0);
    let editor = ui.color_edit4_config("##value", &mut rgba).display_mode(ColorEditDisplayMode::HEX);
    let changed = editor.alpha_bar(true).preview(ColorPreview::HalfAlpha).options(false).tooltip(false).build();
    changed.then(|| Color(rgba.map(|channel| (channel * 255.0).round() as u8)))
}
