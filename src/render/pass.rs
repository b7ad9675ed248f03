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
    pub draw_calls: usize,
    /// The runs of copies of one mesh. A draw call for people holds one for each level of detail.
    pub batches: usize,
    pub triangles: usize,
}

pub struct Pass<'a> {
    pub raw: wgpu::RenderPass<'a>,
    pub stats: &'a mut PassStats,
}

impl Pass<'_> {
    fn add(&mut self, batches: usize, corners: usize) {
        self.stats.draw_calls += 1;
        self.stats.batches += batches;
        self.stats.triangles += corners / 3;
    }

    pub fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        self.add(1, vertices.len() * instances.len());
        self.raw.draw(vertices, instances);
    }

    pub fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        self.add(1, indices.len() * instances.len());
        self.raw.draw_indexed(indices, 0, instances);
    }

    /// `buffer` holds `all`.
    pub fn draw_batches(&mut self, buffer: &wgpu::Buffer, all: &[IndirectDraw], which: Range<usize>) {
        let corners = all[which.clone()].iter().map(|it| it.index_count as usize * it.instance_count as usize);
        self.add(which.len(), corners.sum());
        self.raw.multi_draw_indexed_indirect(
            buffer,
            (which.start * size_of::<IndirectDraw>()) as u64,
            which.len() as u32,
        );
    }
}

pub type IndirectDraw = wgpu::util::DrawIndexedIndirectArgs;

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
