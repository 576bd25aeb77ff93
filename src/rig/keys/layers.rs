//! Keys of what goes under and over the shading.

use glam::Vec3;

use super::{Color, PictureFile};

choices! {
    /// How a fake reflection is drawn.
    pub enum ReflectionMode { Off = "off", Highlight = "highlight", Matcap = "matcap", Facets = "facets" }

    /// Where hatching is fixed.
    pub enum HatchMode { Off = "off", Screen = "screen", Surface = "surface" }

    /// What tone is drawn with.
    pub enum HatchMark { Lines = "lines", Stipple = "stipple", Halftone = "halftone" }
}

params! {
    /// Takes painted shading out of the base colour.
    pub struct Flatten {
        /// The number of plain tones that the base colour's brightness is rounded to; 0 is off.
        tones: u32 = 0, 0.0..=16.0;
    }

    /// Variations in colour that stay on the surface as it deforms.
    pub struct Pattern {
        /// How far patches shift in hue and depth of colour.
        amount: f32 = 0.0, 0.0..=1.0;
        /// The size of a patch, as a share of the model's longest side.
        size: f32 = 0.06, 0.002..=1.0;
        /// Blurs the patches' edges.
        softness: f32 = 0.1, 0.0..=2.0;
        /// Multiplies the colour more and more towards the model's feet, as far as its alpha says.
        gradient: Color = Color([150, 130, 190, 0]);
    }

    /// Light that bleeds across the edge of the shade.
    pub struct Subsurface {
        /// Multiplies the deepened base colour to give the glow; its alpha is its strength.
        color: Color = Color([255, 190, 170, 0]);
        /// How far into the shade it reaches, as a cosine of the angle to the light.
        width: f32 = 0.3, 0.01..=2.0;
    }

    /// A drawn reflection.
    pub struct Reflection {
        /// A cel highlight, a drawn window that stays put as the light moves, or glints on the mesh's facets.
        mode: ReflectionMode = ReflectionMode::Off;
        /// The reflection's colour; its alpha is its strength.
        color: Color = Color([255, 255, 255, 160]);
        /// How far it takes on the surface's colour.
        tint: f32 = 0.0, 0.0..=1.0;
        /// How much of the surface it covers.
        size: f32 = 0.15, 0.01..=1.0;
        /// Blurs its edges.
        softness: f32 = 0.0, 0.0..=2.0;
        /// A matcap, a picture of a sphere, in place of what `mode` draws.
        image: PictureFile = PictureFile::default();
        /// How far that matcap hides the colour under it: at 0 it only adds light.
        cover: f32 = 0.0, 0.0..=1.0;
    }

    /// Light on surfaces that turn away from the eye.
    pub struct Fresnel {
        /// Its colour; its alpha is its strength.
        color: Color = Color([255, 255, 255, 0]);
        /// The cosine of the angle to the eye at which it begins.
        size: f32 = 0.35, 0.0..=1.0;
        /// Blurs its inner edge.
        softness: f32 = 0.0, 0.0..=2.0;
    }

    /// Moves the shaded colour.
    pub struct Shifter {
        /// Degrees round the colour wheel.
        hue: f32 = 0.0, -360.0..=360.0;
        /// Added to the red, green and blue display values, which wrap round past 0 and 1.
        rgb: Vec3 = Vec3::ZERO, -1.0..=1.0;
    }

    /// The ways of wet pigment.
    pub struct Watercolor {
        /// How much pigment there is: under 1 is a thin wash.
        density: f32 = 1.0, 0.0..=2.0;
        /// How unevenly the pigment spreads.
        turbulence: f32 = 0.0, 0.0..=1.0;
        /// How much pigment settles in the paper's hollows.
        granulation: f32 = 0.0, 0.0..=1.0;
        /// How much darker a wash dries along its edges.
        edges: f32 = 0.0, 0.0..=1.0;
        /// How far the colour strays from its lines, in pixels.
        wobble: f32 = 0.0, 0.0..=16.0;
        /// How far colours run into each other where the paper is wet, in pixels.
        bleed: f32 = 0.0, 0.0..=16.0;
    }

    /// Inks what is painted on the base texture, such as eyes and mouths: marks darker than the paint on both sides.
    pub struct Detail {
        /// The ink's colour; its alpha is its strength.
        color: Color = Color([16, 16, 18, 0]);
        /// The width of the broadest mark, in pixels.
        size: f32 = 10.0, 2.0..=64.0;
        /// How much darker it must be, as a share of the brightness.
        contrast: f32 = 0.1, 0.01..=1.0;
    }

    /// Strokes that show tone.
    pub struct Hatch {
        /// Whether strokes are drawn, and where they are fixed.
        mode: HatchMode = HatchMode::Off;
        /// What the tone is drawn with.
        mark: HatchMark = HatchMark::Lines;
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
        /// How far all the shade gets one even tone, as from a cut sheet of screentone.
        flatness: f32 = 0.0, 0.0..=1.0;
        /// That even tone.
        tone: f32 = 0.35, 0.0..=1.0;
        /// How far dark base colours count as shade.
        base: f32 = 0.0, 0.0..=1.0;
        /// Base colours darker than this, such as lashes and pupils, are filled solid.
        solid: f32 = 0.0, 0.0..=1.0;
        /// 0 is ruled, 1 is freehand.
        roughness: f32 = 0.0, 0.0..=1.0;
    }
}
