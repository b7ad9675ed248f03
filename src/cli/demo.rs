//! `demo`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{DisplayArgs, LocomotionArgs, values};
use app::demo::Playlist;
use app::{DemoContent, LoadedContent, Settings, soak_test, watchdog};
use assets::source::Document;

/// Give a captioned tour to whoever puts the headset on, unattended, with a view for onlookers on the desktop
#[derive(Args)]
#[command(after_help = "Example:\n  copresence demo\n  copresence demo open-day.toml --keep-running")]
pub struct Demo {
    /// A playlist file, which `copresence new playlist NAME` starts
    #[arg(default_value = Playlist::BUILT_IN)]
    playlist: PathBuf,
    #[command(flatten)]
    display: DisplayArgs,
    #[command(flatten)]
    movement: LocomotionArgs,
    /// Decides the cast and each agent's habits
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Close after this long
    #[arg(long, value_name = "S", value_parser = values::within(0.0, 86_400.0))]
    seconds: Option<f64>,
    /// Wait for the headset, and start again after any failure, until the window is closed or Ctrl-C
    #[arg(long, conflicts_with_all = ["seconds", "rehearse"])]
    keep_running: bool,
    /// Play this long with simulated visitors, off screen and as fast as it goes, and print the memory used
    #[arg(long, value_name = "MINUTES", conflicts_with_all = ["xr", "desktop", "seconds"], value_parser = values::within(0.1, 1440.0))]
    rehearse: Option<f64>,
}

pub fn open(document: &Document, seed: u64) -> Result<DemoContent> {
    let demo = DemoContent::new(document, seed)?;
    for stop in demo.playlist.stops.iter() {
        super::voice::caution(&stop.scene, &stop.scene.path);
    }
    Ok(demo)
}

impl Demo {
    pub fn run(mut self) -> Result<()> {
        let demo = open(&Playlist::document(&self.playlist)?, self.seed)?;
        if let Some(minutes) = self.rehearse {
            return soak_test(demo, &self.movement.locomotion, minutes);
        }
        if !self.keep_running {
            return self.show(demo);
        }
        // Or a headset that is slow to come back would leave the demo in a window for good.
        self.display.xr = !self.display.desktop;
        watchdog::keep_running(|| self.show(demo))
    }

    fn show(self, demo: DemoContent) -> Result<()> {
        let settings =
            Settings { seconds: self.seconds, locomotion: self.movement.locomotion, ..self.display.settings() };
        self.display.open()?.run(Some(LoadedContent::demo(demo)?.listening()), settings)
    }
}
