//! The window: the picture, with the operator's desk beside it.
//!
//! Its events arrive on the main thread, which Windows stalls while a window is dragged. So the
//! main thread only passes them on, and frames are made on another.

mod awake;
mod mirror;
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

use mirror::Mirror;
use render::Gpu;
use screen::Outlet;
pub use screen::Screen;
use surface::Surface;
pub use walker::{Controls, Walker};

/// The desktop, on which a window can be opened. There is only ever one.
pub struct Desktop(EventLoop<Request>);

#[derive(Clone, Copy)]
pub enum Role {
    /// The user looks at the window.
    View,
    /// The user is in a headset, which must not depend on the window.
    Mirror,
}

/// What only the main thread can do.
enum Request {
    End,
    Reopen(Arc<Window>, Sender<Result<Surface>>),
}

type Frames = Box<dyn FnOnce(Result<Screen>) -> Result<()> + Send>;

struct Host {
    waiting: Option<(Gpu, Role, Frames)>,
    running: Option<(Sender<WindowEvent>, JoinHandle<Result<()>>)>,
    proxy: EventLoopProxy<Request>,
}

/// Ends the event loop when the frames end, also by a panic.
struct Farewell(EventLoopProxy<Request>);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.send_event(Request::End);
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
    pub fn run(
        self,
        gpu: Gpu,
        role: Role,
        frames: impl FnOnce(Result<Screen>) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        awake::keep_display_awake();
        let mut host =
            Host { waiting: Some((gpu, role, Box::new(frames))), running: None, proxy: self.0.create_proxy() };
        let events = self.0.run_app(&mut host);
        // Hanging up tells the frames to end, if the desktop went away first.
        let (_, thread) = host.running.take().context("the window never opened")?;
        thread.join().map_err(|_| anyhow!("Copresence has crashed. All that was confirmed is saved"))??;
        Ok(events?)
    }
}

impl Host {
    fn outlet(&self, gpu: &Gpu, role: Role, window: &Arc<Window>) -> Result<Outlet> {
        if let Role::View = role {
            return Ok(Outlet::Direct(Box::new(Surface::new(Some(gpu), window.clone())?)));
        }
        let (surface, proxy, window) = (Surface::new(None, window.clone())?, self.proxy.clone(), window.clone());
        let reopen = move || {
            let (sender, answer) = channel();
            let _ = proxy.send_event(Request::Reopen(window.clone(), sender));
            answer.recv().context("the desktop has gone")?
        };
        Ok(Outlet::Mirror(Box::new(Mirror::start(gpu.clone(), surface, Box::new(reopen)))))
    }
}

impl ApplicationHandler<Request> for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((gpu, role, frames)) = self.waiting.take() else { return };
        let attributes = Window::default_attributes()
            .with_title("Copresence")
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 720));
        let (sender, receiver) = channel();
        let window = events.create_window(attributes).context("cannot open a window");
        let screen = window.map(Arc::new).and_then(|window| {
            let outlet = self.outlet(&gpu, role, &window)?;
            Ok(Screen::new(gpu, window, outlet, receiver))
        });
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

    fn user_event(&mut self, events: &ActiveEventLoop, request: Request) {
        match request {
            Request::End => events.exit(),
            Request::Reopen(window, answer) => drop(answer.send(Surface::new(None, window))),
        }
    }
}
