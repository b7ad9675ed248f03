//! The steps of a study file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Deserialize;

use super::Wording;
use super::design::{Design, check_distinct};
use super::item::{Draft, Item, ItemKind};
use super::order::Order;
use super::review::{self, Review};
use assets::source::{check_keys, decode, with_slashes};
use base::check::{Checked, Problem, check_range, require};
use base::locomotion::AllowedLocomotion;
use trial::Ending;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Instructions,
    Consent,
    Demographics,
    Calibration,
    Training,
    Trials,
    Pairs,
    Questionnaire,
    Sickness,
    Break,
    Debriefing,
}

impl StepKind {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Instructions | Self::Consent | Self::Calibration | Self::Debriefing => &[],
            Self::Break => &["seconds"],
            Self::Sickness => &["stop_at"],
            Self::Demographics | Self::Questionnaire => &["item"],
            Self::Training => &["scenes", "set", "end", "locomotion", "repetitions"],
            Self::Trials => {
                &["scenes", "set", "end", "locomotion", "repetitions", "order", "conditions", "item", "review"]
            }
            Self::Pairs => &["scenes", "set", "end", "locomotion", "repetitions", "order", "pairs", "item"],
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    #[serde(rename = "type")]
    pub kind: StepKind,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub text: String,
    /// The least time that a break lasts.
    #[serde(default)]
    pub seconds: f64,
    stop_at: Option<f64>,
    #[serde(default)]
    pub scenes: Vec<PathBuf>,
    #[serde(default)]
    pub set: toml::Table,
    #[serde(default)]
    pub end: Ending,
    /// In the place of the study's.
    pub locomotion: Option<AllowedLocomotion>,
    #[serde(default = "once")]
    pub repetitions: u32,
    #[serde(default)]
    pub order: Order,
    #[serde(default)]
    conditions: Vec<String>,
    #[serde(default)]
    pairs: Vec<Vec<String>>,
    #[serde(default, rename = "item")]
    pub items: Vec<Item>,
    pub review: Option<Review>,
    /// What gets ordered within a scene: one treatment each, or the two of a pair.
    #[serde(skip)]
    pub units: Vec<Vec<usize>>,
}

fn once() -> u32 {
    1
}

impl Step {
    const MOST_ITEMS: usize = 500;

