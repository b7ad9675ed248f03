//! `bench walking`: crowds in corridors, gaps and jams, beside the figures of real people.

pub mod layouts;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::{Table, mean};
use base::clock::{TICK_HZ, TICK_S};
use layouts::{CORRIDOR_LENGTH_M, CORRIDOR_WIDTH_M, GAP_LENGTH_M};
use scene::{Goal, Scene};
use sim::Simulation;
use sim::grid::Grid;

/// People a square metre and their speed, from the Pedestrian Dynamics Data Archive of Forschungszentrum Jülich.
pub const REAL_CORRIDOR: [(f32, f32); 5] = [(0.5, 1.34), (1.1, 1.20), (1.6, 0.98), (2.05, 0.66), (3.0, 0.35)];
/// The widths of the gaps, and the people a metre and second that the archive has for the widest.
pub const GAPS: [(f32, Option<f64>); 4] = [(1.2, None), (1.6, None), (2.2, None), (3.0, Some(7.18 / 3.0))];
const LONGEST_S: u64 = 240;

fn places(simulation: &Simulation) -> impl Iterator<Item = Vec2> + Clone {
    simulation.agents.iter().map(|agent| agent.place.position)
}

fn step(simulation: &mut Simulation) {
    simulation.tick(simulation.scene.start());
}

/// The density and speed of a stretch that moves with the crowd, far from its free front, from 4 to 10 s.
pub fn corridor(scene: Scene, seed: u64) -> [f32; 2] {
    let mut simulation = Simulation::new(Arc::new(scene), seed);
    let (mut people, mut speeds_mps, mut middle_m) = (0.0, 0.0, 0.4 * CORRIDOR_LENGTH_M);
    for tick in 0..10 * TICK_HZ {
        step(&mut simulation);
        let counted =
            simulation.agents.iter().filter(|it| (it.place.position.y - middle_m).abs() < CORRIDOR_LENGTH_M / 6.0);
        let (count, sum_mps) = counted.fold((0.0, 0.0), |(count, sum_mps), it| (count + 1.0, sum_mps + it.velocity.y));
        middle_m += sum_mps / count * TICK_S;
        if tick >= 4 * TICK_HZ {
            people += count;
            speeds_mps += sum_mps;
        }
    }
    [people / (6 * TICK_HZ) as f32 / (CORRIDOR_WIDTH_M * CORRIDOR_LENGTH_M / 3.0), speeds_mps / people]
}

/// People a metre and second, from the first fifth of the crowd until the last fifth. None if they stay stuck.
pub fn gap(scene: Scene, width_m: f32, seed: u64) -> Option<f32> {
    let people = scene.agents.len();
    let mut simulation = Simulation::new(Arc::new(scene), seed);
    let (first, last) = (people / 5, people - people / 5);
    let mut time_of = |count: usize| {
        while places(&simulation).filter(|place| place.y > GAP_LENGTH_M / 2.0).count() < count {
            step(&mut simulation);
            if simulation.ticks > LONGEST_S * TICK_HZ {
                return None;
            }
        }
        Some(simulation.ticks as f32 * TICK_S)
    };
    let (from_s, to_s) = (time_of(first)?, time_of(last)?);
    Some((last - first) as f32 / (to_s - from_s) / width_m)
}

#[derive(Debug)]
pub struct Jam {
    /// The share who ended within 0.5 m of their goals.
    pub got_there: f32,
    pub seconds: f32,
    pub overlap_m: f32,
}

/// Runs until everyone has stopped.
pub fn jam(scene: Scene, seed: u64) -> Jam {
    let (gap_m, mut simulation) = (2.0 * scene.walking.radius_m, Simulation::new(Arc::new(scene), seed));
    let mut overlap_m = 0f32;
    while simulation.ticks < LONGEST_S * TICK_HZ && !simulation.agents.iter().all(|agent| agent.arrived) {
        step(&mut simulation);
        let at = |index: usize| simulation.agents[index].place.position;
        let pairs = Grid::new(places(&simulation).enumerate(), 1.0).pairs(gap_m);
        overlap_m = pairs.into_iter().map(|[one, other]| gap_m - at(one).distance(at(other))).fold(overlap_m, f32::max);
    }
    let is_there =
        |(agent, place): (&scene::Agent, Vec2)| matches!(agent.goal, Goal::Point(goal) if goal.distance(place) < 0.5);
    let there = simulation.scene.agents.iter().zip(places(&simulation)).map(is_there).filter(|&it| it).count();
    Jam {
        got_there: there as f32 / simulation.agents.len() as f32,
        seconds: simulation.ticks as f32 * TICK_S,
        overlap_m,
    }
}

type Layout = fn(u64) -> Scene;
pub const JAMS: [(&str, Layout); 4] = [
    ("circle-of-100", |seed| layouts::circle(100, seed)),
    ("exit-0.8m", |seed| layouts::gap(0.8, 60, seed)),
    ("two-way-door-0.8m", |seed| layouts::doorway(0.8, seed)),
    ("two-way-door-1.2m", |seed| layouts::doorway(1.2, seed)),
];

pub fn run(seeds: Range<u64>) -> Vec<Table> {
    let seeds = || seeds.clone().into_par_iter();
    let title = "One way along a corridor 1.8 m wide, by the people a square metre at the start";
    let mut corridors = Table::new("corridor", title, &["filled_to"], &["people_per_m2", "speed_mps", "real_mps"]);
    for (people_per_m2, real_mps) in REAL_CORRIDOR {
        let runs: Vec<_> = seeds().map(|seed| corridor(layouts::corridor(people_per_m2, seed), seed)).collect();
        let [density, speed] = [0, 1].map(|figure| mean(runs.iter().map(|run| run[figure])));
        corridors.add(&[&people_per_m2.to_string()], [density, speed, Some(real_mps.into())]);
    }
    let title = "Through a gap 1.06 m long, in people a metre and second";
    let mut gaps = Table::new("gap", title, &["width_m"], &["flow", "least", "most", "real"]);
    for (width_m, real) in GAPS {
        let flows: Vec<_> = seeds()
            .map(|seed| gap(layouts::gap(width_m, (50.0 * width_m) as usize, seed), width_m, seed).unwrap_or(0.0))
            .collect();
        let [least, most] = [f32::min, f32::max].map(|pick| flows.iter().copied().reduce(pick).map(f64::from));
        gaps.add(&[&width_m.to_string()], [mean(flows), least, most, real]);
    }
    let title = "Jams, each on its worst seed";
    let mut jams = Table::new("jam", title, &["layout"], &["got_there_pct", "seconds", "overlap_cm"]);
    for (name, layout) in JAMS {
        let runs: Vec<_> = seeds().map(|seed| jam(layout(seed), seed)).collect();
        let figures = [
            runs.iter().map(|run| 100.0 * run.got_there).reduce(f32::min),
            runs.iter().map(|run| run.seconds).reduce(f32::max),
            runs.iter().map(|run| 100.0 * run.overlap_m).reduce(f32::max),
        ];
        jams.add(&[name], figures.map(|figure| figure.map(f64::from)));
    }
    vec![corridors, gaps, jams]
}
