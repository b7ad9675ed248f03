//! `bench fit`: joint's parameters, from recorded walks and from scripted ones that `bench intent` does not report.

mod glancers;
mod search;

use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Table;
use super::recorded::{self, RecordedWalk, TimedWalk, Verdict};
use base::clock::TICK_HZ;
use base::seed;
use glancers::Exercise;
use scene::parameters::joint::Parameters;
use sim::intent::joint::{Joint, STEP_TICKS};

const MOST_HOURS: usize = 5;
/// What a false agent and a target that is not held cost, in seconds of delay.
const FALSE_AGENT_S: f32 = 5.0;
const NOT_HELD_S: f32 = 4.0;
/// What it costs to take every parameter to e times its default. It keeps a fit to few walks near the defaults.
const STRAYING_S: f32 = 40.0;
const FOLDS: usize = 2;

/// A parameter's name, its least and most, and where it is.
type Knob = (&'static str, f32, f32, fn(&mut Parameters) -> &mut f32);
const KNOBS: &[Knob] = &[
    ("release", 0.05, 0.7, |it| &mut it.release),
    ("take_up_hz", 0.02, 10.0, |it| &mut it.take_up_hz),
    ("give_up_hz", 0.01, 10.0, |it| &mut it.give_up_hz),
    ("gaze_smoothing_s", 0.05, 0.15, |it| &mut it.gaze_smoothing_s),
    ("stare_s", 0.15, 3.0, |it| &mut it.stare_s),
    ("steady_deg", 0.2, 60.0, |it| &mut it.steady_deg),
    ("gaze_spread_deg", 1.0, 20.0, |it| &mut it.gaze_spread_deg),
    ("walking_gaze_width_m", 0.03, 1.0, |it| &mut it.walking_gaze_width_m),
    ("glancing", 0.02, 1.0, |it| &mut it.glancing),
    ("idle_gaze", 0.005, 0.8, |it| &mut it.idle_gaze),
    ("gaze_weight_hz", 0.1, 30.0, |it| &mut it.gaze_weight_hz),
    ("standing_gaze_weight_hz", 1.0, 60.0, |it| &mut it.standing_gaze_weight_hz),
    ("course_speed_power", 0.1, 2.5, |it| &mut it.course_speed_power),
    ("oncoming_weight", 0.01, 5.0, |it| &mut it.oncoming_weight),
    ("course_smoothing_s", 0.2, 6.0, |it| &mut it.course_smoothing_s),
    ("course_spread_deg", 0.5, 20.0, |it| &mut it.course_spread_deg),
    ("straying", 0.05, 1.0, |it| &mut it.straying),
    ("curving", 0.1, 1.0, |it| &mut it.curving),
    ("idle_course", 0.01, 0.9, |it| &mut it.idle_course),
    ("course_weight_hz", 1.0, 100.0, |it| &mut it.course_weight_hz),
    ("near_m", 0.5, 5.0, |it| &mut it.near_m),
    ("sway_mps", 0.01, 0.2, |it| &mut it.sway_mps),
    ("half_dwell_s", 0.1, 30.0, |it| &mut it.half_dwell_s),
    ("dwell_spread_deg", 1.0, 20.0, |it| &mut it.dwell_spread_deg),
    ("far_take_up", 0.01, 1.0, |it| &mut it.far_take_up),
    ("far_doubt_hz", 0.05, 300.0, |it| &mut it.far_doubt_hz),
    ("far_gaze_weight_hz", 0.1, 600.0, |it| &mut it.far_gaze_weight_hz),
    ("far_speed_power", 0.05, 3.0, |it| &mut it.far_speed_power),
    ("far_course_weight_hz", 0.5, 600.0, |it| &mut it.far_course_weight_hz),
    ("far_course_spread_deg", 0.5, 30.0, |it| &mut it.far_course_spread_deg),
];

fn logarithms(parameters: &Parameters) -> Vec<f32> {
    KNOBS.iter().map(|(.., knob)| knob(&mut parameters.clone()).ln()).collect()
}

/// The search is over logarithms, as every knob is a positive rate, time or share.
fn parameters(logs: &[f32]) -> Parameters {
    let mut parameters = Parameters::default();
    for ((_, least, most, knob), log) in KNOBS.iter().zip(logs) {
        *knob(&mut parameters) = log.exp().clamp(*least, *most);
    }
    parameters
}

fn walk_cost(timed: &TimedWalk, parameters: &Parameters) -> f32 {
    let score = timed.walk.judge(&mut Joint::new(parameters.clone(), timed.walk.agents()));
    let missing_s = timed.delay_s(&score).map_or(0.0, |delay_s| delay_s + NOT_HELD_S * f32::from(!score.is_held));
    FALSE_AGENT_S * score.false_agents() + missing_s
}

struct Search {
    exercises: Vec<Exercise>,
    rounds: u32,
    seed: u64,
}

impl Search {
    fn cost(&self, walks: &[&TimedWalk], parameters: &Parameters) -> f32 {
        let recorded: f32 = walks.iter().map(|walk| walk_cost(walk, parameters)).sum();
        recorded / walks.len().max(1) as f32 + self.exercises.iter().map(|it| it.cost(parameters)).sum::<f32>()
    }

    /// Starts from the defaults, and keeps them if it finds nothing better.
    fn fit(&self, walks: &[&TimedWalk]) -> Parameters {
        let defaults = logarithms(&Parameters::default());
        let cost = |logs: &[f32]| {
            let strayed = logs.iter().zip(&defaults).map(|(log, default)| (log - default).powi(2)).sum::<f32>();
            self.cost(walks, &parameters(logs))
                + STRAYING_S * strayed / KNOBS.len() as f32 / walks.len().max(100) as f32
        };
        let found = search::minimise(cost, defaults.clone(), 0.15, self.rounds, &mut seed::stream(self.seed, "fit"));
        parameters(if cost(&found) < cost(&defaults) { &found } else { &defaults })
    }
}

pub struct Fit {
    pub parameters: Parameters,
    pub tables: Vec<Table>,
    pub walks: usize,
    pub walkers: usize,
}

impl Fit {
    /// What a scene's `joint.fit` reads.
    pub fn file_text(&self, note: &str) -> String {
        let line = |(name, .., knob): &Knob| format!("{name} = {:.4}\n", knob(&mut self.parameters.clone()));
        format!("# {note}\n[joint]\n{}", KNOBS.iter().map(line).collect::<String>())
    }
}

/// Each walk that there is to judge, with few enough frames to search with.
fn thinned(walks: &[RecordedWalk]) -> Result<Vec<(&RecordedWalk, TimedWalk)>> {
    let (mut kept, mut frames) = (Vec::new(), 0);
    for batch in walks.chunks(64) {
        let thin = |timed: TimedWalk| TimedWalk {
            walk: timed.walk.thinned(STEP_TICKS, Parameters::default().candidate_range_m),
            ..timed
        };
        let read: Vec<_> = batch.par_iter().map(|walk| (walk.read)().map(|timed| timed.map(thin))).collect();
        for (walk, timed) in batch.iter().zip(read) {
            let Some(timed) = timed? else { continue };
            frames += timed.walk.frames.len();
            kept.push((walk, timed));
        }
        ensure!(
            frames * STEP_TICKS <= MOST_HOURS * 3600 * TICK_HZ as usize,
            "the walks last over {MOST_HOURS} hours, which is the limit for a fit. Give fewer"
        );
    }
    ensure!(walks.is_empty() || !kept.is_empty(), recorded::NO_APPROACH);
    Ok(kept)
}

/// Fits to half of the walkers, judges on the others, and changes over.
fn cross_validation(search: &Search, walks: &[(&RecordedWalk, TimedWalk)], walkers: &[&str]) -> Result<Table> {
    let fold_of = |walk: &RecordedWalk| walkers.partition_point(|walker| *walker < &walk.walker[..]) % FOLDS;
    let without =
        |fold| -> Vec<_> { walks.iter().filter(|(walk, _)| fold_of(walk) != fold).map(|(_, it)| it).collect() };
    let fits: Vec<_> = (0..FOLDS).map(|fold| search.fit(&without(fold))).collect();
    let mut judged = Vec::new();
    for (walk, _) in walks {
        let Some(timed) = (walk.read)()? else { continue };
        let verdicts = [&Parameters::default(), &fits[fold_of(walk)]].map(|it| Verdict::of_joint(&timed, it));
        judged.push((&walk.set[..], verdicts.into()));
    }
    let mut table = recorded::table(
        "held-out",
        "The defaults, and a fit to other walkers than those judged",
        &["set", "parameters"],
    );
    recorded::add_rows(&mut table, &[&["default"], &["fitted"]], &judged);
    Ok(table)
}

/// With no recorded walks, it fits to the scripted ones alone.
pub fn run(walks: &[RecordedWalk], seeds: Range<u64>, rounds: u32) -> Result<Fit> {
    let walks = thinned(walks)?;
    let mut walkers: Vec<_> = walks.iter().map(|(walk, _)| &walk.walker[..]).collect();
    walkers.sort_unstable();
    walkers.dedup();
    let search = Search { exercises: glancers::exercises(seeds.clone())?, rounds, seed: seeds.start };
    let all: Vec<_> = walks.iter().map(|(_, timed)| timed).collect();
    let both = [Parameters::default(), search.fit(&all)];
    let mut table = Table::new("fit", "Joint's parameters, and their cost", &["key"], &["default", "fitted"]);
    for (name, .., knob) in KNOBS {
        table.add(&[name], both.clone().map(|mut it| Some(f64::from(*knob(&mut it)))));
    }
    table.add(&["cost"], both.each_ref().map(|it| Some(f64::from(search.cost(&all, it)))));
    let mut tables = vec![table];
    if walkers.len() >= FOLDS {
        tables.push(cross_validation(&search, &walks, &walkers)?);
    }
    let [_, parameters] = both;
    Ok(Fit { parameters, tables, walks: walks.len(), walkers: walkers.len() })
}
