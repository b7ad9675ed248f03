//! What only some studies have. Each is a module that implements [`Extension`], and an entry in [`EXTENSIONS`].
//!
//! The rest of the crate knows them through this list alone, apart from their keys in a study's file and their fields
//! in the stored format. The analysis has a list of its own.

pub mod dog;
mod game;
pub mod guide;
pub(crate) mod joint_fit;
pub mod placement;

use std::ops::Range;

use crate::columns::Row;
use crate::format::{Answer, CodedAnswer, Measures, Recognition};
use crate::step::Step;
use crate::wording::Wording;
use assets::source::{Kind, Source};
use base::check::Checked;
use scene::Scene;

/// Their columns come in this order, so add to the end.
pub(crate) const EXTENSIONS: [&dyn Extension; 5] =
    [&guide::Guide, &placement::Placement, &game::Game, &dog::Dog, &joint_fit::JointFit];

/// Each method adds nothing unless it is implemented.
pub(crate) trait Extension {
    /// Checks its own keys of a step with trials, and fills in what follows from them.
    fn complete_step(&self, _step: &mut Step, _wording: &Wording) -> Checked {
        Ok(())
    }

    /// Whether the scene has what the step needs. A problem's key is one of the step's.
    fn check_scene(&self, _step: &Step, _scene: &Scene) -> Checked {
        Ok(())
    }

    /// The key of a scene that names a file of its own, and the kind of that file.
    fn file_key(&self) -> Option<(&'static str, Kind)> {
        None
    }

    /// That file, with a fingerprint of its meaning to pin.
    fn file<'a>(&self, _scene: &'a Scene) -> Option<(&'a Source, String)> {
        None
    }

    /// Tells the participant on the start tile how the trial is ended.
    fn start_hint<'a>(&self, _step: &Step, _wording: &'a Wording) -> Option<&'a str> {
        None
    }

    /// What is shown again after a trial, each with the step's `review_item`.
    fn reactions<'a>(&self, _step: &Step, _measures: &'a Measures) -> Vec<Reaction<'a>> {
        Vec::new()
    }

    /// Its cells of `trials.csv`. Every trial has the same columns, which are empty where they do not apply.
    fn trial_cells(&self, _measures: &Measures) -> Row {
        Row::new()
    }

    /// The same for `answers.csv`.
    fn answer_cells(&self, _answer: &Answer, _coded: &CodedAnswer) -> Row {
        Row::new()
    }
}

/// One moment of a trial that is reviewed.
pub(crate) struct Reaction<'a> {
    /// It is stored with the answer.
    pub recognition: &'a Recognition,
    /// The part of the trial to show.
    pub span_s: Range<f64>,
}
