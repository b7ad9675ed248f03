//! One run of a scene: when it ends, what happened on each tick, and what it measured.

mod acts;
mod ending;
pub mod event;
pub mod files;
pub mod guide_measures;
pub mod locomotion;
pub mod placement;
pub mod recording;
pub mod scripted;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod track;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::guide_measures::GuideMeasures;
use crate::locomotion::Locomotion;
use crate::placement::{GuideSpot, PlacementTask};
use base::clock::{self, TICK_HZ};
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use scene::Scene;
use sim::large_crowd::is_large_crowd;
use sim::sidekick::DogState;
use sim::sidekick::dogmate::{Actor, Intent};
use sim::traffic::Vehicle;
use sim::{AgentState, Simulation};

use crate::event::Event;
use acts::ActLog;
pub use acts::{Cause, ShownAct};
use base::space::{Placement, Pose};
pub use ending::{Ending, Outcome};
use event::changes;

/// Bystanders are all agents but the target. docs/data.md defines each measure.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Measures {
    pub duration_s: f64,
    pub path_length_m: f64,
    pub nearest_approach_m: Option<f64>,
    pub nearest_bystander_m: Option<f64>,
    pub looked_at_s: f64,
    pub bystanders_looked: usize,
    pub bystander_look_s: f64,
    pub false_inferences: usize,
    pub false_inference_s: f64,
    pub target_detected_s: Option<f64>,
    pub target_look_s: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guide: Option<GuideMeasures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<GuideSpot>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recognitions: Vec<Recognition>,
}

/// An intent of the user's that the dog reacted to.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Recognition {
    pub time_s: f64,
    pub intent: Intent,
    pub target: String,
}

/// One tick, for the trial's files. Poses are in the scene's frame.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub scene: Arc<Scene>,
    pub time_s: f64,
    pub input: UserInput,
    /// Where the head really is, from the start tile.
    pub in_room: Placement,
    /// The trial's time stood still.
    pub paused: bool,
    /// On every third tick and on each with an event, of which in a large crowd only the end counts; else empty.
    pub agents: Vec<AgentState>,
    /// On the same ticks.
    pub vehicles: Vec<Vehicle>,
    pub dog: Option<DogState>,
    /// The items that have just moved, by id.
    pub items: Vec<(String, Pose)>,
    pub acts: Vec<ShownAct>,
    pub events: Vec<Event>,
}

#[derive(Clone, Default)]
struct Tally {
    looking_ticks: u64,
    engaged_ticks: u64,
    first_engaged_tick: Option<u64>,
    nearest_m: Option<f64>,
}

pub struct Trial {
    pub simulation: Simulation,
    pub locomotion: Locomotion,
    pub placing: Option<PlacementTask>,
    pub outcome: Option<Outcome>,
    pub ending: Ending,
    target: Option<usize>,
    /// The latest tick; none before the first.
    tick: Option<u64>,
    /// None until the pull that started the trial is over.
    trigger_held_ticks: Option<u64>,
    path_length_m: f64,
    looked_at_ticks: u64,
    tallies: Vec<Tally>,
    act_log: ActLog,
    guide_tally: guide_measures::Tally,
    recognitions: Vec<Recognition>,
}

impl Trial {
    pub fn new(scene: Arc<Scene>, seed: u64, ending: Ending) -> Self {
        Self {
            locomotion: Locomotion::new(&scene),
            placing: ending.placement.and_then(|purpose| PlacementTask::new(purpose, &scene)),
            outcome: None,
            ending,
            target: scene.target(),
            tick: None,
            trigger_held_ticks: None,
            path_length_m: 0.0,
            looked_at_ticks: 0,
            tallies: vec![Tally::default(); scene.agents.len()],
            act_log: ActLog::new(&scene),
            guide_tally: guide_measures::Tally::default(),
            recognitions: Vec::new(),
            simulation: Simulation::new(scene, seed),
        }
    }

