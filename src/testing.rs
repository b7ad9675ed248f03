//! What the unit tests share.

use std::path::Path;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use crate::clock::seconds;
use crate::input::UserInput;
use crate::scene::Scene;
use crate::source::{Document, Kind, Source};
use crate::study::Study;
use crate::study::session::Session;

/// Property tests are seeded, so that a failure repeats.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn try_scene(text: &str) -> anyhow::Result<Scene> {
    Scene::from_document(&Document::parse(Source::inline(Kind::Scene, "test.toml", text))?)
}

pub fn scene(text: &str) -> Arc<Scene> {
    Arc::new(try_scene(text).unwrap())
}

pub fn built_in_scene(name: &str) -> Scene {
    Scene::open(Path::new(name)).unwrap()
}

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
