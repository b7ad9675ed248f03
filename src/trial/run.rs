//! A trial under way.

use std::sync::Arc;

use crate::acts::ActLog;
use crate::event::{Event, changes};
use crate::guide_measures::GuideTotals;
use crate::locomotion::Locomotion;
use crate::measures::Totals;
use crate::placement::{GuideSpot, PlacementTask};
use crate::rules::Rules;
use crate::rules::measuring::Tallies;
use crate::{Asking, Ending, Measures, Outcome, Sample, ShownAct};
use base::clock::{self, TICK_HZ};
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use scene::Scene;
use sim::{Simulation, Snapshot};

/// The agents are recorded at 30 Hz, and at the end. An event has its exact time in its own file.
const RECORD_EVERY_TICKS: u64 = 3;
/// To stop before someone is to have come this far from the start, and then to stand this long facing them.
const WALKED_UP_M: f32 = 0.5;
const STOPPED_TICKS: u64 = 2 * TICK_HZ;
const FACING_DEG: f32 = 45.0;

/// One run of a scene, from its first tick to its outcome.
pub struct Trial {
    pub simulation: Simulation,
    pub locomotion: Locomotion,
    pub asking: Asking,
    pub placing: Option<PlacementTask>,
    pub outcome: Option<Outcome>,
    pub ending: Ending,
    target: Option<usize>,
    has_begun: bool,
    /// None until the pull that started the trial is over.
    trigger_held_ticks: Option<u64>,
    stood_at_target_ticks: u64,
    totals: Totals,
    guide_totals: GuideTotals,
    act_log: ActLog,
    pub(crate) rules: Rules,
    tallies: Tallies,
}

impl Trial {
    pub fn new(scene: Arc<Scene>, seed: u64, ending: Ending) -> Self {
        Self {
            locomotion: Locomotion::new(&scene),
            asking: Asking::default(),
            placing: ending.placement.and_then(|method| PlacementTask::new(method, &scene)),
            outcome: None,
            ending: ending.in_scene(&scene),
            target: scene.target(),
            has_begun: false,
            trigger_held_ticks: None,
            stood_at_target_ticks: 0,
            totals: Totals::default(),
            guide_totals: GuideTotals::default(),
            act_log: ActLog::new(&scene),
            rules: Rules::new(&scene),
            tallies: Tallies::new(&scene),
            simulation: Simulation::new(scene, seed),
        }
    }

    pub fn allowing(mut self, locomotion: &AllowedLocomotion) -> Self {
        self.locomotion.allowed.clone_from(locomotion);
        self
    }

    pub fn time_s(&self) -> f64 {
        clock::seconds(self.simulation.ticks)
    }

    /// The trial's time stands still, but head and hands are recorded all the same.
    pub fn pause(&mut self, walked: &UserInput) -> Sample {
        let input = self.locomotion.pause(walked);
        self.rules.pause(&input);
        self.asking.fall_silent(&self.simulation);
        self.simulation.hold(input.gaze_on_ground().rounded());
        Sample { paused: true, ..self.sample_user(input, walked) }
    }

    /// The first call records the starting state, at time 0; each later one advances a tick.
    /// `walked` is in the scene's frame, as if the user had only ever walked.
    pub fn tick(&mut self, walked: &UserInput) -> Sample {
        let mut events = Vec::new();
        let input = self.locomotion.tick(walked, &self.simulation, &mut events);
        self.advance(&input, &mut events);
        let mut acts = self.observe(&mut events);
        self.rules.observe(self.simulation.ticks, &mut acts, &events);
        self.tallies.add(&self.rules, &input, &self.simulation);
        let is_held = self.locomotion.leaves_a_trigger(&input);
        self.trigger_held_ticks = if is_held { self.trigger_held_ticks.map(|ticks| ticks + 1) } else { Some(0) };
        self.stood_at_target_ticks = if self.stands_at_target() { self.stood_at_target_ticks + 1 } else { 0 };
        self.outcome = self.reached_ending();
        events.extend(self.outcome.map(Event::End));

        let items = self.locomotion.moved_items(&self.simulation.scene);
        let mut sample =
            Sample { items, acts, events, presses: self.rules.presses.clone(), ..self.sample_user(input, walked) };
        if self.outcome.is_some() || self.simulation.ticks.is_multiple_of(RECORD_EVERY_TICKS) {
            sample.agents.clone_from(&self.simulation.agents);
            sample.vehicles.clone_from(&self.simulation.vehicles);
            sample.dog = self.simulation.dog;
        }
        sample
    }

