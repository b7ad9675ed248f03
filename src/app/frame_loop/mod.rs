//! One frame after another, until the program ends: read the input, advance, draw.

mod check_marker;
mod display;
mod headset_driver;
mod resolution_governor;
mod window;
mod window_driver;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow};
use glam::Vec2;

use crate::app::App;
use crate::content::{LoadedContent, gaze_source};
use crate::desktop::Screen;
use crate::process::shutdown::{self, Progress};
use crate::process::{GpuWatch, watchdog};
use crate::state::{AppState, StateOptions};
use audio::{Input, Output};
use base::console;
use base::locomotion::AllowedLocomotion;
use base::preset::Preset;
pub use display::Display;
use headset_driver::HeadsetDriver;
use render::{COLOR, Gpu, Renderer};
use study::entry::Equipment;
use window::Window;
use window_driver::WindowDriver;
use xr::{Headset, HeadsetOptions, Runtime};

/// What the command line sets for a run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// A window heeds only their scale.
    pub preferences: HeadsetOptions,
    /// A study has its own.
    pub quality: Preset,
    /// Width and depth, in the place of the runtime's.
    pub play_area: Option<Vec2>,
    pub data: PathBuf,
    pub seconds: Option<f64>,
    pub overlay: bool,
    pub sound: Output,
    /// It is opened only if the content asks for it.
    pub microphone: Input,
    /// For a scene on its own; a study has its own.
    pub locomotion: AllowedLocomotion,
}

/// What paces the frames, and gives the user's input.
enum Driver {
    Window(WindowDriver),
    Headset(Box<HeadsetDriver>),
}

/// Fields drop in order: the headset last, as its runtime must outlive all that uses its GPU.
struct FrameLoop {
    app: App,
    /// A headset can do without.
    window: Option<Window>,
    /// The program ends after this long.
    seconds: Option<f64>,
    last_frame: Instant,
    driver: Driver,
}

impl FrameLoop {
    fn in_window(gpu: &Gpu, mut screen: Screen, initial: Option<LoadedContent>, settings: Settings) -> Result<Self> {
        // Here the participant sees the window, and the operator's controls would give the condition away.
        screen.shows_operator_window = initial.is_none();
        let height = (screen.picture_size[1] as f32 * settings.preferences.render_scale) as u32;
        Self::new(Renderer::new(gpu, COLOR, 1, height), None, Some(screen), initial, settings)
    }

    fn in_headset(
        runtime: Runtime,
        screen: Option<Screen>,
        initial: Option<LoadedContent>,
        settings: Settings,
    ) -> Result<Self> {
        let headset = Headset::start(runtime, settings.preferences)?;
        let (format, [_, height]) = headset.target();
        log::info!("{}", headset.describe());
        console::say(headset.describe());
        let renderer = Renderer::new(headset.gpu(), format, headset.stereo.layers(), height);
        Self::new(renderer, Some(headset), screen, initial, settings)
    }

    fn new(
        renderer: Renderer,
        headset: Option<Headset>,
        screen: Option<Screen>,
        initial: Option<LoadedContent>,
        settings: Settings,
    ) -> Result<Self> {
        let with_lobby = initial.as_ref().is_none_or(LoadedContent::has_lobby);
        let options = StateOptions {
            in_headset: headset.is_some(),
            has_operator_window: screen.is_some(),
            shows_overlay: settings.overlay,
            locomotion: settings.locomotion.clone(),
            microphone: settings.microphone.clone(),
            equipment: equipment(&renderer.gpu, headset.as_ref(), &settings),
        };
        let state = AppState::new(initial, options)?;
        let mut app = App::new(state, renderer, settings.sound.clone(), with_lobby);
        app.quality = settings.quality;
        let window = screen.map(|screen| Window::new(screen, &settings));
        let driver = match headset {
            Some(headset) => Driver::Headset(Box::new(HeadsetDriver::new(headset, settings.play_area, &mut app.state))),
            None => Driver::Window(WindowDriver::default()),
        };
        Ok(Self { app, window, seconds: settings.seconds, last_frame: Instant::now(), driver })
    }

    /// However it ends, the data is saved before anything else is torn down.
    fn run(start: impl FnOnce() -> Result<Self>, watch: &GpuWatch, progress: &Progress) {
        let mut frames = match guarded(watch, start) {
            Ok(frames) => frames,
            Err(error) => return progress.ended(Err(error)),
        };
        let ended = guarded(watch, || {
            // The runtime may be the first to meet a lost GPU, of which wgpu learns only when it asks.
            frames
                .run_until_end(watch)
                .inspect_err(|_| drop(frames.app.presenter.renderer.gpu.device.poll(wgpu::PollType::Poll)))
        });
        progress.saving();
        let reason = match &ended {
            Ok(reason) => {
                log::info!("closing, because {reason}");
                reason.to_string()
            }
            Err(error) => format!("{error:#}"),
        };
        progress.ended(frames.app.state.close(&reason).and(ended).map(drop));
        if let Driver::Headset(driver) = &mut frames.driver {
            driver.headset.close();
        }
        if watch.check().is_err() {
            // wgpu panics as it lets go of a lost device. The system frees it instead.
            std::mem::forget(frames);
        }
    }

    /// Returns why the frames ended.
    fn run_until_end(&mut self, watch: &GpuWatch) -> Result<&'static str> {
        loop {
            watch.check()?;
            watchdog::note_frame();
            if let Some(reason) = self.reason_to_end() {
                return Ok(reason);
            }
            match (&mut self.driver, self.window.as_mut()) {
                (Driver::Headset(driver), window) => driver.frame(&mut self.app, window, &mut self.last_frame)?,
                (Driver::Window(driver), Some(window)) => driver.frame(&mut self.app, window, &mut self.last_frame)?,
                (Driver::Window(_), None) => unreachable!("`in_window` always has a screen"),
            }
        }
    }

    /// It also takes in the window's events.
    fn reason_to_end(&mut self) -> Option<&'static str> {
        let is_closed = self.window.as_mut().is_some_and(|window| !window.screen.stays_open());
        if let Some(reason) = shutdown::reason() {
            Some(reason)
        } else if self.app.state.is_done || self.seconds.is_some_and(|most_s| self.app.time_s() >= most_s) {
            Some("time was up")
        } else if is_closed {
            Some("the window was closed")
        } else if matches!(&self.driver, Driver::Headset(driver) if driver.headset.is_exiting()) {
            Some("the runtime closed the program")
        } else {
            None
        }
    }
}

fn equipment(gpu: &Gpu, headset: Option<&Headset>, settings: &Settings) -> Equipment {
    let runtime = headset.map(|headset| &headset.runtime);
    Equipment {
        runtime: runtime.map(|runtime| runtime.name.clone()).unwrap_or_default(),
        headset: runtime.map(|runtime| runtime.headset.clone()).unwrap_or_default(),
        gpu: gpu.name(),
        gaze_source: gaze_source(headset.is_some()).into(),
        eye_tracker: runtime.map(|runtime| runtime.eye_tracker).unwrap_or_default(),
        quality: Some(settings.quality),
        render_scale: Some(settings.preferences.render_scale),
        eye_px: headset.map(|headset| headset.target().1),
    }
}

/// The real time since the last call.
fn lap_s(since: &mut Instant) -> f64 {
    std::mem::replace(since, Instant::now()).elapsed().as_secs_f64()
}

/// wgpu and egui panic in the frame in which the GPU fails, and that must cost neither the data nor the explanation.
fn guarded<T>(watch: &GpuWatch, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!(shutdown::CRASHED)));
    result.map_err(|error| watch.check().err().unwrap_or(error))
}
