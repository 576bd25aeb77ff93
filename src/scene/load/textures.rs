//! Resolves materials' references to textures, and gathers the images behind them.

use std::borrow::Cow;

use glam::Vec2;
use gltf::texture::{MagFilter, MinFilter, WrappingMode};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{
    error::{Cause, Result, Within},
    files::{self, Files},
    images::{Encoded, Encoding},
    json::{Json, name_or},
    source::Source,
};
use crate::scene::{Filter, Sampler, Texture, UvTransform, Wrap};

pub struct Textures<'a, 'f> {
    /// The images asked for so far.
    pub images: Vec<Encoded<'a>>,
    pub missing: Vec<String>,
    /// While this is off, references resolve to nothing and no image is fetched.
    pub enabled: bool,
    source: &'a Source<'a>,
    files: &'f mut Files,
    /// From an image of the file to its place in `images`, or else to the name under which it is missing.
    found: FxHashMap<usize, Result<usize, String>>,
    image_count: usize,
}

impl<'a, 'f> Textures<'a, 'f> {
    pub fn new(source: &'a Source, files: &'f mut Files) -> Self {
        Self {
            images: Vec::new(),
            missing: Vec::new(),
            enabled: true,
            source,
            files,
            found: Default::default(),
            image_count: 0,
        }
    }

    /// Resolves a glTF `textureInfo`.
    pub fn info(&mut self, info: &Value, encoding: Encoding) -> Result<Option<Texture>> {
        let transform = &info["extensions"]["KHR_texture_transform"];
        Ok(self.plain(&info["index"], encoding)?.map(|texture| Texture {
            uv_set: transform["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as usize,
            transform: UvTransform {
                offset: transform["offset"].vec2_or(Vec2::ZERO),
                rotation: transform["rotation"].number_or(0.0),
                scale: transform["scale"].vec2_or(Vec2::ONE),
            },
            ..texture
        }))
    }

    /// Resolves the bare index of a texture.
    pub fn plain(&mut self, index: &Value, encoding: Encoding) -> Result<Option<Texture>> {
        let document = &self.source.document;
        let index = index.index_below(document.textures().len(), "texture")?.filter(|_| self.enabled);
        let Some(texture) = index.and_then(|index| document.textures().nth(index)) else { return Ok(None) };
        let json = &self.source.json["textures"][texture.index()];
        let mut missing = None;
        for holder in [&json["extensions"]["EXT_texture_webp"], &json["extensions"]["KHR_texture_basisu"], json] {
            let Some(image) = holder["source"].index_below(document.images().len(), "image")? else { continue };
            if !self.found.contains_key(&image) {
                let found = self.fetch(image)?;
                self.found.insert(image, found);
            }
            match &self.found[&image] {
                Ok(encoded) => {
                    let image = *self.images[*encoded].slot(encoding).get_or_insert(self.image_count);
                    self.image_count = self.image_count.max(image + 1);
                    let sampler = sampler(&texture.sampler());
                    return Ok(Some(Texture { image, sampler, uv_set: 0, transform: UvTransform::IDENTITY }));
                }
                Err(name) => missing = missing.or(Some(name.clone())),
            }
        }
        self.missing.extend(missing.filter(|name| !self.missing.contains(name)));
        Ok(None)
    }

    fn fetch(&mut self, index: usize) -> Result<Result<usize, String>> {
        let image = &self.source.document.as_json().images[index];
        let file_name = image.uri.as_deref().filter(|uri| files::embedded(uri).is_none());
        let name = name_or(file_name.or(image.name.as_deref()), "image", index);
        let view = image.buffer_view.and_then(|view| self.source.document.views().nth(view.value()));
        let bytes = match (view, &image.uri) {
            (Some(view), _) => self.source.view(&view).map(Cow::Borrowed),
            (None, Some(uri)) => {
                self.files.fetch(uri).and_then(|bytes| self.source.budget.read(bytes.len()).map(|()| bytes.into()))
            }
            (None, None) => return Ok(Err(name)),
        };
        Ok(match bytes {
            Err(Cause::Io(error)) if error.kind() == std::io::ErrorKind::NotFound => Err(name),
            Err(cause @ (Cause::Io(_) | Cause::NotLocal | Cause::NotRegular | Cause::LfsPointer | Cause::Empty)) => {
                Err(format!("{name} ({cause})"))
            }
            bytes => {
                let bytes = bytes.within(|| format!("image \"{name}\""))?;
                self.images.push(Encoded::new(name, bytes));
                Ok(self.images.len() - 1)
            }
        })
    }
}

fn sampler(sampler: &gltf::texture::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let (minify, mipmaps) = match sampler.min_filter() {
        Some(MinFilter::Nearest) => (Nearest, None),
        Some(MinFilter::Linear) => (Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
    };
    let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::ClampToEdge => Wrap::Clamp,
    });
    let magnify = if sampler.mag_filter() == Some(MagFilter::Nearest) { Nearest } else { Linear };
    Sampler { magnify, minify, mipmaps, wrap }
}
