//! The Export panel.

use glam::UVec2;
use imgui::{Drag, ProgressBar, SliderFlags, Ui};

use super::{
    commands,
    widgets::{self, field},
};
use crate::{
    export::{Format, MAX_SAMPLES, MAX_SIDE},
    picture::Aov,
    viewer::desk::{Action, Desk, Exporter, Span},
};

const SPANS: [(&str, Span); 3] =
    [("This frame", Span::Still), ("Timeline", Span::Timeline), ("Turntable", Span::Turntable)];
const SIZES: [[u32; 2]; 7] =
    [[1280, 720], [1920, 1080], [3840, 2160], [512, 512], [1080, 1080], [2048, 2048], [1080, 1920]];

pub fn show(ui: &Ui, desk: &mut Desk) {
    let exporter = &mut desk.exporter;
    what(ui, exporter);
    size(ui, exporter);
    if exporter.can_hold_aovs() && widgets::section(ui, "More images of each frame", false, !exporter.aovs.is_empty()) {
        for &aov in Aov::ALL.iter().filter(|&&aov| aov != Aov::Color) {
            let mut is_wanted = exporter.aovs.contains(&aov);
            if ui.checkbox(widgets::words(aov.name()), &mut is_wanted) {
                exporter.aovs.retain(|&other| other != aov);
                exporter.aovs.extend(is_wanted.then_some(aov));
            }
        }
    }
    ui.spacing();
    commands::button(ui, desk, "Export…", Action::Export, -1.0);
    commands::button(ui, desk, "Copy the command line", Action::CopyCommand, -1.0);
    widgets::hint(
        ui,
        "Pictures have the height of the view, and a width of their own. The command draws the same ones with no window.",
    );
}

fn what(ui: &Ui, exporter: &mut Exporter) {
    let width = (ui.content_region_avail()[0] - 4.0) / 3.0;
    for (index, (name, span)) in SPANS.into_iter().enumerate() {
        if index > 0 {
            ui.same_line_with_spacing(0.0, 2.0);
        }
        if widgets::toggle(ui, name, exporter.span == span, width) {
            exporter.span = span;
        }
    }
    let suits = |extension: &&str| exporter.span != Span::Still || matches!(extension.parse(), Ok(Format::Still(_)));
    let extensions: Vec<_> = Format::extensions().filter(suits).collect();
    field(ui, "Format");
    let chosen = widgets::choose(ui, "##format", exporter.extension, &extensions);
    let kept = extensions.iter().position(|&extension| extension == exporter.extension);
    exporter.extension = extensions[chosen.or(kept).unwrap_or(0)];
    if exporter.span == Span::Turntable {
        field(ui, "Frames");
        Drag::new("##frames").range(1, 3600).flags(SliderFlags::ALWAYS_CLAMP).build(ui, &mut exporter.turntable_frames);
    }
}

fn size(ui: &Ui, exporter: &mut Exporter) {
    let name = |[width, height]: [u32; 2]| format!("{width} × {height}");
    field(ui, "Size");
    let chosen = widgets::choose(ui, "##usual", &name(exporter.size.into()), SIZES.map(name));
    let mut sides = chosen.map_or(exporter.size.into(), |index| SIZES[index]);
    field(ui, "Width, height");
    Drag::new("##size").range(1, MAX_SIDE).flags(SliderFlags::ALWAYS_CLAMP).build_array(ui, &mut sides);
    exporter.size = UVec2::from(sides);
    field(ui, "Samples");
    let samples = Drag::new("##samples").range(1, MAX_SAMPLES).speed(0.03);
    samples.flags(SliderFlags::ALWAYS_CLAMP).build(ui, &mut exporter.samples);
    widgets::tip(ui, "Supersampling for print: each pixel is the mean of this many samples each way");
}

/// How far the export has come, and a way to stop it.
pub fn progress(ui: &Ui, exporter: &Exporter, width: f32) {
    let (Some(job), (written, all)) = (&exporter.job, exporter.progress) else { return };
    let text = format!("Exporting: {written} of {all}");
    ProgressBar::new(written as f32 / all.max(1) as f32).size([width, 0.0]).overlay_text(text).build(ui);
    ui.same_line();
    if ui.button("Stop##export") {
        job.stop();
    }
}
