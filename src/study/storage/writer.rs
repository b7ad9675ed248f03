//! Puts one session's output on disk. Every step can be tried again after an error.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::claim::Reservation;
use super::folder::{JOURNAL, open_session};
use super::journal::{Journal, sync_parent};
use super::register::Change;
use super::survey::Identity;
use super::views;
use crate::entry::{Entry, Record, Status};
use trial::Sample;
use trial::files::TrialFiles;

pub struct Writer {
    claim: Reservation,
    pub folder: PathBuf,
    journal: Option<Journal<Record>>,
    trial: Option<TrialFiles>,
}

/// Windows refuses while a file inside is open, as a virus scanner has every new file for a moment.
fn rename_folder(from: &Path, to: &Path) -> io::Result<()> {
    for _ in 0..40 {
        match fs::rename(from, to) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                std::thread::sleep(Duration::from_millis(50))
            }
            done => return done,
        }
    }
    fs::rename(from, to)
}

impl Writer {
    pub fn new(claim: Reservation) -> Self {
        Self { folder: claim.session_folder(), claim, journal: None, trial: None }
    }

    pub fn record(&mut self, record: &Record) -> Result<()> {
        match &record.entry {
            Entry::Started { .. } | Entry::Resumed { .. } => {
                self.enrol()?;
                self.claim.slot_hold = None;
            }
            // A trial that the journal calls complete has all of its motion on disk.
            Entry::TrialEnded { .. } => self.trial.as_mut().map_or(Ok(()), TrialFiles::sync)?,
            Entry::Ended { status } => self.give_up_order(*status)?,
            _ => {}
        }
        if self.journal.is_none() {
            self.open(record)?;
        }
        if let Some(journal) = self.journal.as_mut().filter(|_| !matches!(record.entry, Entry::Started { .. })) {
            journal.append(record)?;
        }
        self.claim.progress.apply(record);
        match &record.entry {
            Entry::TrialStarted(start) if !start.folder.is_empty() => {
                self.trial = Some(TrialFiles::new(&self.folder.join(&start.folder), start.agents.clone()));
            }
            Entry::TrialEnded { .. } => self.trial = None,
            _ => {}
        }
        Ok(())
    }

    fn give_up_order(&self, status: Status) -> Result<()> {
        let Reservation { folder, header, .. } = &self.claim;
        let participant = header.participant.clone();
        let change = match status {
            Status::Stopped if header.session == 1 => Change::Stopped { participant },
            Status::Withdrawn => {
                let numbers = folder.sessions(&participant).into_iter();
                let sessions = numbers.filter_map(|number| Identity::read(&folder.session(&participant, number)));
                Change::Withdrawn { sessions: sessions.map(|it| (it.number, it.began)).collect(), participant }
            }
            _ => return Ok(()),
        };
        folder.register()?.record(change)
    }

    fn enrol(&self) -> Result<()> {
        let Reservation { header, pins, accepted, .. } = &self.claim;
        let mut register = self.claim.folder.register()?;
        let pinned = &register.pins[usize::from(header.simulated)];
        if pinned.is_none() || !accepted.is_empty() && pinned.as_ref() != Some(pins) {
            register.record(Change::Pinned {
                simulated: header.simulated,
                pins: pins.clone(),
                accepted: accepted.clone(),
            })?;
        }
        if register.participants.get(&header.participant) != Some(&Some(header.slot)) {
            register.record(Change::Enrolled {
                participant: header.participant.clone(),
                slot: header.slot,
                rebuilt: false,
            })?;
        }
        Ok(())
    }

    fn open(&mut self, opening: &Record) -> Result<()> {
        let runs = &self.claim.progress.runs;
        if !self.folder.exists() {
            // Built aside and renamed, so that a kill never leaves a session without its first record.
            let staging = self.folder.with_file_name(".new-session");
            if staging.exists() {
                fs::remove_dir_all(&staging).with_context(|| format!("cannot clear `{}`", staging.display()))?;
            }
            self.copy_files(&staging.join("files"))?;
            Journal::open(&staging.join(JOURNAL))?.0.append(opening)?;
            let publish = || {
                rename_folder(&staging, &self.folder)?;
                self.folder.ancestors().take(2).try_for_each(sync_parent)
            };
            publish().with_context(|| format!("cannot make `{}`", self.folder.display()))?;
        } else if runs.last().is_some_and(|(_, run)| run.pins != self.claim.pins) {
            self.copy_files(&self.folder.join(format!("files-{}", runs.len() + 1)))?;
        }
        self.journal = Some(open_session(&self.folder)?.0);
        Ok(())
    }

    fn copy_files(&self, folder: &Path) -> Result<()> {
        let study = &self.claim.study;
        let documents = study.documents.iter().map(|document| (&document.source, "toml"));
        let files = documents.chain(study.tables.iter().map(|table| (table, "csv")));
        let fits = study.fits().into_iter().map(|(name, source, _)| (name, source, "toml"));
        for (name, source, extension) in files.map(|(source, extension)| (source.stem(), source, extension)).chain(fits)
        {
            let folder = folder.join(source.kind.noun());
            let path = folder.join(name).with_added_extension(extension);
            let copy = || {
                let mut file = fs::create_dir_all(&folder).and_then(|()| File::create(&path))?;
                file.write_all(&source.bytes).and_then(|()| file.sync_data())
            };
            copy().with_context(|| format!("cannot write `{}`", path.display()))?;
        }
        self.claim.assets.write(folder)
    }

    pub fn sample(&mut self, session_s: f64, sample: &Sample) {
        if let Some(trial) = &mut self.trial {
            trial.add(session_s, sample);
        }
    }

    pub fn sync_motion(&mut self) -> Result<()> {
        self.trial.as_mut().map_or(Ok(()), TrialFiles::sync)
    }

    pub fn refresh_views(&self) -> Result<()> {
        self.journal.as_ref().map_or(Ok(()), |_| views::rebuild(&self.folder, &self.claim.progress))
    }
}
