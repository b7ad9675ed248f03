//! Checks all that a session needs, in the order in which a session meets it.

mod bug_report;
mod folder;
mod frame_rate;
mod headset;
mod microphone;
mod report;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

use crate::content::Listening;
use crate::process::{log_file, shutdown};
use audio::{Input, Output, Speakers};
use base::console;
pub use frame_rate::Workload;
use report::{Finding, Report};
use scene::Scene;
use xr::HeadsetOptions;

/// What `copresence doctor` is to check, and with which settings.
pub struct SystemCheck {
    pub data: PathBuf,
    pub needs_eyes: bool,
    pub wait_s: f64,
    pub preferences: HeadsetOptions,
    pub play_area: Option<Vec2>,
    pub sound: Output,
    /// None unless the user or their file has asked for it.
    pub microphone: Option<Input>,
    /// The scenes whose guide is to understand speech, and whether a study depends on that.
    pub listeners: Vec<Arc<Scene>>,
    pub needs_models: bool,
    pub workload: Option<Workload>,
    pub writes_report: bool,
}

impl SystemCheck {
    pub fn run(self) -> Result<()> {
        shutdown::handle_signals()?;
        console::queue_lines();
        // Told first, as a runtime that hangs is what a log is most needed for.
        if let Ok(path) = log_file::path() {
            console::say(format!("The log for bug reports is {}\n", path.display()));
        }
        let ((lines, findings), writes_report) = (std::sync::mpsc::channel(), self.writes_report);
        let verdict = shutdown::supervise(true, move |progress| {
            let mut report = Report::new(lines);
            let (mut headset, connection) = headset::check(&self, &mut report);
            // A headset's speakers may only be there while its runtime is.
            report.add("Sound", self.sound());
            if let Some(input) = &self.microphone {
                report.add("Microphone", microphone::check(input).unwrap_or_else(Into::into));
            } else {
                report.add("Microphone", Finding::NotAsked("`--listen` opens it, and shows its level"));
            }
            if let Some(finding) = self.speech_models() {
                report.add("Speech models", finding);
            }
            report.add("Data folder", folder::check(&self.data));
            if let Some(workload) = &self.workload {
                report.add("Frame rate", frame_rate::check(headset.as_ref(), workload));
            }
            progress.ended(report.verdict());
            if let Some(headset) = &mut headset {
                headset.close();
            }
            drop((headset, connection));
        });
        if writes_report {
            bug_report::write(&Vec::from_iter(findings.try_iter()), &verdict)?;
        }
        verdict
    }

    fn speech_models(&self) -> Option<Finding> {
        match Listening::to(self.listeners.iter().map(|scene| &**scene)) {
            Listening::Ready(interpreter) => {
                Some(Finding::Good(Vec::from_iter(interpreter?.pins.values().cloned()).join(", ")))
            }
            Listening::Unable(why) if self.needs_models => Some(Finding::Failed(why)),
            Listening::Unable(why) => {
                Some(Finding::Warning(format!("questions can only be picked from the menu: {why}")))
            }
            Listening::Off => None,
        }
    }

    fn sound(&self) -> Finding {
        match Speakers::new(self.sound.clone()).open() {
            Ok(device) => Finding::Good(format!("{device}. `copresence sound` plays a chime on it")),
            Err(error) => error.into(),
        }
    }
}
