//! The Looks panel: the presets, each drawn with the models on show.

use glam::Vec2;
use imgui::Ui;

use super::{
    commands,
    widgets::{self, item_rect},
};
use crate::{
    rig::{PRESETS, Preset},
    viewer::{
        desk::{Action, Desk, Texture},
        theme,
    },
};

const LEAST_SIDE: f32 = 62.0;
const GAP: f32 = 6.0;

pub fn show(ui: &Ui, desk: &mut Desk) {
    let footer = ui.frame_height_with_spacing();
    ui.child_window("presets").size([0.0, -footer]).build(|| {
        let width = ui.content_region_avail()[0];
        let columns = ((width + GAP) / (LEAST_SIDE + GAP)).floor().max(1.0);
        let side = ((width + GAP) / columns - GAP).floor().max(1.0);
        for (index, preset) in PRESETS.iter().enumerate() {
            if index % columns as usize > 0 {
                ui.same_line_with_spacing(0.0, GAP);
            }
            if tile(ui, preset, Texture::Thumbnail(index), side, desk.look.rig.parent_preset() == Some(preset)) {
                desk.edit(|rig, _| rig.extend(preset));
            }
        }
    });
    let half = (ui.content_region_avail()[0] - GAP) / 2.0;
    commands::button(ui, desk, "Save rig", Action::Save, half);
    ui.same_line_with_spacing(0.0, GAP);
    commands::button(ui, desk, "Reset changes", Action::ResetAll, half);
}

fn tile(ui: &Ui, preset: &Preset, thumbnail: Texture, side: f32, is_chosen: bool) -> bool {
    let clicked = ui.invisible_button(preset.name, [side, side + ui.text_line_height() + 3.0]);
    let ([min, _], is_hovered) = (item_rect(ui), ui.is_item_hovered());
    if is_hovered {
        widgets::explain(ui, preset.description(), "Your own changes stay on top of it.");
    }
    let (list, [from, to]) = (ui.get_window_draw_list(), [min, min + side].map(|corner| corner.to_array()));
    list.add_rect(from, to, theme::WELL).filled(true).rounding(5.0).build();
    list.add_image_rounded(thumbnail.id(), from, to, 5.0).build();
    if is_chosen || is_hovered {
        let [from, to] = [min + 1.0, min + side - 1.0].map(|corner| corner.to_array());
        list.add_rect(from, to, if is_chosen { theme::ACCENT } else { theme::QUIET })
            .rounding(4.0)
            .thickness(3.0)
            .build();
    }
    let name = widgets::shortened(ui, preset.name, side + GAP);
    let at = min + Vec2::new(((side - ui.calc_text_size(&name)[0]) / 2.0).round(), side + 2.0);
    list.add_text(at.to_array(), if is_chosen { theme::ACCENT } else { theme::TEXT }, name);
    clicked
}
