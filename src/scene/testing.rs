//! Scenes for unit tests.

use std::sync::Arc;

use crate::Scene;
use assets::source::{Document, Kind, Source};

pub fn try_scene(text: &str) -> anyhow::Result<Scene> {
    Scene::from_document(&Document::parse(Source::inline(Kind::Scene, "test.toml", text))?)
}

pub fn scene(text: &str) -> Arc<Scene> {
    Arc::new(try_scene(text).unwrap())
}

pub fn built_in_scene(name: &str) -> Scene {
    Scene::built_in(name).unwrap()
}
