//! Keys that say how a surface is inked.

use super::{Auto, Color};

choices! {
    /// Which side of an edge its ink lies on.
    pub enum LinePlacement { Inside = "inside", Center = "center", Outside = "outside" }
}

params! {
    /// The five kinds of ink line.
    pub struct Lines {
        silhouette: Line = Line::default();
        contour: Line = Line::default();
        crease: Line = Line::default();
        material: Line = Line::default();
        intersection: Line = Line::default();
    }

    /// One kind of ink line.
    pub struct Line {
        /// Width in pixels of a 1080-high picture; 0 turns the line off.
        width: Auto<f32> = Auto::Given(0.0), 0.0..=64.0;
        /// The ink's colour. `auto` follows the file, or darkens the surface under the line.
        color: Auto<Color> = Auto::Given(Color::hex(0x000000));
        /// Which side of the edge the ink lies on.
        placement: LinePlacement = LinePlacement::Center;
    }
}
