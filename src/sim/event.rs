//! What can happen in a simulation. Numbers are indices into the scene's lists.

use crate::game::Verdict;
use crate::sidekick::Reaction;
use scene::target::Target;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Agent(usize, AgentEvent),
    /// Someone begins a line of a scripted conversation. Lines count from 1.
    Turn {
        by: Target,
        conversation: usize,
        line: usize,
    },
    Narration {
        exhibit: usize,
        what: NarrationEvent,
    },
    Dialogue(DialogueEvent),
    BusArrives {
        lane: usize,
    },
    BusLeaves {
        lane: usize,
    },
    Game(GameEvent),
    Dog(Reaction),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AgentEvent {
    /// None at the end of its states.
    EntersState(Option<usize>),
    Enters,
    Leaves,
    Arrives,
    /// Others or a wall keep it from its goal.
    StopsShort,
    SetsOff,
    Sits,
    Rises,
    /// It infers that the user means it.
    Engages,
    Disengages,
    StartsLooking,
    StopsLooking,
    StartsResponding,
    StopsResponding,
    Greets,
    Identifies(Target),
    IsStartled(Target),
    Averts(Target),
    Waves(Target),
    Nods(Target),
    Chooses(GuestChoice),
    /// One of the scene's utterances.
    Says(usize),
    HasSaid(usize),
    Eats,
    Drinks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuestChoice {
    Counter,
    Seat,
    Meeting,
    StepAside,
    Protest,
    Laugh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NarrationEvent {
    Starts,
    Resumes,
    EndsSentence,
    Points,
    BreaksOff,
    Ends,
}

/// The last three name the exhibit that the guide leads the way to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogueEvent {
    Listens,
    Thinks,
    Leads(usize),
    Waits(usize),
    HasLed(usize),
}

/// The first four name the guard, by its index among the agents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameEvent {
    Chase(usize),
    Tag(usize),
    Catch(usize),
    Patrol(usize),
    Health(u8),
    DoorReady,
    BoltDrawn { bolts_left: u8 },
    Over(Verdict),
}
