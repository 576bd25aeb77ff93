//! Keys of the shading models.

use std::collections::BTreeMap;

use super::{Color, MapFile, PictureFile};

choices! {
    /// Which way strands of hair run.
    pub enum HairDirection { Auto = "auto", Tangent = "tangent", Bitangent = "bitangent", Combed = "combed" }
}

params! {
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
        /// Takes the place of `shade` on colours like skin, as far as its alpha says.
        skin_shade: Color = Color([236, 196, 190, 0]);
        /// How much more saturated the darkest tone is than the base colour.
        saturation: f32 = 0.3, 0.0..=1.0;
    }

    /// Colours from dark to light, in place of a model's own two.
    ///
    /// Cel multiplies the base colour by them, Gooch adds them, and heat shows them as they are.
    pub struct Ramp {
        stops: BTreeMap<String, Stop> = BTreeMap::new();
        /// How far each stop fades into the next: 0 gives flat bands that start at each stop.
        blend: f32 = 0.0, 0.0..=1.0;
        /// An image whose middle row is the ramp, from dark on the left, in place of the stops.
        image: PictureFile = PictureFile::default();
    }

    /// One colour of a ramp.
    pub struct Stop {
        /// Where the stop is: 0 faces away from the light, 0.5 is the terminator, 1 faces the light.
        at: f32 = 0.0, 0.0..=1.0;
        /// The stop's colour.
        color: Color = Color::hex(0xffffff);
        /// False removes a stop that the rig inherits.
        enabled: bool = true;
    }

    /// Blinn-Phong, cut into tones.
    pub struct Phong {
        ambient: PhongTerm = PhongTerm { intensity: 0.3, ..PhongTerm::default() };
        diffuse: PhongTerm = PhongTerm { intensity: 0.7, ..PhongTerm::default() };
        specular: PhongTerm = PhongTerm { intensity: 0.4, ..PhongTerm::default() };
        /// The number of diffuse tones; 0 is smooth.
        diffuse_levels: u32 = 3, 0.0..=16.0;
        /// The number of specular tones; 0 is smooth.
        specular_levels: u32 = 2, 0.0..=16.0;
        /// Higher makes the highlight smaller.
        shininess: f32 = 40.0, 1.0..=1000.0;
    }

    /// One of Phong's three terms.
    pub struct PhongTerm {
        /// How much this term adds.
        intensity: f32 = 1.0, 0.0..=4.0;
        /// Replaces this term's colour, as far as its alpha says.
        tint: Color = Color([255, 255, 255, 0]);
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
        /// The number of tones; 0 is smooth.
        levels: u32 = 0, 0.0..=16.0;
        /// Blurs the borders between those tones.
        softness: f32 = 0.0, 0.0..=2.0;
    }

    /// Cold to warm, by the angle to each light and the distance from it.
    pub struct Heat {
        /// The colour far from the lights, or facing away.
        cold: Color = Color::hex(0x1b2a8f);
        /// The colour near the lights, or facing them.
        warm: Color = Color::hex(0xffb02e);
        /// 0 goes by the angle to the lights, 1 by the distance from them.
        distance: f32 = 0.5, 0.0..=1.0;
        /// The heat that lands halfway between the colours.
        middle: f32 = 0.5, 0.0..=1.0;
        /// Stretches the heat about that middle.
        contrast: f32 = 1.0, 0.0..=16.0;
        /// The number of tones; 0 is smooth.
        levels: u32 = 0, 0.0..=32.0;
        /// How much colder dark base colours are, which keeps eyes and patterns readable.
        base: f32 = 0.0, 0.0..=1.0;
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
        /// An image that moves the highlights: lighter than middle grey is away from the crown.
        shift_map: MapFile = MapFile::default();
        /// How far black and white in that image move them.
        shift_map_strength: f32 = 0.3, 0.0..=1.0;
    }

    /// Brushed metal and silk.
    pub struct Anisotropic {
        /// Spreads the highlight, and sharpens the brushing.
        roughness: f32 = 0.45, 0.0..=1.0;
        /// How strongly the brushing shows. At 1 it leaves a dark point in the middle of the highlight.
        strength: f32 = 0.35, 0.0..=1.0;
        /// How bright the highlight is.
        specular: f32 = 0.2, 0.0..=1.0;
        /// The share of the light that comes from all round.
        ambient: f32 = 0.2, 0.0..=1.0;
    }

    /// What MToon leaves to the scene.
    pub struct MToonLook {
        /// The share of the light that comes from all round.
        ambient: f32 = 0.1, 0.0..=1.0;
        /// The least `shading.face` for MToon. Its faces are made to be lit all over, so their own shade falls in blots.
        face: f32 = 0.0, 0.0..=1.0;
    }
}
