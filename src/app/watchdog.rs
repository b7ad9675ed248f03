//! Starts an unattended program again after it has failed.
//!
//! The keeper is a process of its own that never touches the runtime or the GPU, so that it outlives a driver's crash.

use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result};

use crate::closing;
use base::console;

/// Set for the process that does the work.
const KEPT: &str = "COPRESENCE_KEPT";
const GLANCE: Duration = Duration::from_millis(50);
/// Gives SteamVR the time to notice that the last one has gone.
const PAUSE: Duration = Duration::from_secs(5);

/// Runs this command line again and again, until it ends well or the keeper is told to close. `work` is what each of
/// those runs does.
pub fn keep_running(work: impl FnOnce() -> Result<()>) -> Result<()> {
    if env::var_os(KEPT).is_some() {
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            closing::ask(closing::TOLD);
        });
        return work();
    }
    closing::heed_signals()?;
    while closing::reason().is_none() {
        let status = run_once().context("cannot start the program again. Leave out `--keep-running`")?;
        if status.success() || closing::reason().is_some() {
            break;
        }
        let news = format!("Copresence has failed ({status}), and starts again in {} s", PAUSE.as_secs());
        log::warn!("{news}");
        console::warn(format!("{news}. Ctrl-C ends that"));
        let glances = 0..PAUSE.div_duration_f32(GLANCE) as u32;
        glances.take_while(|_| closing::reason().is_none()).for_each(|_| thread::sleep(GLANCE));
    }
    Ok(())
}

/// The end of its input tells it to close. That works on Windows too, and when the keeper is killed.
fn run_once() -> io::Result<ExitStatus> {
    let mut command = Command::new(env::current_exe()?);
    let mut kept = command.args(env::args_os().skip(1)).env(KEPT, "1").stdin(Stdio::piped()).spawn()?;
    loop {
        if let Some(status) = kept.try_wait()? {
            return Ok(status);
        }
        kept.stdin.take_if(|_| closing::reason().is_some());
        thread::sleep(GLANCE);
    }
}
