//! Trials in which the participant placed the guide.

use super::{Extension, TestedMeasure};
use crate::departures::Departure;
use study::extensions::placement::{HEADING, X, Z};
use study::format::{Measures, PlacementMethod, TrialStart, word};
use trial::Ending;

pub struct Placement;

const DEPARTURES: &[Departure] = &[(
    |scene| scene.guide.is_some() && scene.name == "statue",
    "The statue at which participants place the guide is ours, and so are the controls. The spots for FRT and FRU \
         are placed from 2 m, a distance that the PAVAL paper does not give.",
)];

impl Extension for Placement {
    fn departures(&self) -> &'static [Departure] {
        DEPARTURES
    }

    /// Only the spot is tested.
    fn choose_measures(&self, _start: &TrialStart, measures: &Measures, tested: &mut Vec<TestedMeasure>) {
        let Some(spot) = measures.placed else { return };
        // Each method has a frame of its own.
        let suffix =
            if spot.method == PlacementMethod::Paval { String::new() } else { format!(" for {}", word(spot.method)) };
        let signed = |measure, text| {
            let plain = TestedMeasure::of(measure, measures);
            TestedMeasure { id: plain.id + &suffix, text, ..plain }
        };
        // Left and right mirror each other, and a mean of both would put the guide where nobody did.
        let unsigned = |measure, text| {
            let signed = signed(measure, text);
            TestedMeasure { value: signed.value.map(f64::abs), ..signed }
        };
        *tested = vec![
            unsigned(&X, "How far to the side the guide was placed (m)"),
            signed(&Z, "How far forward the guide was placed, in the method's frame (m)"),
            unsigned(&HEADING, "How far the placed guide was turned (°)"),
        ];
    }

    fn describe_ending(&self, ending: &Ending) -> Option<&'static str> {
        ending.placement.is_some().then_some("once the guide was placed")
    }
}
