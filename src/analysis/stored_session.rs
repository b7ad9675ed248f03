//! A session as it was read from a data folder.

use std::path::PathBuf;

use anyhow::Result;

use crate::data::Observation;
use crate::flags;
use crate::inclusion::SessionSummary;
use assets::source::{Kind, Source};
use study::format::{Status, TrialSetup, outline};
use study::progress::Progress;
use study::storage::folder::files_after;

pub struct StoredSession {
    /// The id, after the station if another station has it too.
    pub participant: String,
    /// Empty if there is only one.
    pub station: String,
    pub folder: PathBuf,
    pub progress: Progress,
}

impl StoredSession {
    /// The copy of its study that the session went by after this many launches.
    pub(crate) fn study_file(&self, launches: usize) -> Result<Source> {
        let name = format!("{}.toml", self.progress.header.study);
        Source::open(Kind::Study, name.as_ref(), &files_after(&self.folder, launches).join("study"))
    }

    pub(crate) fn summary(&self) -> SessionSummary {
        let Progress { header, done, status, .. } = &self.progress;
        let mut tasks = header.outline.iter().enumerate();
        let has_all = tasks.all(|(task, line)| !outline::gives_data(line) || done.contains(&task));
        let mut flags = flags::of(&self.progress);
        if header.session > 1 {
            flags.push("had taken part before".into());
        }
        SessionSummary {
            participant: self.participant.clone(),
            session: header.session,
            status: *status,
            is_complete: *status == Some(Status::Finished) || has_all,
            simulated: header.simulated,
            flags,
            left_out: None,
        }
    }

    /// A value of this session's, at that place in the design.
    pub(crate) fn observation(&self, setup: &TrialSetup, value: Option<f64>) -> Observation {
        let TrialSetup { step, scene, condition, trial, repetition, .. } = setup.clone();
        let participant = self.participant.clone();
        let session = self.progress.header.session;
        Observation { participant, scene, condition, step, session, trial, repetition, value, ..Observation::default() }
    }
}
