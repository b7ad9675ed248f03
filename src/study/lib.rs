//! Studies: the design in a file, each participant's plan, and the session as a state machine.

mod as_run;
mod balance;
pub mod dealer;
mod deck;
mod design;
pub mod entry;
mod fits;
pub mod form;
pub mod item;
pub mod meanings;
mod order;
mod order_table;
pub mod page;
pub mod plan;
pub mod progress;
mod protocol;
pub mod rehearsal;
pub mod review;
pub mod room;
mod schema;
pub mod session;
mod step;
pub mod storage;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use assets::source::{Document, Kind, Source, decode};
use base::check::{Checked, Problem, check_range, require};
use base::locomotion::AllowedLocomotion;
use base::preset::Preset;
use design::{Design, Factor};
pub use order::Order;
use order_table::OrderTable;
use page::PanelSettings;
pub use protocol::Protocol;
use scene::{Scene, resolve_character};
pub use schema::json_schema;
pub use step::{Step, StepKind};
pub use wording::Wording;

/// A study: its conditions, and the steps that each participant goes through. The name of the file names the data
/// folder of the study, and paths in the file start from its folder. The file may have up to 2 MB, and a session up to
/// 2,000 trials.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Copresence study", extend("required" = ["step"]))]
struct File {
    /// The title of the study. Only the operator sees it. The default is the name of the file.
    #[schemars(skip_serializing_if = "String::is_empty")]
    title: String,
    /// A whole number that decides the random sequence of orders and groups, and which character plays which agent. The
    /// option `--seed` overrides it.
    seed: u64,
    /// A .ttf, .otf or .ttc file that is used before the built-in font. The built-in font covers Latin, Greek,
    /// Cyrillic, Hebrew and Arabic, among others, so you need this only for other scripts.
    #[schemars(skip_serializing_if = "Option::is_none")]
    font: Option<PathBuf>,
    /// The characters that play the agents in scenes that name no characters of their own. Without this key, the
    /// default cast is used.
    #[schemars(skip_serializing_if = "Vec::is_empty")]
    cast: Vec<String>,
    /// What the agents take as the direction of the participant's gaze.
    #[schemars(extend("default" = "head"))]
    gaze: Gaze,
    /// The picture quality of every trial: `"high"`, `"medium"` or `"low"`. It is the same for all conditions and
    /// participants.
    quality: Preset,
    /// The ways of getting around that are allowed besides real walking. List any of `"teleport"`, `"snap-turn"`
    /// (turning in steps of 30 degrees), `"smooth"` (moving with the stick, at up to 1.4 m/s) and `"reset"` (turning
    /// round at the edge of the room). By default none is allowed. Explain the controls in your instructions, because
    /// the program does not.
    #[schemars(extend("default" = []))]
    locomotion: AllowedLocomotion,
    /// The size and position of the panel that shows instructions and questions.
    panel: PanelSettings,
    /// Replaces the program's own words to the participant, for example to translate them: `next = "Weiter"`.
    wording: Wording,
    /// The factors (independent variables) of the study. The levels of all factors are crossed to give the conditions,
    /// which have names such as `atom+near`. There may be up to 128 conditions. Participants never see the name of a
    /// condition.
    factor: Vec<Factor>,
    /// The steps of a session, which run from top to bottom. A study has 1 to 500 steps.
    #[schemars(length(min = 1, max = 500))]
    step: Vec<Step>,
}

/// What the agents take as the direction of the participant's gaze.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Gaze {
    /// The agents use the direction in which the head faces.
    #[default]
    Head,
    /// The agents use the eye tracker of the headset whenever it gives a valid sample. At other times, such as during a
    /// blink, they use the direction of the head. The operator is warned if there is no eye tracker.
    Eyes,
}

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
    pub tables: Vec<Source>,
    pub warnings: Vec<String>,
    locomotion: AllowedLocomotion,
    design: Design,
    steps: Vec<Step>,
    /// By step: each of its scenes under each condition.
    scenes: Vec<Vec<Vec<Arc<Scene>>>>,
    order_tables: BTreeMap<usize, OrderTable>,
    /// The groups that participants take in turn, if an order file names them. Else they are dealt.
    rota: Option<Vec<usize>>,
}

impl Study {
    const MOST_STEPS: usize = 500;
    const MOST_TRIALS: usize = 2000;

    pub fn open(reference: &Path) -> Result<Self> {
        Self::from_source(Source::open(Kind::Study, reference, Path::new(""))?)
    }

