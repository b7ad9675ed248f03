//! One frame after another: sense, tick, draw.

mod desk;
mod headset;
mod reminder;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::Settings;
use super::content::{LoadedContent, gaze_source};
use super::director::AppState;
use super::gpu_watch::GpuWatch;
use super::hearing::Hearing;
use super::show::Show;
use crate::closing::{self, Closing};
use crate::desktop::{Controls, Screen, Walker};
use crate::ui::desk::Desk;
use base::console;
use reminder::Reminder;
use render::{COLOR, Gpu, Renderer};
use study::entry::Equipment;
use xr::{Headset, Runtime};

pub struct App {
    show: Show,
    screen: Option<Screen>,
    desk: Desk,
    controls: Controls,
    walker: Walker,
    settings: Settings,
    last_frame: Instant,
    last_mirrored_s: f64,
    stopping_since_s: Option<f64>,
    reminder: Reminder,
    headset: Option<Headset>,
}

impl App {
    pub fn in_window(
        gpu: &Gpu,
        mut screen: Screen,
        opening: Option<LoadedContent>,
        settings: Settings,
    ) -> Result<Self> {
        // Here the participant sees the window, and the desk would give the condition away.
        screen.shows_desk = opening.is_none();
        let renderer =
            Renderer::new(gpu, COLOR, 1, (screen.picture_size[1] as f32 * settings.preferences.render_scale) as u32);
        Self::new(renderer, None, Some(screen), opening, settings)
    }

    pub fn in_headset(
        runtime: Runtime,
        screen: Option<Screen>,
        opening: Option<LoadedContent>,
        settings: Settings,
    ) -> Result<Self> {
        let headset = Headset::start(runtime, settings.preferences)?;
        let (format, [_, height]) = headset.target();
        log::info!("{}", headset.describe());
        console::say(headset.describe());
        let renderer = Renderer::new(headset.gpu(), format, headset.stereo.layers(), height);
        Self::new(renderer, Some(headset), screen, opening, settings)
    }

    fn new(
        renderer: Renderer,
        headset: Option<Headset>,
        screen: Option<Screen>,
        opening: Option<LoadedContent>,
        settings: Settings,
    ) -> Result<Self> {
        let (runtime, device) = headset
            .as_ref()
            .map(|headset| (headset.runtime.name.clone(), headset.runtime.headset.clone()))
            .unwrap_or_default();
        let equipment = Equipment {
            runtime,
            headset: device,
            gpu: renderer.gpu.name(),
            gaze_source: gaze_source(headset.is_some()).into(),
            eye_tracker: headset.as_ref().map(|headset| headset.runtime.eye_tracker).unwrap_or_default(),
            quality: Some(settings.quality),
            render_scale: Some(settings.preferences.render_scale),
            eye_px: headset.as_ref().map(|headset| headset.target().1),
        };
        let has_lobby = opening.as_ref().is_none_or(LoadedContent::has_lobby);
        let mut director = AppState::new(opening, equipment, headset.is_some())?;
        director.has_desk = screen.is_some();
        let reminder = if headset.is_some() { Reminder::read() } else { Reminder::default() };
        if reminder.is_due {
            director.ask_for_room_check("it did so in an earlier run, and has not been checked since");
        }
        (director.shows_overlay, director.locomotion) = (settings.overlay, settings.locomotion.clone());
        let mut show = Show::new(director, renderer, Hearing::new(settings.sound.clone()), has_lobby)?;
        show.quality = settings.quality;
        Ok(Self {
            show,
            screen,
            desk: Desk::new(&settings.data),
            controls: Controls::default(),
            walker: Walker::default(),
            settings,
            last_frame: Instant::now(),
            last_mirrored_s: f64::MIN,
            stopping_since_s: None,
            reminder,
            headset,
        })
    }

    /// However it ends, the data is saved before anything else is torn down.
    pub fn run(start: impl FnOnce() -> Result<Self>, watch: &GpuWatch, closing: &Closing) {
        let mut app = match guarded(watch, start) {
            Ok(app) => app,
            Err(error) => return closing.ended(Err(error)),
        };
        let ended = guarded(watch, || app.frames(watch));
        closing.saving();
        let reason = ended.as_ref().map_or_else(|error| format!("{error:#}"), |reason| (*reason).into());
        ended.iter().for_each(|reason| log::info!("closing, because {reason}"));
        closing.ended(app.show.director.close(&reason).and(ended).map(drop));
        app.headset.iter_mut().for_each(Headset::close);
        if watch.check().is_err() {
            // wgpu panics as it lets go of a lost device. The system frees it instead.
            std::mem::forget(app);
        }
    }

    /// Returns why they ended.
    fn frames(&mut self, watch: &GpuWatch) -> Result<&'static str> {
        loop {
            watch.check()?;
            let reasons = [
                (
                    self.show.director.is_done
                        || self.settings.seconds.is_some_and(|most_s| self.show.time_s >= most_s),
                    "time was up",
                ),
                (self.screen.as_mut().is_some_and(|screen| !screen.stays_open()), "the window was closed"),
                (self.headset.as_ref().is_some_and(Headset::is_exiting), "the runtime closed the program"),
            ];
            if let Some(reason) =
                closing::reason().or(reasons.into_iter().find_map(|(holds, why)| holds.then_some(why)))
            {
                return Ok(reason);
            }
            let shows_window = match self.headset.is_some() {
                true => self.headset_frame()?,
                false => self.window_frame().map(|()| true)?,
            };
            if shows_window {
                self.present_window()?;
            }
            self.reminder.follow(self.show.director.awaits_room_check());
        }
    }

    fn wall_time_s(&mut self) -> f64 {
        std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64()
    }
}

/// wgpu and egui panic in the frame in which the GPU fails, and that must cost neither the data nor the explanation.
fn guarded<T>(watch: &GpuWatch, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!(closing::CRASHED)));
    result.map_err(|error| watch.check().err().unwrap_or(error))
}
