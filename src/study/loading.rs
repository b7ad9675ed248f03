//! Opens a study's file, and the scenes, order files and font that it names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::counterbalancing::Counterbalancing;
use crate::extensions::EXTENSIONS;
use crate::file::StudyFile;
use crate::order_file::OrderFile;
use crate::step::{Step, StepKind};
use crate::{Study, extra_files, meanings};
use assets::source::{Document, Kind, Source};
use base::check::{Checked, Problem, require};
use scene::{Scene, resolve_character};

impl Study {
    pub fn open(reference: &Path) -> Result<Self> {
        Self::from_source(Source::open(Kind::Study, reference, Path::new(""))?)
    }

    pub fn from_source(source: Source) -> Result<Self> {
        let document = Document::parse(source)?;
        let folder = document.source.folder().to_owned();
        let table = extra_files::with_absolute_paths(&document.table, &folder);
        let (mut file, design) = StudyFile::read(&table).map_err(|problem| document.explain(problem))?;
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
            order_sources: Vec::new(),
            extra_files: Vec::new(),
            warnings: Vec::new(),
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
        study.extra_files = extra_files::of_scenes(study.scenes().map(|(scene, _)| &**scene));
        Ok(study)
    }

    fn open_beside(&self, kind: Kind, reference: &Path, key: &str) -> Result<Source> {
        Source::open(kind, reference, self.documents[0].source.folder()).map_err(|error| {
            self.explain(Problem::new(key, format!("{error:#}"), "a path starts from the study file's folder"))
        })
    }

    fn load_step(&mut self, index: usize) -> Result<()> {
        let mut scenes: Vec<Vec<Arc<Scene>>> = Vec::new();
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
                self.documents.push(document);
            }
        }
        self.scenes.push(scenes);
        let mixed = self.steps[index].mixed_subscale();
        self.warnings.extend(mixed.map(|name| format!("the subscale `{name}` adds up items with different ranges")));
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
                "set the variable in the levels of a factor, or rename the column",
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
        self.order_sources.push(source);
        Ok(())
    }

    /// The scene under each condition; for training, under none.
    fn scene_versions(&self, index: usize, document: &Document) -> Checked<Vec<Arc<Scene>>> {
        let step = &self.steps[index];
        let conditions = if step.kind == StepKind::Training { 1 } else { self.design.condition_count() };
        let implied = self.design.implied_set(&step.set);
        let version = |condition| {
            let mut changes = vec![(format!("step.{index}"), &implied), (format!("step.{index}.set"), &step.set)];
            if step.kind != StepKind::Training {
                changes.extend(self.design.changes(condition));
            }
            let tables: Vec<_> = changes.iter().map(|(_, table)| *table).collect();
            let scene = Scene::changed(document, &tables).map_err(|mut problem| {
                // Blame the first table that the scene cannot take.
                let spoils = |count: &usize| Scene::changed(document, &tables[..=*count]).is_err();
                let culprit = (0..tables.len()).find(spoils).unwrap_or(0);
                problem.message = format!("{} (`{}` of {})", problem.message, problem.key, document.source.stem());
                problem.under(&changes[culprit].0)
            })?;
            let checked = check_scene(step, &scene).and_then(|()| check_experiment(step, &scene));
            checked.map_err(|problem| problem.under(format!("step.{index}")))?;
            Ok(Arc::new(scene))
        };
        let versions: Vec<_> = (0..conditions).map(version).collect::<Checked<_>>()?;
        for name in step.draw.keys() {
            let value = |scene: &Scene| scene.experiment.variables.get(name).cloned();
            let is_a_factor = versions.iter().any(|scene| value(scene) != value(&versions[0]));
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

/// Whether the step's trials can be run, and can end, in this scene.
fn check_scene(step: &Step, scene: &Scene) -> Checked {
    let end = step.end.in_scene(scene);
    require(
        !end.needs_a_target() || scene.target().is_some(),
        "end",
        format!("trials end near the target, but the scene `{}` has none", scene.name),
        "set `target` under [user] in the scene, give it a rule with `do = \"end\"`, or end on `after_s`, `area` or `choice`",
    )?;
    for extension in EXTENSIONS {
        extension.check_scene(step, scene)?;
    }
    let start = scene.user.position;
    let is_near = |(near_m, target): (f32, usize)| scene.agents[target].position.distance(start) <= near_m;
    require(
        !end.within_m.zip(scene.target()).is_some_and(is_near)
            && !end.area.as_ref().is_some_and(|area| area.contains(start)),
        "end",
        format!("trials in `{}` would end as they begin", scene.name),
        "the start tile has to lie outside `area`, and further from the target than `within_m`",
    )
}

/// Whether the scene's rules can fire with any drawn values, and its measures can have their columns.
fn check_experiment(step: &Step, scene: &Scene) -> Checked {
    let in_scene = |key: &str, problem: Problem| {
        Problem::new(key, format!("{} (`{}` of {})", problem.message, problem.key, scene.name), problem.help)
    };
    let taken = crate::storage::built_in_names();
    if let Some(measure) = scene.experiment.measures.iter().find(|it| taken.contains(&&it.id.to_lowercase()[..])) {
        let message =
            format!("the measure `{}` of {} has the name of a column that every trial has", measure.id, scene.name);
        return Err(Problem::new("scenes", message, "rename the measure"));
    }
    let end_s = step.end.after_s.map(|after_s| after_s as f32);
    if step.draw.is_empty() {
        return scene.check_rules_can_fire(end_s).map_err(|problem| in_scene("end", problem));
    }
    // All at one end of their ranges, and each alone at the other.
    let alone = step.draw.keys().map(|name| Some(name.as_str())).chain([None]);
    for (alone, is_most) in alone.flat_map(|alone| [(alone, false), (alone, true)]) {
        let drawn = scene.with_drawn(&step.drawn(|name| f32::from(is_most != (Some(name) == alone))));
        drawn.and_then(|scene| scene.check_rules_can_fire(end_s)).map_err(|problem| in_scene("draw", problem))?;
    }
    Ok(())
}
