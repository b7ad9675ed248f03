//! What only some studies have. Each is a module that implements [`Extension`], and an entry in [`EXTENSIONS`].
//!
//! Their columns, and their part in a session, are in the `study` crate's module of the same name.

mod dog;
mod game;
mod guide;
mod placement;

use maud::Markup;

use crate::collector::VariableCollector;
use crate::data::Dataset;
use crate::departures::Departure;
use crate::stored_session::StoredSession;
use study::columns::rounded;
use study::format::{Answer, Measures, TrialStart};
use study::item::Item;
use study::measures::{Measure, Subject};
use study::{Step, StoredStudy};
use trial::Ending;

/// They are asked in this order, so a later one has the last word on the measures.
pub const EXTENSIONS: [&dyn Extension; 4] = [&dog::Dog, &game::Game, &guide::Guide, &placement::Placement];

/// Each method adds nothing unless it is implemented.
pub trait Extension {
    /// The question of an answer that is to none of its step's items.
    fn item(&self, _answer: &Answer, _study: &StoredStudy) -> Option<Item> {
        None
    }

    /// Adds its own to the measures that are tested in a trial, and takes out those that mean nothing there.
    fn choose_measures(&self, _start: &TrialStart, _measures: &Measures, _tested: &mut Vec<TestedMeasure>) {}

    /// Adds variables that are no column of any file.
    fn add_variables(&self, _session: &StoredSession, _collector: &mut VariableCollector) {}

    /// The name of a variable that comes first among the main results.
    fn main_measure(&self) -> Option<&'static str> {
        None
    }

    /// Where it differs from its paper.
    fn departures(&self) -> &'static [Departure] {
        &[]
    }

    /// A section of the report, with its title.
    fn section(&self, _data: &Dataset) -> Option<(&'static str, Markup)> {
        None
    }

    /// What the model does that a condition chooses by setting this key to this name.
    fn describe_model(&self, _key: &str, _name: &str) -> Option<String> {
        None
    }

    /// Completes "A trial ended".
    fn describe_ending(&self, _ending: &Ending) -> Option<&'static str> {
        None
    }

    /// A sentence on what followed each trial of a step.
    fn describe_step(&self, _step: &Step) -> Option<&'static str> {
        None
    }
}

/// One trial's value of a measure, under the name and the text that the results give it.
pub struct TestedMeasure {
    pub id: String,
    pub text: &'static str,
    pub subject: Subject,
    pub value: Option<f64>,
}

impl TestedMeasure {
    /// The value is rounded as in `trials.csv`, so that the file gives the same results.
    pub fn of(measure: &Measure, measures: &Measures) -> Self {
        let value = (measure.value)(measures).map(rounded);
        Self { id: measure.column.name.into(), text: measure.column.meaning, subject: measure.subject, value }
    }
}
