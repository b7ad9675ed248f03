//! Lines for whoever watches the terminal. A closed pipe must never end a session, nor a blocked one hold it up.

use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::write_queue::TERMINAL;

static IS_QUEUED: AtomicBool = AtomicBool::new(false);

/// From here on, no thread waits for its lines to be printed.
pub fn queue_lines() {
    IS_QUEUED.store(true, Ordering::Relaxed);
}

pub fn is_queued() -> bool {
    IS_QUEUED.load(Ordering::Relaxed)
}

fn print<W: Write + 'static>(stream: fn() -> W, line: String) {
    let write = move || drop(writeln!(stream(), "{line}"));
    if is_queued() { TERMINAL.add(write) } else { write() }
}

pub fn say(line: impl Display) {
    print(std::io::stdout, line.to_string());
}

pub fn warn(line: impl Display) {
    print(std::io::stderr, format!("warning: {line}"));
}

pub fn fail(line: impl Display) {
    print(std::io::stderr, format!("error: {line}"));
}
