//! The stored format of journals, registers and lists of assets: add to it, never change it.
//!
//! Its types use no type of ours from outside this folder, so that a change elsewhere cannot change a file. Their
//! names of fields and values are the stored words, unless serde renames them. `entry.rs` converts the live types.

mod assets;
mod journal;
mod measures;
pub mod outline;
mod register;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use assets::{AssetCopy, AssetKind};
pub use journal::{
    Answer, CodedAnswer, Draft, Equipment, EyeTracker, Header, ItemType, JournalEntry, JournalRecord, Launch, LogLine,
    OrderFileCells, Preset, Score, Status, TrialEnd, TrialSetup, TrialStart,
};
pub use measures::{
    DataQuality, GuideMeasures, GuideSpot, Intent, Measures, Outcome, OwnMeasure, PlacementMethod, Recognition,
};
pub use register::{RegisterEntry, RegisterRecord};

pub const FORMAT_VERSION: u32 = 2;

/// A fingerprint, by the name of each thing that must not change during a study.
type Pins = BTreeMap<String, String>;

/// One line of a journal or a register.
#[derive(Deserialize, Serialize)]
pub struct NumberedLine<T> {
    /// From 1.
    pub n: u64,
    #[serde(flatten)]
    pub record: T,
}

/// The word that stands for an enum's value, in the journal and so in its views.
pub fn word(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}
