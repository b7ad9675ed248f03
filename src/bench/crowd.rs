//! `bench crowd`: what a tick costs, and how well the crowd walks for it.

use std::sync::Arc;

use anyhow::Result;

use super::flow::AgentFlow;
use super::{Table, mean};
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use base::space::Placement;
use scene::{Scene, Subject};
use sim::AgentState;
use sim::grid::Grid;
use sim::thread_pool::ThreadPool;
use trial::{Ending, Trial};

/// Discs that only touch are no overlap.
const SLIGHT_M: f32 = 0.01;
/// The walk is judged ten times a second.
const JUDGED_EVERY_TICKS: u64 = 9;
/// The user stands, and looks this far to either side in turn.
const LOOKING_ROUND_RAD: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Run {
    pub seed: u64,
    pub seconds: u64,
    pub threads: usize,
}

/// Of all the moments that were judged.
#[derive(Default)]
pub(super) struct Quality {
    overlaps: Vec<f32>,
    deepest_m: f32,
    progress: Vec<f32>,
}

impl Quality {
    pub(super) fn judge(&mut self, scene: &Scene, agents: &[AgentState]) {
        let (gap_m, at) = (2.0 * scene.walking.radius_m, |index: usize| agents[index].place.position);
        let pairs = Grid::new((0..agents.len()).map(|index| (index, at(index))), 1.0).pairs(gap_m);
        let depths_m = pairs.iter().map(|&[one, other]| gap_m - at(one).distance(at(other)));
        self.overlaps.push(depths_m.clone().filter(|&depth_m| depth_m > SLIGHT_M).count() as f32);
        self.deepest_m = depths_m.fold(self.deepest_m, f32::max);
        let progress = scene.agents.iter().zip(agents).map(|(agent, now)| match scene.links[now.state.0?].subject? {
            Subject::Point(goal) => {
                Some(now.velocity.dot((goal - now.place.position).normalize_or_zero()) / agent.speed)
            }
            _ => None,
        });
        // It has a meaning only where everyone's goal is a point.
        self.progress.extend(progress.collect::<Option<Vec<_>>>().and_then(mean).map(|share| share as f32));
    }

    /// The pairs that overlap at a time, the deepest overlap in cm, and the progress in percent.
    pub(super) fn figures(self) -> [Option<f64>; 3] {
        [mean(self.overlaps), Some(f64::from(self.deepest_m) * 100.0), mean(self.progress).map(|share| share * 100.0)]
    }
}

pub fn table(title: &str) -> Table {
    let columns =
        &["tick_ms", "median_ms", "p99_ms", "worst_ms", "overlaps", "deepest_cm", "progress_pct", "held_up_s"];
    Table::new("crowd", title, &["agents"], columns)
}

/// Adds a row. A trial's whole tick is timed by `now_s`, with the sample that it makes for the files.
pub fn measure(table: &mut Table, scene: Scene, run: Run, now_s: &dyn Fn() -> f64) -> Result<()> {
    let scene = Arc::new(scene);
    let mut trial = Trial::new(scene.clone(), run.seed, Ending::default());
    trial.simulation.set_pool(ThreadPool::new(run.threads)?);
    trial.tick(&UserInput::standing(scene.start()));
    let (mut ticks_ms, mut quality, mut held_up_s) = (Vec::new(), Quality::default(), 0f32);
    let mut watches: Vec<_> = scene.agents.iter().map(|_| AgentFlow::default()).collect();
    for tick in 1..=run.seconds * TICK_HZ {
        let heading_rad = scene.start().heading_rad + LOOKING_ROUND_RAD * (tick as f32 * TICK_S).sin();
        let input = UserInput::standing(Placement { heading_rad, ..scene.start() });
        let began_s = now_s();
        trial.tick(&input);
        ticks_ms.push(((now_s() - began_s) * 1e3) as f32);
        if tick.is_multiple_of(JUDGED_EVERY_TICKS) {
            quality.judge(&scene, &trial.simulation.agents);
            for (watch, agent) in watches.iter_mut().zip(&trial.simulation.agents) {
                held_up_s = held_up_s.max(watch.note_way(agent, JUDGED_EVERY_TICKS as f32 * TICK_S));
            }
        }
    }
    ticks_ms.sort_by(f32::total_cmp);
    let ranked = [50, 99, 100].map(|percent| Some(ticks_ms[(ticks_ms.len() - 1) * percent / 100].into()));
    let figures = [&[mean(ticks_ms)][..], &ranked, &quality.figures(), &[Some(held_up_s.into())]];
    table.add(&[&scene.agents.len().to_string()], figures.concat());
    Ok(())
}
