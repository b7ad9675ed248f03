//! The one way in which a body is told to act.

use rand::RngExt;

use super::action::TimedAction;
use super::random::{Stream, seeded_rng};

/// An instruction to a body. Its times are on the clock of [`Body::set_time`](super::Body::set_time).
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Perform {
        /// It may begin in the future, or a little in the past.
        timed: TimedAction,
        /// Decides the gestures that go with it.
        seed: u64,
        /// It is in the scene's file, so it is never broken off, and comes again when the scene starts over.
        is_scripted: bool,
    },
    /// The mouth closes at once, and the hands sink in their own time.
    StopTalking,
}

impl Cue {
    /// For an action that comes about as the scene runs.
    pub fn spontaneous(timed: TimedAction, seed: u64) -> Self {
        Self::Perform { timed, seed, is_scripted: false }
    }

    /// For all that a new person is to do. Their seat, if they sit, is behind where they begin.
    pub fn scripted(mut script: Vec<TimedAction>, seed: u64) -> Vec<Self> {
        let mut rng = seeded_rng(seed, Stream::Actions);
        script.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
        script.into_iter().map(|timed| Self::Perform { timed, seed: rng.random(), is_scripted: true }).collect()
    }
}
