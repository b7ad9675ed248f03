//! A study that is ready to run: its file, with every scene under every condition.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::design::Design;
use crate::extra_files::ExtraFile;
use crate::file::Gaze;
use crate::order_file::OrderFile;
use crate::page::PanelSettings;
use crate::step::Step;
use crate::wording::Wording;
use assets::source::{Document, Source};
use base::check::Problem;
use base::locomotion::AllowedLocomotion;
use base::preset::Preset;
use scene::Scene;

/// All that is needed to plan and run a participant's session.
pub struct Study {
    /// The file's stem, which names the study's data folder.
    pub name: String,
    pub title: String,
    pub seed: u64,
    pub font: Option<Source>,
    /// Empty leaves it to the library.
    pub cast: Vec<String>,
    pub gaze: Gaze,
    /// For every trial, so that conditions never differ in looks.
    pub quality: Preset,
    pub panel: PanelSettings,
    pub wording: Wording,
    /// The study's own file, then its scenes.
    pub documents: Vec<Document>,
    /// The files that its orders are read from.
    pub order_sources: Vec<Source>,
    pub(crate) extra_files: Vec<ExtraFile>,
    pub warnings: Vec<String>,
    pub(crate) locomotion: AllowedLocomotion,
    pub(crate) design: Design,
    pub(crate) steps: Vec<Step>,
    /// By step: each of its scenes under each condition.
    pub(crate) scenes: Vec<Vec<Vec<Arc<Scene>>>>,
    pub(crate) order_files: BTreeMap<usize, OrderFile>,
    /// The groups that participants take in turn, if an order file names them. Else they are assigned at random.
    pub(crate) listed_groups: Option<Vec<usize>>,
}

impl Study {
    /// With another seed than its file's, if one is given.
    pub fn seeded(self, seed: Option<u64>) -> Self {
        Self { seed: seed.unwrap_or(self.seed), ..self }
    }

    pub fn explain(&self, problem: Problem) -> anyhow::Error {
        self.documents[0].explain(problem)
    }

    pub(crate) fn locomotion<'a>(&'a self, step: &'a Step) -> &'a AllowedLocomotion {
        step.locomotion.as_ref().unwrap_or(&self.locomotion)
    }

    /// Every scene as it may be run, with the ending of its trials.
    pub fn scenes(&self) -> impl Iterator<Item = (&Arc<Scene>, &trial::Ending)> {
        let steps = self.steps.iter().zip(&self.scenes);
        steps.flat_map(|(step, scenes)| scenes.iter().flatten().map(|scene| (scene, &step.end)))
    }

    /// By each character's name or path.
    pub fn character_labels(&self, default_cast: &[String]) -> BTreeMap<String, String> {
        scene::character_labels(self.scenes.iter().flatten().flatten().map(|scene| &**scene), default_cast)
    }

    /// The orders that steps read from files, by step, in a form that does not depend on how they were saved.
    pub fn listed_orders(&self) -> impl Iterator<Item = (usize, String)> {
        let text = |file: &OrderFile| serde_json::to_string(file).unwrap_or_default();
        self.order_files.iter().map(move |(&step, file)| (step, text(file)))
    }

    /// All that a participant may read, each with the key it stands at.
    pub fn texts(&self) -> Vec<(String, &str)> {
        let mut texts: Vec<_> = self.wording.phrases().map(|(key, text)| (format!("wording.{key}"), text)).collect();
        for (index, step) in self.steps.iter().enumerate() {
            texts.extend(
                [("title", &step.title), ("text", &step.text)]
                    .map(|(key, text)| (format!("step.{index}.{key}"), text.as_str())),
            );
            for (number, item) in step.items.iter().enumerate() {
                texts.extend(item.texts().map(|(key, text)| (format!("step.{index}.item.{number}.{key}"), text)));
            }
        }
        texts
    }
}
