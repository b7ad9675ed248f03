//! `sound`, and the flags that choose a device.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use glam::Vec3;

use assets::voice::Waveform;
use audio::{Emitter, Output, SoundSource, Soundscape, Speakers, device_names};
use base::console::say;

const DEVICE_VARIABLE: &str = "COPRESENCE_SOUND_DEVICE";
const STEP: Duration = Duration::from_millis(10);

#[derive(Args)]
pub struct DeviceArgs {
    /// Part of the name of the device to play on [default: COPRESENCE_SOUND_DEVICE, or else the system's]
    #[arg(long, value_name = "NAME")]
    sound_device: Option<String>,
}

impl DeviceArgs {
    pub fn output(&self) -> Output {
        let name = self.sound_device.clone().or_else(|| std::env::var(DEVICE_VARIABLE).ok());
        name.filter(|name| !name.trim().is_empty()).map_or(Output::Default, |name| Output::Named(name.trim().into()))
    }
}

/// List the sound devices, and play a chime on the left and then on the right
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
