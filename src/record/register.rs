//! A study's register: who holds which order, and what the study is pinned to.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use crate::study::entry::Pins;

/// The stored format: add to it, never change it.
#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    /// `accepted` lists what differed from the pins before.
    Pinned {
        simulated: bool,
        pins: Pins,
        accepted: Vec<String>,
    },
    Enrolled {
        participant: String,
        slot: usize,
    },
    Withdrawn {
        participant: String,
    },
    Erased {
        participant: String,
    },
}

#[derive(Deserialize, Serialize)]
struct Stamped {
    utc: Timestamp,
    #[serde(flatten)]
    change: Change,
}

/// While one exists, no other program reads or changes the study's register.
pub struct Register {
    /// Everyone who has taken part, with their slot unless they gave it up.
    pub participants: BTreeMap<String, Option<usize>>,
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
        let (journal, changes) = Journal::<Stamped>::open(&study_folder.join("register.jsonl"))?;
        let mut register = Self { participants: BTreeMap::new(), pins: [None, None], journal, _lock: lock };
        changes.into_iter().for_each(|stamped| register.apply(stamped.change));
        Ok(register)
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Pinned { simulated, pins, .. } => self.pins[usize::from(simulated)] = Some(pins),
            Change::Enrolled { participant, slot } => self.participants.extend([(participant, Some(slot))]),
            Change::Withdrawn { participant } | Change::Erased { participant } => {
                self.participants.extend([(participant, None)])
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
