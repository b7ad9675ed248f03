//! The data folder. docs/data.md describes every file in it.
#![expect(clippy::disallowed_methods, reason = "it stamps and paces what it saves")]

pub mod analysis_folder;
pub mod assets;
mod claim;
pub mod consent;
pub mod folder;
mod id;
pub mod intact;
mod journal;
pub mod listed;
mod origin;
pub mod pins;
mod recorder;
mod register;
mod retract;
pub mod survey;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod views;
mod writer;

pub use claim::{Request, Reservation, StartRefusal, Visit};
pub use folder::{JOURNAL, StudyFolder};
pub use id::simulated_id;
pub use origin::{TrialOrigin, read_recording};
pub use recorder::{Recorder, Report};
pub use views::{guide_cells, measure_cells};