    pub fn from_source(source: Source) -> Result<Self> {
        let document = Document::parse(source)?;
        let folder = document.source.folder().to_owned();
        let table = fits::anchored(&document.table, &folder);
        let (mut file, design) = Self::read(&table).map_err(|problem| document.explain(problem))?;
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
            tables: Vec::new(),
            warnings: Vec::new(),
            rota: None,
            design,
            steps: file.step,
            scenes: Vec::new(),
            order_tables: BTreeMap::new(),
        };
        study.font = file.font.map(|path| study.open_beside(Kind::Font, &path, "font")).transpose()?;
        for index in 0..study.steps.len() {
            study.load_step(index)?;
        }
        Ok(study)
    }

    fn read(table: &toml::Table) -> Checked<(File, Design)> {
        let mut file: File = decode(table.clone())?;
        file.panel.check().map_err(|problem| problem.under("panel"))?;
        let design = Design::new(std::mem::take(&mut file.factor))?;
        require(
            !file.step.is_empty(),
            "step",
            "this study has no steps",
            "add a [[step]]; `new study` writes an example",
        )?;
        check_range("step", file.step.len(), 1..=Self::MOST_STEPS)?;
        let mut trials = 0;
        for (index, step) in file.step.iter_mut().enumerate() {
            let key = format!("step.{index}");
            step.complete(&table["step"][index], &design, &file.wording).map_err(|problem| problem.under(&key))?;
            trials += step.trial_count();
            require(
                trials <= Self::MOST_TRIALS,
                key,
                format!("a session would have {trials} trials"),
                format!("the limit is {}: use fewer conditions or repetitions", Self::MOST_TRIALS),
            )?;
        }
        let first = file.step.iter().position(|step| step.kind != StepKind::Instructions);
        let late = |&index: &usize| file.step[index].kind == StepKind::Consent && Some(index) != first;
        if let Some(index) = (0..file.step.len()).find(late) {
            let help = "nothing may be recorded before consent: ask once, after instructions at most";
            return Err(Problem::new(format!("step.{index}"), "consent comes too late", help));
        }
        Ok((file, design))
    }

    /// With another seed than its file's, if one is given.
    pub fn seeded(self, seed: Option<u64>) -> Self {
        Self { seed: seed.unwrap_or(self.seed), ..self }
    }

    pub fn explain(&self, problem: Problem) -> anyhow::Error {
        self.documents[0].explain(problem)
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
            self.documents.extend(is_new.then_some(document));
        }
        self.scenes.push(scenes);
        let mixed = self.steps[index].mixed_subscale();
        self.warnings.extend(mixed.map(|name| format!("the subscale `{name}` adds up items with different ranges")));
        match self.steps[index].order.clone() {
            Order::Table(path) => self.load_orders(index, &path),
            _ => Ok(()),
        }
    }

    fn load_orders(&mut self, index: usize, path: &Path) -> Result<()> {
        let key = format!("step.{index}.order");
        let source = self.open_beside(Kind::Table, path, &key)?;
        let names: Vec<_> = self.scenes[index].iter().map(|versions| versions[0].name.as_str()).collect();
        let table = OrderTable::read(&source, &names, &self.design, &self.steps[index])?;
        if !table.groups.is_empty() {
            if self.order_tables.values().any(|other| !other.groups.is_empty() && other.groups != table.groups) {
                let help = "give each participant the same between levels in both";
                return Err(self.explain(Problem::new(
                    key,
                    "this file and an earlier one disagree on the groups",
                    help,
                )));
            }
            self.rota = Some(table.groups.clone());
        }
        self.warnings
            .extend(table.imbalance(&self.design).map(|why| format!("`{}` is unbalanced: {why}", path.display())));
        self.order_tables.insert(index, table);
        self.tables.push(source);
        Ok(())
    }

    /// The scene under each condition; for training, under none.
    fn scene_versions(&self, index: usize, document: &Document) -> Checked<Vec<Arc<Scene>>> {
        let step = &self.steps[index];
        let conditions = if step.kind == StepKind::Training { 1 } else { self.design.condition_count() };
        let reserve = self.design.reserve(&step.set);
        let version = |condition| {
            let mut changes = vec![(format!("step.{index}"), &reserve), (format!("step.{index}.set"), &step.set)];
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
            require(
                step.end.within_m.is_none() || scene.target().is_some(),
                format!("step.{index}.end"),
                format!("trials end near the target, but the scene `{}` has none", scene.name),
                "set `target` under [user] in the scene, or end on `after_s`, `area` or `choice`",
            )?;
            require(
                step.end.placement.is_none() || scene.guide.is_some() && !scene.exhibits.is_empty(),
                format!("step.{index}.end"),
                format!("there is no guide to place at an exhibit in `{}`", scene.name),
                "give the scene a [guide] and an [[exhibit]]",
            )?;
            require(
                !step.end.game || scene.game.is_some(),
                format!("step.{index}.end"),
                format!("trials end with the game, but the scene `{}` has none", scene.name),
                "give the scene a [game], or end on `after_s`, `area` or `choice`",
            )?;
            require(
                step.review.is_none() || scene.sidekick.is_some(),
                format!("step.{index}.review"),
                format!("there is no dog in `{}` whose reactions could be reviewed", scene.name),
                "give the scene a [sidekick], or remove `review`",
            )?;
            let start = scene.user.position;
            let is_near = |(near_m, target): (f32, usize)| scene.agents[target].position.distance(start) <= near_m;
            require(
                !step.end.within_m.zip(scene.target()).is_some_and(is_near)
                    && !step.end.area.iter().any(|area| area.contains(start)),
                format!("step.{index}.end"),
                format!("trials in `{}` would end as they begin", scene.name),
                "the start tile has to lie outside `area`, and further from the target than `within_m`",
            )?;
            Ok(Arc::new(scene))
        };
        (0..conditions).map(version).collect()
    }

    fn warn_of_twins(&mut self, versions: &[Arc<Scene>]) {
        let mut seen = BTreeMap::new();
        let mut numbered = versions.iter().enumerate();
        let twins = numbered.find_map(|(index, scene)| Some((seen.insert(format!("{scene:?}"), index)?, index)));
        if let Some((one, other)) = twins {
            let (one, other, scene) = (self.design.name(one), self.design.name(other), &versions[0].name);
            self.warnings.push(format!("`{one}` and `{other}` are the same in `{scene}`. Is a `set` missing?"));
        }
    }

    fn locomotion<'a>(&'a self, step: &'a Step) -> &'a AllowedLocomotion {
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
        let text = |table: &OrderTable| serde_json::to_string(table).unwrap_or_default();
        self.order_tables.iter().map(move |(&step, table)| (step, text(table)))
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
