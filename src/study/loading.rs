//! Opens a study's file, and the scenes, order files, lists and font that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::counterbalancing::Counterbalancing;
use crate::file::{MicrophoneUse, StudyFile, check_visits};
use crate::order_file::OrderFile;
use crate::scene_checks::check_scene;
use crate::step::StepKind;
use crate::trial_list::TrialList;
use crate::{Study, extra_files, meanings, scoring};
use assets::source::{Document, Kind, Source};
use base::check::{Checked, Problem, require};
use scene::{Scene, resolve_character};

impl Study {
    pub fn open(reference: &Path) -> Result<Self> {
        Self::from_source(Source::open(Kind::Study, reference, Path::new(""))?)
    }

    pub fn from_source(source: Source) -> Result<Self> {
        let (mut study, languages) = Self::load(source.clone(), "")?;
        for language in languages.iter().skip(1) {
            let (translation, _) = Self::load(source.clone(), language)?;
            for warning in [translation.warnings.clone(), study.untranslated_in_scenes(&translation)].concat() {
                if !study.warnings.contains(&warning) {
                    study.warnings.push(warning);
                }
            }
            study.translations.push(Arc::new(translation));
        }
        study.extra_files = extra_files::of_scenes(study.scenes().map(|(scene, _)| &**scene));
        for translation in study.translations.iter_mut().filter_map(Arc::get_mut) {
            translation.extra_files.clone_from(&study.extra_files);
        }
        Ok(study)
    }

    /// In one language. Returns all that it has too.
    fn load(source: Source, language: &str) -> Result<(Self, Vec<String>)> {
        let document = Document::parse(source)?;
        let folder = document.source.folder().to_owned();
        let table = extra_files::with_absolute_paths(&document.table, &folder);
        let open = |path: &Path| Source::open(Kind::Questionnaire, path, &folder);
        let (mut file, design) = StudyFile::read(&document, &table, language, open)?;
        meanings::check(&file.step).map_err(|problem| document.explain(problem))?;
        file.cast.iter_mut().for_each(|character| resolve_character(character, &folder));
        let mut study = Self {
            name: document.source.stem(),
            title: if file.title.is_empty() { document.source.stem() } else { file.title },
            seed: file.seed,
            font: None,
            cast: file.cast,
            gaze: file.gaze,
            quality: file.quality,
            locomotion: file.locomotion,
            panel: file.panel,
            wording: file.wording,
            documents: vec![document],
            questionnaires: file.questionnaires.into_iter().map(|(document, _)| document).collect(),
            lsl: file.lsl,
            microphone: file.microphone,
            language: file.language,
            translations: Vec::new(),
            table_sources: Vec::new(),
            lists: BTreeMap::new(),
            extra_files: Vec::new(),
            warnings: file.untranslated,
            listed_groups: None,
            design,
            steps: file.step,
            scenes: Vec::new(),
            order_files: BTreeMap::new(),
        };
        study.font = file.font.map(|path| study.open_beside(Kind::Font, &path, "font")).transpose()?;
        for index in 0..study.steps.len() {
            study.load_step(index)?;
        }
        study.check_microphone().map_err(|problem| study.explain(problem))?;
        study.check_analysis_plan(&file.analysis).map_err(|problem| study.explain(problem))?;
        Ok((study, file.languages))
    }

    fn check_microphone(&mut self) -> Checked {
        if self.microphone == MicrophoneUse::Listen && !self.own_scenes().any(|(scene, _)| scene.listens()) {
            self.warnings.push("the study has `microphone = \"listen\"`, but nobody in its scenes listens".into());
        }
        let mut deaf = self.own_scenes().filter(|_| self.microphone == MicrophoneUse::Off);
        let Some((scene, rule)) = deaf.find_map(|(scene, _)| Some((&scene.name, scene.rule_on_voice()?))) else {
            return Ok(());
        };
        let message = format!("the rule `{rule}` of `{scene}` waits for speech, which this study cannot hear");
        Err(Problem::new("microphone", message, "write `microphone = \"listen\"` at the top of the study"))
    }

