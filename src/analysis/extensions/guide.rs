//! The guide's measures and methods.

use super::{Extension, TestedMeasure};
use crate::departures::Departure;
use crate::words::value_help;
use scene::Scene;
use scene::parameters::method::GuideMethod;
use scene::parameters::paval::Solver;
use study::extensions::guide::MEASURES;
use study::format::{Measures, TrialStart};
use study::measures::Subject;

pub struct Guide;

fn guides(scene: &Scene, method: GuideMethod) -> bool {
    scene.guide.as_ref().is_some_and(|guide| guide.method == method)
}

fn has_own_fit(scene: &Scene) -> bool {
    scene.guide.as_ref().is_some_and(|guide| guide.fit_source.is_some())
}

const DEPARTURES: &[Departure] = &[
    (
        |scene| guides(scene, GuideMethod::Paval) && !has_own_fit(scene),
        "Two of PAVAL's coefficients for the right side have their signs changed. As printed, they break the symmetry \
         that the paper reports.",
    ),
    (
        |scene| {
            let is_exact = scene.guide.as_ref().is_some_and(|guide| matches!(guide.paval.solver, Solver::Exact));
            guides(scene, GuideMethod::Paval) && is_exact
        },
        "PAVAL's Eq. 8 is solved exactly, because the paper's annealer does not converge as printed. The guide also \
         keeps out of the participant's line of sight, and takes the side that obstacles block less.",
    ),
    (
        |scene| (guides(scene, GuideMethod::Frt) || guides(scene, GuideMethod::Fru)) && !has_own_fit(scene),
        "The PAVAL paper does not publish the spots of FRT and FRU. Ours are the means of its curves, and were not \
         chosen by participants.",
    ),
    (
        |scene| scene.guide.is_some() && ["museum", "factory", "gym"].contains(&scene.name.as_str()),
        "The guide's places, commentaries and speed are ours, and so is its wait before it follows a small move. In \
         the PAVAL paper a tour took 5 to 10 minutes, where the study `paval` asks for at least 2.",
    ),
];

impl Extension for Guide {
    fn departures(&self) -> &'static [Departure] {
        DEPARTURES
    }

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