    /// Checks the step against `written`, its table in the file, and fills in its defaults.
    pub fn complete(&mut self, written: &toml::Value, design: &Design, wording: &Wording) -> Checked {
        let noun = format!("a step of type `{}`", self.kind.name());
        check_keys(written, &noun, &[&["type", "title", "text"], self.kind.keys()].concat())?;
        check_range("seconds", self.seconds, 0.0..=7200.0)?;
        self.complete_items(written, wording)?;
        match self.kind {
            StepKind::Instructions | StepKind::Consent | StepKind::Debriefing => {
                require(!self.text.trim().is_empty(), "text", "this step has nothing to read", "add `text = \"...\"`")
            }
            StepKind::Questionnaire => {
                require(!self.items.is_empty(), "item", "this step asks nothing", "add a [[step.item]]")
            }
            StepKind::Training | StepKind::Trials | StepKind::Pairs => self.complete_trials(written, design),
            StepKind::Calibration | StepKind::Break if self.text.is_empty() => {
                self.text.clone_from(if self.kind == StepKind::Break { &wording.rest } else { &wording.calibration });
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn complete_items(&mut self, written: &toml::Value, wording: &Wording) -> Checked {
        let bundled = match self.kind {
            StepKind::Demographics if self.items.is_empty() => {
                Some(include_str!("../../study/bundled/demographics.toml"))
            }
            StepKind::Sickness => Some("item = [{ id = 'sickness', type = 'sickness' }]"),
            _ => None,
        };
        let bundled = bundled.map(|text| toml::from_str(text).expect("bundled items are valid TOML"));
        let tables = bundled.as_ref().unwrap_or(written).get("item").and_then(toml::Value::as_array);
        let tables = tables.map_or(&[][..], Vec::as_slice);
        check_range("item", tables.len(), 0..=Self::MOST_ITEMS)?;
        if bundled.is_some() {
            self.items =
                tables.iter().filter_map(toml::Value::as_table).cloned().map(decode).collect::<Checked<_>>()?;
        }
        if self.kind == StepKind::Sickness {
            self.stop_at.map_or(Ok(()), |stop_at| check_range("stop_at", stop_at, 1.0..=20.0))?;
            (self.items[0].stop_at, self.items[0].text) = (self.stop_at, std::mem::take(&mut self.text));
        }
        let mut ids = BTreeSet::new();
        for (index, (item, table)) in self.items.iter_mut().zip(tables).enumerate() {
            let key = format!("item.{index}");
            check_distinct(&format!("{key}.id"), &item.id, &mut ids)?;
            item.complete(table, wording).map_err(|problem| problem.under(&key))?;
            for row in item.coded(&Draft::Blank, false).iter().filter(|row| row.item != item.id) {
                require(
                    ids.insert(row.item.to_lowercase()),
                    format!("{key}.id"),
                    format!("`{}` is used twice", row.item),
                    "rename an item",
                )?;
            }
            require(
                item.kind != ItemKind::Comparison || self.kind == StepKind::Pairs,
                format!("{key}.type"),
                "a comparison needs a pair of trials",
                "put it in a step of type `pairs`, or make it a `likert` item",
            )?;
        }
        Ok(())
    }

    fn complete_trials(&mut self, written: &toml::Value, design: &Design) -> Checked {
        require(
            !self.scenes.is_empty(),
            "scenes",
            "this step has no scene",
            "add `scenes = [\"standing-agents-room\"]`",
        )?;
        check_range("scenes", self.scenes.len(), 1..=64)?;
        check_range("repetitions", self.repetitions, 1..=1000)?;
        let help = "list the repetitions in the file, and remove this key";
        require(
            self.repetitions == 1 || !matches!(self.order, Order::Table(_)),
            "repetitions",
            "an order file lists every trial",
            help,
        )?;
        if written.get("end").is_none() {
            self.end.within_m = Some(Ending::TALKING_DISTANCE_M);
        }
        self.end.check().map_err(|problem| problem.under("end"))?;
        let ends =
            self.end.needs_a_walk() || self.end.choice || self.end.after_s.is_some() || self.end.placement.is_some();
        require(
            ends,
            "end",
            "these trials would never end",
            "give `within_m`, `after_s`, `area`, `placement`, `game = true` or `choice = true`",
        )?;
        if let Some(review) = self.review {
            review.check().map_err(|problem| problem.under("review"))?;
            let is_taken = self.items.iter().any(|item| item.id.eq_ignore_ascii_case(review::ITEM));
            require(
                !is_taken,
                "review",
                format!("its answers are called `{}`, and so is an item", review::ITEM),
                "rename the item",
            )?;
        }
        self.units = match self.kind {
            StepKind::Pairs => self.paired_units(design)?,
            StepKind::Trials => self.single_units(design)?,
            _ => {
                self.order = Order::Fixed;
                vec![vec![0]]
            }
        };
        let help = "beyond 8 there are too many orders to run: use `order = \"latin\"`";
        let longest = self.units.len().max(self.scenes.len());
        require(
            self.order != Order::Permutations || longest <= 8,
            "order",
            format!("{longest} cannot be permuted"),
            help,
        )
    }

    fn single_units(&self, design: &Design) -> Checked<Vec<Vec<usize>>> {
        if self.conditions.is_empty() {
            return Ok((0..design.treatment_count()).map(|treatment| vec![treatment]).collect());
        }
        let named = self.conditions.iter().enumerate();
        named.map(|(index, name)| Ok(vec![design.find_treatment(format!("conditions.{index}"), name)?])).collect()
    }

    fn paired_units(&self, design: &Design) -> Checked<Vec<Vec<usize>>> {
        let count = design.treatment_count();
        require(
            count > 1,
            "type",
            "a pair needs two conditions",
            "add a [[factor]] with two levels that is not `between`",
        )?;
        if self.pairs.is_empty() {
            return Ok((0..count).flat_map(|one| (one + 1..count).map(move |other| vec![one, other])).collect());
        }
        let unit = |(index, names): (usize, &Vec<String>)| match &names[..] {
            [one, other] if one != other => {
                names.iter().map(|name| design.find_treatment(format!("pairs.{index}"), name)).collect()
            }
            _ => Err(Problem::new(format!("pairs.{index}"), "this is not a pair", "name two different conditions")),
        };
        self.pairs.iter().enumerate().map(unit).collect()
    }

    /// A pair comes back in the order that names it, whichever way round it is shown.
    pub fn unit_of(&self, treatments: &[usize]) -> Option<&[usize]> {
        self.units.iter().map(Vec::as_slice).find(|unit| treatments.iter().all(|treatment| unit.contains(treatment)))
    }

    /// A subscale whose items do not share a range, if there is one.
    pub fn mixed_subscale(&self) -> Option<&String> {
        let clash =
            |one: &Item, other: &Item| one.subscale == other.subscale && (one.min, one.max) != (other.min, other.max);
        self.items
            .iter()
            .filter(|one| self.items.iter().any(|other| clash(one, other)))
            .find_map(|item| item.subscale.as_ref())
    }

    /// As the data names them.
    pub fn scene_names(&self) -> impl Iterator<Item = String> {
        self.scenes.iter().map(|scene| {
            with_slashes(scene).file_name().unwrap_or_default().to_string_lossy().trim_end_matches(".toml").into()
        })
    }

    pub fn trial_count(&self) -> usize {
        self.units.iter().map(Vec::len).sum::<usize>() * self.scenes.len() * self.repetitions as usize
    }
}
