//! The GPU's own clock.

use anyhow::{Context, Result};

use render::Gpu;

const STAMPS: u32 = 3;

pub struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl GpuTimer {
    /// None without timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        use wgpu::BufferUsages as Usages;
        gpu.device.features().contains(Gpu::TIMING_FEATURES).then(|| {
            let size = u64::from(STAMPS * wgpu::QUERY_SIZE);
            let [resolved, readable] = [Usages::QUERY_RESOLVE | Usages::COPY_SRC, Usages::COPY_DST | Usages::MAP_READ]
                .map(|usage| wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
                .map(|plan| gpu.device.create_buffer(&plan));
            let plan = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: STAMPS };
            Self { queries: gpu.device.create_query_set(&plan), resolved, readable }
        })
    }

    pub fn queries(&self) -> wgpu::QuerySet {
        self.queries.clone()
    }

    pub fn resolve(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, 0..STAMPS, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
    }

    /// The milliseconds that the shadows and the eyes took.
    pub fn read(&self, gpu: &Gpu) -> Result<[f64; 2]> {
        self.readable.map_async(wgpu::MapMode::Read, .., drop);
        gpu.wait();
        let bytes = self.readable.get_mapped_range(..).context("cannot read the GPU's clock")?;
        let stamps: [u64; STAMPS as usize] = bytemuck::pod_read_unaligned(&bytes);
        drop(bytes);
        self.readable.unmap();
        let tick_ms = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        Ok([0, 1].map(|at| stamps[at + 1].wrapping_sub(stamps[at]) as f64 * tick_ms))
    }
}
