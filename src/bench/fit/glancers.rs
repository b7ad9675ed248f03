//! Scripted walkers who glance at bystanders, as recorded ones may never do. They keep a fit sound in crowds.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;

use crate::layouts;
use crate::stroller::Habits;
use crate::walk::{Walk, WalkScore};
use scene::Scene;
use scene::parameters::intent::IntentKind;
use scene::parameters::joint::Parameters;
use sim::intent::joint::{Joint, STEP_TICKS};

/// Added to every seed, to keep clear of those that are reported.
const SEED_OFFSET: u64 = 1 << 32;

/// Walks of one kind, and how joint may do on them beside ATOM.
pub struct Exercise {
    walks: Vec<Walk>,
    /// ATOM's false agents and detection time.
    atom: [f32; 2],
    /// The share of those false agents, and the seconds beyond that time, that cost little.
    allowed: [f32; 2],
    weight: f32,
}

fn figures(scores: impl ExactSizeIterator<Item = WalkScore>) -> [f32; 2] {
    let count = scores.len() as f32;
    scores.fold([0.0; 2], |[agents, seconds], score| {
        [agents + score.false_agents() / count, seconds + score.detection_s() / count]
    })
}

impl Exercise {
    /// Joint's false agents as a share of ATOM's, and how much later it detects the target.
    fn beside_atom(&self, parameters: &Parameters) -> [f32; 2] {
        let [agents, seconds] =
            figures(self.walks.iter().map(|walk| walk.judge(&mut Joint::new(parameters.clone(), walk.agents()))));
        [agents / self.atom[0].max(1.0), seconds - self.atom[1]]
    }

    pub fn cost(&self, parameters: &Parameters) -> f32 {
        let ([share, later_s], [most_share, most_s]) = (self.beside_atom(parameters), self.allowed);
        let excess = 4.0 * (share - most_share).max(0.0) + (later_s - most_s).max(0.0);
        self.weight * (excess + 0.05 * (4.0 * share + later_s))
    }
}

pub fn exercises(seeds: Range<u64>) -> Result<Vec<Exercise>> {
    let papers = ["standing-agents", "crossing-flow", "antipodal-circle"].map(Scene::built_in);
    let papers = papers.into_iter().collect::<Result<Vec<_>>>()?;
    let open =
        |seed| papers.get(seed as usize % 4).map_or_else(|| layouts::throng(seed), |it| layouts::shaken(it, seed));
    let exercise = |each: u64, allowed, weight, walk: &(dyn Fn(u64) -> Walk + Sync)| {
        let seeds = SEED_OFFSET + seeds.start * each..SEED_OFFSET + seeds.end * each;
        let judged = |seed| {
            let walk = Some(walk(seed)).filter(|walk| !walk.was_given_up())?;
            let walk = walk.with_gaze_noise([0.0, 4.0, 10.0][seed as usize % 3], 0.25);
            let atom = walk.judge(&mut *sim::intent::build(IntentKind::Atom, &walk.scene));
            Some((walk.thinned(STEP_TICKS, Parameters::default().candidate_range_m), atom))
        };
        let (walks, atom): (Vec<_>, Vec<_>) = seeds.into_par_iter().filter_map(judged).unzip();
        Exercise { walks, atom: figures(atom.into_iter()), allowed, weight }
    };
    let (brisk, slow) = (Habits::brisk, Habits::lifelike);
    let changing = |distance_m, seed, habits| Walk::changing_target(&layouts::arc(seed, distance_m), seed, habits);
    Ok(vec![
        exercise(6, [0.16, 0.35], 1.2, &|seed| Walk::to_target(&open(seed), seed, brisk(seed))),
        exercise(6, [0.16, 0.35], 1.2, &|seed| Walk::to_target(&open(seed), seed, slow(seed))),
        exercise(1, [0.35, 0.0], 0.15, &|seed| Walk::through(&open(seed), seed, brisk(seed))),
        exercise(2, [0.25, 0.0], 0.3, &|seed| Walk::through(&layouts::wayside(seed), seed, slow(seed))),
        exercise(4, [0.18, 0.25], 1.4, &|seed| Walk::to_target(&layouts::tight(seed), seed, brisk(seed))),
        exercise(6, [0.18, 0.4], 1.0, &|seed| Walk::to_target(&layouts::tight(seed), seed, slow(seed))),
        exercise(4, [0.18, 0.5], 0.6, &|seed| Walk::to_target(&layouts::tight(seed), seed, Habits::curving(seed))),
        exercise(1, [2.0, 0.7], 0.25, &|seed| changing(7.0, seed, brisk(seed))),
        exercise(1, [2.0, 0.4], 0.2, &|seed| changing(3.5, seed, brisk(seed).at(0.0))),
    ])
}
