//! Starts an unattended program again after it has failed.
//!
//! The watchdog is a process of its own that never touches the runtime or the GPU, and so outlives a driver's crash.

use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result};

use super::shutdown;
use base::console;

/// Set for the process that does the work.
const IS_CHILD: &str = "COPRESENCE_KEPT";
const POLL: Duration = Duration::from_millis(50);
/// Gives SteamVR the time to notice that the last one has gone.
const PAUSE: Duration = Duration::from_secs(5);

/// Runs this command line again and again, until it ends well or the watchdog is told to close. `work` is what each of
/// those runs does.
pub fn keep_running(work: impl FnOnce() -> Result<()>) -> Result<()> {
    if env::var_os(IS_CHILD).is_some() {
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            shutdown::request(shutdown::SIGNALLED);
        });
        return work();
    }
    shutdown::handle_signals()?;
    while shutdown::reason().is_none() {
        let status = run_once().context("cannot start the program again. Leave out `--keep-running`")?;
        if status.success() || shutdown::reason().is_some() {
            break;
        }
        let news = format!("Copresence has failed ({status}), and starts again in {} s", PAUSE.as_secs());
        log::warn!("{news}");
        console::warn(format!("{news}. Ctrl-C ends that"));
        for _ in 0..PAUSE.div_duration_f32(POLL) as u32 {
            if shutdown::reason().is_some() {
                break;
            }
            thread::sleep(POLL);
        }
    }
    Ok(())
}

/// The end of its input tells it to close. That works on Windows too, and when the watchdog is killed.
fn run_once() -> io::Result<ExitStatus> {
    let mut command = Command::new(env::current_exe()?);
    let mut child = command.args(env::args_os().skip(1)).env(IS_CHILD, "1").stdin(Stdio::piped()).spawn()?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if shutdown::reason().is_some() {
            child.stdin = None;
        }
        thread::sleep(POLL);
    }
}
