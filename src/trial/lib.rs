//! One run of a scene: when it ends, what happened on each tick, and what it measured.

mod acts;
mod asking;
mod ending;
pub mod event;
pub mod files;
pub mod guide_measures;
pub mod locomotion;
mod measures;
pub mod placement;
pub mod recording;
mod rules;
mod run;
mod sample;
pub mod scripted;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod track;

pub use acts::{Cause, ShownAct};
pub use asking::Asking;
pub use ending::{Ending, Outcome};
pub use measures::{Measures, Recognition};
pub use rules::measuring::OwnMeasure;
pub use rules::sensing::point_of;
pub use run::Trial;
pub use sample::Sample;
