//! Our own model: one posterior over whom the user means, so that evidence for one person explains
//! the others away. It is a hidden Markov model, whose states are each person in view, and nobody.

use glam::Vec2;

use super::{Belief, IntentModel};
use crate::perception::{Percept, User};
use base::space::{heading, wrap};
use scene::parameters::joint::Parameters;

/// The nearer someone is, the wider the angle that counts as at them.
const BODY_M: f32 = 0.12;
/// How wide of someone a user walks.
const BERTH_M: f32 = 0.6;
/// What is left of the sway of a walking head after smoothing.
const SWAY_MPS: f32 = 0.03;
/// The walk counts for nothing at the first speed, and in full from the second.
const WALKING_MPS: [f32; 2] = [0.12, 0.45];
/// How much of the angle that would cut off a passer-by a user is expected to take, at most.
const LEAD: f32 = 0.3;
/// How fast a belief passes to nobody from someone who is hidden or out of range.
const FORGETTING_HZ: f32 = 3.0;
/// An agent keeps its belief for this long after it last saw the user.
const MEMORY_S: f32 = 1.0;
/// As in ATOM, the most that anyone believes on first seeing the user.
const UNDECIDED: f32 = 0.5;

/// 1 for no error, falling as a Gaussian does.
fn fit(error_rad: f32, spread_rad: f32) -> f32 {
    (-0.5 * (error_rad / spread_rad).powi(2)).exp()
}

/// Whether `course` is a way past one of `others`, who stands between the user and `offset`.
fn is_going_round(offset: Vec2, others: &[Vec2], course: Vec2, spread_rad: f32) -> bool {
    others.iter().filter(|other| other.length() < offset.length() - BODY_M).any(|&other| {
        let (berth_rad, off) =
            ((BERTH_M / other.length()).min(1.0).asin(), |way: Vec2| wrap(heading(way) - heading(other)).abs());
        off(offset) < berth_rad && (off(course) - berth_rad).abs() < 2.0 * spread_rad + berth_rad / 3.0
    })
}

/// The user's gaze and walk, with the sway of each step smoothed out.
#[derive(Clone, Copy)]
struct Bearings {
    gaze: Vec2,
    /// The gaze over a longer time, in which a swaying head and a noisy tracker average out.
    stare: Vec2,
    course: Vec2,
}

/// From 0 to 1, how well a gaze that is smoothed over `lag_s` is on this person.
fn gazed_at(model: &Parameters, percept: &Percept, gaze: Vec2, lag_s: f32) -> f32 {
    let (offset, distance_m, across_mps) = whereabouts(percept);
    let lagging_rad = heading(offset) - across_mps / distance_m * lag_s;
    fit(wrap(heading(gaze) - lagging_rad), model.gaze_spread_deg.to_radians().hypot(BODY_M / distance_m))
}

/// From 0 to 1, how well the course leads to this person. `others` lead from the user to everyone in view.
fn headed_for(model: &Parameters, percept: &Percept, stared_at: f32, others: &[Vec2], course: Vec2) -> f32 {
    let ((offset, distance_m, across_mps), speed_mps) = (whereabouts(percept), course.length());
    // Anything from trailing someone who moves to cutting them off is a way to them.
    let lag_rad = -across_mps / distance_m * model.course_smoothing_s;
    let lead_rad = LEAD * (across_mps / speed_mps.max(0.5)).clamp(-1.0, 1.0);
    let off_rad = wrap(heading(course) - heading(offset));
    let error_rad = off_rad - off_rad.max(lag_rad.min(lead_rad)).min(lag_rad.max(lead_rad));
    let spread_rad =
        model.course_spread_deg.to_radians().hypot(SWAY_MPS / speed_mps.max(0.1)).hypot(BODY_M / distance_m);
    // A wide allowance is met by chance more often.
    let straight = fit(error_rad, spread_rad) / (1.0 + (lead_rad - lag_rad).abs() / (2.5 * spread_rad));
    // Someone who keeps their eyes on a person need not walk straight at them.
    let curved = model.curving * stared_at * fit(error_rad, model.curve_deg.to_radians());
    let round = if is_going_round(offset, others, course, spread_rad) { model.giving_way } else { 0.0 };
    straight.max(curved).max(round)
}

/// The log-likelihood a second that the user means this person, less that of their meaning nobody.
fn evidence_hz(model: &Parameters, gazed_at: f32, headed_for: f32, Bearings { gaze, course, .. }: Bearings) -> f32 {
    let walking = ((course.length() - WALKING_MPS[0]) / (WALKING_MPS[1] - WALKING_MPS[0])).clamp(0.0, 1.0);
    // A walker looks where they go whatever they mean, so such a look adds little to what their course says.
    let ahead =
        model.looking_ahead * walking * fit(wrap(heading(gaze) - heading(course)), model.gaze_spread_deg.to_radians());
    let by_gaze = (model.glancing + gazed_at.max(ahead)) / (model.glancing + model.idle_gaze.max(ahead));
    let by_course = (model.straying + headed_for) / (model.straying + model.idle_course);
    let gaze_hz = model.gaze_weight_hz * walking + model.standing_gaze_weight_hz * (1.0 - walking);
    gaze_hz * by_gaze.ln() + model.course_weight_hz * walking * by_course.ln()
}

