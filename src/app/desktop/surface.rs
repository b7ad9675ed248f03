//! The window's images, on the device that draws into them.

use std::sync::Arc;

use anyhow::{Context, Result};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::window::Window;

use render::Gpu;

/// egui works on encoded colours, so these take its bytes as they are.
const FORMATS: [wgpu::TextureFormat; 2] = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];

pub struct Surface {
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// Only a new one can show anything.
    pub is_lost: bool,
    surface: wgpu::Surface<'static>,
    pub gpu: Gpu,
}

/// A window that changes under a call is no reason to end a session. Returns whether all went well.
fn catch_errors<T>(device: &wgpu::Device, call: impl FnOnce() -> T) -> (T, bool) {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let result = call();
    let error = pollster::block_on(scope.pop());
    if let Some(error) = &error {
        log::warn!("in the window: {error}");
    }
    (result, error.is_none())
}

impl Surface {
    /// On `gpu`, or else on a device of its own. Windows allows this only on the main thread.
    pub fn new(gpu: Option<&Gpu>, window: Arc<Window>) -> Result<Self> {
        let size = window.inner_size();
        let instance = gpu.map_or_else(Gpu::instance, |gpu| gpu.instance.clone());
        let surface = instance.create_surface(window).context("cannot draw into a window")?;
        let gpu = gpu.cloned().map_or_else(|| Gpu::for_surface(instance, &surface), Ok)?;
        let config = surface.get_default_config(&gpu.adapter, size.width, size.height);
        let mut config = config.with_context(|| {
            format!("the GPU `{}` cannot draw on this desktop. Plug the monitor into it", gpu.name())
        })?;
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = offered.into_iter().find(|format| FORMATS.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { config, configured: false, is_lost: false, surface, gpu })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// `size` is the window's. `paint` gets no image while that is minimised, hidden or being resized.
    pub fn show(&mut self, size: [u32; 2], paint: impl FnOnce(Option<&wgpu::TextureView>)) {
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.configured = false;
        }
        if !self.configured && !size.contains(&0) {
            self.configured =
                catch_errors(&self.gpu.device, || self.surface.configure(&self.gpu.device, &self.config)).1;
        }
        let acquired = self.configured.then(|| catch_errors(&self.gpu.device, || self.surface.get_current_texture()).0);
        let texture = match acquired {
            Some(Acquired::Success(texture) | Acquired::Suboptimal(texture)) => Some(texture),
            Some(Acquired::Timeout | Acquired::Occluded) | None => None,
            Some(failure) => {
                self.configured = false;
                self.is_lost |= matches!(failure, Acquired::Lost);
                None
            }
        };
        paint(texture.as_ref().map(|texture| texture.texture.create_view(&Default::default())).as_ref());
        if let Some(texture) = texture {
            catch_errors(&self.gpu.device, || self.gpu.queue.present(texture));
        }
    }
}
