//! A study's register: who holds which order, and what the study is pinned to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use base::hash::Pins;

pub const REGISTER: &str = "register.jsonl";

/// The stored format: add to it, never change it.
#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    /// `accepted` lists what differed from the pins before.
    Pinned { simulated: bool, pins: Pins, accepted: Vec<String> },
    Enrolled {
        participant: String,
        slot: usize,
        /// From their journal, after the register was lost.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        rebuilt: bool,
    },
    /// An answer stopped their first session. The data counts, and the order is free.
    Stopped { participant: String },
    /// `sessions` has the number and the start of each that was found.
    Withdrawn {
        participant: String,
        #[serde(default)]
        sessions: Vec<(u32, Timestamp)>,
    },
    Erased {
        participant: String,
        #[serde(default)]
        sessions: Vec<(u32, Timestamp)>,
    },
}

#[derive(Deserialize, Serialize)]
struct Stamped {
    utc: Timestamp,
    #[serde(flatten)]
    change: Change,
}

/// All that can be read of the register in `folder`, if there is one. Damage must not hide a withdrawal.
pub fn legible_changes(folder: &Path) -> Result<Vec<(Timestamp, Change)>> {
    let path = folder.join(REGISTER);
    let bytes = if path.is_file() { assets::source::read(&path)? } else { Vec::new() };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let changes = text.lines().filter_map(|line| serde_json::from_str::<Stamped>(line).ok());
    Ok(changes.map(|stamped| (stamped.utc, stamped.change)).collect())
}

/// While one exists, no other program reads or changes the study's register.
pub struct Register {
    /// Everyone who has taken part, with their slot unless they gave it up.
    pub participants: BTreeMap<String, Option<usize>>,
    pub erased: BTreeSet<String>,
    /// For real sessions, then for simulated ones.
    pub pins: [Option<Pins>; 2],
    journal: Journal<Stamped>,
    _lock: File,
}

impl Register {
    pub fn open(study_folder: &Path) -> Result<Self> {
        let path = study_folder.join(".lock");
        let lock = File::options().write(true).create(true).truncate(false).open(&path);
        let lock = lock
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot lock `{}`", path.display()))?;
        let (journal, changes) = Journal::<Stamped>::open(&study_folder.join(REGISTER))?;
        let mut register =
            Self { participants: BTreeMap::new(), erased: BTreeSet::new(), pins: [None, None], journal, _lock: lock };
        changes.into_iter().for_each(|stamped| register.apply(stamped.change));
        Ok(register)
    }

    /// In memory only.
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Pinned { simulated, pins, .. } => self.pins[usize::from(simulated)] = Some(pins),
            Change::Enrolled { participant, slot, .. } => {
                self.erased.remove(&participant);
                self.participants.insert(participant, Some(slot));
            }
            Change::Stopped { participant } | Change::Withdrawn { participant, .. } => {
                self.participants.insert(participant, None);
            }
            Change::Erased { participant, .. } => {
                self.erased.insert(participant.clone());
                self.participants.insert(participant, None);
            }
        }
    }

    pub fn record(&mut self, change: Change) -> Result<()> {
        let stamped = Stamped { utc: Timestamp::now(), change };
        self.journal.append(&stamped)?;
        self.apply(stamped.change);
        Ok(())
    }
}
