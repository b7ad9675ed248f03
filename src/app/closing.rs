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

const GLANCE: Duration = Duration::from_millis(20);
pub const TOLD: &str = "the program was told to close";
pub const CRASHED: &str = "Copresence has crashed. All that was confirmed is saved, and a study can be resumed. \
                           Please report it, with the log that `copresence doctor` names";

static REASON: OnceLock<&'static str> = OnceLock::new();

/// Asks the work under way to end.
pub fn ask(reason: &'static str) {
    let _ = REASON.set(reason);
}

pub fn reason() -> Option<&'static str> {
    REASON.get().copied()
}

/// Ctrl-C asks for an orderly end, and a second one does not wait for it.
pub fn heed_signals() -> Result<()> {
    static IS_SECOND: AtomicBool = AtomicBool::new(false);
    let on_signal = || if IS_SECOND.swap(true, Ordering::Relaxed) { xr::end_process(130) } else { ask(TOLD) };
    ctrlc::set_handler(on_signal).context("cannot listen for Ctrl-C")?;
    xr::on_console_close(|| ask(TOLD));
    Ok(())
}

enum Stage {
    Working,
    Saving,
    Ended(Result<()>),
}

/// How the work tells how far it has come.
pub struct Closing(Sender<Stage>);

impl Closing {
    /// No limit holds from here until `ended`.
    pub fn saving(&self) {
        let _ = self.0.send(Stage::Saving);
    }

    /// Whatever the work does after this is teardown, which may be cut short. Only the first result counts.
    pub fn ended(&self, result: Result<()>) {
        let _ = self.0.send(Stage::Ended(result));
    }
}

/// Runs `work` on a thread of its own, and returns the result that it tells. Work that `calls_runtime` is given up
/// if it does not answer a request to end.
pub fn supervise(calls_runtime: bool, work: impl FnOnce(&Closing) + Send + 'static) -> Result<()> {
    let (sender, stages) = channel();
    std::thread::Builder::new().name("frames".into()).spawn(move || work(&Closing(sender)))?;
    let (mut stage, mut waited) = (Stage::Working, Duration::ZERO);
    while waited < xr::SHUTDOWN_TIMEOUT {
        let is_timed = match stage {
            Stage::Working => calls_runtime && reason().is_some(),
            Stage::Saving => false,
            Stage::Ended(_) => true,
        };
        let began = Instant::now();
        match (stages.recv_timeout(GLANCE), &stage) {
            (Err(RecvTimeoutError::Disconnected), Stage::Ended(_)) => break,
            (Err(RecvTimeoutError::Disconnected), _) => stage = Stage::Ended(Err(anyhow!(CRASHED))),
            (Ok(next), Stage::Working | Stage::Saving) => stage = next,
            _ if is_timed => waited += began.elapsed(),
            _ => {}
        }
    }
    if waited >= xr::SHUTDOWN_TIMEOUT {
        log::warn!("closing took too long, and was cut short");
    }
    let silent = "closing took too long, as when the OpenXR runtime has stopped answering. All that \
                  was confirmed is saved. Restart SteamVR; a study can then be resumed";
    let result = if let Stage::Ended(result) = stage { result } else { Err(anyhow!(silent)) };
    result.inspect_err(|error| log::error!("{error:#}"))
}
