//! The window's images. A mirror gets them so that the monitor never paces the headset.
#![expect(clippy::disallowed_methods, reason = "a mirror that is slow has to rest")]

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::window::Window;

use crate::render::Gpu;

pub struct Surface {
    /// Only a mirror has one.
    fetcher: Option<Fetcher>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    surface: Arc<wgpu::Surface<'static>>,
    gpu: Gpu,
}

/// A window that changes under a call is no reason to end a session. Returns whether all went well.
fn forgiving<T>(device: &wgpu::Device, call: impl FnOnce() -> T) -> (T, bool) {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let result = call();
    (result, pollster::block_on(scope.pop()).inspect(|error| log::warn!("in the window: {error}")).is_none())
}

impl Surface {
    /// Takes one of the `formats`, if it can.
    pub fn new(gpu: &Gpu, window: Arc<Window>, formats: &[wgpu::TextureFormat]) -> Result<Self> {
        let size = window.inner_size();
        let surface = gpu.instance.create_surface(window).context("cannot draw into a window")?;
        let config = surface.get_default_config(&gpu.adapter, size.width, size.height);
        let mut config = config.with_context(|| {
            format!("the GPU `{}` cannot draw on this desktop. Plug the monitor into it", gpu.name())
        })?;
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = offered.into_iter().find(|format| formats.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { fetcher: None, config, configured: false, surface: Arc::new(surface), gpu: gpu.clone() })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn become_mirror(&mut self) {
        (self.config.present_mode, self.configured) = (wgpu::PresentMode::AutoNoVsync, false);
        self.fetcher = Some(Fetcher::start(self.surface.clone(), self.gpu.device.clone()));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        (self.config.width, self.config.height, self.configured) = (width, height, false);
    }

    /// `paint` gets no image while the window is minimised, hidden or being resized, or while a mirror has none ready.
    pub fn show(&mut self, paint: impl FnOnce(Option<&wgpu::TextureView>)) {
        let acquired = match &mut self.fetcher {
            Some(fetcher) => fetcher.take(),
            None => self.configure().then(|| forgiving(&self.gpu.device, || self.surface.get_current_texture()).0),
        };
        let texture = match acquired {
            Some(Acquired::Success(texture) | Acquired::Suboptimal(texture)) => Some(texture),
            Some(Acquired::Timeout | Acquired::Occluded) | None => None,
            Some(_) => (self.configured = false, None).1,
        };
        paint(texture.as_ref().map(|texture| texture.texture.create_view(&Default::default())).as_ref());
        let began = Instant::now();
        texture.map(|texture| forgiving(&self.gpu.device, || self.gpu.queue.present(texture)));
        if self.fetcher.as_ref().is_some_and(|fetcher| !fetcher.is_asked) && self.configure() {
            self.fetcher.iter_mut().for_each(|fetcher| fetcher.ask(began.elapsed()));
        }
    }

    /// Returns whether images can be had.
    fn configure(&mut self) -> bool {
        if !self.configured && self.config.width > 0 && self.config.height > 0 {
            self.configured = forgiving(&self.gpu.device, || self.surface.configure(&self.gpu.device, &self.config)).1;
        }
        self.configured
    }
}

/// Waits for the next image on a thread of its own. Whatever the present mode, that can take a second.
struct Fetcher {
    thread: Option<(Sender<()>, JoinHandle<()>)>,
    images: Receiver<Acquired>,
    is_asked: bool,
    rests_until: Instant,
}

impl Fetcher {
    /// Presenting and resizing need the headset's queue, and so its thread. They get a tenth of its time at most.
    const REST_PER_WORK: u32 = 9;
    const LONGEST_REST: Duration = Duration::from_secs(2);

    fn start(surface: Arc<wgpu::Surface<'static>>, device: wgpu::Device) -> Self {
        let ((asker, asked), (sender, images)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            for () in asked {
                drop(sender.send(forgiving(&device, || surface.get_current_texture()).0));
            }
        });
        Self { thread: Some((asker, thread)), images, is_asked: false, rests_until: Instant::now() }
    }

    fn ask(&mut self, work: Duration) {
        self.is_asked = self.thread.as_ref().is_some_and(|(asker, _)| asker.send(()).is_ok());
        self.rests_until = Instant::now() + (work * Self::REST_PER_WORK).min(Self::LONGEST_REST);
    }

    fn take(&mut self) -> Option<Acquired> {
        let image = (Instant::now() >= self.rests_until).then(|| self.images.try_recv().ok())??;
        self.is_asked = false;
        Some(image)
    }
}

impl Drop for Fetcher {
    /// The surface has to go on the queue's thread, and after its image.
    fn drop(&mut self) {
        if let Some((asker, thread)) = self.thread.take() {
            drop(asker);
            drop(thread.join());
        }
    }
}
