//! `sound`, and the flags that choose a device.

use std::f32::consts::TAU;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use glam::Vec3;

use assets::voice::Waveform;
use audio::{Emitter, Input, Output, SoundSource, Soundscape, Speakers, device_names, microphone_names};
use base::console::say;

const DEVICE_VARIABLE: &str = "COPRESENCE_SOUND_DEVICE";
const MICROPHONE_VARIABLE: &str = "COPRESENCE_MICROPHONE";
const STEP: Duration = Duration::from_millis(10);

#[derive(Args)]
pub struct DeviceArgs {
    /// Part of the name of the device to play on [default: COPRESENCE_SOUND_DEVICE, or else the system's]
    #[arg(long, value_name = "NAME")]
    sound_device: Option<String>,
}

impl DeviceArgs {
    pub fn output(&self) -> Output {
        device_name(&self.sound_device, DEVICE_VARIABLE).map_or(Output::Default, Output::Named)
    }
}

fn device_name(given: &Option<String>, variable: &str) -> Option<String> {
    let name = given.clone().or_else(|| std::env::var(variable).ok())?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

#[derive(Args)]
pub struct MicrophoneArgs {
    /// Part of the name of the microphone, for what asks for one [default: COPRESENCE_MICROPHONE, or else the system's]
    #[arg(long, value_name = "NAME")]
    microphone: Option<String>,
    /// For tests, a sound file that is played in the place of the microphone, from when that would be opened
    #[arg(long, value_name = "FILE", conflicts_with = "microphone")]
    microphone_file: Option<PathBuf>,
}

impl MicrophoneArgs {
    pub fn input(&self) -> Input {
        let named = || device_name(&self.microphone, MICROPHONE_VARIABLE).map(Input::Named);
        self.microphone_file.clone().map(Input::File).or_else(named).unwrap_or_default()
    }

    pub fn is_given(&self) -> bool {
        self.microphone.is_some() || self.microphone_file.is_some()
    }
}

/// List the sound devices and microphones, and play a chime on the left and then on the right
#[derive(Args)]
#[command(after_help = "Example:\n  copresence sound --sound-device index")]
pub struct Sound {
    #[command(flatten)]
    device: DeviceArgs,
}

impl Sound {
    pub fn run(self) -> Result<()> {
        for name in device_names().iter() {
            say(format!("Device: {name}"));
        }
        for name in microphone_names() {
            say(format!("Microphone: {name}"));
        }
        let mut speakers = Speakers::new(self.device.output());
        say(format!("Playing on {}", speakers.open()?));
        let recording = Arc::new(chime());
        for (side, position) in [("Left", Vec3::NEG_X), ("Right", Vec3::X)] {
            say(side);
            #[expect(clippy::disallowed_methods, reason = "the chime plays in real time")]
            let began = std::time::Instant::now();
            let until_s = recording.length_s();
            while began.elapsed().as_secs_f32() < until_s {
                let source = SoundSource::Recording {
                    recording: recording.clone(),
                    at_s: began.elapsed().as_secs_f32(),
                    until_s,
                };
                let emitters = vec![Emitter { id: 0, position, source }];
                speakers.play(Soundscape { is_running: true, emitters, ..Soundscape::default() });
                std::thread::sleep(STEP);
            }
        }
        Ok(())
    }
}

/// A second of a dying A, about as loud as a guide's voice.
fn chime() -> Waveform {
    const RATE_HZ: u32 = 22_050;
    let sample = |index: u32| {
        let time_s = (index as f32 / RATE_HZ as f32 - 0.1).max(0.0);
        let tone = (TAU * 880.0 * time_s).sin() + 0.4 * (TAU * 2640.0 * time_s).sin();
        0.2 * tone * (time_s / 0.005).min(1.0) * (-6.0 * time_s).exp()
    };
    Waveform { samples: (0..RATE_HZ).map(sample).collect(), rate_hz: RATE_HZ }
}
