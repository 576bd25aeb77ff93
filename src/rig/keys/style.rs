//! Keys that say how a surface is shaded.

use std::collections::BTreeMap;

use super::*;

/// Makes each shading model a choice, and its keys a section of the style.
macro_rules! shading_models {
    ($($variant:ident = $section:ident: $keys:ident,)*) => {
        choices! {
            /// How light becomes colour.
            pub enum ShadingModel { Auto = "auto", Flat = "flat", $($variant = stringify!($section),)* }
        }

        params! {
            /// The keys that can be given for everything, or for a model, an object or a material.
            pub struct Style {
                /// Whether the surface is drawn at all.
                visible: bool = true;
                base: Base = Base::default();
                flatten: Flatten = Flatten::default();
                pattern: Pattern = Pattern::default();
                shading: Shading = Shading::default();
                shadow: Shadow = Shadow::default();
                $($section: $keys = $keys::default();)*
                ramp: Ramp = Ramp::default();
                subsurface: Subsurface = Subsurface::default();
                reflection: Reflection = Reflection::default();
                fresnel: Fresnel = Fresnel::default();
                shifter: Shifter = Shifter::default();
                watercolor: Watercolor = Watercolor::default();
                detail: Detail = Detail::default();
                lines: Lines = Lines::default();
                rim: Rim = Rim::default();
                rim2: Rim = Rim { angle: 200.0, ..Rim::default() };
                hatch: Hatch = Hatch::default();
                /// A value of the rig's own, which its shaders read as `properties.NAME`.
                properties: BTreeMap<String, Property> = BTreeMap::new();
            }
        }
    };
}

shading_models! {
    Cel = cel: Cel,
    Phong = phong: Phong,
    Gooch = gooch: Gooch,
    Heat = heat: Heat,
    Hair = hair: Hair,
    Anisotropic = anisotropic: Anisotropic,
    MToon = mtoon: MToonLook,
}

choices! {
    /// The normals that the lights see.
    pub enum Normals {
        Auto = "auto",
        Mesh = "mesh",
        Blurred = "blurred",
        Faceted = "faceted",
        Sphere = "sphere",
        Silhouette = "silhouette",
    }
}

params! {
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
        /// The normals that the lights see. `auto` is the mesh's, with faces rounded as far as `face` says.
        normals: Normals = Normals::Mesh;
        /// How far those normals replace the mesh's.
        blend: f32 = 1.0, 0.0..=1.0;
        /// How far `auto` normals shade a face as a ball, for one clean shadow shape.
        face: f32 = 0.0, 0.0..=1.0;
        /// The joint or node that `sphere` normals are centred on. Empty for the head, or else the object's middle.
        bone: String = String::new();
        /// How strongly the shading model's highlights show.
        highlights: f32 = 1.0, 0.0..=4.0;
        /// How strongly the file's emission shows.
        emission: f32 = 1.0, 0.0..=4.0;
        /// How strongly the file's normal maps bend the normals.
        normal_map: f32 = 1.0, 0.0..=2.0;
        /// How far the file's occlusion maps push a surface into the shade.
        occlusion: f32 = 1.0, 0.0..=2.0;
        /// An image that moves the key light's shade: black is always shaded, white always lit, middle grey as it was.
        bias_map: MapFile = MapFile::default();
        /// A painted face shadow: red for light from the face's left, green from its right, blue for ordinary shading.
        face_map: MapFile = MapFile::default();
        /// A GLSL file whose `custom_shade` function replaces or changes what the model gives.
        shader: ShaderFile = ShaderFile::default();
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
}
