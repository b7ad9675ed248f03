//! Every act that an agent shows in a trial, as it begins.

use super::Event;
use crate::body::{Action, Cue};
use crate::scene::Scene;
use crate::seed;
use crate::sim::Simulation;
use crate::sim::conduct::{Act, Deed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// By the agent's attention, its needs or a conversation.
    Decided,
    /// One of its `actions` in the scene's file.
    Scripted,
    /// In responding to the user.
    Greeting,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Decided => "decided",
            Self::Scripted => "scripted",
            Self::Greeting => "greeting",
        }
    }
}

/// A row of `acts.csv`.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownAct {
    pub agent: usize,
    pub name: &'static str,
    pub began_s: f32,
    pub for_s: f32,
    /// What it says, among the scene's utterances.
    pub utterance: Option<usize>,
    pub cause: Cause,
}

impl ShownAct {
    fn of_deed(agent: usize, Deed { act, began_s, for_s }: Deed, cause: Cause) -> Self {
        let utterance = if let Act::Say(utterance) = act { Some(utterance) } else { None };
        Self { agent, name: act.name(), began_s, for_s, utterance, cause }
    }

    /// Some acts are in `events.csv` too.
    pub fn event(&self, scene: &Scene) -> Option<Event> {
        let line = self.utterance.map_or("", |utterance| &scene.utterances[utterance].id);
        ["say", "eat", "drink"].contains(&self.name).then(|| Event::new(&scene.agents[self.agent].id, self.name, line))
    }
}

fn name(action: &Action) -> &'static str {
    match *action {
        Action::Talk(_) => "talk",
        Action::Point(_) => "point",
        Action::Sit => "sit",
        Action::Stand => "stand",
        Action::Listen => Act::Listen.name(),
        Action::Nod => Act::Nod.name(),
        Action::Wave => Act::Wave.name(),
        Action::Eat => Act::Eat.name(),
        Action::Drink => Act::Drink.name(),
        Action::Express(expression) => Act::Express(expression).name(),
    }
}

pub struct ActLog {
    /// The scripted actions that have not been shown yet, each with its agent, in order of time.
    due: Vec<(usize, Cue)>,
    /// Of the tick before.
    time_s: f32,
}

impl ActLog {
    pub fn new(scene: &Scene) -> Self {
        let agents = scene.agents.iter().enumerate();
        let mut due: Vec<_> =
            agents.flat_map(|(index, agent)| agent.cues().into_iter().map(move |cue| (index, cue))).collect();
        due.sort_by(|(_, one), (_, other)| one.at_s.total_cmp(&other.at_s));
        Self { due, time_s: 0.0 }
    }

    /// The acts that began with the simulation's latest tick, which is at `time_s`.
    pub fn advance(&mut self, simulation: &Simulation, time_s: f32) -> Vec<ShownAct> {
        let (scene, agents, mut acts) = (&simulation.scene, simulation.agents(), Vec::new());
        let before_s = std::mem::replace(&mut self.time_s, time_s);
        let begun = self.due.partition_point(|(_, cue)| cue.at_s <= time_s);
        let is_over = |cue: &Cue| time_s >= cue.at_s + cue.for_s;
        // Of one who is out of the scene, only as much is shown as is left when it comes back.
        for (agent, cue) in self.due.extract_if(..begun, |(agent, cue)| agents[*agent].is_present || is_over(cue)) {
            let began_s = if cue.at_s >= before_s { cue.at_s } else { time_s };
            let (name, for_s) = (name(&cue.action), cue.for_s - (began_s - cue.at_s));
            if !is_over(&cue) {
                acts.push(ShownAct { agent, name, began_s, for_s, utterance: None, cause: Cause::Scripted });
            }
        }
        for (agent, (was, now)) in simulation.previous.iter().zip(agents).enumerate() {
            acts.extend(now.conduct.since(&was.conduct).map(|deed| ShownAct::of_deed(agent, deed, Cause::Decided)));
            if now.has_greeted && !was.has_greeted {
                let deeds =
                    scene.response.greeting.deeds(seed::derive(simulation.seed, &scene.agents[agent].id), time_s);
                acts.extend(deeds.into_iter().map(|deed| ShownAct::of_deed(agent, deed, Cause::Greeting)));
            }
        }
        acts
    }
}
