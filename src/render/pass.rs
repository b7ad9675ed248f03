//! A render pass that counts what it is asked to draw.

use std::ops::{Deref, DerefMut, Range};

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameStats {
    pub shadows: PassStats,
    /// Of each pass for the eyes.
    pub view: PassStats,
    pub view_passes: usize,
    pub people_in_view: usize,
    pub uploaded_bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PassStats {
    /// How often a mesh was bound. A character's takes a draw call for each part and level of detail.
    pub meshes: usize,
    pub draw_calls: usize,
    pub triangles: usize,
}

pub struct Pass<'a> {
    pub raw: wgpu::RenderPass<'a>,
    pub stats: &'a mut PassStats,
}

impl Pass<'_> {
    fn add(&mut self, corners: usize) {
        self.stats.draw_calls += 1;
        self.stats.triangles += corners / 3;
    }

    pub fn set_mesh(&mut self, vertices: &wgpu::Buffer, indices: &wgpu::Buffer) {
        self.stats.meshes += 1;
        self.raw.set_vertex_buffer(0, vertices.slice(..));
        self.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        self.add(vertices.len() * instances.len());
        self.raw.draw(vertices, instances);
    }

    /// No draw is indirect, as wgpu checks those on the GPU for a device that OpenXR has made.
    pub fn draw_indexed(&mut self, indices: Range<u32>, base_vertex: i32, instances: Range<u32>) {
        self.add(indices.len() * instances.len());
        self.raw.draw_indexed(indices, base_vertex, instances);
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.raw
    }
}

impl DerefMut for Pass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.raw
    }
}
