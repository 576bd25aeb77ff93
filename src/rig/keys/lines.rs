//! Keys that say how a surface is inked.

use super::{Auto, Color, MapFile};

choices! {
    /// Which side of an edge its ink lies on.
    pub enum LinePlacement { Inside = "inside", Center = "center", Outside = "outside" }

    /// How lines are found.
    pub enum LineMethod { Edges = "edges", Hull = "hull" }

    /// What shares one silhouette.
    pub enum Grouping { Character = "character", Model = "model", Object = "object", Material = "material" }

    /// The channel of the vertex colours that scales line widths.
    pub enum LineMask { None = "none", Red = "red", Green = "green", Blue = "blue", Alpha = "alpha" }
}

params! {
    /// The five kinds of ink line, and what they share.
    pub struct Lines {
        silhouette: Line = Line::default();
        contour: Line = Line::default();
        crease: Line = Line::default();
        material: Line = Line::default();
        intersection: Line = Line::default();
        /// `hull` draws the classic inverted hull, in the silhouette's width and colour, and no other line.
        method: LineMethod = LineMethod::Edges;
        /// What shares one silhouette. `character` is each skeleton with its attachments; the rest is scenery.
        group: Grouping = Grouping::Character;
        /// Whether `auto` widths and colours follow the outlines of a file that has them.
        from_file: bool = true;
        /// Multiplies the `auto` widths that do not come from the file.
        weight: f32 = 1.0, 0.0..=16.0;
        /// Multiplies the surface's colour to give `auto` ink.
        shade: Color = Color::hex(0x5a4a5c);
        /// Hard edges sharper than this many degrees are creases, and divide face IDs.
        crease_angle: f32 = 40.0, 1.0..=180.0;
        /// Over how many further degrees a crease grows to its full width.
        crease_fade: f32 = 0.0, 0.0..=90.0;
        /// Where a smooth surface turns by this many degrees within 8 pixels, it gets a crease; 0 is off.
        fold_angle: f32 = 0.0, 0.0..=120.0;
        /// The least step in depth that makes a contour, in pixels.
        gap: f32 = 2.0, 1.0..=200.0;
        /// The step in depth, in pixels, at which a contour reaches its full width. It tapers as the step closes.
        taper: f32 = 0.0, 0.0..=400.0;
        /// Over how many pixels each way a line's width and colour are evened out. Free ends taper, and specks go.
        smoothing: f32 = 0.0, 0.0..=40.0;
        /// How much lines thin where they crowd together.
        declutter: f32 = 0.0, 0.0..=4.0;
        /// How much nearer lines are heavier; 1 is true perspective.
        by_depth: f32 = 0.0, 0.0..=2.0;
        /// How much lines are heavier on the shaded side.
        by_light: f32 = 0.0, 0.0..=1.0;
        /// How much the width swells and thins along a line.
        by_noise: f32 = 0.0, 0.0..=1.0;
        /// The channel of the vertex colours that scales line widths. The colours then no longer tint the surface.
        vertex_mask: LineMask = LineMask::None;
        /// An image that scales line widths: black removes a line, and white leaves it.
        mask: MapFile = MapFile::default();
    }

    /// A band of light inside the silhouette, placed by an angle on the picture.
    pub struct Rim {
        /// Width in pixels on the side that faces `angle`, falling to nothing at right angles to it; 0 is off.
        width: f32 = 0.0, 0.0..=128.0;
        /// The side of the shape that it lights, in degrees: 0 is right, 90 up.
        angle: f32 = 30.0, -360.0..=360.0;
        /// The rim's colour; its alpha is its strength.
        color: Color = Color::hex(0xffffff);
        /// How far the rim takes on the surface's hue.
        tint: f32 = 0.0, 0.0..=1.0;
    }

    /// One kind of ink line.
    pub struct Line {
        /// Width in pixels of a 1080-high picture; 0 turns the line off. `auto` follows the file's outlines.
        width: Auto<f32> = Auto::Given(0.0), 0.0..=64.0;
        /// The ink's colour. `auto` follows the file, or darkens the surface under the line.
        color: Auto<Color> = Auto::Given(Color::hex(0x000000));
        /// How much of what lies under the ink it hides.
        opacity: f32 = 1.0, 0.0..=1.0;
        /// Which side of the edge the ink lies on.
        placement: LinePlacement = LinePlacement::Center;
    }
}

impl Lines {
    pub const KIND_NAMES: [&str; 5] = ["silhouette", "contour", "crease", "material", "intersection"];

    /// The kinds, in the order that shaders number them.
    pub fn kinds(&self) -> [&Line; 5] {
        [&self.silhouette, &self.contour, &self.crease, &self.material, &self.intersection]
    }

    pub fn kinds_mut(&mut self) -> [&mut Line; 5] {
        [&mut self.silhouette, &mut self.contour, &mut self.crease, &mut self.material, &mut self.intersection]
    }
}
