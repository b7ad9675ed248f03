//! From a scene's file to a scene that is ready to run. Each step is a file here, and `Scene::changed` has their order.

mod actions;
mod changes;
mod check;
mod crowds;
mod experiment;
mod game;
mod groups;
mod guide;
mod items;
mod joint;
mod lanes;
mod life;
mod measures;
mod models;
mod orders;
mod questions;
mod rules;
mod sidekick;
mod signs;
mod speech;
mod states;
mod stimuli;
mod talk;
mod variables;

use std::path::Path;

use anyhow::Result;

use crate::file::SceneFile;
use crate::{Avatar, Scene, resolve_character};
use assets::source::{BUILT_IN, Document, Kind, Lookup, Source, decode};
use base::check::Checked;

pub use check::MOST_AGENTS;
pub use guide::read_fit;

impl Scene {
    /// The user's file of that name or path, or else the built-in scene.
    pub fn open(reference: &Path) -> Result<Self> {
        Self::from_document(&Document::parse(Source::open(Kind::Scene, reference, Path::new(""))?)?)
    }

    /// The built-in scene, whatever files of that name the user has.
    pub fn built_in(name: &str) -> Result<Self> {
        Self::from_document(&Document::parse(Source::open(Kind::Scene, name.as_ref(), BUILT_IN.as_ref())?)?)
    }

    pub fn from_document(document: &Document) -> Result<Self> {
        Self::changed(document, &[]).map_err(|problem| document.explain(problem))
    }

    /// The scene with a study's `set` tables laid over it, in turn.
    pub fn changed(document: &Document, changes: &[&toml::Table]) -> Checked<Self> {
        let mut table = document.table.clone();
        for change in changes {
            changes::apply(&mut table, change)?;
        }
        let experiment = variables::take_experiment(&mut table, &document.table)?;
        let joint_keys = table.get("joint").cloned();
        let mut file: SceneFile = decode(table)?;
        let crowds = std::mem::take(&mut file.crowds);
        let folder = document.source.folder();
        let lookup = Lookup { folder: folder.into(), copies: document.copies.clone() };
        let mut scene = Self {
            name: document.source.stem(),
            path: document.source.path.clone(),
            lookup: lookup.clone(),
            experiment,
            ..file.into()
        };

        if let Some(path) = &scene.joint.fit {
            scene.joint = joint::with_fit(path, joint_keys, folder).map_err(|problem| problem.under("joint"))?;
        }

        // The models come first, because nobody may start inside one.
        scene.open_models(&lookup)?;
        scene.open_items(&lookup)?;
        scene.check(&crowds)?;
        scene.open_lanes(&lookup)?;
        scene.open_commentaries()?;
        if let Some(guide) = &mut scene.guide {
            scene.agents.push(guide.complete(folder).map_err(|problem| problem.under("guide"))?);
        }
        for (index, crowd) in crowds.iter().enumerate() {
            let first = scene.agents.len();
            crowd.join(&mut scene).map_err(|problem| problem.under(format!("crowd.{index}")))?;
            scene.experiment.crowds.push((crowd.id.clone(), (first..scene.agents.len()).collect()));
        }

        // All the agents are there now, so what names one can be looked up.
        scene.link_groups()?;
        scene.link_states()?;
        scene.check_feelings()?;
        scene.open_life(&lookup)?;
        scene.open_talk()?;
        scene.open_questions()?;
        if let Some(game) = &scene.game {
            game.check(&scene).map_err(|problem| problem.under("game"))?;
        }
        scene.link_sidekick().map_err(|problem| problem.under("sidekick"))?;
        scene.link_experiment()?;
        scene.resolve_characters(folder);
        Ok(scene)
    }

    /// Lays a `set` table over a scene's document for good.
    pub fn change(document: &mut Document, change: &toml::Table) -> Result<()> {
        changes::apply(&mut document.table, change).map_err(|problem| document.explain(problem))
    }

    fn resolve_characters(&mut self, folder: &Path) {
        let named = self.agents.iter_mut().filter_map(|agent| agent.character.as_mut());
        for character in self.cast.iter_mut().chain(named) {
            resolve_character(character, folder);
        }
        if let Avatar::Shown(character) = &mut self.user.avatar {
            resolve_character(character, folder);
        }
    }
}
