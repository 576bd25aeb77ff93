//! Small pieces that several panels use.

use glam::Vec2;
use imgui::{Drag, ItemHoveredFlags, SliderFlags, StyleColor, Ui, internal::DataTypeKind};

use crate::viewer::{
    icons,
    theme::{self, Rgba},
};

/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.36;
const TIP_WIDTH: f32 = 320.0;

/// A name from a file, made safe to use as a label: imgui would hide whatever follows `##`.
pub fn literal(name: &str) -> String {
    name.replace('#', "#\u{200b}").replace(char::is_control, " ")
}

/// `second_strength` as "Second strength".
pub fn words(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As much of a text as fits a width. The middle goes, since names such as `brow.L` differ at their ends.
pub fn shortened(ui: &Ui, text: &str, width: f32) -> String {
    if ui.calc_text_size(text)[0] <= width {
        return text.into();
    }
    let letters: Vec<char> = text.chars().collect();
    let keeping = |count: usize| -> String {
        letters[..count / 2].iter().chain(&['…']).chain(&letters[letters.len() - count.div_ceil(2)..]).collect()
    };
    let counts: Vec<usize> = (0..letters.len()).collect();
    keeping(counts.partition_point(|&count| ui.calc_text_size(keeping(count))[0] <= width).saturating_sub(1))
}

/// Starts a row with its label, and returns the width that is left.
pub fn label(ui: &Ui, text: &str, color: Rgba, on_hover: impl FnOnce()) -> f32 {
    let start = ui.cursor_pos()[0];
    let end = (ui.content_region_max()[0] * LABEL_SHARE).round();
    ui.align_text_to_frame_padding();
    ui.text_colored(color, shortened(ui, &literal(text), end - start - 4.0));
    if ui.is_item_hovered() {
        on_hover();
    }
    ui.same_line_with_pos(end);
    ui.content_region_avail()[0]
}

/// Starts a row whose one control fills it.
pub fn field(ui: &Ui, text: &str) {
    let width = label(ui, text, theme::QUIET, || {});
    ui.set_next_item_width(width);
}

/// A number from 1 to `most`, to drag or to type.
pub fn whole_number<T: DataTypeKind + From<u8>>(id: &str, most: T) -> Drag<T, &str> {
    Drag::new(id).range(1.into(), most).flags(SliderFlags::ALWAYS_CLAMP)
}

/// A tooltip for the last item.
pub fn tip(ui: &Ui, text: &str) {
    if ui.is_item_hovered_with_flags(ItemHoveredFlags::ALLOW_WHEN_DISABLED) && !ui.is_any_mouse_down() {
        explain(ui, text, "");
    }
}

/// A tooltip, with its small print.
pub fn explain(ui: &Ui, text: &str, detail: &str) {
    let _padding = ui.push_style_var(imgui::StyleVar::WindowPadding([10.0, 8.0]));
    ui.tooltip(|| {
        let _wrap = ui.push_text_wrap_pos_with_pos(TIP_WIDTH);
        ui.text_colored(theme::TEXT, text);
        if !detail.is_empty() {
            ui.text_disabled(detail);
        }
    });
}

pub fn hint(ui: &Ui, text: &str) {
    let _wrap = ui.push_text_wrap_pos();
    ui.text_disabled(text);
}

/// A square button with no frame.
pub fn icon_button(ui: &Ui, icon: &str, color: Rgba, help: &str) -> bool {
    let colors = [(StyleColor::Button, theme::CLEAR), (StyleColor::Text, color)];
    let _colors = colors.map(|(slot, color)| ui.push_style_color(slot, color));
    let _padding = ui.push_style_var(imgui::StyleVar::FramePadding([0.0, ui.clone_style().frame_padding[1]]));
    let pressed = ui.button_with_size(icon, [ui.frame_height(); 2]);
    tip(ui, help);
    pressed
}

/// A button that stays lit while `is_on`. A width of 0 fits the text.
pub fn toggle(ui: &Ui, text: &str, is_on: bool, width: f32) -> bool {
    let lit = [StyleColor::Button, StyleColor::ButtonHovered].into_iter().filter(|_| is_on);
    let _colors: Vec<_> = lit.map(|slot| ui.push_style_color(slot, theme::CHOSEN)).collect();
    ui.button_with_size(text, [width, 0.0])
}

/// One line of a list. True if it was clicked.
pub fn option(ui: &Ui, index: usize, name: &str, is_chosen: bool) -> bool {
    ui.selectable_config(format!("{}##{index}", literal(name))).selected(is_chosen).build()
}

/// A drop-down list. Returns the index of the name that was clicked.
pub fn choose(ui: &Ui, id: &str, shown: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<usize> {
    let _list = ui.begin_combo_with_flags(id, literal(shown), imgui::ComboBoxFlags::HEIGHT_LARGEST)?;
    let mut clicked = None;
    for (index, name) in names.into_iter().enumerate() {
        clicked = option(ui, index, name.as_ref(), name.as_ref() == shown).then_some(index).or(clicked);
    }
    clicked
}

/// A heading that folds. A dot says that something under it has been changed.
pub fn section(ui: &Ui, title: &str, starts_open: bool, is_changed: bool) -> bool {
    let _color = ui.push_style_color(StyleColor::Header, theme::HEADING);
    let is_open = imgui::CollapsingHeader::new(title).default_open(starts_open).build(ui);
    if is_changed {
        let [min, max] = item_rect(ui);
        let center = [max.x - 14.0, (min.y + max.y) / 2.0];
        ui.get_window_draw_list().add_circle(center, 3.0, theme::ACCENT).filled(true).build();
    }
    is_open
}

pub fn search_box(ui: &Ui, text: &mut String, hint: &str) {
    let clear_width = if text.is_empty() { 0.0 } else { ui.frame_height_with_spacing() };
    ui.set_next_item_width(ui.content_region_avail()[0] - clear_width);
    ui.input_text("##search", text).hint(hint).auto_select_all(true).build();
    if clear_width > 0.0 {
        ui.same_line();
        if icon_button(ui, icons::CLOSE, theme::QUIET, "Clear the search") {
            text.clear();
        }
    }
}

/// Whether every word of a search is in a text, in any letter case.
pub fn matches(search: &str, text: &str) -> bool {
    search.split_whitespace().all(|word| text.to_lowercase().contains(&word.to_lowercase()))
}

/// Shows only the lines of a long list that are in view.
pub fn long_list<T>(ui: &Ui, items: &[T], mut line: impl FnMut(usize, &T)) {
    for index in imgui::ListClipper::new(items.len() as i32).begin(ui).iter() {
        line(index as usize, &items[index as usize]);
    }
}

pub fn item_rect(ui: &Ui) -> [Vec2; 2] {
    [ui.item_rect_min(), ui.item_rect_max()].map(Vec2::from)
}

pub fn diamond(ui: &Ui, center: Vec2, color: Rgba) {
    for (radius, color) in [(7.0, theme::WELL), (5.5, color)] {
        ui.get_window_draw_list().add_circle(center.to_array(), radius, color).num_segments(4).filled(true).build();
    }
}
