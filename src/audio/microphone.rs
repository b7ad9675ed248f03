//! The microphone, or a sound file in its place.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rodio::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use rodio::cpal::{self, BufferSize, FromSample, SampleFormat, SizedSample};

use super::connection::{Connection, Status, StreamHealth, find, named, quiet_host};
use super::tap::Tap;
use assets::source::{Kind, Source};
use assets::voice::Waveform;

/// About 10 ms.
const PERIOD_FRAMES: u32 = 512;
const FILE_BURST: Duration = Duration::from_millis(10);

/// Where the user's voice is to come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Input {
    #[default]
    Default,
    /// The device with this name, or else the first with this in its name.
    Named(String),
    /// It is played once, from when the microphone is opened.
    File(PathBuf),
}

/// It is open for as long as this exists, and is opened again whenever it is lost.
pub struct Microphone {
    connection: Connection,
    tap: Arc<Tap>,
}

impl Microphone {
    /// Never waits for the device.
    pub fn open(input: Input) -> Self {
        let tap = Arc::new(Tap::default());
        tap.take();
        let theirs = tap.clone();
        let connection = match input {
            Input::File(path) => Connection::keep("microphone", move |health| play_file(&path, &theirs, health)),
            _ => Connection::keep("microphone", move |health| open_device(&input, &theirs, health)),
        };
        Self { connection, tap }
    }

    /// Waits for the device, and returns what it is.
    pub fn wait(&self) -> Result<String> {
        let help = "Plug one in, let desktop apps use it in the system's privacy settings, or choose another with `--microphone`";
        match self.connection.wait() {
            Some(Status::Open(device)) => Ok(device),
            Some(Status::Failed(why)) => bail!("{why}. {help}"),
            _ => bail!("the microphone does not answer. {help}"),
        }
    }

    /// None until the device has been tried.
    pub fn status(&self) -> Option<Status> {
        self.connection.status()
    }

    /// Its samples since the last call, at `Waveform::MICROPHONE_HZ`.
    pub fn take(&self) -> Vec<f32> {
        self.tap.take()
    }
}

fn devices() -> Vec<(String, cpal::Device)> {
    named(quiet_host().input_devices().into_iter().flatten())
}

pub fn microphone_names() -> Vec<String> {
    devices().into_iter().map(|(name, _)| name).collect()
}

fn open_device(input: &Input, tap: &Arc<Tap>, health: &Arc<StreamHealth>) -> Result<(cpal::Stream, String)> {
    let (name, device) = match input {
        Input::Named(wanted) => find("microphone", wanted, devices())?,
        _ => named(quiet_host().default_input_device()).pop().context("there is no microphone")?,
    };
    let refusal = || {
        if *input == Input::Default {
            "no microphone opens".into()
        } else {
            format!("the microphone `{name}` does not open")
        }
    };
    let config = device.default_input_config().with_context(refusal)?;
    let build = match config.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::U8 => build::<u8>,
        _ => build::<i16>,
    };
    // ALSA may make its own choice of a period so long that it cannot be had, or that an answer is late.
    let open = |buffer_size| {
        build(&device, cpal::StreamConfig { buffer_size, ..config.config() }, tap.clone(), health.clone())
    };
    let stream = open(BufferSize::Fixed(PERIOD_FRAMES)).or_else(|_| open(BufferSize::Default)).with_context(refusal)?;
    stream.play().with_context(refusal)?;
    Ok((stream, format!("{name} at {} Hz", config.sample_rate())))
}

fn build<T: SizedSample>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    tap: Arc<Tap>,
    health: Arc<StreamHealth>,
) -> Result<cpal::Stream>
where
    f32: FromSample<T>,
{
    let (channels, rate_hz, watched) = (usize::from(config.channels), config.sample_rate, health.clone());
    let on_samples = move |samples: &[T], _: &cpal::InputCallbackInfo| {
        let mixed = |frame: &[T]| frame.iter().map(|sample| sample.to_sample::<f32>()).sum::<f32>() / channels as f32;
        tap.push(samples.chunks(channels).map(mixed), rate_hz);
        health.note_samples();
    };
    Ok(device.build_input_stream(config, on_samples, move |error| watched.note_error(&error), None)?)
}

/// Reads a file that is to stand in for someone's speech.
pub fn read_speech(path: &Path) -> Result<Waveform> {
    let bytes = Source::open(Kind::Clip, path, Path::new(""))?.bytes;
    Waveform::decode_at_own_level(bytes.into()).map_err(|why| anyhow!("`{}` {why}", path.display()))
}

/// At the pace of a device, and with silence after it, until the sender is dropped.
fn play_file(path: &Path, tap: &Arc<Tap>, health: &Arc<StreamHealth>) -> Result<(Sender<()>, String)> {
    let (Waveform { samples, rate_hz }, (sender, closing)) = (read_speech(path)?, channel());
    let (tap, health) = (tap.clone(), health.clone());
    std::thread::spawn(move || {
        #[expect(clippy::disallowed_methods, reason = "it stands in for a device")]
        let (began, mut given) = (std::time::Instant::now(), 0);
        while closing.recv_timeout(FILE_BURST) == Err(RecvTimeoutError::Timeout) {
            let due = (began.elapsed().as_secs_f64() * f64::from(rate_hz)) as usize;
            tap.push((given..due).map(|index| samples.get(index).copied().unwrap_or(0.0)), rate_hz);
            given = due;
            health.note_samples();
        }
    });
    Ok((sender, format!("the file {}", path.file_name().unwrap_or_default().to_string_lossy())))
}
