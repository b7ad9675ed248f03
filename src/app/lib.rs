//! The frame loop, which wires the core to a headset or a window.

pub mod closing;
mod contact_sheet;
mod content;
pub mod demo;
mod demo_run;
pub mod desktop;
mod director;
pub mod doctor;
mod fence;
#[expect(clippy::disallowed_methods, reason = "it measures real time")]
mod frame_bench;
#[expect(clippy::disallowed_methods, reason = "a window has no display clock")]
mod frames;
mod gpu_watch;
mod hearing;
mod inventory;
pub mod launch;
mod loading;
pub mod logbook;
mod offscreen;
pub mod overlay;
mod placing;
mod pointers;
mod reload;
mod replay;
mod setting;
mod show;
mod soak;
mod stage;
mod still;
pub mod ui;
pub mod watchdog;

use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::Vec2;

use crate::desktop::{Desktop, Role};
use audio::Output;
use base::console;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use base::preset::Preset;
pub use contact_sheet::contact_sheet;
pub use content::{LoadedContent, SessionRequest};
pub use demo_run::DemoContent;
pub use frame_bench::FrameBench;
use frames::App;
pub use gpu_watch::GpuWatch;
pub use inventory::{Inventory, characters};
pub use loading::leaving_cores;
pub use reload::Reloads;
use render::Gpu;
pub use replay::{FrameSequence, Replay, Request, Viewpoint};
use scene::{Condition, Polygon};
use sim::Snapshot;
pub use soak::soak;
pub use still::{Shot, still};
use study::session::{Command, Session};
use study::storage::StartRefusal;
use xr::{Preferences, Runtime};

/// What the operator asks for.
#[derive(Clone, Debug)]
pub enum OperatorCommand {
    Begin(SessionRequest),
    BeginDemo,
    NextStop,
    Session(Command),
    Replay(Request),
    Recentre,
    ConfirmRoom,
    OfferScenes(bool),
    ShowOverlay(bool),
    Steer(bool),
    Switch(Condition),
    ToggleMenu,
    StartOver,
    Leave,
}

/// What the operator is shown. Places are in the room's frame.
pub struct Overview<'a> {
    pub session: Option<&'a Session>,
    /// What it is at.
    pub demo: Option<String>,
    pub snapshot: Option<&'a Snapshot>,
    pub input: UserInput,
    pub play_area: Option<Polygon>,
    pub may_recentre: bool,
    /// What to do, while the play area waits for a check.
    pub room_alert: Option<String>,
    pub frames_per_s: f64,
    pub loading: bool,
    pub offers_scenes: bool,
    pub shows_overlay: bool,
    /// None where there is nobody to steer.
    pub steers: Option<bool>,
    pub obstacle: Option<&'a StartRefusal>,
    /// Each with whether it stops the work.
    pub alerts: Vec<(String, bool)>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// A window heeds only their scale.
    pub preferences: Preferences,
    /// A study has its own.
    pub quality: Preset,
    /// Width and depth, in the place of the runtime's.
    pub play_area: Option<Vec2>,
    pub data: PathBuf,
    pub seconds: Option<f64>,
    pub overlay: bool,
    pub sound: Output,
    /// For a scene on its own; a study has its own.
    pub locomotion: AllowedLocomotion,
}

pub enum Display {
    Headset(Box<Runtime>),
    Window(Box<Desktop>, Gpu),
}

impl Display {
    pub fn headset() -> Result<Self> {
        Ok(Self::Headset(Box::new(
            Runtime::open().context("cannot use a headset (`--desktop` runs in a window instead)")?,
        )))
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

    /// Without a production to open with, the lobby opens, and each production returns to it.
    pub fn run(self, opening: Option<LoadedContent>, settings: Settings) -> Result<()> {
        closing::heed_signals()?;
        console::queue_lines();
        match self {
            Self::Window(desktop, gpu) => desktop.run(gpu.clone(), Role::View, move |screen| {
                let watch = GpuWatch::over(&gpu);
                closing::supervise(false, move |closing| {
                    App::run(|| App::in_window(&gpu, screen?, opening, settings), &watch, closing);
                })
            }),
            Self::Headset(runtime) => {
                let (gpu, watch) = (runtime.gpu.clone(), GpuWatch::over(&runtime.gpu));
                let frames = move |screen: Result<_>| {
                    let screen =
                        screen.inspect_err(|error| console::warn(format!("there is no mirror window: {error:#}"))).ok();
                    closing::supervise(true, move |closing| {
                        // Kept to the end, so that the instance outlives every handle to its GPU.
                        let _instance = runtime.keep_alive();
                        App::run(|| App::in_headset(*runtime, screen, opening, settings), &watch, closing);
                    })
                };
                match Desktop::open() {
                    Ok(desktop) => desktop.run(gpu, Role::Mirror, frames),
                    Err(error) => (drop(gpu), frames(Err(error))).1,
                }
            }
        }
    }
}
