//! Draws imgui's triangles in the window, as one raster pass.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use imgui::{FontAtlasTexture, TextureId};
use rustc_hash::FxHashMap;

use super::mesh::Mesh;
use crate::{
    gpu::{Blend, Draw, Format, Gpu, Image, Rect, Result, Sampler, Swapchain},
    graph::{Graph, Inputs},
    scene::{self, Filter, Wrap},
    viewer::desk::{Bitmap, Desk, Texture},
};

pub(super) struct Painter {
    /// Apart from the renderer's, so that frames without the scene neither free its images nor replace its timings.
    graph: Graph,
    swapchain: Swapchain,
    smooth: Sampler,
    exact: Sampler,
    textures: FxHashMap<TextureId, (Image, Sampler)>,
    uploads: Vec<(Texture, Bitmap)>,
    /// What the window holds, if that is known.
    shown: Option<Mesh>,
}

impl Painter {
    pub fn new(swapchain: Swapchain) -> Result<Self> {
        let sampler = |filter, wrap| {
            let sampler = scene::Sampler { magnify: filter, minify: filter, mipmaps: None, wrap: [wrap; 2] };
            Sampler::new(&swapchain.gpu, sampler)
        };
        let [dark, light] = [0x55, 0x6e].map(|grey| [grey, grey, grey, 255]);
        Ok(Self {
            graph: Graph::new(swapchain.gpu.clone())?,
            smooth: sampler(Filter::Linear, Wrap::Clamp)?,
            exact: sampler(Filter::Nearest, Wrap::Repeat)?,
            textures: FxHashMap::default(),
            uploads: vec![(Texture::Checks, Bitmap { size: UVec2::splat(2), rgba: vec![dark, light, light, dark] })],
            shown: None,
            swapchain,
        })
    }

    pub fn gpu(&self) -> Arc<Gpu> {
        self.swapchain.gpu.clone()
    }

    pub fn set_font(&mut self, atlas: &FontAtlasTexture) {
        let bitmap =
            Bitmap { size: UVec2::new(atlas.width, atlas.height), rgba: bytemuck::cast_slice(atlas.data).into() };
        self.uploads.push((Texture::Font, bitmap));
    }

    /// Has the next mesh drawn, even if it is the same as the last.
    pub fn forget_shown(&mut self) {
        self.shown = None;
    }

    /// Puts the mesh in the window. False if it was there already.
    pub fn paint(&mut self, mesh: Mesh, desk: &mut Desk) -> Result<bool> {
        self.uploads.append(&mut desk.thumbnails.fresh);
        if self.uploads.is_empty() && self.shown.as_ref() == Some(&mesh) {
            return Ok(false);
        }
        if let Some(picture) = desk.canvas.image() {
            self.textures.insert(Texture::Picture.id(), (picture.clone(), self.exact.clone()));
        }
        self.graph.frame(|graph| {
            for (texture, Bitmap { size, rgba }) in self.uploads.drain(..) {
                let pixels = [bytemuck::cast_slice(&rgba)];
                let image = graph.create_texture(&format!("{texture:?}"), Format::R8G8B8A8_UNORM, size, &pixels)?;
                let sampler = if texture == Texture::Checks { &self.exact } else { &self.smooth };
                self.textures.insert(texture.id(), (image, sampler.clone()));
            }
            if let Some(target) = self.swapchain.acquire(graph.commands())? {
                draw(graph, &target, &mesh, &self.textures)?;
                self.swapchain.release(graph.commands());
            }
            Ok(())
        })?;
        self.shown = self.swapchain.present()?.then_some(mesh);
        Ok(true)
    }
}

fn draw(
    graph: &mut Graph,
    target: &Image,
    mesh: &Mesh,
    textures: &FxHashMap<TextureId, (Image, Sampler)>,
) -> Result<()> {
    let vertices = graph.upload("imgui vertices", &mesh.vertices)?;
    let indices = graph.upload("imgui indices", &mesh.indices)?;
    let mut pass = graph.raster("imgui", Rect::of_size(target.size())).color(target, Blend::Over);
    for batch in &mesh.batches {
        let [min, max] = batch.clip.map(|corner| corner.round().clamp(Vec2::ZERO, target.size().as_vec2()).as_uvec2());
        let scissor = Rect { min, max };
        if let Some((image, sampler)) = textures.get(&batch.texture).filter(|_| !scissor.is_empty()) {
            let inputs =
                Inputs::default().bind("VerticesBlock", &vertices).bind("image", (image, sampler)).push(&mesh.size);
            let (indices, base_vertex) = (batch.indices.clone(), batch.base_vertex);
            let draw = Draw { indices, base_vertex, instances: 0..1, scissor: Some(scissor), ..Draw::default() };
            pass.draw(&["ui.vert", "ui.frag"], &inputs, vec![draw])?;
        }
    }
    pass.finish(&indices);
    Ok(())
}
