//! Keys that say how a surface is shaded.

use super::{Color, Lines};

choices! {
    /// How light becomes colour.
    pub enum ShadingModel { Auto = "auto", Flat = "flat", Cel = "cel", Gooch = "gooch", Hair = "hair", MToon = "mtoon" }

    /// Where hatching strokes are fixed.
    pub enum HatchMode { Off = "off", Screen = "screen" }
}

params! {
    /// The keys that can be given for everything, or for a model, an object or a material.
    pub struct Style {
        /// Whether the surface is drawn at all.
        visible: bool = true;
        shading: Shading = Shading::default();
        cel: Cel = Cel::default();
        gooch: Gooch = Gooch::default();
        lines: Lines = Lines::default();
        hatch: Hatch = Hatch::default();
    }

    /// The choice of shading.
    pub struct Shading {
        /// How light becomes colour. `auto` follows the file's MToon, takes hair by name, and is otherwise cel.
        model: ShadingModel = ShadingModel::Flat;
    }

    /// Flat tones with crisp borders.
    pub struct Cel {
        /// The number of tones.
        levels: u32 = 2, 1.0..=16.0;
    }

    /// Cool-to-warm shading.
    pub struct Gooch {
        /// The colour added where the surface faces away from the light.
        cool: Color = Color::hex(0x0000aa);
        /// The colour added where the surface faces the light.
        warm: Color = Color::hex(0xaaaa00);
        /// How much of the base colour the cool side keeps.
        alpha: f32 = 0.2, 0.0..=1.0;
        /// How much of the base colour the warm side keeps.
        beta: f32 = 0.6, 0.0..=1.0;
    }

    /// Strokes that show tone.
    pub struct Hatch {
        /// Whether strokes are drawn, and where they are fixed.
        mode: HatchMode = HatchMode::Off;
    }
}