    pub fn allowing(mut self, locomotion: &AllowedLocomotion) -> Self {
        self.locomotion.allowed.clone_from(locomotion);
        self
    }

    fn in_room(&self, walked: &UserInput) -> Placement {
        self.simulation.scene.start().inverse().place(&walked.head.on_ground())
    }

    /// The trial's time stands still, but head and hands are recorded all the same.
    pub fn pause(&mut self, walked: &UserInput) -> Sample {
        let (input, in_room) = (self.locomotion.pause(walked), self.in_room(walked));
        self.simulation.hold(input.gaze_on_ground().rounded());
        Sample {
            scene: self.simulation.scene.clone(),
            time_s: self.time_s(),
            input,
            in_room,
            paused: true,
            ..Sample::default()
        }
    }

    pub fn time_s(&self) -> f64 {
        clock::seconds(self.tick.unwrap_or(0))
    }

    /// The first call records the starting state, at time 0; each later one advances a tick.
    /// `walked` is in the scene's frame, as if the user had only ever walked.
    pub fn tick(&mut self, walked: &UserInput) -> Sample {
        let tick = self.tick.map_or(0, |tick| tick + 1);
        self.tick = Some(tick);
        let mut events = Vec::new();
        let input = &self.locomotion.tick(walked, &self.simulation, &mut events);
        if let Some(placing) = &mut self.placing {
            placing.tick(input, &mut self.simulation);
        }
        // The agents see the user as the files have them, so that a recorded walk gives the very same trial again.
        let gaze = input.gaze_on_ground().rounded();
        if tick == 0 {
            self.simulation.hold(gaze);
            events.push(Event::Start);
        } else {
            self.path_length_m += f64::from(self.simulation.tick_moved_by(gaze, input.moved_by));
            changes::of_agents(&self.simulation, &mut events);
        }
        // What the guide says of an exhibit is listed after its becoming the object of interest.
        let (narration, others): (Vec<_>, Vec<_>) =
            self.simulation.events().iter().partition(|event| matches!(event, sim::event::Event::Narration { .. }));
        events.extend(others.into_iter().map(Event::Simulation));
        let acts = self.act_log.advance(&self.simulation, self.time_s() as f32);
        events.extend(acts.iter().filter_map(ShownAct::event));
        changes::of_signals(&self.simulation.scene, tick, &mut events);
        self.tally(tick);
        self.recognitions.extend(self.recognition());
        self.guide_tally.add(&self.simulation, &mut events);
        events.extend(narration.into_iter().map(Event::Simulation));
        self.trigger_held_ticks = if self.locomotion.leaves_a_trigger(input) {
            self.trigger_held_ticks.map(|ticks| ticks + 1)
        } else {
            Some(0)
        };
        self.outcome = self.reached_ending();
        events.extend(self.outcome.map(Event::End));
        // In a large crowd something happens on every tick, which would treble the files.
        let is_eventful =
            if is_large_crowd(&self.simulation.scene) { self.outcome.is_some() } else { !events.is_empty() };
        let with_agents = tick.is_multiple_of(3) || is_eventful;
        let agents = if with_agents { self.simulation.agents.to_vec() } else { Vec::new() };
        let vehicles = self.simulation.vehicles.iter().filter(|_| with_agents).cloned().collect();
        let (in_room, items) = (self.in_room(walked), self.locomotion.moved_items(&self.simulation.scene));
        let dog = self.simulation.dog.filter(|_| with_agents);
        Sample {
            scene: self.simulation.scene.clone(),
            time_s: self.time_s(),
            input: *input,
            in_room,
            paused: false,
            agents,
            dog,
            vehicles,
            items,
            acts,
            events,
        }
    }

    /// If the dog has just begun to react to the user.
    fn recognition(&self) -> Option<Recognition> {
        let (dog, it) = self.simulation.dog.zip(self.simulation.scene.sidekick.as_ref())?;
        let is_new = dog.reaction != self.simulation.previous_dog?.reaction;
        let reaction = dog.reaction.filter(|reaction| is_new && reaction.intent.actor() == Actor::User)?;
        Some(Recognition {
            time_s: self.time_s(),
            intent: reaction.intent,
            target: it.targets[reaction.target].id.clone(),
        })
    }

