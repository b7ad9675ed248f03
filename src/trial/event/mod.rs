//! What happens in a trial, as `events.csv` lists it. Numbers are indices into the scene's lists.

mod cells;
pub(crate) mod changes;
mod stimulus;

use crate::Outcome;
use assets::model::SignalAspect;
pub use cells::EventParser;
use scene::repertoire::{Heard, Request};
use scene::stimulus::Stimulus;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Start,
    End(Outcome),
    Rule(usize),
    Stimulus(Stimulus),
    User(UserEvent),
    Guide { exhibit: usize, what: GuideEvent },
    Signal { signal: usize, aspect: SignalAspect },
    Simulation(sim::event::Event),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UserEvent {
    Teleports { distance_m: f32 },
    SnapTurns { is_to_the_left: bool },
    StartsGliding,
    StopsGliding,
    StartsReset,
    EndsReset,
    PicksUp(usize),
    PutsDown(usize),
    TrackingLost,
    TrackingFound,
    FocusLost,
    FocusFound,
    Heard(Heard),
    OpensMenu,
    ClosesMenu,
    Picks(Request),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuideEvent {
    /// The exhibit becomes the object of interest.
    InterestStarts,
    InterestEnds,
    TakesItsPlace,
}

impl Event {
    pub fn of_agent(agent: usize, what: sim::event::AgentEvent) -> Self {
        Self::Simulation(sim::event::Event::Agent(agent, what))
    }
}
