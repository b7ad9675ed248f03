//! What each check found, printed as it comes.

use std::sync::mpsc::Sender;

use anyhow::{Result, ensure};

use base::console;

/// The text of all but a good one ends in what to do.
#[derive(Debug, PartialEq)]
pub enum Finding {
    Good(String),
    /// Sessions can run, but the operator should know.
    Warning(String),
    Failed(String),
    /// It needs what has failed.
    Unchecked,
    /// With how to ask for it.
    NotAsked(&'static str),
}

impl From<anyhow::Error> for Finding {
    /// The outermost message holds the remedy, so the causes go after it.
    fn from(error: anyhow::Error) -> Self {
        let causes: Vec<_> = error.chain().skip(1).map(ToString::to_string).collect();
        Self::Failed(if causes.is_empty() { error.to_string() } else { format!("{error} ({})", causes.join(": ")) })
    }
}

pub struct Report {
    /// Gets each line as it is printed, so that a check which hangs loses none.
    lines: Sender<String>,
    reported: Vec<&'static str>,
    failed: Vec<&'static str>,
}

impl Report {
    pub fn new(lines: Sender<String>) -> Self {
        Self { lines, reported: Vec::new(), failed: Vec::new() }
    }

    pub fn add(&mut self, check: &'static str, finding: Finding) {
        let (mark, text) = match &finding {
            Finding::Good(text) => ("ok", text.as_str()),
            Finding::Warning(text) => ("note", text.as_str()),
            Finding::Failed(text) => ("FAILED", text.as_str()),
            Finding::Unchecked => ("-", "not checked"),
            Finding::NotAsked(how) => ("-", *how),
        };
        log::info!("{check}, {mark}: {text}");
        let line = format!("{check:<13} {mark:<7} {text}");
        console::say(&line);
        drop(self.lines.send(line));
        self.reported.push(check);
        if matches!(finding, Finding::Failed(_)) {
            self.failed.push(check);
        }
    }

    /// Reports only a failure.
    pub fn require<T>(&mut self, check: &'static str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(check, error.into())).ok()
    }

    pub fn has(&self, check: &str) -> bool {
        self.reported.contains(&check)
    }

    pub fn verdict(&self) -> Result<()> {
        ensure!(self.failed.is_empty(), "not ready. Mend what is marked FAILED: {}", self.failed.join(", "));
        console::say("\nReady.");
        Ok(())
    }
}
