//! The benchmarks measure what they say, and the models meet their targets on them.

mod crowd_size;
mod dog;
mod groups;
mod street;
mod walking;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::counterflow::Counterflow;
use super::crowd::{self, Quality, Run};
use super::flow::{self, AgentFlow};
use super::guide::tour;
use super::noise::{Cues, inference_s};
use super::stroller::Habits;
use super::walk::Walk;
use super::{Table, crosswalk_with, intent};
use base::clock::TICK_S;
use base::input::UserInput;
use scene::parameters::intent::IntentKind;
use scene::parameters::method::GuideMethod;
use scene::parameters::paval::Solver;
use scene::testing::{built_in_scene, scene};
use sim::Simulation;
use trial::{Ending, Trial};

#[test]
fn joint_beats_atom_by_its_targets() {
    let figures: BTreeMap<_, _> = intent::run(0..20).unwrap().iter().flat_map(Table::metrics).collect();
    for noise in ["0deg", "10deg"] {
        let both = |walks, column| {
            ["joint", "atom"].map(|model| figures[&format!("contest.{walks}.{noise}.{model}.{column}")])
        };
        for (walks, column, share, slack) in [
            ("benchmarks", "false_agents", 0.2, 0.0),
            ("benchmarks", "detected_s", 1.0, 0.5),
            ("benchmarks-brisk", "false_agents", 0.2, 0.0),
            ("benchmarks-brisk", "detected_s", 1.0, 0.5),
            ("tight-brisk", "false_agents", 0.2, 0.0),
            ("tight-brisk", "detected_s", 1.0, 0.5),
            ("tight", "false_agents", 0.2, 0.0),
            ("tight", "detected_s", 1.0, 0.5),
            ("tight-curved", "false_agents", 0.2, 0.0),
            ("tight-curved", "detected_s", 1.0, if noise == "0deg" { 0.5 } else { 1.0 }),
            ("wayside", "false_agents", 0.33, 0.0),
            ("no-target", "false_s", 0.5, 0.0),
            ("tight", "missed_share", 0.0, 0.2),
            ("change-walking", "detected_s", 0.0, 1.5),
            ("change-standing", "detected_s", 0.0, 2.2),
            ("slow", "missed_share", 0.0, 0.0),
        ] {
            let [joint, atom] = both(walks, column);
            assert!(joint <= atom * share + slack, "{walks} {column} at {noise}: {joint} against {atom}");
        }
    }
    // As in the paper's Table 2.
    assert_eq!(figures["steady.standing-agents.pedvr.false_agents"], 10.0);
    assert!(figures["steady.standing-agents.atom.false_agents"] <= 1.0);
}

#[test]
fn a_walk_is_judged_as_a_trial_would_measure_it() {
    for intent in [IntentKind::Pedvr, IntentKind::Atom, IntentKind::Joint] {
        let mut scene = built_in_scene("antipodal-circle");
        scene.intent = intent;
        let walk = Walk::to_target(&scene, 3, Habits::lifelike(3));
        let verdict = walk.judge(&mut *sim::intent::build(intent, &scene));
        let places = [scene.start()].into_iter().chain(walk.frames.iter().map(|frame| frame.user.place));
        let mut trial = Trial::new(Arc::new(scene), 3, Ending::default());
        places.for_each(|place| drop(trial.tick(&UserInput::standing(place))));
        let measures = trial.measures();
        assert_eq!(verdict.false_intervals_s.len(), measures.false_inferences);
        for (judged_s, measured_s) in [
            (verdict.false_s, measures.false_inference_s),
            (verdict.bystander_look_s, measures.bystander_look_s),
            (verdict.detection_s(), measures.target_detected_s.unwrap()),
        ] {
            assert!((f64::from(judged_s) - measured_s).abs() < 0.03, "{intent:?}: {verdict:?} {measures:?}");
        }
    }
}

#[test]
fn gaze_noise_has_the_deviation_asked_for() {
    let walk = Walk::through(&scene(""), 0, Habits::default());
    let noisy = walk.with_gaze_noise(10.0, 0.25);
    let variance = super::mean(noisy.frames.iter().map(|frame| frame.user.place.heading_rad.to_degrees().powi(2)));
    assert!((variance.unwrap().sqrt() - 10.0).abs() < 1.0);
}

