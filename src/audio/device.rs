//! The sound device, through rodio. It is opened and watched on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rodio::cpal::traits::HostTrait;
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceTrait, MixerDeviceSink, SampleRate, cpal};

use super::mixer::Mixer;
use super::{BLOCK, Soundscape, Stereo};
use base::check::suggestion;

/// About 21 ms. rodio's own choice is twice that, which would leave a voice behind its lips.
const BUFFER_FRAMES: u32 = 1024;
/// A headset's speakers can appear some time after its runtime has started.
const RETRY: Duration = Duration::from_secs(2);
/// How soon the loss of a device is seen.
const POLL: Duration = Duration::from_millis(100);
/// A device that has taken no samples for this many polls is gone, though it has reported no error.
const MAX_SILENT_POLLS: u32 = 30;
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

/// Whether sound is playing.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// On this device, at this rate.
    Playing(String),
    Muted,
    /// Why there is no sound.
    Failed(String),
}

#[derive(Default)]
struct Shared {
    /// The latest that the mixer has not yet taken.
    soundscape: Mutex<Option<Soundscape>>,
    status: Mutex<Option<Status>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays soundscapes on a device, and opens that again whenever it is lost.
pub struct Speakers {
    output: Output,
    shared: Arc<Shared>,
    /// Dropping it closes the device.
    device_thread: Option<Sender<()>>,
}

impl Speakers {
    /// No device is touched before the first `play`.
    pub fn new(output: Output) -> Self {
        Self { output, shared: Arc::default(), device_thread: None }
    }

    /// Never waits for the device.
    pub fn play(&mut self, mut soundscape: Soundscape) {
        if self.output == Output::Muted {
            *lock(&self.shared.status) = Some(Status::Muted);
            return;
        }
        if self.device_thread.is_none() {
            self.device_thread = Some(keep_open(self.output.clone(), self.shared.clone()));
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
        let status = (0..100).find_map(|_| {
            std::thread::sleep(POLL);
            self.status()
        });
        match status {
            Some(Status::Playing(device)) => Ok(device),
            Some(Status::Failed(why)) => bail!("{why}. Plug one in, or start SteamVR for the headset's own"),
            _ => bail!("the sound device does not answer. Choose another with `--sound-device`"),
        }
    }

    pub fn silence(&mut self) {
        *lock(&self.shared.soundscape) = Some(Soundscape::default());
    }

    /// None until a device has been tried.
    pub fn status(&self) -> Option<Status> {
        lock(&self.shared.status).clone()
    }
}

/// How one opening of a device is doing.
#[derive(Default)]
struct StreamHealth {
    has_played: AtomicBool,
    is_lost: AtomicBool,
}

/// Opens the device, and again whenever it is missing or lost, until the sender is dropped.
fn keep_open(output: Output, shared: Arc<Shared>) -> Sender<()> {
    let (sender, closing) = channel();
    std::thread::spawn(move || {
        let goes_on_after = |wait| closing.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        let set_status = |status: Status| {
            let before = lock(&shared.status).replace(status.clone());
            if before.as_ref() != Some(&status) {
                log::info!("sound: {status:?}");
            }
        };
        loop {
            let health = Arc::new(StreamHealth::default());
            let wait = match open(&output, &shared, &health) {
                Ok((_sink, description)) => {
                    set_status(Status::Playing(description));
                    let mut polls = 0;
                    let mut silent = 0;
                    while !health.is_lost.load(Ordering::Relaxed) && silent < MAX_SILENT_POLLS {
                        if !goes_on_after(POLL) {
                            return;
                        }
                        silent = if health.has_played.swap(false, Ordering::Relaxed) { 0 } else { silent + 1 };
                        polls += 1;
                    }
                    set_status(Status::Failed("the sound device was unplugged or changed".into()));
                    // Windows ends a stream when its default device changes, and the new one is there at once.
                    RETRY.saturating_sub(POLL * polls).max(POLL)
                }
                Err(error) => {
                    set_status(Status::Failed(error.to_string()));
                    RETRY
                }
            };
            if !goes_on_after(wait) {
                return;
            }
        }
    });
    sender
}

/// ALSA prints a screenful about each device that it cannot open, unless this thread takes its messages.
fn quiet_host() -> cpal::Host {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
    cpal::default_host()
}

fn name(device: &cpal::Device) -> String {
    let Ok(description) = device.description() else { return "unnamed".into() };
    // ALSA offers one card in many ways, all under one name.
    match description.driver().filter(|driver| cfg!(target_os = "linux") && *driver != description.name()) {
        Some(driver) => format!("{} ({driver})", description.name()),
        None => description.name().into(),
    }
}

fn devices() -> Vec<(String, cpal::Device)> {
    let devices = quiet_host().output_devices().into_iter().flatten();
    let is_real = |device: &cpal::Device| device.description().is_ok_and(|it| it.driver() != Some("null"));
    devices.filter(is_real).map(|device| (name(&device), device)).collect()
}

pub fn device_names() -> Vec<String> {
    devices().into_iter().map(|(name, _)| name).collect()
}

fn find(wanted: &str) -> Result<cpal::Device> {
    let (names, mut devices): (Vec<_>, Vec<_>) = devices().into_iter().unzip();
    let holds = |name: &String| name.to_lowercase().contains(&wanted.to_lowercase());
    let index = names.iter().position(|name| name == wanted).or_else(|| names.iter().position(holds));
    let unknown = || anyhow!("no sound device has `{wanted}` in its name: {}", suggestion(wanted, &names));
    Ok(devices.swap_remove(index.ok_or_else(unknown)?))
}

fn open(output: &Output, shared: &Arc<Shared>, health: &Arc<StreamHealth>) -> Result<(MixerDeviceSink, String)> {
    let (device, refusal) = match output {
        Output::Named(wanted) => (find(wanted)?, format!("the sound device `{wanted}` does not open")),
        _ => {
            (quiet_host().default_output_device().context("there is no sound device")?, "no sound device opens".into())
        }
    };
    let watched = health.clone();
    let on_error = move |error: cpal::Error| {
        use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        watched.is_lost.fetch_or(!matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied), Ordering::Relaxed);
    };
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
            self.health.has_played.store(true, Ordering::Relaxed);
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
