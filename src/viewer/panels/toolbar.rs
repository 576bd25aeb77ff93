//! The strip above the picture: tools, cameras, which image is on view, and notices.

use imgui::Ui;

use super::{
    commands,
    widgets::{self, words},
};
use crate::{
    picture::Aov,
    stage::View,
    viewer::{
        desk::{Action, Desk, Shown, Tool},
        icons, theme,
    },
};

const TOOLS: [(Tool, &str, &str); 4] = [
    (Tool::Select, icons::POINTER, "Select"),
    (Tool::Light, icons::LIGHT, "Light"),
    (Tool::Rim, icons::RIM, "Rim"),
    (Tool::Pose, icons::POSE, "Pose"),
];
const LIST_WIDTH: f32 = 138.0;
/// Below this width the tools go without their names.
const ROOMY: f32 = 720.0;

pub fn show(ui: &Ui, desk: &mut Desk) {
    let width = ui.content_region_max()[0];
    for (tool, icon, name) in TOOLS {
        if widgets::toggle(
            ui,
            &if width < ROOMY { icon.into() } else { format!("{icon} {name}") },
            desk.tool == tool,
            0.0,
        ) {
            desk.perform(Action::Use(tool));
        }
        widgets::tip(ui, &commands::describe(Action::Use(tool)));
        ui.same_line_with_spacing(0.0, 2.0);
    }
    if desk.can(Action::Capture) {
        commands::button(ui, desk, "Capture", Action::Capture, 0.0);
        ui.same_line();
    }
    notices(ui, desk);
    let list = LIST_WIDTH.min((width - ui.cursor_pos()[0] - 12.0) / 2.0).max(40.0);
    ui.same_line_with_pos((width - 2.0 * list - 6.0).max(ui.cursor_pos()[0]));
    ui.set_next_item_width(list);
    cameras(ui, desk);
    ui.same_line();
    ui.set_next_item_width(list);
    images(ui, desk);
}

fn cameras(ui: &Ui, desk: &mut Desk) {
    let own = "Rig camera";
    let cameras = desk.stage.models().flat_map(|(_, model)| &model.cameras).map(|camera| camera.name.as_str());
    let shown = match (desk.free_view, desk.stage.view) {
        (Some(orbit), _) if orbit.fov == 0.0 => "Orthographic",
        (Some(_), _) => "Free view",
        (_, View::File { model, camera }) => {
            desk.stage.models().nth(model).map_or(own, |(_, m)| &m.cameras[camera].name)
        }
        _ => own,
    };
    let chosen =
        widgets::choose(ui, "##camera", &format!("{} {shown}", icons::CAMERA), [own].into_iter().chain(cameras));
    chosen.into_iter().for_each(|index| desk.use_camera(index.checked_sub(1)));
}

fn images(ui: &Ui, desk: &mut Desk) {
    let name = |shown: &Shown| match *shown {
        Shown::Aov(Aov::Color) => "Picture".into(),
        Shown::Aov(aov) => words(aov.name()),
        Shown::Intermediate(name) => format!("Raw: {name}"),
    };
    let intermediates = desk.canvas.intermediates.iter().map(|name| Shown::Intermediate(name));
    let all: Vec<_> = Aov::ALL.iter().map(|&aov| Shown::Aov(aov)).chain(intermediates).collect();
    if let Some(index) = widgets::choose(ui, "##image", &name(&desk.canvas.shown), all.iter().map(name)) {
        desk.canvas.shown = all[index];
    }
}

fn notices(ui: &Ui, desk: &Desk) {
    let notices = desk.notices();
    if notices.is_empty() {
        return;
    }
    let color = ui.push_style_color(imgui::StyleColor::Text, theme::KEYED);
    ui.same_line_with_spacing(0.0, 10.0);
    if ui.button(format!("{} {}###notices", icons::WARNING, notices.len())) {
        ui.open_popup("notices");
    }
    drop(color);
    widgets::tip(ui, "Notices about the models and the rig");
    ui.popup("notices", || {
        let _wrap = ui.push_text_wrap_pos_with_pos(480.0);
        notices.iter().for_each(|notice| ui.text(notice));
    });
    ui.same_line();
}
