//! `bench intent --walks`: the models of intent on walks that people really made.

mod folder;
mod trial_files;

use anyhow::Result;
use rayon::prelude::*;

use super::walk::{Walk, WalkScore};
use super::{Table, mean};
use scene::parameters::intent::IntentKind;
use scene::parameters::joint::Parameters;
use sim::intent::joint::Joint;

pub use folder::{INDEX, read_folder};
pub use trial_files::approach_in;

/// A target that is never detected counts as detected this long after the arrival.
const MISSED_S: f32 = 2.0;
const MODELS: [(&str, IntentKind); 3] =
    [("pedvr", IntentKind::Pedvr), ("atom", IntentKind::Atom), ("joint", IntentKind::Joint)];

/// A walk, with the time at which the walker set off.
#[derive(Clone)]
pub struct TimedWalk {
    pub walk: Walk,
    pub start_s: f32,
}

impl TimedWalk {
    /// From setting off until the target first inferred interaction. None if nobody was meant.
    pub(crate) fn delay_s(&self, score: &WalkScore) -> Option<f32> {
        self.walk.target.map(|_| score.detected_s.unwrap_or(self.walk.arrival_s + MISSED_S) - self.start_s)
    }
}

/// Reads a walk when it is needed, as a whole study's do not fit in memory. None if it has no walk to judge.
pub type Reader = Box<dyn Fn() -> Result<Option<TimedWalk>> + Send + Sync>;

pub struct RecordedWalk {
    pub set: String,
    pub walker: String,
    pub read: Reader,
    /// The same walk with the eyes' direction in the place of the head's.
    pub read_with_eyes: Option<Reader>,
}

/// What one model made of one walk.
#[derive(Clone)]
pub(crate) struct Verdict {
    score: WalkScore,
    delay_s: Option<f32>,
}

impl Verdict {
    pub fn of_joint(timed: &TimedWalk, parameters: &Parameters) -> Self {
        Self::new(timed, timed.walk.judge(&mut Joint::new(parameters.clone(), timed.walk.agents())))
    }

    fn new(timed: &TimedWalk, score: WalkScore) -> Self {
        Self { delay_s: timed.delay_s(&score), score }
    }
}

pub(crate) fn table(id: &'static str, title: &str, keys: &'static [&'static str]) -> Table {
    Table::new(id, title, keys, &["walks", "false_agents", "held_pct", "detected_s", "lapses"])
}

fn figures<'a>(verdicts: impl Iterator<Item = &'a Verdict> + Clone) -> [Option<f64>; 5] {
    let aimed = || verdicts.clone().filter(|verdict| verdict.delay_s.is_some());
    [
        Some(verdicts.clone().count() as f64),
        mean(verdicts.clone().map(|verdict| verdict.score.false_agents())),
        mean(aimed().map(|verdict| 100.0 * f32::from(verdict.score.is_held))),
        mean(aimed().filter_map(|verdict| verdict.delay_s)),
        mean(aimed().map(|verdict| verdict.score.lapses as f32)),
    ]
}

/// Adds a row for each set and name. Each walk has its set, and a verdict for each name.
pub(crate) fn add_rows(table: &mut Table, names: &[&[&str]], judged: &[(&str, Vec<Verdict>)]) {
    let sets: std::collections::BTreeSet<_> = judged.iter().map(|(set, _)| *set).collect();
    for set in sets {
        for (column, name) in names.iter().enumerate() {
            let verdicts = judged.iter().filter(|(own, _)| *own == set).map(|(_, verdicts)| &verdicts[column]);
            table.add(&[&[set], *name].concat(), figures(verdicts));
        }
    }
}

/// Each model has the parameters of the walk's scene. `fit` is a further model.
pub fn run(walks: &[RecordedWalk], fit: Option<&Parameters>) -> Result<Vec<Table>> {
    let judge = |read: &Reader| -> Result<Option<Vec<Verdict>>> {
        let Some(timed) = read()? else { return Ok(None) };
        let of_model =
            |(_, kind)| Verdict::new(&timed, timed.walk.judge(&mut *sim::intent::build(kind, &timed.walk.scene)));
        Ok(Some(MODELS.map(of_model).into_iter().chain(fit.map(|fit| Verdict::of_joint(&timed, fit))).collect()))
    };
    let both = |walk: &RecordedWalk| Ok((judge(&walk.read)?, walk.read_with_eyes.as_ref().map(judge).transpose()?));
    // In order, so that the first mistake is the one told.
    let judged: Vec<Result<_>> = walks.par_iter().map(both).collect();
    let (mut by_head, mut by_both) = (Vec::new(), Vec::new());
    for (walk, verdicts) in walks.iter().zip(judged) {
        let (Some(head), eyes) = verdicts? else { continue };
        by_both.extend(eyes.flatten().map(|eyes| (&walk.set[..], [head.clone(), eyes].concat())));
        by_head.push((&walk.set[..], head));
    }
    anyhow::ensure!(!by_head.is_empty(), NO_APPROACH);
    let names: Vec<_> = MODELS.iter().map(|(name, _)| *name).chain(fit.map(|_| "joint-fit")).collect();
    let mut all = table("walks", "Each model on the recorded walks", &["set", "model"]);
    add_rows(&mut all, &names.iter().map(std::slice::from_ref).collect::<Vec<_>>(), &by_head);
    let mut eyes = table("eyes", "The head against the eyes, on the walks that have both", &["set", "gaze", "model"]);
    let pairs: Vec<_> = ["head", "eyes"].iter().flat_map(|&gaze| names.iter().map(move |&name| [gaze, name])).collect();
    add_rows(&mut eyes, &pairs.iter().map(|pair| &pair[..]).collect::<Vec<_>>(), &by_both);
    Ok([all, eyes].into_iter().filter(|table| !table.rows.is_empty()).collect())
}

pub(crate) const NO_APPROACH: &str =
    "in no trial did a participant walk up to the scene's `user.target`. Give the data of a study in which they do";
