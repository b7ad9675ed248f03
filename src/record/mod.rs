//! The data folder. docs/data.md describes every file in it.

mod assets;
mod claim;
mod consent;
pub mod export;
mod folder;
pub mod gather;
mod id;
mod intact;
mod journal;
mod listed;
mod origin;
pub mod pins;
mod recorder;
mod register;
mod retract;
mod survey;
#[cfg(test)]
mod tests;
mod trial_files;
mod views;
mod writer;

pub use claim::{Claim, Obstacle, Request, Visit};
pub use folder::{JOURNAL, StudyFolder};
pub use id::simulated_id;
pub use origin::{Origin, read_recording};
pub use recorder::{Recorder, Report};
pub use trial_files::TrialFiles;
pub use views::{csv_line, guide_cells, measure_cells, text_cell};
