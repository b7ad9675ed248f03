//! The thread that writes, so that no frame waits for the disk.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};

use super::writer::Writer;
use crate::session::{Session, SessionOutput};

/// How often motion goes to disk, and a failed write is tried again.
const BEAT: Duration = Duration::from_millis(250);

/// How the saving goes.
#[derive(Clone, Debug, Default)]
pub struct SaveStatus {
    /// Records that are on disk.
    pub saved: u64,
    /// Why nothing more can be saved. The session waits.
    pub trouble: Option<String>,
    /// Why a view is out of date. The session goes on.
    pub warning: Option<String>,
}

#[derive(Default)]
struct Shared {
    report: Mutex<SaveStatus>,
    changed: Condvar,
}

impl Shared {
    fn report(&self) -> MutexGuard<'_, SaveStatus> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Stores one session's output.
pub struct Recorder {
    pub folder: PathBuf,
    shared: Arc<Shared>,
    thread: Option<(Sender<Vec<SessionOutput>>, JoinHandle<()>)>,
    sent: u64,
}

impl Recorder {
    pub(super) fn spawn(writer: Writer) -> Self {
        let (sender, receiver) = mpsc::channel();
        let shared = Arc::new(Shared::default());
        let folder = writer.folder.clone();
        let theirs = shared.clone();
        let thread = std::thread::spawn(move || write_all(writer, &receiver, &theirs));
        Self { folder, shared, thread: Some((sender, thread)), sent: 0 }
    }

    /// Takes the session's output, and tells it how much is on disk.
    pub fn exchange(&mut self, session: &mut Session) -> SaveStatus {
        self.exchange_with(session, |_| ())
    }

    /// The same, and shows the output to `observe` on its way.
    pub fn exchange_with(&mut self, session: &mut Session, observe: impl FnOnce(&[SessionOutput])) -> SaveStatus {
        let output = session.take_output();
        observe(&output);
        let mut report = self.shared.report().clone();
        if let Some((sender, thread)) = &self.thread {
            self.sent += output.iter().filter(|output| matches!(output, SessionOutput::Record(_))).count() as u64;
            if thread.is_finished() || !output.is_empty() && sender.send(output).is_err() {
                report.trouble =
                    Some("the thread that saves has stopped. Close Copresence and resume the session".into());
            }
        }
        session.report_saved(report.saved, report.trouble.is_some());
        report
    }

    /// Like `exchange`, but waits for the disk.
    pub fn settle(&mut self, session: &mut Session) -> Result<()> {
        loop {
            if let Some(trouble) = self.exchange(session).trouble {
                bail!("{trouble}");
            }
            if session.is_saved() {
                return Ok(());
            }
            let report = self.shared.report();
            if report.saved < self.sent {
                drop(self.shared.changed.wait_timeout(report, BEAT));
            }
        }
    }

    /// Writes what is queued and lets go of the id. Returns a warning if a view is out of date.
    /// Calling it again does no harm.
    pub fn finish(&mut self) -> Result<Option<String>> {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            thread.join().map_err(|_| anyhow!("the thread that saves has stopped"))?;
        }
        let report = self.shared.report();
        match &report.trouble {
            Some(trouble) => bail!("{trouble}. All that was confirmed is saved: put that right, and resume"),
            None => Ok(report.warning.clone()),
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        drop(self.finish());
    }
}

fn is_full(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
    })
}

fn write_all(mut writer: Writer, receiver: &Receiver<Vec<SessionOutput>>, shared: &Shared) {
    let mut queue = VecDeque::new();
    let mut report = SaveStatus::default();
    let mut last_beat = Instant::now();
    loop {
        let received = receiver.recv_timeout(BEAT.saturating_sub(last_beat.elapsed()));
        let closing = matches!(received, Err(RecvTimeoutError::Disconnected));
        queue.extend(received.into_iter().chain(receiver.try_iter()).flatten());
        let on_beat = closing || last_beat.elapsed() >= BEAT;
        if report.trouble.is_some() && !on_beat {
            continue;
        }
        let saved_before = report.saved;
        let mut drain = || {
            while let Some(output) = queue.front() {
                match output {
                    SessionOutput::Record(record) => {
                        writer.record(record)?;
                        report.saved += 1;
                    }
                    SessionOutput::Sample { session_s, sample } => writer.sample(*session_s, sample),
                    SessionOutput::Voice { session_s, samples } => writer.voice(*session_s, samples),
                }
                queue.pop_front();
            }
            match on_beat.then(|| writer.sync_motion()) {
                // A lock, as by a backup program, passes; meanwhile the rows wait in memory.
                Some(Err(error)) if closing || is_full(&error) => Err(error),
                _ => Ok(()),
            }
        };
        report.trouble = drain().err().map(|error| format!("{error:#}"));
        if report.saved > saved_before || on_beat && report.warning.is_some() {
            report.warning = writer.refresh_views().err().map(|error| format!("{error:#}"));
        }
        if on_beat {
            last_beat = Instant::now();
        }
        shared.report().clone_from(&report);
        shared.changed.notify_all();
        if closing {
            return;
        }
    }
}