    fn open_beside(&self, kind: Kind, reference: &Path, key: &str) -> Result<Source> {
        Source::open(kind, reference, self.documents[0].source.folder()).map_err(|error| {
            self.explain(Problem::new(key, format!("{error:#}"), "a path starts from the study file's folder"))
        })
    }

    fn load_step(&mut self, index: usize) -> Result<()> {
        let mut scenes: Vec<Vec<Arc<Scene>>> = Vec::new();
        let mut documents = Vec::new();
        for (number, reference) in self.steps[index].scenes.clone().iter().enumerate() {
            let key = format!("step.{index}.scenes.{number}");
            let document = Document::parse(self.open_beside(Kind::Scene, reference, &key)?)?;
            let name = Scene::from_document(&document)?.name;
            let namesake = self.documents[1..].iter().find(|other| other.source.stem().eq_ignore_ascii_case(&name));
            let is_new = namesake.is_none();
            if namesake.is_some_and(|other| other.table != document.table)
                || scenes.iter().any(|versions| versions[0].name == name)
            {
                let help = "the data tells scenes apart by file name: rename one, or use `repetitions`";
                return Err(self.explain(Problem::new(key, format!("two scenes are called `{name}`"), help)));
            }
            let versions = self.scene_versions(index, &document).map_err(|problem| self.explain(problem))?;
            self.warn_of_twins(&versions);
            scenes.push(versions);
            if is_new {
                self.documents.push(Document::parse(document.source.clone())?);
            }
            documents.push(document);
        }
        self.scenes.push(scenes);
        if let Some(path) = self.steps[index].list.clone() {
            self.load_list(index, &path, &documents)?;
        }
        self.warnings.extend(scoring::doubt(&self.steps[index].subscales));
        match self.steps[index].order.clone() {
            Counterbalancing::File(path) => self.load_orders(index, &path),
            _ => Ok(()),
        }
    }

    fn load_orders(&mut self, index: usize, path: &Path) -> Result<()> {
        let key = format!("step.{index}.order");
        let source = self.open_beside(Kind::Table, path, &key)?;
        let names: Vec<_> = self.scenes[index].iter().map(|versions| versions[0].name.as_str()).collect();
        let table = OrderFile::read(&source, &names, &self.design, &self.steps[index])?;
        let variables: Vec<_> =
            self.scenes[index].iter().flatten().flat_map(|scene| scene.experiment.variables.keys()).collect();
        let mut columns = table.variables.iter().flatten().take(1).flatten().map(|(name, _)| name);
        if let Some(name) = columns.find(|name| variables.iter().any(|variable| variable.eq_ignore_ascii_case(name))) {
            let message = format!("the column `{name}` has the name of a variable, but an order file cannot set one");
            return Err(self.explain(Problem::new(
                key,
                message,
                "set the variable in a `list` or in the levels of a factor, or rename the column",
            )));
        }
        if !table.groups.is_empty() {
            if self.order_files.values().any(|other| !other.groups.is_empty() && other.groups != table.groups) {
                let help = "give each participant the same between levels in both";
                return Err(self.explain(Problem::new(
                    key,
                    "this file and an earlier one disagree on the groups",
                    help,
                )));
            }
            self.listed_groups = Some(table.groups.clone());
        }
        self.warnings
            .extend(table.imbalance(&self.design).map(|why| format!("`{}` is unbalanced: {why}", path.display())));
        self.order_files.insert(index, table);
        self.table_sources.push(source);
        Ok(())
    }

