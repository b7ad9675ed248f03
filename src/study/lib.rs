//! Studies: the design in a file, each participant's plan, the session as a state machine, and its stored form.

// The study's file.
pub mod analysis_plan;
mod counterbalancing;
mod definition;
mod design;
mod extra_files;
mod file;
pub mod item;
mod language;
mod loading;
mod meanings;
mod order_file;
mod pacing;
mod questionnaire_file;
mod scene_checks;
mod schema;
pub mod scoring;
mod step;
mod stored_study;
mod trial_list;
mod wording;

// Each participant's plan.
pub mod allocator;
mod balance;
mod order_set;
pub mod plan;
pub mod room;

// The session.
pub mod markers;
pub mod page;
pub mod portable;
pub mod progress;
mod questionnaire;
pub mod rehearsal;
pub mod session;

// Its data.
pub mod columns;
pub mod csv_file;
pub mod entry;
pub mod format;
pub mod measures;
pub mod storage;

// What only some studies have.
pub mod extensions;

#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use analysis_plan::AnalysisPlan;
pub use counterbalancing::Counterbalancing;
pub use definition::Study;
pub use file::{Gaze, MicrophoneUse};
pub use questionnaire_file::Questionnaire;
pub use schema::{json_schema, questionnaire_schema};
pub use step::{Step, StepKind};
pub use stored_study::StoredStudy;
pub use trial_list::column_name;
pub use wording::Wording;
