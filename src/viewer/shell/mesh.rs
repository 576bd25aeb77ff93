//! imgui's triangles, as one list that can be compared with the last.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use imgui::{DrawCmd, DrawData, TextureId};

/// `Vertex` in `ui.vert`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 2],
    uv: [f32; 2],
    color: [u8; 4],
}

#[derive(PartialEq)]
pub(super) struct Batch {
    pub texture: TextureId,
    pub indices: std::ops::Range<u32>,
    pub base_vertex: i32,
    /// The corners of what it may touch, in the window's own pixels.
    pub clip: [Vec2; 2],
}

#[derive(Default, PartialEq)]
pub(super) struct Mesh {
    /// The window's size in the units of the vertices.
    pub size: [f32; 2],
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub batches: Vec<Batch>,
}

impl Mesh {
    pub fn new(data: &DrawData) -> Self {
        let mut mesh = Self { size: data.display_size, ..Self::default() };
        // imgui gives a null list when there is nothing to draw.
        if data.total_vtx_count == 0 {
            return mesh;
        }
        for list in data.draw_lists() {
            for command in list.commands() {
                let DrawCmd::Elements { count, cmd_params: at } = command else { continue };
                let first = (mesh.indices.len() + at.idx_offset) as u32;
                let corner = |from: usize| Vec2::from_slice(&at.clip_rect[from..]) * Vec2::from(data.framebuffer_scale);
                mesh.batches.push(Batch {
                    texture: at.texture_id,
                    indices: first..first + count as u32,
                    base_vertex: (mesh.vertices.len() + at.vtx_offset) as i32,
                    clip: [corner(0), corner(2)],
                });
            }
            mesh.vertices.extend(list.vtx_buffer().iter().map(|v| Vertex { position: v.pos, uv: v.uv, color: v.col }));
            mesh.indices.extend(list.idx_buffer().iter().map(|&index| u32::from(index)));
        }
        mesh
    }
}
