//! The benchmarks measure what they say, and the models meet their targets on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::flow::{self, Watch};
use super::noise::{Cues, inference_s};
use super::stroller::Habits;
use super::walk::Walk;
use super::{Table, intent};
use crate::clock::TICK_S;
use crate::input::UserInput;
use crate::sim::Simulation;
use crate::sim::intent::Model;
use crate::sim::trial::{Ending, Trial};
use crate::testing::{built_in_scene, scene};

#[test]
fn joint_beats_atom_by_its_targets() {
    let figures: BTreeMap<_, _> = intent::run(0..20).unwrap().iter().flat_map(Table::metrics).collect();
    for noise in ["0deg", "10deg"] {
        let both = |walks, column| {
            ["joint", "atom"].map(|model| figures[&format!("contest.{walks}.{noise}.{model}.{column}")])
        };
        for (walks, column, share, slack) in [
            ("benchmarks", "false_agents", 0.1, 0.0),
            ("benchmarks", "detected_s", 1.0, 0.0),
            ("no-target", "false_s", 0.5, 0.0),
            ("tight", "detected_s", 1.0, 0.5),
            ("change-walking", "latest_s", 0.0, 1.5),
            ("change-standing", "detected_s", 0.0, 1.5),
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
    for intent in [Model::Pedvr, Model::Atom, Model::Joint] {
        let mut scene = built_in_scene("antipodal-circle");
        scene.intent = intent;
        let walk = Walk::to_target(&scene, 3, Habits::lifelike(3));
        let verdict = walk.judge(&mut *intent.build(&scene));
        let places = [scene.start()].into_iter().chain(walk.frames.iter().map(|(user, _)| user.place));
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
    let variance = super::mean(noisy.frames.iter().map(|(user, _)| user.place.heading_rad.to_degrees().powi(2)));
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
    let (mut watch, mut was) = (Watch::default(), simulation.agents()[0]);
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
