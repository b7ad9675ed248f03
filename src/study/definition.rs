//! A study that is ready to run: its file, with every scene under every condition.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::design::Design;
use crate::extra_files::ExtraFile;
use crate::file::{Gaze, MicrophoneUse};
use crate::order_file::OrderFile;
use crate::page::PanelSettings;
use crate::step::{Step, visit_count};
use crate::trial_list::TrialList;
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
    pub lsl: bool,
    pub microphone: MicrophoneUse,
    /// Empty if the file lists none.
    pub language: String,
    /// The same study in its other languages. Only the first has them.
    pub(crate) translations: Vec<Arc<Study>>,
    /// The study's own file, then its scenes.
    pub documents: Vec<Document>,
    pub(crate) questionnaires: Vec<Document>,
    /// The files that its orders and lists are read from.
    pub table_sources: Vec<Source>,
    pub(crate) extra_files: Vec<ExtraFile>,
    pub warnings: Vec<String>,
    pub(crate) locomotion: AllowedLocomotion,
    pub(crate) design: Design,
    pub(crate) steps: Vec<Step>,
    /// By step: each of its scenes under each condition.
    pub(crate) scenes: Vec<Vec<Vec<Arc<Scene>>>>,
    /// These two go by step.
    pub(crate) order_files: BTreeMap<usize, OrderFile>,
    pub(crate) lists: BTreeMap<usize, TrialList>,
    /// The groups that participants take in turn, if an order file names them. Else they are assigned at random.
    pub(crate) listed_groups: Option<Vec<usize>>,
}

impl Study {
    /// With another seed than its file's, if one is given.
    pub fn seeded(mut self, seed: Option<u64>) -> Self {
        self.seed = seed.unwrap_or(self.seed);
        for translation in &mut self.translations {
            Arc::get_mut(translation).expect("no session has it yet").seed = self.seed;
        }
        self
    }

    /// Itself, and then its translations.
    pub fn in_each_language(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.translations.iter().map(|translation| &**translation))
    }

    pub fn in_language(self: &Arc<Self>, language: &str) -> Option<Arc<Self>> {
        [self].into_iter().chain(&self.translations).find(|it| it.language.eq_ignore_ascii_case(language)).cloned()
    }

    pub(crate) fn all_documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter().chain(&self.questionnaires)
    }

    pub fn visit_count(&self) -> u32 {
        visit_count(&self.steps)
    }

    /// What the operator chooses among. It is empty unless a factor is assigned.
    pub fn assigned_groups(&self) -> Vec<String> {
        let groups = self.listed_groups.clone().unwrap_or_else(|| (0..self.design.group_count()).collect());
        let mut seen = BTreeSet::from([String::new()]);
        groups.into_iter().map(|group| self.design.assigned_name(group)).filter(|it| seen.insert(it.clone())).collect()
    }

    pub fn explain(&self, problem: Problem) -> anyhow::Error {
        self.documents[0].explain(problem)
    }

    pub(crate) fn locomotion<'a>(&'a self, step: &'a Step) -> &'a AllowedLocomotion {
        step.locomotion.as_ref().unwrap_or(&self.locomotion)
    }

    /// Each scene of a step as it may be run, once.
    pub(crate) fn scenes_of(&self, step: usize) -> impl Iterator<Item = &Arc<Scene>> {
        let list = self.lists.get(&step);
        let listed = list.into_iter().flat_map(|list| list.trials.iter().flatten().flatten()).map(|it| &it.scene);
        let mut seen = BTreeSet::new();
        let plain = self.scenes[step].iter().flatten().filter(move |_| list.is_none());
        plain.chain(listed.filter(move |scene| seen.insert(Arc::as_ptr(scene))))
    }

    /// Every scene as it may be run in this language, with the ending of its trials.
    pub(crate) fn own_scenes(&self) -> impl Iterator<Item = (&Arc<Scene>, &trial::Ending)> {
        let steps = self.steps.iter().enumerate();
        steps.flat_map(|(index, step)| self.scenes_of(index).map(|scene| (scene, &step.end)))
    }

    /// The same for all languages.
    pub fn scenes(&self) -> impl Iterator<Item = (&Arc<Scene>, &trial::Ending)> {
        self.in_each_language().flat_map(Self::own_scenes)
    }

    /// By each character's name or path.
    pub fn character_labels(&self, default_cast: &[String]) -> BTreeMap<String, String> {
        scene::character_labels(Vec::from_iter(self.scenes().map(|(scene, _)| &**scene)).into_iter(), default_cast)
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
