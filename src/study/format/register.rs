//! What a study's `register.jsonl` holds.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Pins;

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RegisterEntry {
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
pub struct RegisterRecord {
    pub utc: Timestamp,
    #[serde(flatten)]
    pub entry: RegisterEntry,
}
