//! What a render gives back.

use glam::{UVec2, Vec4};

/// A finished frame. Rows run from the top.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Width and height, in pixels.
    pub size: UVec2,
    /// sRGB with straight alpha.
    pub rgba: Vec<[u8; 4]>,
    /// The AOVs that were asked for, in that order.
    pub layers: Vec<Layer>,
}

/// One AOV of a [`Picture`], with a value for each of its pixels.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Which it is.
    pub aov: Aov,
    /// The true values, in the first [`Aov::channels`] components. The background is all zero.
    pub values: Vec<Vec4>,
    /// The same made viewable, as sRGB with straight alpha.
    pub preview: Vec<[u8; 4]>,
}

macro_rules! aovs {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal $channels:expr,)*) => {
        /// An image of the frame that can be saved or viewed beside the picture.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Aov {
            $($(#[doc = $doc])+ $variant,)*
        }

        impl Aov {
            /// Every AOV.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As `--aov` spells it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The names of its channels in an EXR file.
            pub fn channels(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &$channels,)* }
            }
        }
    };
}

aovs! {
    /// The picture itself, linear and premultiplied.
    Color = "color" ["R", "G", "B", "A"],
    /// Linear base colour.
    Albedo = "albedo" ["R", "G", "B"],
    /// The surface's unit normal, in world space.
    Normal = "normal" ["X", "Y", "Z"],
    /// The unit tangent, in world space.
    Tangent = "tangent" ["X", "Y", "Z"],
    /// The unit bitangent, in world space.
    Bitangent = "bitangent" ["X", "Y", "Z"],
    /// The normal that the lights see.
    ShadingNormal = "shading_normal" ["X", "Y", "Z"],
    /// Distance along the view axis, in world units.
    Depth = "depth" ["Z"],
    /// A whole number for each smooth patch of surface.
    FaceId = "face_id" ["V"],
    /// The object's index plus 1, counted through all the models.
    ObjectId = "object_id" ["V"],
    /// The material's index plus 1, counted through all the models.
    MaterialId = "material_id" ["V"],
    /// The ink alone, linear and premultiplied.
    Lines = "lines" ["R", "G", "B", "A"],
    /// The direction of the group's silhouette on the picture (Y up), and how many pixels away it is.
    SilhouetteField = "silhouette_field" ["X", "Y", "Z"],
    /// The connected patch of mesh, by the number that it has in its model.
    IslandId = "island_id" ["V"],
}
