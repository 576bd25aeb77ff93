//! Finds the layers that take a paint program from each step of a drawing to the next.
//!
//! Paint programs blend display values, where the renderer blends light. So each layer is solved for, from what the
//! layers under it add up to. Source of the blend modes: W3C, "Compositing and Blending Level 1".

use glam::{Vec3, Vec4};

type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];
/// Differences of less than this are rounding.
const LEVEL: f32 = 0.75 / 255.0;

/// The same pixels as the drawing is built up.
pub(super) struct Steps {
    pub background: Vec<Pixel>,
    pub flat_on_background: Vec<Pixel>,
    pub shaded: Vec<Pixel>,
    pub lit: Vec<Pixel>,
    pub hatched: Vec<Pixel>,
    pub inked: Vec<Pixel>,
    /// The flat colour and the ink, each on a clear ground.
    pub flat: Vec<Pixel>,
    pub ink: Vec<Pixel>,
    pub hatch_color: Pixel,
}

/// The six layers from the bottom, and then the whole picture.
pub(super) fn layers(steps: Steps) -> Vec<Vec<Pixel>> {
    let mut layers: Vec<_> = (0..6).map(|_| Vec::with_capacity(steps.inked.len())).collect();
    for at in 0..steps.inked.len() {
        let pixels = match steps.flat_on_background[at][3] {
            u8::MAX if steps.is_bare(at) => [steps.background[at], CLEAR, CLEAR, CLEAR, CLEAR, CLEAR],
            u8::MAX => steps.solid(at),
            _ => steps.see_through(at),
        };
        layers.iter_mut().zip(pixels).for_each(|(layer, pixel)| layer.push(pixel));
    }
    layers.push(steps.inked);
    layers
}

impl Steps {
    /// Whether only the background is there, as over most of a picture.
    fn is_bare(&self, at: usize) -> bool {
        let steps = [self.shaded[at], self.lit[at], self.hatched[at], self.inked[at]];
        self.flat[at][3] == 0 && self.ink[at][3] == 0 && steps == [self.background[at]; 4]
    }

    fn solid(&self, at: usize) -> [Pixel; 6] {
        let (background, lit) = (self.background[at], rgb(self.lit[at]));
        let mut shown = rgb(background);
        let flat = match self.flat[at][3] {
            0 => CLEAR,
            _ => paint(&mut shown, rgb(self.flat_on_background[at]), self.flat[at]),
        };
        let shade = multiply(&mut shown, rgb(self.shaded[at]).min(lit));
        let highlights = screen(&mut shown, lit);
        let hatching = match self.hatched[at] == self.lit[at] {
            true => CLEAR,
            false => paint(&mut shown, rgb(self.hatched[at]), bytes(rgb(self.hatch_color), 0)),
        };
        let has_ink = self.inked[at] != self.hatched[at] || self.ink[at][3] > 0;
        let ink = if has_ink { paint(&mut shown, rgb(self.inked[at]), self.ink[at]) } else { CLEAR };
        [background, flat, shade, highlights, hatching, ink]
    }

    /// Any layer over a pixel that is partly clear would add to its alpha, so the one that matters most takes it all.
    fn see_through(&self, at: usize) -> [Pixel; 6] {
        let (whole, mut layers) = (self.inked[at], [CLEAR; 6]);
        let owner = match () {
            () if whole != self.hatched[at] => 5,
            () if self.flat[at][3] > 0 => 1,
            () if whole != self.background[at] => 2,
            () => 0,
        };
        if whole[3] == u8::MAX {
            (layers[0], layers[1]) = (self.background[at], if owner == 5 { self.hatched[at] } else { CLEAR });
        }
        layers[owner] = if whole[3] > 0 { whole } else { CLEAR };
        layers
    }
}

fn rgb(pixel: Pixel) -> Vec3 {
    (Vec4::from(pixel.map(f32::from)) / 255.0).truncate()
}

fn bytes(color: Vec3, alpha: u8) -> Pixel {
    let [r, g, b] = color.to_array().map(|channel| (channel * 255.0).round() as u8);
    [r, g, b, alpha]
}

/// The ordinary pixel that turns `shown` into `target`, as like `ideal` as it can be.
fn paint(shown: &mut Vec3, target: Vec3, ideal: Pixel) -> Pixel {
    let (change, towards) = (target - *shown, rgb(ideal) - *shown);
    let own = f32::from(ideal[3]) / 255.0;
    // A colour close to what lies under it says little about how much of it there is.
    let likely =
        if own == 1.0 || towards.length() < 0.1 { own } else { change.dot(towards) / towards.length_squared() };
    let room = Vec3::select(change.cmpgt(Vec3::ZERO), 1.0 - *shown, *shown).max(Vec3::splat(LEVEL));
    let least = ((change.abs() - LEVEL) / room).max_element();
    let alpha = (255.0 * likely.max(least).clamp(0.0, 1.0)).ceil();
    if alpha == 0.0 {
        return CLEAR;
    }
    let pixel = bytes(*shown + change * 255.0 / alpha, alpha as u8);
    *shown = shown.lerp(rgb(pixel), alpha / 255.0);
    pixel
}

/// The pixel that multiplies `shown` down to `target`, in the channels where that is darker.
fn multiply(shown: &mut Vec3, target: Vec3) -> Pixel {
    if (*shown - target).max_element() < LEVEL {
        return CLEAR;
    }
    let pixel = bytes(Vec3::select(shown.cmpgt(target), target / *shown, Vec3::ONE), u8::MAX);
    *shown *= rgb(pixel);
    pixel
}

/// Screening is multiplying the negatives.
fn screen(shown: &mut Vec3, target: Vec3) -> Pixel {
    let mut negative = 1.0 - *shown;
    let pixel = multiply(&mut negative, 1.0 - target);
    *shown = 1.0 - negative;
    if pixel == CLEAR { CLEAR } else { bytes(1.0 - rgb(pixel), u8::MAX) }
}
