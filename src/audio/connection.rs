//! Finds a sound device, and keeps it open from a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow};
use rodio::{DeviceTrait, cpal};

use base::check::suggestion;

/// A headset's devices can appear some time after its runtime has started.
const RETRY: Duration = Duration::from_secs(2);
/// How soon the loss of a device is seen.
const POLL: Duration = Duration::from_millis(100);
/// A device that has moved no samples for this many polls is gone, though it has reported no error.
const MAX_SILENT_POLLS: u32 = 30;

/// Whether a device works.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// This device, at this rate.
    Open(String),
    Muted,
    /// Why not.
    Failed(String),
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How one opening of a device is doing.
#[derive(Default)]
pub struct StreamHealth {
    has_samples: AtomicBool,
    is_lost: AtomicBool,
}

impl StreamHealth {
    pub fn note_samples(&self) {
        self.has_samples.store(true, Ordering::Relaxed);
    }

    pub fn note_error(&self, error: &cpal::Error) {
        use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        self.is_lost.fetch_or(!matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied), Ordering::Relaxed);
    }
}

/// Dropping it closes the device.
pub struct Connection {
    status: Arc<Mutex<Option<Status>>>,
    _thread: Sender<()>,
}

impl Connection {
    /// Calls `open`, and again whenever the device is missing or lost. It returns a stream and what that is.
    pub fn keep<S>(
        noun: &'static str,
        open: impl Fn(&Arc<StreamHealth>) -> Result<(S, String)> + Send + 'static,
    ) -> Self {
        let ((sender, closing), status) = (channel(), Arc::new(Mutex::new(None)));
        let shared = status.clone();
        std::thread::spawn(move || {
            let goes_on_after = |wait| closing.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let set_status = |status: Status| {
                if lock(&shared).replace(status.clone()).as_ref() != Some(&status) {
                    log::info!("{noun}: {status:?}");
                }
            };
            loop {
                let health = Arc::new(StreamHealth::default());
                let wait = match open(&health) {
                    Ok((_stream, description)) => {
                        set_status(Status::Open(description));
                        let (mut polls, mut silent) = (0, 0);
                        while !health.is_lost.load(Ordering::Relaxed) && silent < MAX_SILENT_POLLS {
                            if !goes_on_after(POLL) {
                                return;
                            }
                            silent = if health.has_samples.swap(false, Ordering::Relaxed) { 0 } else { silent + 1 };
                            polls += 1;
                        }
                        set_status(Status::Failed(format!("the {noun} was unplugged or changed")));
                        // Windows ends a stream when its default device changes, and the new one is there at once.
                        RETRY.saturating_sub(POLL * polls).max(POLL)
                    }
                    Err(error) => {
                        log::debug!("{noun}: {error:#}");
                        set_status(Status::Failed(error.to_string()));
                        RETRY
                    }
                };
                if !goes_on_after(wait) {
                    return;
                }
            }
        });
        Self { status, _thread: sender }
    }

    /// None until the device has been tried.
    pub fn status(&self) -> Option<Status> {
        lock(&self.status).clone()
    }

    /// The same, after up to ten seconds.
    pub fn wait(&self) -> Option<Status> {
        (0..100).find_map(|_| {
            std::thread::sleep(POLL);
            self.status()
        })
    }
}

/// ALSA prints a screenful about each device that it cannot open, unless this thread takes its messages.
pub fn quiet_host() -> cpal::Host {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
    cpal::default_host()
}

pub fn name(device: &cpal::Device) -> String {
    let Ok(description) = device.description() else { return "unnamed".into() };
    // ALSA offers one card in many ways, all under one name.
    match description.driver().filter(|driver| cfg!(target_os = "linux") && *driver != description.name()) {
        Some(driver) => format!("{} ({driver})", description.name()),
        None => description.name().into(),
    }
}

/// The real ones, each with its name.
pub fn named(devices: impl IntoIterator<Item = cpal::Device>) -> Vec<(String, cpal::Device)> {
    let is_real = |device: &cpal::Device| device.description().is_ok_and(|it| it.driver() != Some("null"));
    devices.into_iter().filter(is_real).map(|device| (name(&device), device)).collect()
}

pub fn find(noun: &str, wanted: &str, mut devices: Vec<(String, cpal::Device)>) -> Result<(String, cpal::Device)> {
    let names = Vec::from_iter(devices.iter().map(|(name, _)| name));
    let holds = |name: &&String| name.to_lowercase().contains(&wanted.to_lowercase());
    let index = names.iter().position(|name| *name == wanted).or_else(|| names.iter().position(holds));
    let index = index.ok_or_else(|| anyhow!("no {noun} has `{wanted}` in its name: {}", suggestion(wanted, &names)))?;
    Ok(devices.swap_remove(index))
}