#[test]
fn without_noise_gaze_alone_takes_the_time_that_bayes_rule_gives() {
    // VA-2 has to go from 0.1 to 0.8 at 60 updates a second.
    let expected_s = (9f32.ln() + 4f32.ln()) / (0.05 * 60.0);
    assert!((inference_s(Cues::Gaze, 0.05, 0.0, 0).unwrap() - expected_s).abs() <= TICK_S);
    assert!(inference_s(Cues::Gaze, 0.05, 0.2, 0) > Some(expected_s + 0.2));
    assert!(inference_s(Cues::Both, 0.1, 0.0, 0) < inference_s(Cues::Motion, 0.1, 0.0, 0));
}

#[test]
fn the_watch_notices_someone_who_trembles_on_the_spot() {
    let simulation = Simulation::new(scene("agent = [{ id = 'a', position = [0, 3], goal = [0, 9] }]"), 0);
    let (mut watch, mut was) = (AgentFlow::default(), simulation.agents[0]);
    for tick in 0..900 {
        let mut now = was;
        now.place.position += Vec2::X * if tick % 20 < 10 { 0.003 } else { -0.003 };
        watch.add(tick, &was, &now);
        was = now;
    }
    assert!(watch.jitter_s > 9.0 && watch.held_up_s > 9.9, "{}", watch.jitter_s);
}

#[test]
fn the_crosswalk_flows() {
    let scene = Arc::new(built_in_scene("crosswalk"));
    assert_eq!(scene.agents.len(), 48);
    for seed in 0..20 {
        let flow = flow::watch(&scene, seed, 600);
        assert!(flow.overlap_m <= 0.05 && flow.wall_gap_m > 0.19, "{flow:?}");
        assert!(flow.held_up_s < 15.0 && flow.jitter_s < 3.0 && flow.walked_m > 400.0, "{flow:?}");
    }
}

#[test]
fn overlaps_and_progress_are_judged_as_defined() {
    let scene = Arc::new(Counterflow::new(4, 0).scene().unwrap());
    let mut agents = Simulation::new(scene.clone(), 0).into_snapshot().agents;
    agents[0].velocity = agents[0].place.forward() * scene.agents[0].speed;
    agents[2].place.position = agents[0].place.position + Vec2::Y * 0.46;
    agents[3].place.position = agents[1].place.position + Vec2::Y * 0.495;
    let mut quality = Quality::default();
    quality.judge(&scene, &agents);
    assert_eq!(quality.figures().map(|figure| (figure.unwrap() * 10.0).round() / 10.0), [1.0, 4.0, 25.0]);
}

#[test]
fn a_counterflow_keeps_moving_and_its_ticks_are_timed_by_the_clock_given() {
    let (mut table, readings) = (crowd::table(""), std::cell::Cell::new(0.0));
    let run = Run { seed: 1, seconds: 8, threads: 1 };
    let clock = || readings.replace(readings.get() + 0.002);
    crowd::measure(&mut table, Counterflow::new(150, 1).scene().unwrap(), run, &clock).unwrap();
    let figures: BTreeMap<_, _> = table.metrics().collect();
    let of = |column| figures[&format!("crowd.150.{column}")];
    assert!((of("tick_ms") - 2.0).abs() < 1e-3, "{figures:?}");
    assert!(of("deepest_cm") < 1.0 && of("progress_pct") > 70.0, "{figures:?}");
}

#[test]
fn the_crosswalk_holds_any_number_apart_up_to_the_limit() {
    for agents in [1, 49, 2000] {
        let scene = crosswalk_with(agents).unwrap();
        let grid = sim::grid::Grid::new(scene.agents.iter().map(|agent| agent.position).enumerate(), 1.0);
        assert!(scene.agents.len() == agents && grid.pairs(0.6).is_empty() && scene.target().is_some());
    }
    assert!(crosswalk_with(2001).unwrap_err().to_string().contains("1 to 2000"));
}

#[test]
fn a_crowd_that_waits_and_walks_by_turns_keeps_moving_though_nobody_gives_way() {
    let mut scene = built_in_scene("crosswalk");
    scene.agents.iter_mut().for_each(|agent| agent.gives_way = None);
    let flow = flow::watch(&scene.into(), 1, 120);
    assert!(flow.overlap_m < 0.05 && flow.held_up_s < 10.0, "{flow:?}");
}

#[test]
fn in_the_factory_paval_hides_less_than_frt_and_walks_less_than_fru() {
    let scene = built_in_scene("factory");
    let [frt, fru, paval] =
        [GuideMethod::Frt, GuideMethod::Fru, GuideMethod::Paval].map(|method| tour(&scene, method, Solver::Exact, 0));
    assert!(paval.hides_s < frt.hides_s && paval.walked_m < fru.walked_m, "{frt:?} {fru:?} {paval:?}");
}
