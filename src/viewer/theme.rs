//! Colours and spacing. The greys are neutral, so that they do not tint the artist's eye.

use imgui::{Direction, Style, StyleColor as Slot};

pub type Rgba = [f32; 4];

const fn hex(rgb: u32) -> Rgba {
    let [_, r, g, b] = rgb.to_be_bytes();
    [r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0]
}

pub const fn faded([r, g, b, _]: Rgba, alpha: f32) -> Rgba {
    [r, g, b, alpha]
}

pub const CLEAR: Rgba = [0.0; 4];
pub const WELL: Rgba = hex(0x17181a);
pub const PANEL: Rgba = hex(0x242528);
const RAISED: Rgba = hex(0x2f3135);
const CONTROL: Rgba = hex(0x3a3c41);
const HOVERED: Rgba = hex(0x494c53);
pub const TEXT: Rgba = hex(0xe6e6e8);
pub const QUIET: Rgba = hex(0x96989f);
pub const FAINT: Rgba = hex(0x5f6269);
pub const ACCENT: Rgba = hex(0x6fb1ff);
pub const CHOSEN: Rgba = hex(0x35649f);
pub const KEYED: Rgba = hex(0xffc857);
pub const ERROR: Rgba = hex(0xff7b72);

pub fn apply(style: &mut Style) {
    style.window_padding = [10.0, 8.0];
    style.frame_padding = [7.0, 3.0];
    style.item_spacing = [6.0, 5.0];
    style.item_inner_spacing = [4.0, 4.0];
    (style.indent_spacing, style.scrollbar_size) = (14.0, 11.0);
    (style.window_rounding, style.popup_rounding, style.child_rounding) = (6.0, 6.0, 4.0);
    (style.frame_rounding, style.grab_rounding, style.tab_rounding) = (4.0, 3.0, 4.0);
    style.window_border_size = 0.0;
    style.window_menu_button_position = Direction::None;
    let colors: [(Rgba, &[Slot]); 11] = [
        (CLEAR, &[Slot::ChildBg, Slot::ScrollbarBg, Slot::ResizeGrip, Slot::NavHighlight]),
        (WELL, &[Slot::TitleBg, Slot::TitleBgActive, Slot::MenuBarBg, Slot::Tab, Slot::TabUnfocused, Slot::Separator]),
        (PANEL, &[Slot::WindowBg, Slot::TabActive, Slot::TabUnfocusedActive]),
        (RAISED, &[Slot::PopupBg]),
        (CONTROL, &[Slot::FrameBg, Slot::Button, Slot::Border, Slot::TabHovered, Slot::ScrollbarGrab]),
        (HOVERED, &[Slot::FrameBgHovered, Slot::FrameBgActive, Slot::ButtonHovered, Slot::HeaderHovered]),
        (TEXT, &[Slot::Text]),
        (QUIET, &[Slot::TextDisabled]),
        (ACCENT, &[Slot::CheckMark, Slot::SliderGrab, Slot::SliderGrabActive, Slot::PlotLines]),
        (CHOSEN, &[Slot::Header, Slot::HeaderActive, Slot::ButtonActive, Slot::TextSelectedBg, Slot::PlotHistogram]),
        ([0.0, 0.0, 0.0, 0.5], &[Slot::ModalWindowDimBg]),
    ];
    for (color, slots) in colors {
        slots.iter().for_each(|&slot| style[slot] = color);
    }
}

/// The colour of a section's heading.
pub const HEADING: Rgba = RAISED;
