//! Keys that say how a surface is shaded.

use super::{Color, Lines};

choices! {
    /// How light becomes colour.
    pub enum ShadingModel { Auto = "auto", Flat = "flat", Cel = "cel", Gooch = "gooch", Hair = "hair", MToon = "mtoon" }

    /// Which way strands of hair run.
    pub enum HairDirection { Auto = "auto", Tangent = "tangent", Bitangent = "bitangent", Combed = "combed" }

    /// Where hatching strokes are fixed.
    pub enum HatchMode { Off = "off", Screen = "screen" }
}

params! {
    /// The keys that can be given for everything, or for a model, an object or a material.
    pub struct Style {
        /// Whether the surface is drawn at all.
        visible: bool = true;
        base: Base = Base::default();
        shading: Shading = Shading::default();
        shadow: Shadow = Shadow::default();
        cel: Cel = Cel::default();
        gooch: Gooch = Gooch::default();
        hair: Hair = Hair::default();
        mtoon: MToonLook = MToonLook::default();
        lines: Lines = Lines::default();
        hatch: Hatch = Hatch::default();
    }

    /// Changes to the file's base colour.
    pub struct Base {
        /// 0 is grey, 1 is as in the file.
        saturation: f32 = 1.0, 0.0..=2.0;
        /// Replaces the base colour, as far as its alpha says.
        color: Color = Color([255, 255, 255, 0]);
        /// Multiplies the base colour.
        tint: Color = Color::hex(0xffffff);
    }

    /// The choice of shading.
    pub struct Shading {
        /// How light becomes colour. `auto` follows the file's MToon, takes hair by name, and is otherwise cel.
        model: ShadingModel = ShadingModel::Flat;
        /// How strongly the file's normal maps bend the normals.
        normal_map: f32 = 1.0, 0.0..=2.0;
        /// How far the file's occlusion maps push a surface into the shade.
        occlusion: f32 = 1.0, 0.0..=2.0;
    }

    /// Cast shadows.
    pub struct Shadow {
        /// Whether the surface casts shadows.
        cast: bool = true;
        /// How strongly shadows fall on the surface.
        receive: f32 = 1.0, 0.0..=1.0;
        /// Blurs the edges of the shadows that fall on it.
        softness: f32 = 0.0, 0.0..=1.0;
    }

    /// Flat tones with crisp borders.
    pub struct Cel {
        /// The number of tones.
        levels: u32 = 2, 1.0..=16.0;
        /// The cosine of the angle to the light at which the darkest tone ends.
        threshold: f32 = 0.0, -1.0..=0.95;
        /// How much of the lit side the middle tones are spread over.
        spread: f32 = 1.0, 0.05..=1.0;
        /// Blurs the borders between tones.
        softness: f32 = 0.0, 0.0..=2.0;
        /// Multiplies the base colour to give the darkest tone.
        shade: Color = Color::hex(0xc4b8d6);
        /// How much more saturated the darkest tone is than the base colour.
        saturation: f32 = 0.3, 0.0..=1.0;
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

    /// Two highlights across the strands, over cel shading.
    pub struct Hair {
        /// Which way the strands run. `auto` follows the file's anisotropy, and otherwise combs down from the crown.
        direction: HairDirection = HairDirection::Tangent;
        /// The first highlight's colour; its alpha is its strength.
        color: Color = Color([255, 255, 255, 110]);
        /// How far the first highlight takes on the hair's own colour.
        tint: f32 = 0.0, 0.0..=1.0;
        /// Higher makes the first highlight narrower.
        exponent: f32 = 200.0, 1.0..=2000.0;
        /// Moves the first highlight: positive is away from the crown.
        shift: f32 = 0.0, -1.0..=1.0;
        /// How much the second, broader highlight brightens the hair's own colour.
        second_strength: f32 = 0.3, 0.0..=2.0;
        /// Higher makes the second highlight narrower.
        second_exponent: f32 = 30.0, 1.0..=2000.0;
        /// Moves the second highlight: positive is away from the crown.
        second_shift: f32 = 0.0, -1.0..=1.0;
        /// 0 is a soft sheen, 1 the crisp ring of anime hair.
        sharpness: f32 = 0.0, 0.0..=1.0;
        /// How far the highlights are broken up from strand to strand.
        noise: f32 = 0.0, 0.0..=1.0;
        /// How many such strands go round the head.
        strands: u32 = 70, 1.0..=500.0;
    }

    /// What MToon leaves to the scene.
    pub struct MToonLook {
        /// The share of the light that comes from all round.
        ambient: f32 = 0.1, 0.0..=1.0;
    }

    /// Strokes that show tone.
    pub struct Hatch {
        /// Whether strokes are drawn, and where they are fixed.
        mode: HatchMode = HatchMode::Off;
        /// The colour of the strokes.
        color: Color = Color::hex(0x26221f);
        /// Pixels from one stroke to the next.
        spacing: f32 = 7.0, 2.0..=64.0;
        /// The width of a stroke, in pixels.
        width: f32 = 1.3, 0.1..=32.0;
        /// Degrees from the horizontal of the first layer of strokes.
        angle: f32 = 50.0, -180.0..=180.0;
        /// How many layers cross in the darkest tone.
        layers: u32 = 3, 1.0..=5.0;
        /// The cosine of the angle to the light at which strokes begin.
        threshold: f32 = 0.5, -0.9..=1.0;
        /// How far dark base colours count as shade.
        base: f32 = 0.0, 0.0..=1.0;
        /// 0 is ruled, 1 is freehand.
        roughness: f32 = 0.0, 0.0..=1.0;
    }
}
