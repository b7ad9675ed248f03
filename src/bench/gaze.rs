//! `bench gaze`: what people in a street look at, against the survey's tables, and the conversational strategies.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec2;
use rayon::prelude::*;

use super::Table;
use base::clock::{TICK_HZ, TICK_S, seconds};
use base::space::Placement;
use scene::Scene;
use scene::parameters::attention::GazeMode;
use scene::parameters::strategy::GazeStrategy;
use scene::target::Target;
use sim::Simulation;
use sim::attention::Mind;
use sim::attention::passing::TABLE_II;
use sim::attention::waiting::TABLE_I;
use sim::attention::{Look, Reason, eyes};
use trial::scripted::Gait;

const STRATEGIES: [(&str, GazeStrategy); 5] = [
    ("mona-lisa", GazeStrategy::MonaLisa),
    ("mona-lisa-off", GazeStrategy::MonaLisaOff),
    ("dominant", GazeStrategy::Dominant),
    ("submissive", GazeStrategy::Submissive),
    ("natural", GazeStrategy::Natural),
];
/// The user strolls this far along the pavement, and back.
const STROLL_M: f32 = 45.0;
const UPWARDS_RAD: f32 = 10f32.to_radians();

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub ticks: u64,
    pub looks: u64,
}

impl Tally {
    fn add(&mut self, is_new: bool) {
        self.ticks += 1;
        self.looks += u64::from(is_new);
    }

    pub fn mean_s(self) -> Option<f64> {
        (self.looks > 0).then(|| seconds(self.ticks) / self.looks as f64)
    }
}

#[derive(Default)]
pub struct Street {
    pub passing: [Tally; TABLE_II.len()],
    /// For each row, the looks at its targets and the time that it was in mind.
    pub waiting: [(Tally, u64); TABLE_I.len()],
    upward_ticks: u64,
}

fn percent(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| 100.0 * part as f64 / whole as f64)
}

impl Street {
    /// A look is a run of ticks with one target, as in `agents.csv`. One that something cuts short counts as it is.
    pub fn watch(scene: &Arc<Scene>, seed: u64, ticks: u64) -> Self {
        let (mut simulation, mut street, start) =
            (Simulation::new(scene.clone(), seed), Self::default(), scene.start());
        let speed_mps = Gait::real(seed).in_scene(scene).speed_mps;
        let mut before = vec![(Look::default(), 0); scene.agents.len()];
        for tick in 0..ticks {
            let past_turn_m = (tick as f32 * TICK_S * speed_mps) % (2.0 * STROLL_M) - STROLL_M;
            let heading_rad = if past_turn_m < 0.0 { 0.0 } else { std::f32::consts::PI };
            simulation
                .tick(start.place(&Placement { position: Vec2::Y * (STROLL_M - past_turn_m.abs()), heading_rad }));
            for (index, (agent, (was, thoughts))) in simulation.agents.iter().zip(&mut before).enumerate() {
                let (look, (row, count)) = (agent.look, simulation.component::<Mind>(index).unwrap().waiting.thought);
                if look.reason == Reason::Passing {
                    let row =
                        TABLE_II.iter().position(|row| row.sight.covers(look.target, &scene.agents[index], scene));
                    if let Some(row) = row {
                        street.passing[row].add((look.target, look.reason) != (was.target, was.reason));
                    }
                    let rise = (look.point - eyes(agent)).normalize_or_zero().y;
                    street.upward_ticks += u64::from(rise > UPWARDS_RAD.sin());
                }
                if let (Reason::Waiting, Some(row)) = (look.reason, row) {
                    street.waiting[row].1 += 1;
                    if look.target != Target::Elsewhere {
                        street.waiting[row].0.add(count != *thoughts);
                    }
                }
                *was = look;
                *thoughts = count;
            }
        }
        street
    }