/// From the user to the agent, its length, and the agent's speed across it.
fn whereabouts(percept: &Percept) -> (Vec2, f32, f32) {
    let offset = percept.agent.position - percept.user.place.position;
    let distance_m = offset.length().max(BODY_M);
    (offset, distance_m, percept.agent_velocity.perp_dot(offset) / distance_m)
}

#[derive(Clone, Copy)]
struct Person {
    /// The posterior of their being meant.
    share: f32,
    is_in_view: bool,

    /// Since they last saw the user.
    unseen_s: f32,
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
    bearings: Option<Bearings>,
}

impl Joint {
    pub fn new(parameters: Parameters, agents: usize) -> Self {
        let people = vec![Person { share: 0.0, is_in_view: false, unseen_s: f32::INFINITY }; agents];
        Self { parameters, people, nobody: 1.0, partner: None, bearings: None }
    }

    fn smooth(&mut self, user: &User, dt_s: f32) -> Bearings {
        let now = Bearings { gaze: user.place.forward(), stare: user.place.forward(), course: user.velocity };
        let (before, share) = (self.bearings.unwrap_or(now), |lag_s: f32| 1.0 - (-dt_s / lag_s).exp());
        *self.bearings.insert(Bearings {
            gaze: before.gaze.lerp(now.gaze, share(self.parameters.gaze_smoothing_s)),
            stare: before.stare.lerp(now.stare, share(self.parameters.stare_s)),
            course: before.course.lerp(now.course, share(self.parameters.course_smoothing_s)),
        })
    }

    /// The user may change their mind at any time, and more likely to someone near.
    fn predict(&mut self, percepts: &[Percept], dt_s: f32) {
        let (model, nobody, chance) = (&self.parameters, self.nobody, |rate_hz: f32| 1.0 - (-rate_hz * dt_s).exp());
        let [take_up, give_up, forget] = [model.take_up_hz, model.give_up_hz, FORGETTING_HZ].map(chance);
        let nearness = |percept: &Percept| {
            let distance_m = percept.agent.position.distance(percept.user.place.position);
            percept.is_in_view(model.sight_range_m).then_some(1.0 / (1.0 + distance_m))
        };
        let priors: Vec<_> = percepts.iter().map(nearness).collect();
        let total: f32 = priors.iter().flatten().sum();
        for (person, prior) in self.people.iter_mut().zip(priors) {
            let taken_up = prior.map_or(0.0, |prior| nobody * take_up * prior / total);
            let given_up = person.share * if prior.is_some() { give_up } else { forget };
            self.nobody += given_up - taken_up;
            person.share += taken_up - given_up;
            // A user who seemed to mean nobody may have meant this person all along.
            if prior.is_some() && !person.is_in_view {
                person.share = person.share.max(nobody * model.newcomer_odds);
            }
            person.is_in_view = prior.is_some();
        }
    }

    /// Bayes's rule.
    fn weigh(&mut self, percepts: &[Percept], bearings: Bearings, dt_s: f32) {
        let in_view = self.people.iter().zip(percepts).filter(|(person, _)| person.is_in_view);
        let offsets: Vec<_> =
            in_view.map(|(_, percept)| percept.agent.position - percept.user.place.position).collect();
        for (person, percept) in self.people.iter_mut().zip(percepts).filter(|(person, _)| person.is_in_view) {
            let model = &self.parameters;
            let stared_at = gazed_at(model, percept, bearings.stare, model.stare_s);
            let gazed_at = gazed_at(model, percept, bearings.gaze, model.gaze_smoothing_s).max(stared_at);
            let headed_for = headed_for(model, percept, stared_at, &offsets, bearings.course);
            person.share *= (evidence_hz(model, gazed_at, headed_for, bearings) * dt_s).exp();
        }
        let total = self.nobody + self.people.iter().map(|person| person.share).sum::<f32>();
        self.nobody /= total;
        self.people.iter_mut().for_each(|person| person.share /= total);
    }

    /// Someone with their back turned can explain others away, but believes nothing.
    fn notice(&mut self, percepts: &[Percept], dt_s: f32) {
        for (person, percept) in self.people.iter_mut().zip(percepts) {
            let sees = person.is_in_view
                && percept.agent.faces(percept.user.place.position, self.parameters.sight_half_angle_deg);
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
        let bearings = self.smooth(user, dt_s);
        self.predict(percepts, dt_s);
        self.weigh(percepts, bearings, dt_s);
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
