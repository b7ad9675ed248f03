//! Checks all that a session needs, in the order in which a session meets it.

mod folder;
mod headset;
mod report;

use std::path::PathBuf;

use anyhow::Result;
use glam::Vec2;

use crate::{closing, logbook};
use audio::{Output, Speakers};
use base::console;
use report::{Finding, Report};
use xr::{Headset, Preferences};

pub struct Examination {
    pub data: PathBuf,
    pub needs_eyes: bool,
    pub wait_s: f64,
    pub preferences: Preferences,
    pub play_area: Option<Vec2>,
    pub sound: Output,
}

impl Examination {
    pub fn run(self) -> Result<()> {
        closing::heed_signals()?;
        console::queue_lines();
        // Told first, as a runtime that hangs is what a log is most needed for.
        if let Ok(path) = logbook::path() {
            console::say(format!("The log for bug reports is {}\n", path.display()));
        }
        closing::supervise(true, move |closing| {
            let mut report = Report::default();
            let (mut headset, connection) = headset::examine(&self, &mut report);
            // A headset's speakers may only be there while its runtime is.
            report.tell("Sound", self.sound());
            report.tell("Data folder", folder::examine(&self.data));
            closing.ended(report.verdict());
            headset.iter_mut().for_each(Headset::close);
            drop((headset, connection));
        })
    }

    fn sound(&self) -> Finding {
        match Speakers::new(self.sound.clone()).open() {
            Ok(device) => Finding::Good(format!("{device}. `copresence sound` plays a chime on it")),
            Err(error) => error.into(),
        }
    }
}