    fn advance(&mut self, input: &UserInput, events: &mut Vec<Event>) {
        if let Some(placing) = &mut self.placing {
            placing.tick(input, &mut self.simulation);
        }
        // The agents see the user as the files have them, so that a recorded walk gives the very same trial again.
        let gaze = input.gaze_on_ground().rounded();
        if self.has_begun {
            let is_pulled = self.placing.is_none() && self.locomotion.leaves_a_trigger(input);
            self.asking.advance(is_pulled, &mut self.simulation, events);
            self.rules.advance(self.simulation.ticks + 1, input, &mut self.simulation, events);
            self.totals.path_length_m += f64::from(self.simulation.tick_moved_by(gaze, input.moved_by));
            changes::of_agents(&self.simulation, events);
        } else {
            self.has_begun = true;
            self.simulation.hold(gaze);
            events.push(Event::Start);
            self.rules.advance(0, input, &mut self.simulation, events);
        }
    }

    /// Adds the latest tick to the measures and to `events`, and returns the acts that began with it.
    fn observe(&mut self, events: &mut Vec<Event>) -> Vec<ShownAct> {
        let (time_s, simulation) = (self.time_s(), &self.simulation);
        // What the guide says of an exhibit is listed after its becoming the object of interest.
        let (narration, others): (Vec<_>, Vec<_>) =
            simulation.events().iter().partition(|event| matches!(event, sim::event::Event::Narration { .. }));
        events.extend(others.into_iter().map(Event::Simulation));
        let acts = self.act_log.advance(simulation, time_s as f32);
        events.extend(acts.iter().filter_map(ShownAct::event));
        changes::of_signals(&simulation.scene, simulation.ticks, events);
        self.totals.add(simulation);
        self.guide_totals.add(simulation, events);
        events.extend(narration.into_iter().map(Event::Simulation));
        acts
    }

    fn sample_user(&self, input: UserInput, walked: &UserInput) -> Sample {
        let scene = self.simulation.scene.clone();
        let in_room = scene.start().inverse().place(&walked.head.on_ground());
        Sample::of_user(scene, self.time_s(), input, in_room)
    }

    fn stands_at_target(&self) -> bool {
        let Snapshot { user, agents, scene, .. } = &*self.simulation;
        let (Some(within_m), Some(target)) = (self.ending.stops_within_m, self.target) else { return false };
        let (position, spot) = (user.place.position, agents[target].place.position);
        agents[target].is_present
            && !user.is_walking()
            && position.distance(spot) <= within_m
            && position.distance(scene.user.position) >= WALKED_UP_M
            && user.place.faces(spot, FACING_DEG)
    }

    fn reached_ending(&self) -> Option<Outcome> {
        let (ending, time_s, user) = (&self.ending, self.time_s(), self.simulation.user.place.position);
        let target = self.target.map(|index| &self.simulation.agents[index]).filter(|agent| agent.is_present);
        let is_near =
            ending.within_m.zip(target).is_some_and(|(near_m, it)| it.place.position.distance(user) <= near_m);
        let has_chosen = self.trigger_held_ticks >= Some(TICK_HZ) && time_s >= ending.least_s;
        [
            (self.rules.has_ended, Outcome::Rule),
            (is_near || self.stood_at_target_ticks >= STOPPED_TICKS, Outcome::Proximity),
            (ending.area.as_ref().is_some_and(|area| area.contains(user)), Outcome::Area),
            (ending.choice && has_chosen, Outcome::Choice),
            (self.placed().is_some(), Outcome::Placement),
            (ending.game && self.simulation.game.is_some_and(|game| game.is_over(time_s as f32)), Outcome::Game),
            (ending.after_s.is_some_and(|after_s| time_s >= after_s - 1e-4), Outcome::Time),
        ]
        .into_iter()
        .find_map(|(reached, outcome)| reached.then_some(outcome))
    }

    fn placed(&self) -> Option<GuideSpot> {
        self.placing.as_ref()?.placed
    }

    /// Whether this is a rule of the operator's that can fire now.
    pub fn may_cue(&self, rule: usize) -> bool {
        self.outcome.is_none() && self.rules.may_cue(rule, self.simulation.ticks, &self.simulation.scene)
    }

    /// Fires one of the operator's rules on the next tick, if it may.
    pub fn cue(&mut self, rule: usize) {
        if self.may_cue(rule) {
            self.rules.cue(rule);
        }
    }

    /// The user is trying to end the trial, and may not yet.
    pub fn is_asked_too_soon(&self) -> bool {
        self.time_s() < self.ending.least_s && self.trigger_held_ticks >= Some(TICK_HZ / 2)
    }

    pub fn measures(&self) -> Measures {
        let scene = &self.simulation.scene;
        let rules = scene.experiment.rules.iter().zip(&self.rules.states);
        let fired = rules.filter(|(rule, state)| !rule.id.is_empty() && !state.fired_ticks.is_empty());
        Measures {
            own: self.tallies.results(scene, &self.rules),
            fired: fired.map(|(rule, _)| rule.id.clone()).collect(),
            missed_onset: self.rules.timing.has_missed_an_onset(),
            guide: self.guide_totals.measures(&self.simulation),
            placed: self.placed(),
            ..self.totals.measures(self.time_s(), self.target)
        }
    }
}
