//! The window: the picture, with the operator's controls beside it.
//!
//! Its events arrive on the main thread, which Windows stalls while a window is dragged. So the
//! main thread only passes them on, and frames are made on another.

mod awake;
mod mirror;
mod mouse_user;
mod screen;
mod surface;

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use mirror::Mirror;
pub use mouse_user::{Controls, MouseUser};
use render::Gpu;
pub use screen::Screen;
use screen::ScreenOutput;
use surface::Surface;

/// The desktop, on which a window can be opened. There is only ever one.
pub struct Desktop(EventLoop<MainThreadRequest>);

#[derive(Clone, Copy)]
pub enum WindowRole {
    /// The user looks at the window.
    View,
    /// The user is in a headset, which must not depend on the window.
    Mirror,
}

/// What only the main thread can do.
enum MainThreadRequest {
    End,
    Reopen(Arc<Window>, Sender<Result<Surface>>),
}

type Frames = Box<dyn FnOnce(Result<Screen>) -> Result<()> + Send>;

struct EventHandler {
    waiting: Option<(Gpu, WindowRole, Frames)>,
    running: Option<(Sender<WindowEvent>, JoinHandle<Result<()>>)>,
    proxy: EventLoopProxy<MainThreadRequest>,
}

/// Ends the event loop when the frames end, also by a panic.
struct ExitGuard(EventLoopProxy<MainThreadRequest>);

impl Drop for ExitGuard {
    fn drop(&mut self) {
        let _ = self.0.send_event(MainThreadRequest::End);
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
        role: WindowRole,
        frames: impl FnOnce(Result<Screen>) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        awake::keep_display_awake();
        let mut handler =
            EventHandler { waiting: Some((gpu, role, Box::new(frames))), running: None, proxy: self.0.create_proxy() };
        let events = self.0.run_app(&mut handler);
        // Hanging up tells the frames to end, if the desktop went away first.
        let (_, thread) = handler.running.take().context("the window never opened")?;
        thread.join().map_err(|_| anyhow!("Copresence has crashed. All that was confirmed is saved"))??;
        Ok(events?)
    }
}

impl EventHandler {
    fn screen_output(&self, gpu: &Gpu, role: WindowRole, window: &Arc<Window>) -> Result<ScreenOutput> {
        if let WindowRole::View = role {
            return Ok(ScreenOutput::Direct(Box::new(Surface::new(Some(gpu), window.clone())?)));
        }
        let surface = Surface::new(None, window.clone())?;
        let proxy = self.proxy.clone();
        let window = window.clone();
        let reopen = move || {
            let (sender, answer) = channel();
            let _ = proxy.send_event(MainThreadRequest::Reopen(window.clone(), sender));
            answer.recv().context("the desktop has gone")?
        };
        Ok(ScreenOutput::Mirror(Box::new(Mirror::start(gpu.clone(), surface, Box::new(reopen)))))
    }
}

impl ApplicationHandler<MainThreadRequest> for EventHandler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((gpu, role, frames)) = self.waiting.take() else { return };
        let attributes = Window::default_attributes()
            .with_title("Copresence")
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 720));
        let (sender, receiver) = channel();
        let window = events.create_window(attributes).context("cannot open a window");
        let screen = window.map(Arc::new).and_then(|window| {
            let screen_output = self.screen_output(&gpu, role, &window)?;
            Ok(Screen::new(gpu, window, screen_output, receiver))
        });
        let exit_guard = ExitGuard(self.proxy.clone());
        let thread = std::thread::spawn(move || {
            let _exit_guard = exit_guard;
            frames(screen)
        });
        self.running = Some((sender, thread));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // Frames that hang in the runtime would never read of it.
        if event == WindowEvent::CloseRequested {
            crate::process::shutdown::request("the window was closed");
        }
        if let Some((sender, _)) = &self.running {
            let _ = sender.send(event);
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, request: MainThreadRequest) {
        match request {
            MainThreadRequest::End => events.exit(),
            MainThreadRequest::Reopen(window, answer) => drop(answer.send(Surface::new(None, window))),
        }
    }
}
