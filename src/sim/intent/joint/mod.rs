//! Our own model: one posterior over whom the user means, so that evidence for one person explains
//! the others away. It is a hidden Markov model, whose states are each person in view, and nobody.

mod cues;
mod evidence;

use super::{Belief, IntentModel};
use crate::perception::Percept;
use base::clock::TICK_S;
use cues::{Cues, Smoothed};
use evidence::Sighting;
use scene::parameters::joint::Parameters;

/// The model steps 15 times a second, on one tick in so many.
pub const STEP_TICKS: usize = 6;
/// How fast a belief passes to nobody from someone who is hidden or out of range.
const FORGETTING_HZ: f32 = 3.0;
/// An agent keeps its belief for this long after it last saw the user.
const MEMORY_S: f32 = 1.0;
/// As in ATOM, the most that anyone believes on first seeing the user.
const UNDECIDED: f32 = 0.5;
/// Of one step, in log-odds. Far more would overflow.
const MOST_EVIDENCE: f32 = 60.0;
/// The time constant with which the user's looking at someone is forgotten.
const DWELL_MEMORY_S: f32 = 30.0;

#[derive(Clone, Copy)]
struct Person {
    /// The posterior of their being meant.
    share: f32,
    is_in_view: bool,
    /// Since they last saw the user.
    unseen_s: f32,
    /// For how long the user's gaze has been on them.
    dwell_s: f32,
}

/// The one agent who is engaged.
#[derive(Clone, Copy)]
struct Partner {
    index: usize,
    /// Grows while they are meant, and carries them over a glance at someone else.
    credit_s: f32,
}

pub struct Joint {
    parameters: Parameters,
    people: Vec<Person>,
    nobody: f32,
    partner: Option<Partner>,
    smoothed: Option<Smoothed>,
    /// Since the last step.
    waited_s: f32,
}

impl Joint {
    pub fn new(parameters: Parameters, agents: usize) -> Self {
        let people = vec![Person { share: 0.0, is_in_view: false, unseen_s: f32::INFINITY, dwell_s: 0.0 }; agents];
        Self { parameters, people, nobody: 1.0, partner: None, smoothed: None, waited_s: 0.0 }
    }

    /// The user may change their mind at any time, and more likely to someone near.
    fn predict(&mut self, sightings: &[Option<Sighting>], dt_s: f32) {
        let (model, nobody, chance) = (&self.parameters, self.nobody, |rate_hz: f32| 1.0 - (-rate_hz * dt_s).exp());
        let [take_up, give_up, forget] = [model.take_up_hz, model.give_up_hz, FORGETTING_HZ].map(chance);
        let total = 1.0 + sightings.iter().flatten().map(|sighting| sighting.prior(model)).sum::<f32>();
        for (person, sighting) in self.people.iter_mut().zip(sightings) {
            let prior = sighting.as_ref().map_or(0.0, |sighting| sighting.prior(model));
            let taken_up = nobody * take_up * prior / total;
            let given_up = person.share * if sighting.is_some() { give_up } else { forget };
            self.nobody += given_up - taken_up;
            person.share += taken_up - given_up;
            // The user may have meant this person all along.
            if !person.is_in_view && self.smoothed.is_some() {
                person.share = person.share.max(nobody * model.newcomer_odds * prior);
            }
            person.is_in_view = sighting.is_some();
        }
    }

    fn count_dwell(&mut self, sightings: &[Option<Sighting>], cues: &Cues, dt_s: f32) {
        let kept = (-dt_s / DWELL_MEMORY_S).exp();
        for (person, sighting) in self.people.iter_mut().zip(sightings) {
            let dwelt_on = sighting.as_ref().map_or(0.0, |sighting| sighting.dwelt_on(&self.parameters, cues));
            person.dwell_s = person.dwell_s * kept + dwelt_on * dt_s;
        }
    }

    /// Bayes's rule.
    fn weigh(&mut self, sightings: &[Option<Sighting>], cues: &Cues, dt_s: f32) {
        for (person, sighting) in self.people.iter_mut().zip(sightings) {
            if let Some(sighting) = sighting {
                person.share *=
                    (sighting.evidence_hz(&self.parameters, cues, sightings) * dt_s).min(MOST_EVIDENCE).exp();
            }
        }
        let total = self.nobody + self.people.iter().map(|person| person.share).sum::<f32>();
        self.nobody /= total;
        for person in &mut self.people {
            // Smaller numbers are slow to reckon with.
            person.share = if person.share > 1e-20 { person.share / total } else { 0.0 };
        }
    }

    /// Someone who is too far off or has their back turned can explain others away, but believes nothing.
    fn notice(&mut self, percepts: &[Percept], dt_s: f32) {
        for (person, percept) in self.people.iter_mut().zip(percepts) {
            let sees = person.is_in_view
                && percept.sees_user(self.parameters.sight_range_m, self.parameters.sight_half_angle_deg);
            if sees && person.unseen_s > MEMORY_S && person.share > UNDECIDED {
                self.nobody += std::mem::replace(&mut person.share, UNDECIDED) - UNDECIDED;
            }
            person.unseen_s = if sees { 0.0 } else { person.unseen_s + dt_s };
        }
    }

    fn choose_partner(&mut self, dt_s: f32) {
        let model = &self.parameters;
        let kept = self.partner.and_then(|Partner { index, credit_s }| {
            let person = &self.people[index];
            let is_meant = person.share >= model.release.min(model.threshold);
            let credit_s = (credit_s + if is_meant { dt_s } else { -dt_s }).min(model.hold_s);
            (credit_s >= 0.0 && person.unseen_s <= MEMORY_S).then_some(Partner { index, credit_s })
        });
        let is_sure = |person: &Person| person.unseen_s == 0.0 && person.share >= model.threshold;
        self.partner = kept.or_else(|| Some(Partner { index: self.people.iter().position(is_sure)?, credit_s: 0.0 }));
    }
}

impl IntentModel for Joint {
    fn prior(&self) -> f32 {
        0.0
    }

    fn update(&mut self, percepts: &[Percept], dt_s: f32, beliefs: &mut [Belief]) {
        let Some(Percept { user, .. }) = percepts.first() else { return };
        self.waited_s += dt_s;
        if self.waited_s < (STEP_TICKS as f32 - 0.5) * TICK_S {
            return;
        }
        let dt_s = std::mem::take(&mut self.waited_s);
        let model = &self.parameters;
        let range_m = model.candidate_range_m.max(model.sight_range_m);
        let sighting = |(percept, person): (&Percept, &Person)| {
            percept.is_in_view(range_m).then(|| Sighting::of(model, percept, person.dwell_s))
        };
        let sightings: Vec<_> = percepts.iter().zip(&self.people).map(sighting).collect();
        self.predict(&sightings, dt_s);
        let cues = self.smoothed.get_or_insert_with(|| Smoothed::new(user)).follow(&self.parameters, user, dt_s);
        self.count_dwell(&sightings, &cues, dt_s);
        self.weigh(&sightings, &cues, dt_s);
        self.notice(percepts, dt_s);
        self.choose_partner(dt_s);
        for (index, ((person, percept), belief)) in self.people.iter().zip(percepts).zip(beliefs).enumerate() {
            let engaged = self.partner.is_some_and(|partner| partner.index == index);
            let ahead = || percept.agent.faces(user.place.position, self.parameters.response_half_angle_deg);
            *belief = Belief {
                p_interact: if person.unseen_s <= MEMORY_S { person.share } else { 0.0 },
                engaged,
                looks_at_user: engaged && person.unseen_s == 0.0 && ahead(),
            };
        }
    }
}
