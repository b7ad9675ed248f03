//! The window: the picture, with the operator's desk beside it.
//!
//! Its events arrive on the main thread, which Windows stalls while a window is dragged. So the
//! main thread only passes them on, and frames are made on another.

mod screen;
mod surface;
mod walker;

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::render::Gpu;
pub use screen::Screen;
pub use walker::{Controls, Walker};

/// The desktop, on which a window can be opened. There is only ever one.
pub struct Desktop(EventLoop<()>);

type Frames = Box<dyn FnOnce(Result<Screen>) -> Result<()> + Send>;

struct Host {
    waiting: Option<(Gpu, Frames)>,
    running: Option<(Sender<WindowEvent>, JoinHandle<Result<()>>)>,
    proxy: EventLoopProxy<()>,
}

/// Ends the event loop when the frames end, also by a panic.
struct Farewell(EventLoopProxy<()>);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.send_event(());
    }
}

impl Desktop {
    pub fn open() -> Result<Self> {
        let events = EventLoop::with_user_event().build();
        events
            .map(Self)
            .ok()
            .context("there is no desktop to open a window on. On Linux, DISPLAY has to name an X or XWayland server")
    }

    /// Opens the window and hands it to `frames`, on a thread of its own. Returns what that does.
    pub fn run(self, gpu: Gpu, frames: impl FnOnce(Result<Screen>) -> Result<()> + Send + 'static) -> Result<()> {
        let mut host = Host { waiting: Some((gpu, Box::new(frames))), running: None, proxy: self.0.create_proxy() };
        let events = self.0.run_app(&mut host);
        // Hanging up tells the frames to end, if the desktop went away first.
        let (_, thread) = host.running.take().context("the window never opened")?;
        thread.join().map_err(|_| anyhow!("Copresence has crashed. All that was confirmed is saved"))??;
        Ok(events?)
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((gpu, frames)) = self.waiting.take() else { return };
        let attributes = Window::default_attributes()
            .with_title("Copresence")
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 720));
        let (sender, receiver) = channel();
        let window = events.create_window(attributes).context("cannot open a window");
        let screen = window.and_then(|window| Screen::new(gpu, Arc::new(window), receiver));
        let farewell = Farewell(self.proxy.clone());
        let thread = std::thread::spawn(move || {
            let _farewell = farewell;
            frames(screen)
        });
        self.running = Some((sender, thread));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // Frames that hang in the runtime would never read of it.
        if event == WindowEvent::CloseRequested {
            crate::closing::ask("the window was closed");
        }
        if let Some((sender, _)) = &self.running {
            let _ = sender.send(event);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }
}