    fn join(mut self, other: Self) -> Self {
        let add = |sum: &mut Tally, it: Tally| (sum.ticks, sum.looks) = (sum.ticks + it.ticks, sum.looks + it.looks);
        self.passing.iter_mut().zip(other.passing).for_each(|(sum, tally)| add(sum, tally));
        for (sum, (tally, in_mind)) in self.waiting.iter_mut().zip(other.waiting) {
            add(&mut sum.0, tally);
            sum.1 += in_mind;
        }
        Self { upward_ticks: self.upward_ticks + other.upward_ticks, ..self }
    }

    fn tables(&self) -> [Table; 2] {
        let columns = &["share_pct", "paper_pct", "mean_s", "paper_s", "off_pct", "looks"];
        let durations = |tally: Tally, paper_s: f32| {
            let paper_s = f64::from(paper_s);
            [
                tally.mean_s(),
                Some(paper_s),
                tally.mean_s().map(|it| 100.0 * (it / paper_s - 1.0)),
                Some(tally.looks as f64),
            ]
        };
        let mut passing =
            Table::new("passing", "Table II: walking past shops. Shares are of the time", &["target"], columns);
        let ticks = self.passing.iter().map(|tally| tally.ticks).sum();
        for (row, &tally) in TABLE_II.iter().zip(&self.passing) {
            let shares = [percent(tally.ticks, ticks), Some(f64::from(100.0 * row.share))];
            passing.add(&[row.name], [&shares[..], &durations(tally, row.mean_s)].concat());
        }
        passing.add(&["upwards"], [percent(self.upward_ticks, ticks), None, None, None, None, None]);
        let title = "Table I: waiting. Shares are of the time that the row is in mind";
        let mut waiting = Table::new("waiting", title, &["target"], columns);
        for (row, &(tally, in_mind)) in TABLE_I.iter().zip(&self.waiting) {
            let shares = [percent(tally.ticks, in_mind), Some(f64::from(100.0 * row.on_target))];
            waiting.add(&[row.name], [&shares[..], &durations(tally, row.mean_s)].concat());
        }
        [passing, waiting]
    }
}

/// The share of the time that the first agent looks at the user, in speaking and in listening.
pub fn contact(interview: &Scene, strategy: GazeStrategy, seed: u64, ticks: u64) -> [f64; 2] {
    let mut scene = interview.clone();
    (scene.agents[0].strategy, scene.conversations[0].repeat) = (strategy, true);
    let (mut simulation, mut counts) = (Simulation::new(Arc::new(scene), seed), [[0u32; 2]; 2]);
    for _ in 0..ticks {
        simulation.tick(interview.start());
        let look = simulation.agents[0].look;
        counts[usize::from(look.reason != Reason::Speaking)][usize::from(look.target == Target::User)] += 1;
    }
    counts.map(|[away, on]| f64::from(on) / f64::from((on + away).max(1)))
}

pub fn run(street: Scene, seeds: Range<u64>, for_s: u64) -> Result<Vec<Table>> {
    let help = "Give some of its agents `gaze = \"street\"`";
    ensure!(
        street.agents.iter().any(|agent| agent.gaze == GazeMode::Street),
        "`{}` has no street gaze. {help}",
        street.name
    );
    let (street, interview, ticks) = (Arc::new(street), Scene::built_in("interview")?, for_s * TICK_HZ);
    let runs = seeds.clone().into_par_iter().map(|seed| Street::watch(&street, seed, ticks));
    let [passing, waiting] = runs.reduce(Street::default, Street::join).tables();
    let title = "Eye contact in `interview`. The visual dominance ratio is speaking over listening";
    let mut talk = Table::new("talk", title, &["strategy"], &["speaking_pct", "listening_pct", "dominance_ratio"]);
    for (name, strategy) in STRATEGIES {
        let runs: Vec<_> =
            seeds.clone().into_par_iter().map(|seed| contact(&interview, strategy, seed, ticks)).collect();
        let [speaking, listening] =
            [0, 1].map(|mode| 100.0 * runs.iter().map(|run| run[mode]).sum::<f64>() / runs.len() as f64);
        talk.add(&[name], [Some(speaking), Some(listening), (listening > 0.0).then(|| speaking / listening)]);
    }
    Ok(vec![passing, waiting, talk])
}
