//! Trials in which the participant places the guide (PAVAL, section 4).

use super::Extension;
use crate::columns::{Column, Row, column};
use crate::format::{Measures, word};
use crate::measures::{self, Measure, Subject};
use crate::step::Step;
use crate::wording::Wording;
use base::check::{Checked, require};
use scene::Scene;

const METHOD: Column = column("placed_for", "The method that the guide was placed for");
const DISTANCE: Measure = Measure {
    column: column("placed_distance_m", "From the participant to the exhibit, when the placement was confirmed (m)"),
    subject: Subject::Agents,
    value: |measures| Some(measures.placed?.distance_m.into()),
};
pub const X: Measure = Measure {
    column: column(
        "placed_x",
        "The placed guide's x in the method's frame; the tests take its size, whichever the side (m)",
    ),
    subject: Subject::Agents,
    value: |measures| Some(measures.placed?.x.into()),
};
pub const Z: Measure = Measure {
    column: column("placed_z", "The placed guide's z in the method's frame (m)"),
    subject: Subject::Agents,
    value: |measures| Some(measures.placed?.z.into()),
};
pub const HEADING: Measure = Measure {
    column: column(
        "placed_heading_deg",
        "The placed guide's heading in the method's frame; the tests take its size, whichever the side (°)",
    ),
    subject: Subject::Agents,
    value: |measures| Some(measures.placed?.heading_deg.into()),
};

pub(super) struct Placement;

impl Extension for Placement {
    fn check_scene(&self, step: &Step, scene: &Scene) -> Checked {
        require(
            step.end.placement.is_none() || scene.guide.is_some() && !scene.exhibits.is_empty(),
            "end",
            format!("there is no guide to place at an exhibit in `{}`", scene.name),
            "give the scene a [guide] and an [[exhibit]]",
        )
    }

    fn start_hint<'a>(&self, step: &Step, wording: &'a Wording) -> Option<&'a str> {
        step.end.placement.is_some().then_some(&wording.place_guide)
    }

    fn trial_cells(&self, measures: &Measures) -> Row {
        let method = measures.placed.map(|spot| word(spot.method)).unwrap_or_default();
        [vec![(METHOD, method)], measures::cells(&[DISTANCE, X, Z, HEADING], measures)].concat()
    }
}
