//! Studies and sessions for unit tests.

use std::sync::Arc;

use crate::Study;
use crate::session::Session;
use assets::source::{Kind, Source};
use base::clock::seconds;
use base::input::UserInput;

/// Two pairs of half-second trials, each with two questions.
pub const PAIRS: &str = "
    factor = [{ name = 'intent', level = [{ name = 'atom' }, { name = 'pedvr', set.intent = 'pedvr' }] }]
    [[step]]
    type = 'pairs'
    scenes = ['standing-agents-room', 'crossing-flow-room']
    end.after_s = 0.5
    item = [{ id = 'look', type = 'comparison', text = 'Look?' }, { id = 'ease', type = 'comparison', text = 'Ease?' }]
";

pub fn try_study(text: &str) -> anyhow::Result<Study> {
    Study::from_source(Source::inline(Kind::Study, "test.toml", text))
}

pub fn study(text: &str) -> Arc<Study> {
    Arc::new(try_study(text).unwrap())
}

pub fn tick(session: &mut Session, ticks: u64, input: &UserInput) {
    (0..ticks).for_each(|_| session.tick(session.now_s() + seconds(1), input));
}
