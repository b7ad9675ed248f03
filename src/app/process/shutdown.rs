//! Ending a run: its data first, for as long as that takes, and then all else for a limited time.
//!
//! A runtime can hang in any call, and SteamVR is known to while it is torn down. So whoever calls it does so on a
//! thread that can be left behind.
#![expect(clippy::disallowed_methods, reason = "closing must not hang")]

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

const POLL: Duration = Duration::from_millis(20);
pub const SIGNALLED: &str = "the program was told to close";
pub const CRASHED: &str = "Copresence has crashed. All that was confirmed is saved, and a study can be resumed. \
                           Please report it, with the log that `copresence doctor` names";

static REASON: OnceLock<&'static str> = OnceLock::new();

/// Asks the work under way to end.
pub fn request(reason: &'static str) {
    let _ = REASON.set(reason);
}

/// Why the work was asked to end, once it has been.
pub fn reason() -> Option<&'static str> {
    REASON.get().copied()
}

/// Ctrl-C asks for an orderly end, and a second one does not wait for it.
pub fn handle_signals() -> Result<()> {
    static IS_SECOND: AtomicBool = AtomicBool::new(false);
    let on_signal = || if IS_SECOND.swap(true, Ordering::Relaxed) { xr::end_process(130) } else { request(SIGNALLED) };
    ctrlc::set_handler(on_signal).context("cannot listen for Ctrl-C")?;
    xr::on_console_close(|| request(SIGNALLED));
    Ok(())
}

enum Phase {
    Working,
    Saving,
    Ended(Result<()>),
}

/// How the work tells how far it has come.
pub struct Progress(Sender<Phase>);

impl Progress {
    /// No limit holds from here until `ended`.
    pub fn saving(&self) {
        let _ = self.0.send(Phase::Saving);
    }

    /// Whatever the work does after this is teardown, which may be cut short. Only the first result counts.
    pub fn ended(&self, result: Result<()>) {
        let _ = self.0.send(Phase::Ended(result));
    }
}

/// Runs `work` on a thread of its own, and returns the result that it tells. Work that `calls_runtime` is given up
/// if it does not answer a request to end.
pub fn supervise(calls_runtime: bool, work: impl FnOnce(&Progress) + Send + 'static) -> Result<()> {
    let (sender, phases) = channel();
    std::thread::Builder::new().name("frames".into()).spawn(move || work(&Progress(sender)))?;
    let mut phase = Phase::Working;
    let mut waited = Duration::ZERO;
    while waited < xr::SHUTDOWN_TIMEOUT {
        let is_timed = match phase {
            Phase::Working => calls_runtime && reason().is_some(),
            Phase::Saving => false,
            Phase::Ended(_) => true,
        };
        let began = Instant::now();
        match (phases.recv_timeout(POLL), &phase) {
            (Err(RecvTimeoutError::Disconnected), Phase::Ended(_)) => break,
            (Err(RecvTimeoutError::Disconnected), _) => phase = Phase::Ended(Err(anyhow!(CRASHED))),
            (Ok(next), Phase::Working | Phase::Saving) => phase = next,
            _ if is_timed => waited += began.elapsed(),
            _ => {}
        }
    }
    if waited >= xr::SHUTDOWN_TIMEOUT {
        log::warn!("closing took too long, and was cut short");
    }
    let silent = "closing took too long, as when the OpenXR runtime has stopped answering. All that \
                  was confirmed is saved. Restart SteamVR; a study can then be resumed";
    let result = if let Phase::Ended(result) = phase { result } else { Err(anyhow!(silent)) };
    if let Err(error) = &result {
        log::error!("{error:#}");
    }
    result
}
