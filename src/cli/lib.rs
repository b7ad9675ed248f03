//! The command line.

mod analyze;
mod bench;
mod bench_crowd;
mod bench_frame;
mod bench_intent;
mod bench_load;
mod bench_voice;
mod cast;
mod check;
mod completions;
mod demo;
mod doctor;
mod entry;
mod export;
mod fit;
mod fitting;
mod new;
mod power;
#[cfg(test)]
mod reference;
mod rehearse;
mod replay;
mod scenes;
mod schema;
mod simulate;
mod sound;
mod study;
mod values;
mod voice;
mod voice_ask;

pub use entry::main;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use glam::Vec2;

use app::{Display, Settings};
use audio::Output;
use base::console::say;
use base::locomotion::AllowedLocomotion;
use base::preset::Preset;
use xr::{HeadsetOptions, Stereo};

/// Virtual people who notice you, for studies and demos in an OpenXR headset.
///
/// With no command, the lobby opens in the headset or else in a window, with the operator window
/// beside it. With neither, the `atom` study is rehearsed into a temporary folder.
#[derive(Parser)]
#[command(
    name = "copresence",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Example:\n  copresence study run atom --participant P01"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The data folder that the operator window starts with
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    #[command(flatten)]
    display: DisplayArgs,
    #[command(flatten)]
    movement: LocomotionArgs,
}

#[derive(Args)]
struct LocomotionArgs {
    /// How to get around a scene besides walking: any of teleport, snap-turn, smooth and reset, with commas, or none
    #[arg(long, value_name = "LIST", default_value = AllowedLocomotion::USUAL, value_parser = AllowedLocomotion::parse)]
    locomotion: AllowedLocomotion,
}

#[derive(Subcommand)]
enum Command {
    Run(scenes::Run),
    Demo(demo::Demo),
    /// Run, rehearse and manage studies
    #[command(subcommand, after_help = "Example:\n  copresence study rehearse atom --participants 12 --data rehearsal")]
    Study(study::Command),
    Simulate(simulate::Simulate),
    Replay(replay::Replay),
    Screenshot(scenes::Screenshot),
    /// Measure the models with scripted users
    #[command(subcommand, after_help = "Example:\n  copresence bench intent")]
    Bench(bench::Command),
    Check(check::Check),
    Doctor(doctor::Doctor),
    New(new::New),
    Schema(schema::Schema),
    Completions(completions::Completions),
    /// List, download, import and show characters
    #[command(subcommand, after_help = "Example:\n  copresence cast import Microsoft-Rocketbox/Assets/Avatars/Adults")]
    Cast(cast::Command),
    Sound(sound::Sound),
    /// Make the clips that agents speak, and install and try what the guide understands
    #[command(subcommand, after_help = "Example:\n  copresence voice build my-museum.toml")]
    Voice(voice::Command),
}

#[derive(Args)]
struct DisplayArgs {
    /// Use the headset, and fail without one
    #[arg(long, conflicts_with = "desktop")]
    xr: bool,
    /// Use a window, with mouse and keys
    #[arg(long)]
    desktop: bool,
    #[command(flatten)]
    headset: HeadsetArgs,
    /// A lower preset spares an older graphics card. A study has its own, in its file [default: high]
    #[arg(long, value_name = "PRESET", ignore_case = true)]
    quality: Option<Preset>,
    #[command(flatten)]
    sound: sound::DeviceArgs,
    /// Play no sound
    #[arg(long, conflicts_with = "sound_device")]
    mute: bool,
    #[command(flatten)]
    microphone: sound::MicrophoneArgs,
}

#[derive(Args)]
struct HeadsetArgs {
    /// The picture's size, as a share of the headset's or window's own
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = values::within(0.05, 2.0))]
    render_scale: f64,
    /// How to draw the two eyes [default: per-eye on SteamVR and on a GPU without multiview, else multiview]
    #[arg(long, value_name = "WAY", ignore_case = true)]
    stereo: Option<Stereo>,
    /// Go on although the headset's sensor says that nobody wears it
    #[arg(long)]
    ignore_wear_sensor: bool,
    /// Also draw what the lenses hide, and give the runtime no depth. For a picture with black corners, or one that warps
    #[arg(long)]
    plain_frames: bool,
    /// The play area in metres, such as 3.8x3.8, in the place of what the runtime tells
    #[arg(long, value_name = "WxD", value_parser = values::area)]
    play_area: Option<Vec2>,
}

impl HeadsetArgs {
    fn preferences(&self) -> HeadsetOptions {
        HeadsetOptions {
            render_scale: self.render_scale as f32,
            stereo: self.stereo,
            ignores_wear_sensor: self.ignore_wear_sensor,
            has_plain_frames: self.plain_frames,
        }
    }
}

impl DisplayArgs {
    fn open(&self) -> Result<Display> {
        if self.xr {
            Display::headset()
        } else if self.desktop {
            Display::window()
        } else {
            Display::any()
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            preferences: self.headset.preferences(),
            quality: self.quality.unwrap_or_default(),
            play_area: self.headset.play_area,
            data: "data".into(),
            seconds: None,
            overlay: false,
            sound: if self.mute { Output::Muted } else { self.sound.output() },
            microphone: self.microphone.input(),
            locomotion: AllowedLocomotion::default(),
        }
    }
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            None => self.lobby(),
            Some(Command::Run(command)) => command.run(),
            Some(Command::Demo(command)) => command.run(),
            Some(Command::Study(command)) => command.run(),
            Some(Command::Simulate(command)) => command.run(),
            Some(Command::Replay(command)) => command.run(),
            Some(Command::Screenshot(command)) => command.run(),
            Some(Command::Bench(command)) => command.run(),
            Some(Command::Check(command)) => command.run(),
            Some(Command::Doctor(command)) => command.run(),
            Some(Command::New(command)) => command.run(),
            Some(Command::Schema(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(),
            Some(Command::Cast(command)) => command.run(),
            Some(Command::Sound(command)) => command.run(),
            Some(Command::Voice(command)) => command.run(),
        }
    }

    fn lobby(self) -> Result<()> {
        match self.display.open() {
            Ok(display) => display.run(
                None,
                Settings { data: self.data, locomotion: self.movement.locomotion, ..self.display.settings() },
            ),
            Err(error) if self.display.xr || self.display.desktop => Err(error),
            Err(error) => {
                let why =
                    format!("No window: {error:#}.\nSo simulated participants rehearse the `atom` study instead.");
                say(&why);
                let data = tempfile::Builder::new().prefix("copresence-rehearsal-").tempdir()?.keep();
                rehearse::Rehearse::sample(data.clone()).run()?;
                app::launch::keep_on_screen(&format!("{why} Their data is in {}", data.display()));
                Ok(())
            }
        }
    }
}
