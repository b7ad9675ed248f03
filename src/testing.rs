//! What the unit tests share.

use std::path::Path;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use crate::scene::Scene;
use crate::source::{Document, Kind, Source};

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
