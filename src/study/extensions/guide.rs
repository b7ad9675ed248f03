//! The guide: its measures, and the fit that a scene may give it.

use super::Extension;
use crate::columns::{Column, Row, column};
use crate::format::Measures;
use crate::measures::{self, Measure, Subject};
use assets::source::{Kind, Source};
use base::hash::fingerprint;
use scene::Scene;

const METHOD: Column = column("guide", "The guide's method");

pub const MEASURES: &[Measure] = &[
    Measure {
        column: column("exhibits_visited", "Number of exhibits at which the guide reached its spot"),
        subject: Subject::Agents,
        value: |measures| Some(measures.guide.as_ref()?.exhibits_visited as f64),
    },
    Measure {
        column: column("at_exhibits_s", "Time spent at exhibits (s)"),
        subject: Subject::Agents,
        value: |measures| Some(measures.guide.as_ref()?.at_exhibits_s),
    },
    Measure {
        column: column("guide_hides_s", "Time that the guide stood between the participant and the exhibit (s)"),
        subject: Subject::Agents,
        value: |measures| Some(measures.guide.as_ref()?.hides_s),
    },
    Measure {
        column: column(
            "guide_out_of_view_s",
            "Time at exhibits with the guide over 55° from where the participant faced (s)",
        ),
        subject: Subject::Agents,
        value: |measures| Some(measures.guide.as_ref()?.out_of_view_s),
    },
    Measure {
        column: column("guide_walked_m", "Distance that the guide walked (m)"),
        subject: Subject::Agents,
        value: |measures| Some(measures.guide.as_ref()?.walked_m),
    },
    Measure {
        column: column("guide_nearest_m", "The guide's nearest approach to the participant (m)"),
        subject: Subject::Agents,
        value: |measures| Some(measures.guide.as_ref()?.nearest_m),
    },
];

pub(crate) const FILE_KEY: &str = "guide.fit";

pub(super) struct Guide;

impl Extension for Guide {
    fn file_key(&self) -> Option<(&'static str, Kind)> {
        Some((FILE_KEY, Kind::Fit))
    }

    fn file<'a>(&self, scene: &'a Scene) -> Option<(&'a Source, String)> {
        let guide = scene.guide.as_ref()?;
        Some((guide.fit_source.as_ref()?, fingerprint(&serde_json::to_vec(&guide.model).unwrap_or_default())))
    }

    fn trial_cells(&self, measures: &Measures) -> Row {
        let method = measures.guide.as_ref().map(|guide| guide.method.clone()).unwrap_or_default();
        [vec![(METHOD, method)], measures::cells(MEASURES, measures)].concat()
    }
}