    fn load_list(&mut self, index: usize, path: &Path, documents: &[Document]) -> Result<()> {
        let key = format!("step.{index}.list");
        let source = self.open_beside(Kind::Table, path, &key)?;
        let scenes = self.scenes[index].clone();
        let variables = scenes.iter().flatten().flat_map(|scene| scene.experiment.variables.keys());
        let variables = Vec::from_iter(variables.map(String::as_str).collect::<BTreeSet<_>>());
        let mut list = TrialList::read(&source, &variables)?;
        self.steps[index].list_rows = Some(list.cells.len());
        check_visits(&self.steps).map_err(|problem| self.explain(problem))?;
        let step = &self.steps[index];
        for name in variables.iter().filter(|name| list.sets(name)) {
            let is_free = !step.draw.contains_key(*name) && !scenes.iter().any(|versions| differ_in(versions, name));
            let message = format!("the list has a column `{name}`, which `draw` or a factor sets too");
            require(is_free, &key, message, "remove one of the two").map_err(|problem| self.explain(problem))?;
        }
        for (versions, document) in scenes.iter().zip(documents) {
            let trials = |(condition, scene)| {
                let changes = self.changes(index, condition);
                let reshaped = |set: &toml::Table| {
                    Scene::changed(document, &Vec::from_iter(changes.iter().map(|(_, table)| table).chain([set])))
                };
                list.trials_in(scene, reshaped, |scene| check_scene(step, scene))
            };
            let trials = versions.iter().enumerate().map(trials).collect::<Result<_>>()?;
            list.trials.push(trials);
        }
        self.warnings.extend(list.doubts(&variables).iter().map(|doubt| format!("in `{}`, {doubt}", path.display())));
        self.lists.insert(index, list);
        self.table_sources.push(source);
        Ok(())
    }

    /// The `set` tables of a step under a condition, each with its key.
    fn changes(&self, index: usize, condition: usize) -> Vec<(String, toml::Table)> {
        let step = &self.steps[index];
        let implied = self.design.implied_set(&step.set);
        let mut changes = vec![(format!("step.{index}"), implied), (format!("step.{index}.set"), step.set.clone())];
        if step.kind != StepKind::Training {
            changes.extend(self.design.changes(condition).map(|(key, table)| (key, table.clone())));
        }
        changes
    }

    /// The scene under each condition; for training, under none.
    fn scene_versions(&self, index: usize, document: &Document) -> Checked<Vec<Arc<Scene>>> {
        let step = &self.steps[index];
        let conditions = if step.kind == StepKind::Training { 1 } else { self.design.condition_count() };
        let version = |condition| {
            let changes = self.changes(index, condition);
            let tables: Vec<_> = changes.iter().map(|(_, table)| table).collect();
            let scene = Scene::changed(document, &tables).map_err(|mut problem| {
                // Blame the first table that the scene cannot take.
                let spoils = |count: &usize| Scene::changed(document, &tables[..=*count]).is_err();
                let culprit = (0..tables.len()).find(spoils).unwrap_or(0);
                problem.message = format!("{} (`{}` of {})", problem.message, problem.key, document.source.stem());
                problem.under(&changes[culprit].0)
            })?;
            // A list's rows are checked, in the place of the defaults that they replace.
            if step.list.is_none() {
                check_scene(step, &scene).map_err(|problem| problem.under(format!("step.{index}")))?;
            }
            Ok(Arc::new(scene))
        };
        let versions: Vec<_> = (0..conditions).map(version).collect::<Checked<_>>()?;
        for name in step.draw.keys() {
            let is_a_factor = differ_in(&versions, name);
            let message = format!("the conditions differ in `{name}`, and drawing it would undo that");
            require(!is_a_factor, format!("step.{index}.draw.{name}"), message, "remove it here, or from the levels")?;
        }
        Ok(versions)
    }

    fn warn_of_twins(&mut self, versions: &[Arc<Scene>]) {
        let mut seen = BTreeMap::new();
        let mut numbered = versions.iter().enumerate();
        let twins = numbered.find_map(|(index, scene)| Some((seen.insert(format!("{scene:?}"), index)?, index)));
        if let Some((one, other)) = twins {
            let one = self.design.name(one);
            let other = self.design.name(other);
            let scene = &versions[0].name;
            self.warnings.push(format!("`{one}` and `{other}` are the same in `{scene}`. Is a `set` missing?"));
        }
    }
}

fn differ_in(versions: &[Arc<Scene>], variable: &str) -> bool {
    versions
        .iter()
        .any(|scene| scene.experiment.variables.get(variable) != versions[0].experiment.variables.get(variable))
}
