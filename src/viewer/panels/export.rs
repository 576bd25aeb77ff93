//! The Export panel.

use glam::UVec2;
use imgui::Ui;

use super::{
    commands,
    widgets::{self, field, whole_number},
};
use crate::{
    export::{Format, FrameRange, MAX_FRAME, MAX_SAMPLES, MAX_SIDE},
    picture::Aov,
    viewer::desk::{Action, Desk, Exporter, Span},
};

const SPANS: [(&str, Span); 3] =
    [("This frame", Span::Still), ("Timeline", Span::Timeline), ("Turntable", Span::Turntable)];
const SIZES: [[u32; 2]; 7] =
    [[1280, 720], [1920, 1080], [3840, 2160], [512, 512], [1080, 1080], [2048, 2048], [1080, 1920]];

pub fn show(ui: &Ui, desk: &mut Desk) {
    let (count, exporter) = (desk.frame_count(), &mut desk.exporter);
    span(ui, exporter);
    size(ui, exporter);
    frames(ui, exporter, count);
    format(ui, exporter);
    ui.spacing();
    commands::button(ui, desk, "Export…", Action::Export, -1.0);
    commands::button(ui, desk, "Copy the command line", Action::CopyCommand, -1.0);
    widgets::hint(
        ui,
        "Pictures have the height of the view, and a width of their own. The command draws the same ones with no window.",
    );
    aovs(ui, &mut desk.exporter);
}

fn span(ui: &Ui, exporter: &mut Exporter) {
    let width = (ui.content_region_avail()[0] - 4.0) / 3.0;
    for (index, (name, span)) in SPANS.into_iter().enumerate() {
        if index > 0 {
            ui.same_line_with_spacing(0.0, 2.0);
        }
        if widgets::toggle(ui, name, exporter.span == span, width) {
            exporter.span = span;
        }
    }
}

fn size(ui: &Ui, exporter: &mut Exporter) {
    let name = |[width, height]: [u32; 2]| format!("{width} × {height}");
    field(ui, "Size");
    let chosen = widgets::choose(ui, "##usual", &name(exporter.size.into()), SIZES.map(name));
    let mut sides = chosen.map_or(exporter.size.into(), |index| SIZES[index]);
    field(ui, "Width, height");
    whole_number("##size", MAX_SIDE).build_array(ui, &mut sides);
    exporter.size = UVec2::from(sides);
    field(ui, "Samples");
    whole_number("##samples", MAX_SAMPLES).speed(0.03).build(ui, &mut exporter.samples);
    widgets::tip(ui, "Supersampling for print: each pixel is the mean of this many samples each way");
}

fn frames(ui: &Ui, exporter: &mut Exporter, count: u32) {
    match exporter.span {
        Span::Still => {}
        Span::Timeline => {
            let FrameRange { first, last, step } = exporter.frames_of(count);
            let mut ends = [first, last];
            field(ui, "First, last frame");
            if whole_number("##ends", MAX_FRAME).speed(0.2).build_array(ui, &mut ends) {
                // A range that reaches the end goes on doing so when the timeline grows.
                let [first, last] = [ends[0], if ends[1] < count { ends[1] } else { MAX_FRAME }];
                exporter.frames = FrameRange { first, last, step };
            }
            field(ui, "Step");
            whole_number("##step", MAX_FRAME).speed(0.03).build(ui, &mut exporter.frames.step);
            widgets::tip(ui, "2 exports every second frame. A movie keeps its speed.");
        }
        Span::Turntable => {
            field(ui, "Frames");
            whole_number("##frames", MAX_FRAME).build(ui, &mut exporter.turntable_frames);
            switch(ui, "Play the clip", &mut exporter.turntable_plays, "Otherwise the pose on show is held");
        }
    }
}

fn format(ui: &Ui, exporter: &mut Exporter) {
    let suits = |extension: &&str| exporter.span != Span::Still || matches!(extension.parse(), Ok(Format::Still(_)));
    let extensions: Vec<_> = Format::extensions().filter(suits).collect();
    field(ui, "Format");
    let chosen = widgets::choose(ui, "##format", exporter.extension, &extensions);
    let kept = extensions.iter().position(|&extension| extension == exporter.extension);
    exporter.extension = extensions[chosen.or(kept).unwrap_or(0)];
    if exporter.has_bit_depth() {
        switch(ui, "16 bits", &mut exporter.sixteen_bit, "For each channel, in place of 8");
    }
    if exporter.has_quality() {
        field(ui, "Quality");
        whole_number("##quality", 100).speed(0.3).build(ui, &mut exporter.quality);
    }
    if exporter.is_svg() {
        switch(ui, "Fills", &mut exporter.svg.fills, "Trace flat cel colours under the lines");
        switch(ui, "Tapered lines", &mut exporter.svg.outlines, "Filled outlines, in place of strokes of even width");
    }
}

fn switch(ui: &Ui, name: &str, is_on: &mut bool, help: &str) {
    field(ui, name);
    ui.checkbox(format!("##{name}"), is_on);
    widgets::tip(ui, help);
}

fn aovs(ui: &Ui, exporter: &mut Exporter) {
    if exporter.has_aovs() && widgets::section(ui, "More images of each frame", false, !exporter.aovs.is_empty()) {
        for &aov in Aov::ALL.iter().filter(|&&aov| aov != Aov::Color) {
            let mut is_wanted = exporter.aovs.contains(&aov);
            if ui.checkbox(widgets::words(aov.name()), &mut is_wanted) {
                exporter.aovs.retain(|&other| other != aov);
                exporter.aovs.extend(is_wanted.then_some(aov));
            }
        }
    }
}
