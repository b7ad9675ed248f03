//! The window beside a headset. Its pictures are read back from the headset's device, and shown by a thread and a
//! device of their own.
//!
//! So the monitor never paces the headset. And on Windows, wgpu gives a device up if a window's image takes a second
//! (gfx-rs/wgpu 9029), as when the screen is locked. That costs only the mirror's device, which is then opened again.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::surface::Surface;
use crate::process::log_file;
use render::{Blitter, Gpu, Readback, texture_descriptor};

/// Gives the window a new surface, on a new device.
pub type Reopen = Box<dyn Fn() -> Result<Surface> + Send>;

/// Between two attempts at a window whose device was lost.
const RETRY: Duration = Duration::from_secs(1);

/// A picture that has been read back, and the size of the window that it is for.
struct MirrorFrame {
    picture: Readback,
    window: [u32; 2],
}

pub struct Mirror {
    /// What is painted on, with the buffer that it is read into.
    target: Option<(wgpu::TextureView, Readback)>,
    /// From the painting of a picture until it has been shown.
    is_busy: Arc<AtomicBool>,
    /// None ends the thread.
    sender: Sender<Option<MirrorFrame>>,
    thread: Option<JoinHandle<()>>,
    gpu: Gpu,
}

impl Mirror {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    /// Reading back takes the headset's time, so a larger window gets a picture of a half or a third its size.
    const MOST_LINES: u32 = 1200;

    /// `gpu` is the headset's, and `surface` is on another.
    pub fn start(gpu: Gpu, surface: Surface, reopen: Reopen) -> Self {
        let (sender, frames) = channel();
        let is_busy = Arc::new(AtomicBool::new(false));
        let theirs = is_busy.clone();
        let thread = std::thread::spawn(move || show_all(surface, &reopen, &frames, &theirs));
        Self { target: None, is_busy, sender, thread: Some(thread), gpu }
    }

    /// By how much the picture for a window of this size is smaller.
    pub fn shrinkage(window: [u32; 2]) -> u32 {
        window[1].div_ceil(Self::MOST_LINES).max(1)
    }

    /// Never waits. `paint` gets no image while the one before has yet to be shown, or the window is minimised.
    pub fn show(&mut self, window: [u32; 2], paint: impl FnOnce(Option<&wgpu::TextureView>)) {
        // A headset that sleeps submits nothing that would deliver the picture before.
        drop(self.gpu.device.poll(wgpu::PollType::Poll));
        if window.contains(&0) || self.is_busy.swap(true, Ordering::AcqRel) {
            return paint(None);
        }
        let size = window.map(|side| side.div_ceil(Self::shrinkage(window)).min(8192));
        self.target.take_if(|(_, picture)| picture.size != size);
        let (view, picture) = self.target.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            let texture = self.gpu.device.create_texture(&texture_descriptor(size, 1, Self::FORMAT, usage));
            (texture.create_view(&Default::default()), Readback::new(&self.gpu, size))
        });
        paint(Some(view));
        let sender = self.sender.clone();
        let frame = MirrorFrame { picture: picture.clone(), window };
        picture.fetch(&self.gpu, view.texture(), 0, move || drop(sender.send(Some(frame))));
    }
}

impl Drop for Mirror {
    /// The thread's hold on the headset's device has to end before the runtime does.
    fn drop(&mut self) {
        self.gpu.wait();
        drop(self.sender.send(None));
        drop(self.thread.take().map(JoinHandle::join));
    }
}

fn show_all(first: Surface, reopen: &Reopen, frames: &Receiver<Option<MirrorFrame>>, is_busy: &AtomicBool) {
    // wgpu panics over a lost device, also as it lets go of it.
    log_file::hide_this_threads_panics();
    let mut first = Some(first);
    let mut device = None;
    while let Ok(Some(frame)) = frames.recv() {
        let mut show = || match &mut device {
            Some(device) => MirrorDevice::show(device, &frame),
            None => device.insert(MirrorDevice::new(first.take().map_or_else(reopen, Ok)?)).show(&frame),
        };
        let shown = catch_unwind(AssertUnwindSafe(&mut show)).unwrap_or_else(|_| Err(anyhow::anyhow!("it crashed")));
        if let Err(error) = shown {
            log::warn!("the mirror will be opened again: {error:#}");
            drop(catch_unwind(AssertUnwindSafe(|| device = None)));
            std::thread::sleep(RETRY);
        }
        frame.picture.release();
        is_busy.store(false, Ordering::Release);
    }
    drop(catch_unwind(AssertUnwindSafe(|| drop((first, device)))));
}

/// The mirror's own device, with the window on it.
struct MirrorDevice {
    picture: Option<wgpu::Texture>,
    blitter: Blitter,
    has_failed: Arc<AtomicBool>,
    surface: Surface,
}

impl MirrorDevice {
    fn new(surface: Surface) -> Self {
        let device = &surface.gpu.device;
        let has_failed = Arc::new(AtomicBool::new(false));
        let of_loss = has_failed.clone();
        let of_errors = has_failed.clone();
        device.set_device_lost_callback(move |_, _| of_loss.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(move |_| of_errors.store(true, Ordering::Relaxed)));
        Self { picture: None, blitter: Blitter::new(device, surface.format()), has_failed, surface }
    }

    fn show(&mut self, MirrorFrame { picture, window }: &MirrorFrame) -> Result<()> {
        let gpu = self.surface.gpu.clone();
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        // A window that encodes its colours has to be given them decoded.
        let format = if self.surface.format().is_srgb() { Mirror::FORMAT.add_srgb_suffix() } else { Mirror::FORMAT };
        self.picture.take_if(|texture| [texture.width(), texture.height()] != picture.size);
        let texture = self
            .picture
            .get_or_insert_with(|| gpu.device.create_texture(&texture_descriptor(picture.size, 1, format, usage)));
        let bytes = picture.bytes()?;
        self.surface.show(*window, |target| {
            let Some(target) = target else { return };
            gpu.queue.write_texture(texture.as_image_copy(), &bytes, picture.layout(), texture.size());
            let mut encoder = gpu.encoder();
            self.blitter.copy(&gpu.device, &mut encoder, &texture.create_view(&Default::default()), target);
            gpu.queue.submit([encoder.finish()]);
        });
        ensure!(!self.has_failed.load(Ordering::Relaxed) && !self.surface.is_lost, "its device or window was lost");
        Ok(())
    }
}
