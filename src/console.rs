//! Lines for whoever watches the terminal. A closed pipe must never end a session.

use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

pub fn warn(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "warning: {line}");
}

pub fn fail(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "error: {line}");
}

type Line = (fn(String), String);

/// Prints from a thread of its own, because one click in a Windows console blocks whoever writes to it.
pub struct Herald(Option<(Sender<Line>, JoinHandle<()>)>);

impl Default for Herald {
    fn default() -> Self {
        let (sender, lines) = channel::<Line>();
        Self(Some((sender, std::thread::spawn(move || lines.into_iter().for_each(|(print, line)| print(line))))))
    }
}

impl Herald {
    pub fn say(&self, line: String) {
        self.pass_on((say, line));
    }

    pub fn warn(&self, line: String) {
        self.pass_on((warn, line));
    }

    fn pass_on(&self, line: Line) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(line);
        }
    }
}

impl Drop for Herald {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
