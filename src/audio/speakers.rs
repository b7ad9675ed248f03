//! Plays the mixer's samples on the sound device, through rodio.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rodio::cpal::traits::HostTrait;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, cpal};

use super::connection::{Connection, Status, StreamHealth, find, lock, name, named, quiet_host};
use super::mixer::Mixer;
use super::tap::Tap;
use super::{BLOCK, Soundscape, Stereo};

/// About 21 ms. rodio's own choice is twice that, which would leave a voice behind its lips.
const BUFFER_FRAMES: u32 = 1024;
const MOST_WAITING_FOOTFALLS: usize = 64;

/// Where the sound is to go.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Output {
    #[default]
    Default,
    /// The device with this name, or else the first with this in its name.
    Named(String),
    Muted,
}

#[derive(Default)]
struct Shared {
    /// The latest that the mixer has not yet taken.
    soundscape: Mutex<Option<Soundscape>>,
    played: Tap,
}

/// Plays soundscapes on a device, and opens that again whenever it is lost.
pub struct Speakers {
    output: Output,
    shared: Arc<Shared>,
    connection: Option<Connection>,
}

impl Speakers {
    /// No device is touched before the first `play`.
    pub fn new(output: Output) -> Self {
        Self { output, shared: Arc::default(), connection: None }
    }

    /// Never waits for the device.
    pub fn play(&mut self, mut soundscape: Soundscape) {
        if self.output == Output::Muted {
            return;
        }
        if self.connection.is_none() {
            let (output, shared) = (self.output.clone(), self.shared.clone());
            self.connection = Some(Connection::keep("sound device", move |health| open(&output, &shared, health)));
        }
        let mut waiting = lock(&self.shared.soundscape);
        if let Some(unheard) = waiting.take() {
            soundscape.footfalls.extend(unheard.footfalls.into_iter().take(MOST_WAITING_FOOTFALLS));
        }
        *waiting = Some(soundscape);
    }

    /// Waits for the device, and returns what it is.
    pub fn open(&mut self) -> Result<String> {
        self.play(Soundscape::default());
        match self.connection.as_ref().and_then(Connection::wait) {
            Some(Status::Open(device)) => Ok(device),
            Some(Status::Failed(why)) => bail!("{why}. Plug one in, or start SteamVR for the headset's own"),
            _ => bail!("the sound device does not answer. Choose another with `--sound-device`"),
        }
    }

    pub fn silence(&mut self) {
        *lock(&self.shared.soundscape) = Some(Soundscape::default());
    }

    /// None until a device has been tried.
    pub fn status(&self) -> Option<Status> {
        if self.output == Output::Muted { Some(Status::Muted) } else { self.connection.as_ref()?.status() }
    }

    /// What has gone to the device since the last call, at the microphone's rate. It is kept only from the first call on.
    pub fn take_played(&self) -> Vec<f32> {
        self.shared.played.take()
    }

    pub fn forget_played(&self) {
        self.shared.played.close();
    }
}

fn devices() -> Vec<(String, cpal::Device)> {
    named(quiet_host().output_devices().into_iter().flatten())
}

pub fn device_names() -> Vec<String> {
    devices().into_iter().map(|(name, _)| name).collect()
}

fn open(output: &Output, shared: &Arc<Shared>, health: &Arc<StreamHealth>) -> Result<(MixerDeviceSink, String)> {
    let (device, refusal) = match output {
        Output::Named(wanted) => {
            (find("sound device", wanted, devices())?.1, format!("the sound device `{wanted}` does not open"))
        }
        _ => {
            (quiet_host().default_output_device().context("there is no sound device")?, "no sound device opens".into())
        }
    };
    let watched = health.clone();
    let on_error = move |error| watched.note_error(&error);
    let builder = DeviceSinkBuilder::from_device(device.clone()).context(refusal.clone())?;
    let builder = builder.with_buffer_size(cpal::BufferSize::Fixed(BUFFER_FRAMES)).with_error_callback(on_error);
    let mut sink = builder.open_sink_or_fallback().context(refusal)?;
    sink.log_on_drop(false);
    let channels = sink.config().channel_count();
    let rate = sink.config().sample_rate();
    if let Some(stale) = lock(&shared.soundscape).as_mut() {
        stale.footfalls.clear();
    }
    let mixer = Mixer::new(rate.get());
    let block = [[0.0; BLOCK]; 2];
    sink.mixer().add(MixerSource {
        mixer,
        shared: shared.clone(),
        health: health.clone(),
        channels,
        rate,
        block,
        frame: 0,
        channel: 0,
    });
    Ok((sink, format!("{} at {rate} Hz", name(&device))))
}

/// The mixer as a source for rodio, in the device's own rate and channels, so that nothing is converted.
struct MixerSource {
    mixer: Mixer,
    shared: Arc<Shared>,
    health: Arc<StreamHealth>,
    channels: ChannelCount,
    rate: SampleRate,
    block: Stereo,
    frame: usize,
    channel: u16,
}

impl Iterator for MixerSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.frame == BLOCK {
            // If the frames hold the lock, the next block will do.
            if let Some(soundscape) = self.shared.soundscape.try_lock().ok().and_then(|mut waiting| waiting.take()) {
                self.mixer.set_soundscape(soundscape);
            }
            self.block = self.mixer.block();
            self.frame = 0;
            self.health.note_samples();
            let [left, right] = &self.block;
            self.shared.played.push(left.iter().zip(right).map(|(left, right)| left.midpoint(*right)), self.rate.get());
        }
        let sample = match (self.channels.get(), self.channel) {
            (1, _) => 0.5 * (self.block[0][self.frame] + self.block[1][self.frame]),
            (_, ear) => self.block.get(usize::from(ear)).map_or(0.0, |ear| ear[self.frame]),
        };
        self.channel = (self.channel + 1) % self.channels.get();
        self.frame += usize::from(self.channel == 0);
        Some(sample)
    }
}

impl rodio::Source for MixerSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