    fn distance_to(&self, agent: usize) -> f32 {
        let agent = &self.simulation.agents[agent];
        if agent.is_present {
            agent.place.position.distance(self.simulation.user.place.position)
        } else {
            f32::INFINITY
        }
    }

    fn tally(&mut self, tick: u64) {
        for (index, agent) in self.simulation.agents.iter().enumerate().filter(|(_, agent)| agent.is_present) {
            let distance_m = f64::from(self.distance_to(index));
            let tally = &mut self.tallies[index];
            tally.looking_ticks += u64::from(agent.belief.looks_at_user);
            tally.engaged_ticks += u64::from(agent.belief.engaged);
            tally.first_engaged_tick = tally.first_engaged_tick.or(agent.belief.engaged.then_some(tick));
            tally.nearest_m = Some(tally.nearest_m.map_or(distance_m, |nearest_m| nearest_m.min(distance_m)));
        }
        self.looked_at_ticks += u64::from(self.simulation.agents.iter().any(|agent| agent.belief.looks_at_user));
    }

    fn reached_ending(&self) -> Option<Outcome> {
        let Ending { within_m, after_s, area, choice, least_s, .. } = &self.ending;
        let user = self.simulation.user.place.position;
        [
            (
                within_m.zip(self.target).is_some_and(|(near_m, target)| self.distance_to(target) <= near_m),
                Outcome::Proximity,
            ),
            (area.as_ref().is_some_and(|area| area.contains(user)), Outcome::Area),
            (*choice && self.trigger_held_ticks >= Some(TICK_HZ) && self.time_s() >= *least_s, Outcome::Choice),
            (self.placed().is_some(), Outcome::Placement),
            (self.ending.game && self.simulation.game.iter().any(|it| it.is_over(self.time_s() as f32)), Outcome::Game),
            (after_s.is_some_and(|after_s| self.time_s() >= after_s - 1e-4), Outcome::Time),
        ]
        .into_iter()
        .find_map(|(reached, outcome)| reached.then_some(outcome))
    }

    fn placed(&self) -> Option<GuideSpot> {
        self.placing.as_ref()?.placed
    }

    /// The user is trying to end the trial, and may not yet.
    pub fn is_asked_too_soon(&self) -> bool {
        self.time_s() < self.ending.least_s && self.trigger_held_ticks >= Some(TICK_HZ / 2)
    }

    pub fn measures(&self) -> Measures {
        let target = self.target.map(|index| &self.tallies[index]);
        let bystanders = || {
            (self.tallies.iter().enumerate()).filter(|(index, _)| Some(*index) != self.target).map(|(_, tally)| tally)
        };
        Measures {
            duration_s: self.time_s(),
            path_length_m: self.path_length_m,
            nearest_approach_m: self.tallies.iter().filter_map(|tally| tally.nearest_m).reduce(f64::min),
            nearest_bystander_m: bystanders().filter_map(|tally| tally.nearest_m).reduce(f64::min),
            looked_at_s: clock::seconds(self.looked_at_ticks),
            bystanders_looked: bystanders().filter(|tally| tally.looking_ticks > 0).count(),
            bystander_look_s: clock::seconds(bystanders().map(|tally| tally.looking_ticks).sum()),
            false_inferences: bystanders().filter(|tally| tally.engaged_ticks > 0).count(),
            false_inference_s: clock::seconds(bystanders().map(|tally| tally.engaged_ticks).sum()),
            target_detected_s: target.and_then(|tally| tally.first_engaged_tick).map(clock::seconds),
            target_look_s: clock::seconds(target.map_or(0, |tally| tally.looking_ticks)),
            guide: self.guide_tally.measures(&self.simulation),
            placed: self.placed(),
            recognitions: self.recognitions.clone(),
        }
    }
}
