//! `bench fit`: joint's parameters by the cross-entropy method, on walks that `bench intent` does not report.

use std::ops::Range;

use anyhow::Result;

use super::stroller::Habits;
use super::walk::{Walk, WalkScore};
use super::{Table, layouts, mean};
use base::seed;
use scene::Scene;
use scene::parameters::intent::IntentKind;
use scene::parameters::joint::Parameters;
use sim::intent::joint::Joint;

/// Added to every seed, to keep clear of those that are reported.
const SEED_OFFSET: u64 = 1 << 32;
const CANDIDATES: usize = 32;
const KEPT: usize = 8;

/// A parameter's name, its least and most, and where it is.
type FittedParameter = (&'static str, f32, f32, fn(&mut Parameters) -> &mut f32);
const KNOBS: [FittedParameter; 20] = [
    ("release", 0.05, 0.7, |it| &mut it.release),
    ("hold_s", 0.1, 0.6, |it| &mut it.hold_s),
    ("take_up_hz", 0.02, 4.0, |it| &mut it.take_up_hz),
    ("give_up_hz", 0.05, 4.0, |it| &mut it.give_up_hz),
    ("gaze_smoothing_s", 0.05, 0.6, |it| &mut it.gaze_smoothing_s),
    ("gaze_spread_deg", 4.0, 20.0, |it| &mut it.gaze_spread_deg),
    ("glancing", 0.02, 1.0, |it| &mut it.glancing),
    ("looking_ahead", 0.01, 1.0, |it| &mut it.looking_ahead),
    ("idle_gaze", 0.02, 0.8, |it| &mut it.idle_gaze),
    ("gaze_weight_hz", 1.0, 30.0, |it| &mut it.gaze_weight_hz),
    ("standing_gaze_weight_hz", 1.0, 30.0, |it| &mut it.standing_gaze_weight_hz),
    ("course_smoothing_s", 0.1, 0.8, |it| &mut it.course_smoothing_s),
    ("course_spread_deg", 2.0, 20.0, |it| &mut it.course_spread_deg),
    ("straying", 0.05, 1.0, |it| &mut it.straying),
    ("giving_way", 0.05, 1.0, |it| &mut it.giving_way),
    ("curving", 0.1, 1.0, |it| &mut it.curving),
    ("curve_deg", 10.0, 60.0, |it| &mut it.curve_deg),
    ("stare_s", 0.3, 3.0, |it| &mut it.stare_s),
    ("idle_course", 0.05, 0.9, |it| &mut it.idle_course),
    ("course_weight_hz", 1.0, 50.0, |it| &mut it.course_weight_hz),
];

/// Walks of one kind, and what a second of delay, a false agent and a false second each cost on them.
struct TrainingWalks {
    walks: Vec<Walk>,
    prices: [f32; 3],
}

fn exercises(seeds: Range<u64>) -> Result<Vec<TrainingWalks>> {
    let papers = ["standing-agents", "crossing-flow", "antipodal-circle"].map(Scene::built_in);
    let papers = papers.into_iter().collect::<Result<Vec<_>>>()?;
    let open =
        |seed| papers.get(seed as usize % 4).map_or_else(|| layouts::throng(seed), |it| layouts::shaken(it, seed));
    let exercise = |each: u64, prices, walk: &dyn Fn(u64) -> Walk| {
        let seeds = SEED_OFFSET + seeds.start * each..SEED_OFFSET + seeds.end * each;
        let noisy = |seed| walk(seed).with_gaze_noise([0.0, 4.0, 10.0][seed as usize % 3], 0.25);
        TrainingWalks { walks: seeds.map(noisy).collect(), prices }
    };
    let at = |speed_mps, seed| Habits { speed_mps, ..Habits::lifelike(seed) };
    let swaying = |seed| Habits { body_sway_m: 0.05, head_sway_deg: 12.0, ..at(0.3 + seed::unit(seed, "pace"), seed) };
    Ok(vec![
        exercise(8, [1.5, 4.0, 0.0], &|seed| Walk::to_target(&open(seed), seed, Habits::lifelike(seed))),
        exercise(2, [0.0, 0.0, 0.08], &|seed| Walk::through(&open(seed), seed, Habits::lifelike(seed))),
        exercise(6, [1.0, 0.5, 0.0], &|seed| Walk::to_target(&layouts::tight(seed), seed, Habits::lifelike(seed))),
        exercise(4, [1.0, 0.5, 0.0], &|seed| Walk::to_target(&layouts::tight(seed), seed, Habits::curving(seed))),
        exercise(4, [0.7, 0.7, 0.0], &|seed| Walk::to_target(&layouts::tight(seed), seed, swaying(seed))),
        exercise(2, [1.0, 0.0, 0.0], &|seed| {
            Walk::changing_target(&layouts::arc(seed, 7.0), seed, Habits::lifelike(seed))
        }),
        exercise(2, [0.7, 0.0, 0.0], &|seed| Walk::changing_target(&layouts::arc(seed, 3.5), seed, at(0.0, seed))),
        exercise(1, [0.3, 0.5, 0.0], &|seed| Walk::to_target(&layouts::arc(seed, 4.0), seed, at(0.3, seed))),
    ])
}

fn cost(exercises: &[TrainingWalks], judge: impl Fn(&Walk) -> WalkScore) -> f64 {
    let of_exercise = |TrainingWalks { walks, prices: [delay, agent, second] }: &TrainingWalks| {
        let verdicts = walks.iter().map(&judge);
        mean(
            verdicts
                .map(|it| delay * it.detection_s() + agent * it.false_intervals_s.len() as f32 + second * it.false_s),
        )
    };
    exercises.iter().filter_map(of_exercise).sum()
}

/// The search is over logarithms, as every knob is a positive rate, time or share.
fn parameters(logs: &[f32; KNOBS.len()]) -> Parameters {
    let mut parameters = Parameters::default();
    KNOBS.iter().zip(logs).for_each(|((.., knob), log)| *knob(&mut parameters) = log.exp());
    parameters
}

/// Starts from today's defaults.
pub fn run(seeds: Range<u64>, rounds: u32) -> Result<Vec<Table>> {
    let (exercises, mut chance) = (exercises(seeds.clone())?, seed::stream(seeds.start, "fit"));
    let cost_of =
        |parameters| cost(&exercises, |walk| walk.judge(&mut Joint::new(parameters, walk.scene.agents.len())));
    let defaults = KNOBS.map(|(.., knob)| *knob(&mut Parameters::default()));
    let (mut means, mut deviations) = (defaults.map(f32::ln), [0.4; KNOBS.len()]);
    for _ in 0..rounds {
        let mut draw = |index: usize| {
            let (_, least, most, _) = KNOBS[index];
            (means[index] + deviations[index] * seed::normal(&mut chance)).clamp(least.ln(), most.ln())
        };
        let candidates = (0..CANDIDATES).map(|_| std::array::from_fn(&mut draw));
        let mut ranked: Vec<_> = candidates.map(|logs| (cost_of(parameters(&logs)), logs)).collect();
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        for index in 0..KNOBS.len() {
            let best = || ranked[..KEPT].iter().map(|(_, logs)| logs[index]);
            // Measured from the old mean, so that a knob on the move keeps its stride.
            let variance = best().map(|log| (log - means[index]).powi(2)).sum::<f32>() / KEPT as f32;
            deviations[index] = (0.7 * deviations[index].powi(2) + 0.3 * variance).sqrt();
            means[index] = best().sum::<f32>() / KEPT as f32;
        }
    }
    let mut table =
        Table::new("fit", "Joint's parameters, and their cost less ATOM's", &["key"], &["default", "fitted"]);
    for (((name, ..), default), log) in KNOBS.iter().zip(defaults).zip(means) {
        table.add(&[name], [default, log.exp()].map(|value| Some(f64::from(value))));
    }
    let atom = cost(&exercises, |walk| walk.judge(&mut *sim::intent::build(IntentKind::Atom, &walk.scene)));
    table.add(&["cost"], [Parameters::default(), parameters(&means)].map(|it| Some(cost_of(it) - atom)));
    Ok(vec![table])
}
