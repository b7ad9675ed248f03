//! The guide's measures and methods.

use super::{Extension, TestedMeasure};
use crate::words::value_help;
use scene::parameters::method::GuideMethod;
use study::extensions::guide::MEASURES;
use study::format::{Measures, TrialStart};
use study::measures::Subject;

pub struct Guide;

impl Extension for Guide {
    fn choose_measures(&self, start: &TrialStart, measures: &Measures, tested: &mut Vec<TestedMeasure>) {
        // On a tour the guide is the only agent, and its own measures say more.
        if measures.guide.is_some() && start.agents.len() == 1 {
            tested.retain(|measure| measure.subject == Subject::Participant);
        }
        tested.extend(MEASURES.iter().map(|measure| TestedMeasure::of(measure, measures)));
    }

    fn describe_model(&self, key: &str, name: &str) -> Option<String> {
        if key == "guide.method" { value_help::<GuideMethod>(name) } else { None }
    }
}
