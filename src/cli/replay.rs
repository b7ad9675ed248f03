//! `replay`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use glam::Vec3;
use indicatif::ProgressBar;

use super::{DisplayArgs, values};
use app::{FrameSequence, LoadedContent, ReplayCommand, Settings, Viewpoint};
use base::console::say;
use trial::track::LONGEST_S;

/// Six digits number them, and an hour at 60 a second fits.
const MOST_FRAMES: u64 = 250_000;

/// Watch a recorded trial in the headset or a window, or write it as pictures
#[derive(Args)]
#[command(
    after_help = "Example:\n  copresence replay data/atom/P01/session-1/trial-03-attempt-1 --desktop --overlay\n  \
    copresence replay what-if --view top --frames pictures --fps 10"
)]
pub struct Replay {
    /// A trial's folder in a session, or one that `simulate` wrote
    #[arg(value_name = "TRIAL_DIR")]
    trial: PathBuf,
    /// The scene's file, if the trial has no copies of its models and clips and they have moved
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    /// From where to watch
    #[arg(long, ignore_case = true, default_value = "participant")]
    view: Viewpoint,
    /// Show each agent's belief, and the participant's gaze and path
    #[arg(long)]
    overlay: bool,
    /// Seconds into the trial to begin at
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = values::within(0.0, LONGEST_S))]
    at: f64,
    /// How many times as fast as it happened
    #[arg(long, value_name = "TIMES", default_value_t = 1.0, value_parser = values::within(0.125, 8.0))]
    speed: f64,
    /// Close after this long, or write only so long a film
    #[arg(long, value_name = "S", value_parser = values::within(0.0, LONGEST_S))]
    seconds: Option<f64>,
    #[command(flatten)]
    display: DisplayArgs,
    /// Write frame-000000.png and so on into this folder, in the place of any there, and open no display
    #[arg(long, value_name = "DIR", conflicts_with_all = ["xr", "desktop"], help_heading = "Pictures")]
    frames: Option<PathBuf>,
    /// Pictures to a second of film
    #[arg(long, value_name = "N", default_value_t = 30.0, value_parser = values::within(0.01, 240.0))]
    #[arg(requires = "frames", help_heading = "Pictures")]
    fps: f64,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    #[arg(requires = "frames", help_heading = "Pictures")]
    size: [u32; 2],
    /// Put a free camera here, looking at the participant
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    #[arg(requires = "frames", conflicts_with = "view", help_heading = "Pictures")]
    from: Option<Vec3>,
    /// Aim that camera at this point instead
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    #[arg(requires = "from", help_heading = "Pictures")]
    towards: Option<Vec3>,
}

fn frame_name(number: u64) -> String {
    format!("frame-{number:06}.png")
}

/// The end of a longer film must not be left behind a shorter one.
fn clear(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    (0..).map(|number| folder.join(frame_name(number))).take_while(|file| file.exists()).try_for_each(fs::remove_file)
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let view = if self.from.is_some() { Viewpoint::Free } else { self.view };
        let (mut replay, assets) = app::Replay::open(&self.trial, self.scene.as_deref(), view)?;
        let at_s = self.at;
        let end_s = replay.end_s();
        ensure!(at_s <= end_s + 0.01, "the trial lasts {end_s:.2} s, so {at_s} s is past its end. Lower `--at`");
        replay.execute(ReplayCommand::Seek(at_s));
        replay.speed = self.speed;
        replay.shows_overlay = self.overlay;
        say(format!("{}; {end_s:.2} s", replay.caption));
        let Some(folder) = &self.frames else {
            let settings = Settings { seconds: self.seconds, ..self.display.settings() };
            return self.display.open()?.run(Some(LoadedContent::replay((replay, assets))?), settings);
        };
        let film_s = ((end_s - at_s) / self.speed).min(self.seconds.unwrap_or(f64::MAX));
        let count = (film_s * self.fps + 1e-6) as u64 + 1;
        ensure!(
            count <= MOST_FRAMES,
            "{count} pictures are over the limit of {MOST_FRAMES}. Lower `--fps` or `--seconds`"
        );
        let cannot = || format!("cannot write into `{}`. Choose another folder for `--frames`", folder.display());
        clear(folder).with_context(cannot)?;
        let times_s = (0..count).map(|frame| (at_s + frame as f64 / self.fps * self.speed).min(end_s));
        let progress = ProgressBar::new(count);
        FrameSequence { size: self.size, from: self.from, towards: self.towards }.render(
            (replay, assets),
            times_s,
            |picture| {
                picture.save(folder.join(frame_name(progress.position()))).with_context(cannot)?;
                progress.inc(1);
                Ok(())
            },
        )?;
        progress.finish_and_clear();
        say(format!("Wrote up to {}", folder.join(frame_name(count - 1)).display()));
        Ok(())
    }
}
