//! Puts one session's output on disk. Every step can be tried again after an error.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::disk::{rename_folder, sync_parent};
use super::folder::{JOURNAL, files_of_launch, open_session};
use super::json_lines::JsonLines;
use super::live_views::LiveViews;
use super::reservation::Reservation;
use super::scan::SessionIdentity;
use crate::format::{JournalEntry, JournalRecord, RegisterEntry, Status};
use crate::portable::without_full_paths;
use assets::source::{Source, has_extension};
use trial::Sample;
use trial::files::TrialFiles;

pub struct Writer {
    reservation: Reservation,
    pub folder: PathBuf,
    journal: Option<JsonLines<JournalRecord>>,
    trial: Option<TrialFiles>,
    views: Option<LiveViews>,
}

impl Writer {
    pub fn new(reservation: Reservation) -> Self {
        Self { folder: reservation.session_folder(), reservation, journal: None, trial: None, views: None }
    }

    pub fn record(&mut self, record: &JournalRecord) -> Result<()> {
        match &record.entry {
            JournalEntry::Started { .. } | JournalEntry::Resumed { .. } => {
                self.enrol()?;
                self.reservation.slot_lock = None;
            }
            // A trial that the journal calls complete has all of its motion on disk.
            JournalEntry::TrialEnded(_) => self.sync_motion()?,
            JournalEntry::Ended { status } => self.give_up_order(*status)?,
            _ => {}
        }
        if self.journal.is_none() {
            self.open(record)?;
        }
        if let Some(journal) = self.journal.as_mut().filter(|_| !matches!(record.entry, JournalEntry::Started { .. })) {
            journal.append(record)?;
        }
        self.reservation.progress.apply(record);
        match &record.entry {
            JournalEntry::TrialStarted(start) if !start.folder.is_empty() => {
                self.trial = Some(TrialFiles::new(&self.folder.join(&start.folder), start.agents.clone()));
            }
            JournalEntry::TrialEnded(_) => self.trial = None,
            _ => {}
        }
        Ok(())
    }

    fn give_up_order(&self, status: Status) -> Result<()> {
        let Reservation { folder, header, .. } = &self.reservation;
        let participant = header.participant.clone();
        let change = match status {
            Status::Stopped if header.session == 1 => RegisterEntry::Stopped { participant },
            Status::Withdrawn => {
                let numbers = folder.sessions(&participant).into_iter();
                let sessions =
                    numbers.filter_map(|number| SessionIdentity::read(&folder.session(&participant, number)));
                RegisterEntry::Withdrawn { sessions: sessions.map(|it| (it.number, it.began)).collect(), participant }
            }
            _ => return Ok(()),
        };
        folder.register()?.record(change)
    }

    fn enrol(&self) -> Result<()> {
        let Reservation { header, pins, accepted, .. } = &self.reservation;
        let mut register = self.reservation.folder.register()?;
        let pinned = &register.pins[usize::from(header.simulated)];
        if pinned.is_none() || !accepted.is_empty() && pinned.as_ref() != Some(pins) {
            register.record(RegisterEntry::Pinned {
                simulated: header.simulated,
                pins: pins.clone(),
                accepted: accepted.clone(),
            })?;
        }
        if register.participants.get(&header.participant) != Some(&Some(header.slot)) {
            register.record(RegisterEntry::Enrolled {
                participant: header.participant.clone(),
                slot: header.slot,
                rebuilt: false,
            })?;
        }
        Ok(())
    }

    fn open(&mut self, opening: &JournalRecord) -> Result<()> {
        let launches = &self.reservation.progress.launches;
        if !self.folder.exists() {
            // Built aside and renamed, so that a kill never leaves a session without its first record.
            let staging = self.folder.with_file_name(".new-session");
            if staging.exists() {
                fs::remove_dir_all(&staging).with_context(|| format!("cannot clear `{}`", staging.display()))?;
            }
            self.copy_files(&files_of_launch(&staging, 1))?;
            JsonLines::open(&staging.join(JOURNAL))?.0.append(opening)?;
            let publish = || {
                rename_folder(&staging, &self.folder)?;
                self.folder.ancestors().take(2).try_for_each(sync_parent)
            };
            publish().with_context(|| format!("cannot make `{}`", self.folder.display()))?;
        } else if launches.last().is_some_and(|(_, launch)| launch.pins != self.reservation.pins) {
            self.copy_files(&files_of_launch(&self.folder, launches.len() + 1))?;
        }
        self.journal = Some(open_session(&self.folder)?.0);
        Ok(())
    }

    fn copy_files(&self, folder: &Path) -> Result<()> {
        let study = &self.reservation.study;
        let documents = study.all_documents().map(|document| (&document.source, "toml"));
        let extension = |table: &Source| if has_extension(&table.path, "xlsx") { "xlsx" } else { "csv" };
        let files = documents.chain(study.table_sources.iter().map(|table| (table, extension(table))));
        let extra = study.extra_files.iter().map(|file| (file.name.clone(), &file.source, "toml"));
        let mut written = BTreeMap::new();
        for (name, source, extension) in
            files.map(|(source, extension)| (source.stem(), source, extension)).chain(extra)
        {
            let folder = folder.join(source.kind.noun());
            // Two tables may have one name, in different folders.
            let namesakes: &mut Vec<_> = written.entry(folder.join(name.to_lowercase())).or_default();
            if namesakes.contains(&&source.bytes) {
                continue;
            }
            namesakes.push(&source.bytes);
            let name = if namesakes.len() > 1 { format!("{name}-{}", namesakes.len()) } else { name };
            let path = folder.join(name).with_added_extension(extension);
            let bytes = if extension == "toml" { without_full_paths(source)? } else { source.bytes.to_vec() };
            let copy = || {
                let mut file = fs::create_dir_all(&folder).and_then(|()| File::create(&path))?;
                file.write_all(&bytes).and_then(|()| file.sync_data())
            };
            copy().with_context(|| format!("cannot write `{}`", path.display()))?;
        }
        self.reservation.assets.write(folder)
    }

    pub fn sample(&mut self, session_s: f64, sample: &Sample) {
        if let Some(trial) = &mut self.trial {
            trial.add(session_s, sample);
        }
    }

    pub fn voice(&mut self, session_s: f64, samples: &[f32]) {
        if let Some(trial) = &mut self.trial {
            trial.add_voice(session_s, samples);
        }
    }

    pub fn sync_motion(&mut self) -> Result<()> {
        self.trial.as_mut().map_or(Ok(()), TrialFiles::sync)
    }

    pub fn refresh_views(&mut self) -> Result<()> {
        if self.journal.is_some() {
            self.views = Some(LiveViews::refresh(self.views.take(), &self.folder, &self.reservation.progress)?);
        }
        Ok(())
    }
}
