//! `bench intent`: the ATOM paper's four benchmarks, and harder ones, under each model.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;

use super::stroller::Habits;
use super::walk::{Walk, WalkScore};
use super::{Table, layouts, mean, paper};
use scene::Scene;
use scene::parameters::intent::IntentKind;

/// How long an error of gaze lasts.
const NOISE_S: f32 = 0.25;
const NOISES_DEG: [(&str, f32); 2] = [("0deg", 0.0), ("10deg", 10.0)];
/// For each seed. A few of these walks take far longer than the rest, so that a mean over 80 is off by 0.2 s.
const TIGHT_WALKS: u64 = 100;

/// A model, and what is changed from its defaults.
type Variant = (&'static str, IntentKind, fn(&mut Scene));
const VARIANTS: [Variant; 5] = [
    ("pedvr", IntentKind::Pedvr, |_| {}),
    ("pedvr-look-30", IntentKind::Pedvr, |scene| {
        scene.pedvr.response_half_angle_deg = scene.atom.response_half_angle_deg
    }),
    ("atom-cone-60", IntentKind::Atom, |scene| scene.atom.gaze_half_angle_deg = 60.0),
    ("atom", IntentKind::Atom, |_| {}),
    ("joint", IntentKind::Joint, |_| {}),
];
const RIVALS: &[Variant] = VARIANTS.split_at(3).1;

fn judge(walk: &Walk, (_, model, change): &Variant) -> WalkScore {
    let mut scene = (*walk.scene).clone();
    change(&mut scene);
    walk.judge(&mut *sim::intent::build(*model, &scene))
}

fn false_agents(verdicts: &[WalkScore]) -> Option<f64> {
    mean(verdicts.iter().map(WalkScore::false_agents))
}

fn table_2(id: &'static str, title: &str) -> Table {
    let columns = &[
        "false_agents",
        "false_min_s",
        "false_max_s",
        "false_mean_s",
        "false_sd_s",
        "detected_s",
        "settled_s",
        "look_s",
    ];
    Table::new(id, title, &["scene", "model"], columns)
}

/// Each figure is taken for one walk, as the paper does, and averaged over the walks that have it.
fn add_scene(table: &mut Table, name: &str, walks: &[Walk]) {
    for variant in &VARIANTS {
        let verdicts: Vec<_> = walks.par_iter().map(|walk| judge(walk, variant)).collect();
        let intervals = || verdicts.iter().map(|it| &it.false_intervals_s[..]).filter(|all| !all.is_empty());
        let of_intervals = |figure: fn(&[f32]) -> f32| mean(intervals().map(figure));
        let figures = [
            false_agents(&verdicts),
            of_intervals(|all| all.iter().copied().fold(f32::MAX, f32::min)),
            of_intervals(|all| all.iter().copied().fold(0.0, f32::max)),
            of_intervals(average),
            of_intervals(|all| average(&all.iter().map(|one| (one - average(all)).powi(2)).collect::<Vec<_>>()).sqrt()),
            mean(verdicts.iter().map(WalkScore::detection_s)),
            mean(verdicts.iter().map(|verdict| verdict.settled_s.unwrap_or(verdict.duration_s))),
            mean(verdicts.iter().map(|verdict| verdict.bystander_look_s)),
        ];
        table.add(&[name, variant.0], figures);
    }
}

fn average(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

fn contest() -> Table {
    let title = "Joint against ATOM with the lifelike user, pooled, at two levels of gaze noise";
    let columns = &["false_agents", "false_s", "detected_s", "latest_s", "missed_share"];
    Table::new("contest", title, &["walks", "noise", "model"], columns)
}

/// Judges each walk as it is made, as thousands do not fit in memory.
fn add_contest(table: &mut Table, name: &str, walks: impl ParallelIterator<Item = Walk>) {
    let judge_all = |walk: Walk| {
        let scores = NOISES_DEG.map(|(_, deviation_deg)| {
            let noisy = walk.clone().with_gaze_noise(deviation_deg, NOISE_S);
            RIVALS.iter().map(|variant| judge(&noisy, variant)).collect::<Vec<_>>()
        });
        (walk.target.is_some(), scores)
    };
    let (has_target, scores): (Vec<_>, Vec<_>) = walks.map(judge_all).unzip();
    for (level, (noise, _)) in NOISES_DEG.into_iter().enumerate() {
        for (rival, variant) in RIVALS.iter().enumerate() {
            let verdicts: Vec<_> = scores.iter().map(|of_walk| of_walk[level][rival].clone()).collect();
            let aimed = || verdicts.iter().filter(|_| has_target[0]);
            let figures = [
                false_agents(&verdicts),
                mean(verdicts.iter().map(|verdict| verdict.false_s)),
                mean(aimed().map(WalkScore::detection_s)),
                aimed().map(WalkScore::detection_s).reduce(f32::max).map(f64::from),
                mean(aimed().map(|verdict| f32::from(verdict.detected_s.is_none()))),
            ];
            table.add(&[name, noise, variant.0], figures);
        }
    }
}

pub fn run(seeds: Range<u64>) -> Result<Vec<Table>> {
    let mut steady = table_2("steady", "Table 2, with the paper's steady avatar");
    let mut lifelike = table_2("lifelike", "The same with a lifelike user, who sways, glances, pauses and strays");
    let (mut aimed, mut brisk, mut aimless) = (Vec::new(), Vec::new(), Vec::new());
    let each = |walk: &(dyn Fn(u64) -> Walk + Sync)| seeds.clone().into_par_iter().map(walk).collect::<Vec<_>>();
    for (name, published) in paper::TABLE_2 {
        let scene = Scene::built_in(name)?;
        for (model, figures) in ["paper-pedvr", "paper-atom"].into_iter().zip(published) {
            steady.add(&[name, model], [&figures.map(Some)[..], &[Some(figures[5]), None]].concat());
        }
        let habits = Habits::steady();
        add_scene(&mut steady, name, &each(&|seed| Walk::to_target(&scene, seed, habits)));
        let walks = each(&|seed| Walk::to_target(&scene, seed, Habits::lifelike(seed)));
        add_scene(&mut lifelike, name, &walks);
        aimed.extend(walks);
        brisk.extend(each(&|seed| Walk::to_target(&scene, seed, Habits::brisk(seed))));
        aimless.extend(each(&|seed| Walk::through(&scene, seed, Habits::lifelike(seed))));
    }
    let mut contest = contest();
    add_contest(&mut contest, "benchmarks", aimed.into_par_iter());
    add_contest(&mut contest, "benchmarks-brisk", brisk.into_par_iter());
    add_contest(&mut contest, "no-target", aimless.into_par_iter());
    let at = |speed_mps, seed| Habits::lifelike(seed).at(speed_mps);
    let times = |walks: u64| (seeds.start * walks..seeds.end * walks).into_par_iter();
    let passing = |seed| Walk::through(&layouts::wayside(seed), seed, Habits::lifelike(seed));
    add_contest(&mut contest, "wayside", times(4).map(passing));
    let gaits: [fn(u64) -> Habits; 3] = [Habits::lifelike, Habits::brisk, Habits::curving];
    for (name, habits) in ["tight", "tight-brisk", "tight-curved"].into_iter().zip(gaits) {
        let walks = times(TIGHT_WALKS).map(|seed| Walk::to_target(&layouts::tight(seed), seed, habits(seed)));
        add_contest(&mut contest, name, walks.filter(|walk| !walk.was_given_up()));
    }
    for (name, walks) in [
        ("change-walking", each(&|seed| Walk::changing_target(&layouts::arc(seed, 7.0), seed, Habits::brisk(seed)))),
        ("change-standing", each(&|seed| Walk::changing_target(&layouts::arc(seed, 3.5), seed, at(0.0, seed)))),
        ("slow", each(&|seed| Walk::to_target(&layouts::arc(seed, 4.0), seed, at(0.3, seed)))),
    ] {
        add_contest(&mut contest, name, walks.into_par_iter());
    }
    Ok(vec![steady, lifelike, contest])
}
