//! A study's register: who holds which order, and what the study is pinned to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::json_lines::JsonLines;
use crate::format::{RegisterEntry, RegisterRecord};
use base::hash::Pins;

pub const REGISTER: &str = "register.jsonl";

/// All that can be read of the register in `folder`, if there is one. Damage must not hide a withdrawal.
pub fn legible_changes(folder: &Path) -> Result<Vec<(Timestamp, RegisterEntry)>> {
    let path = folder.join(REGISTER);
    let bytes = if path.is_file() { assets::source::read(&path)? } else { Vec::new() };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let changes = text.lines().filter_map(|line| serde_json::from_str::<RegisterRecord>(line).ok());
    Ok(changes.map(|record| (record.utc, record.entry)).collect())
}

/// While one exists, no other program reads or changes the study's register.
pub struct Register {
    /// Everyone who has taken part, with their slot unless they gave it up.
    pub participants: BTreeMap<String, Option<usize>>,
    pub erased: BTreeSet<String>,
    /// For real sessions, then for simulated ones.
    pub pins: [Option<Pins>; 2],
    journal: JsonLines<RegisterRecord>,
    _lock: File,
}

impl Register {
    pub fn open(study_folder: &Path) -> Result<Self> {
        let path = study_folder.join(".lock");
        let lock = File::options().write(true).create(true).truncate(false).open(&path);
        let lock = lock
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot lock `{}`", path.display()))?;
        let (journal, changes) = JsonLines::<RegisterRecord>::open(&study_folder.join(REGISTER))?;
        let mut register =
            Self { participants: BTreeMap::new(), erased: BTreeSet::new(), pins: [None, None], journal, _lock: lock };
        changes.into_iter().for_each(|record| register.apply(record.entry));
        Ok(register)
    }

    /// In memory only.
    pub fn apply(&mut self, change: RegisterEntry) {
        match change {
            RegisterEntry::Pinned { simulated, pins, .. } => self.pins[usize::from(simulated)] = Some(pins),
            RegisterEntry::Enrolled { participant, slot, .. } => {
                self.erased.remove(&participant);
                self.participants.insert(participant, Some(slot));
            }
            RegisterEntry::Stopped { participant } | RegisterEntry::Withdrawn { participant, .. } => {
                self.participants.insert(participant, None);
            }
            RegisterEntry::Erased { participant, .. } => {
                self.erased.insert(participant.clone());
                self.participants.insert(participant, None);
            }
        }
    }

    pub fn record(&mut self, change: RegisterEntry) -> Result<()> {
        let record = RegisterRecord { utc: Timestamp::now(), entry: change };
        self.journal.append(&record)?;
        self.apply(record.entry);
        Ok(())
    }
}
