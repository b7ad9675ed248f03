//! `bench guide`: the same scripted tours under each of the guide's methods.

use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Table;
use base::input::UserInput;
use scene::Scene;
use scene::parameters::method::GuideMethod;
use scene::parameters::paval::Solver;
use trial::guide_measures::GuideMeasures;
use trial::scripted::visitor::Visitor;
use trial::scripted::{Gait, UserScript};
use trial::{Ending, Trial};

const RIVALS: [(&str, GuideMethod, Solver); 4] = [
    ("frt", GuideMethod::Frt, Solver::Exact),
    ("fru", GuideMethod::Fru, Solver::Exact),
    ("paval", GuideMethod::Paval, Solver::Exact),
    ("paval-annealing", GuideMethod::Paval, Solver::Annealing),
];
const LONGEST_S: f64 = 3600.0;

pub fn tour(scene: &Scene, method: GuideMethod, solver: Solver, seed: u64) -> GuideMeasures {
    let mut scene = scene.clone();
    if let Some(guide) = &mut scene.guide {
        guide.method = method;
        guide.paval.solver = solver;
    }
    let mut visitor = Visitor::new(&scene, Gait::real(seed).in_scene(&scene).speed_mps);
    let mut trial = Trial::new(scene.into(), seed, Ending::default());
    while !visitor.has_seen_all() && trial.time_s() < LONGEST_S {
        trial.tick(&UserInput::standing(visitor.step(&trial.simulation)));
    }
    trial.measures().guide.unwrap_or_default()
}

fn figures(tours: &[GuideMeasures]) -> [Option<f64>; 6] {
    let mean = |figure: fn(&GuideMeasures) -> f64| tours.iter().map(figure).sum::<f64>() / tours.len() as f64;
    let at_exhibits_s = Some(mean(|tour| tour.at_exhibits_s)).filter(|&time_s| time_s > 0.0);
    [
        at_exhibits_s.map(|time_s| 100.0 * mean(|tour| tour.hides_s) / time_s),
        at_exhibits_s.map(|time_s| 100.0 * mean(|tour| tour.out_of_view_s) / time_s),
        Some(mean(|tour| tour.walked_m)),
        Some(mean(|tour| tour.nearest_m)),
        tours.iter().map(|tour| tour.nearest_m).reduce(f64::min),
        Some(mean(|tour| tour.exhibits_visited as f64)),
    ]
}

pub fn run(scenes: &[Scene], seeds: Range<u64>) -> Result<Vec<Table>> {
    for Scene { name, guide, exhibits, .. } in scenes {
        ensure!(guide.is_some() && !exhibits.is_empty(), "`{name}` has no tour. Give it a [guide] and an [[exhibit]]");
    }
    let title = "A tour of every exhibit. Percentages are of the time with an object of interest";
    let columns = &["hides_pct", "out_of_view_pct", "walked_m", "nearest_m", "nearest_ever_m", "exhibits"];
    let mut table = Table::new("guide", title, &["scene", "method"], columns);
    for scene in scenes {
        for (name, method, solver) in RIVALS {
            let tours: Vec<_> = seeds.clone().into_par_iter().map(|seed| tour(scene, method, solver, seed)).collect();
            table.add(&[&scene.name, name], figures(&tours));
        }
    }
    Ok(vec![table])
}
