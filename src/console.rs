//! Lines for whoever watches the terminal. A closed pipe must never end a session.

use std::fmt::Display;
use std::io::Write;

pub fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

pub fn warn(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "warning: {line}");
}

pub fn fail(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "error: {line}");
}
