//! Opens a headset or a window, and starts the frames on it.

use anyhow::{Context, Result};

use super::{FrameLoop, Settings};
use crate::content::LoadedContent;
use crate::desktop::{Desktop, WindowRole};
use crate::process::{GpuWatch, shutdown};
use base::console;
use render::Gpu;
use xr::Runtime;

/// Where the user sees the program.
pub enum Display {
    Headset(Box<Runtime>),
    Window(Box<Desktop>, Gpu),
}

impl Display {
    pub fn headset() -> Result<Self> {
        let runtime = Runtime::open().context("cannot use a headset (`--desktop` runs in a window instead)")?;
        Ok(Self::Headset(Box::new(runtime)))
    }

    pub fn window() -> Result<Self> {
        Ok(Self::Window(Box::new(Desktop::open()?), Gpu::open()?))
    }

    /// The headset, or else a window.
    pub fn any() -> Result<Self> {
        Runtime::open().map(|runtime| Self::Headset(Box::new(runtime))).or_else(|error| {
            console::say(format!("No headset: {error:#}."));
            Self::window()
        })
    }

    /// Without `initial` content, the lobby opens, and all content returns to it.
    pub fn run(self, initial: Option<LoadedContent>, settings: Settings) -> Result<()> {
        shutdown::handle_signals()?;
        console::queue_lines();
        match self {
            Self::Window(desktop, gpu) => desktop.run(gpu.clone(), WindowRole::View, move |screen| {
                let watch = GpuWatch::over(&gpu);
                shutdown::supervise(false, move |progress| {
                    FrameLoop::run(|| FrameLoop::in_window(&gpu, screen?, initial, settings), &watch, progress);
                })
            }),
            Self::Headset(runtime) => {
                let gpu = runtime.gpu.clone();
                let watch = GpuWatch::over(&runtime.gpu);
                let frames = move |screen: Result<_>| {
                    if let Err(error) = &screen {
                        console::warn(format!("there is no mirror window: {error:#}"));
                    }
                    let screen = screen.ok();
                    shutdown::supervise(true, move |progress| {
                        // Kept to the end, so that the instance outlives every handle to its GPU.
                        let _instance = runtime.keep_alive();
                        FrameLoop::run(|| FrameLoop::in_headset(*runtime, screen, initial, settings), &watch, progress);
                    })
                };
                match Desktop::open() {
                    Ok(desktop) => desktop.run(gpu, WindowRole::Mirror, frames),
                    Err(error) => {
                        drop(gpu);
                        frames(Err(error))
                    }
                }
            }
        }
    }
}
