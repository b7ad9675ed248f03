//! The models of intent on recorded walks: `bench intent --walks`, `bench fit --walks` and the key `joint.fit`.

use std::collections::BTreeMap;

use crate::support::{Lab, number, rows};

const SCENE: &str = "agent = [{ id = 'host', position = [0, 3], heading_deg = 180 },
    { id = 'guest', position = [0.9, 3.4], heading_deg = 190 }]\n";
/// Stands for a second, walks 1.6 m at 0.4 m/s, and stands again.
const TRACK: &str = "time_s,x,z,heading_deg\n0,0,0,40\n1,0,0,40\n1.3,0,0.12,0\n5,0,1.6,0\n6,0,1.6,0\n";
const INDEX: &str = "set,id,walker,target,excused,walk_from_s,walk_to_s
cafe,one,ann,host,,1,5
cafe,two,bob,host,guest,1,5
none,one,bob,,,,
";
/// Nobody is ever sure enough.
const DEAF: &str = "[joint]\nthreshold = 1\ngaze_weight_hz = 0\nstanding_gaze_weight_hz = 0\ncourse_weight_hz = 0\n";

fn lab_with_walks() -> Lab {
    let lab = Lab::new();
    lab.write("walks/index.csv", INDEX);
    for walk in ["cafe/one", "cafe/two", "none/one"] {
        lab.write(&format!("walks/{walk}/scene.toml"), SCENE);
        lab.write(&format!("walks/{walk}/track.csv"), TRACK);
    }
    lab
}

fn figures(lab: &Lab, line: &str) -> BTreeMap<String, f64> {
    let printed = lab.succeeds(&format!("{line} --csv")).0;
    rows(&printed).iter().map(|row| (row["metric"].clone(), number(row, "value"))).collect()
}

/// When the host first inferred interaction in a simulation.
fn detected_s(lab: &Lab, arguments: &str) -> Option<f64> {
    lab.succeeds(&format!("simulate {arguments} --out out"));
    let events = lab.rows("out/events.csv");
    events.iter().find(|row| row["source"] == "host" && row["kind"] == "engage").map(|row| number(row, "time_s"))
}

#[test]
fn a_folder_of_walks_is_scored_as_simulate_plays_it() {
    let lab = lab_with_walks();
    lab.write("deaf.toml", DEAF);
    lab.write("walks/cafe/one/track-eyes.csv", TRACK.replace(",40\n", ",0\n"));
    let found = figures(&lab, "bench intent --walks walks --fit deaf.toml");
    for model in ["atom", "joint"] {
        let engaged_s =
            detected_s(&lab, &format!("walks/cafe/one/scene.toml --intent {model} --user walks/cafe/one/track.csv"));
        assert!(
            (found[&format!("walks.cafe.{model}.detected_s")] - (engaged_s.unwrap_or(7.0) - 1.0)).abs() < 0.002,
            "{found:?}"
        );
    }
    for (metric, expected) in [
        // The guest looks in both walks, and is excused in one.
        ("walks.cafe.pedvr.false_agents", 0.5),
        ("walks.cafe.joint.held_pct", 100.0),
        ("walks.none.pedvr.false_agents", 2.0),
        ("walks.cafe.joint-fit.held_pct", 0.0),
        ("walks.cafe.joint-fit.detected_s", 5.0 + 2.0 - 1.0),
        ("eyes.cafe.head.joint.walks", 1.0),
    ] {
        assert_eq!(found[metric], expected, "{metric}");
    }
    assert!(found["eyes.cafe.eyes.joint.detected_s"] < found["eyes.cafe.head.joint.detected_s"]);
    assert!(!found.contains_key("walks.none.joint.held_pct"));
}

#[test]
fn a_faulty_index_is_refused_with_its_line() {
    let lab = lab_with_walks();
    for (row, words) in [
        ("cafe,three,ann,host,,1,5", "there is no folder"),
        ("cafe,one,ann,hots,,1,5", "did you mean `host`"),
        ("cafe,one,ann,host,,5,1", "out of order"),
        ("cafe,one,ann,host,,1,50", "ends at 6.00 s"),
        ("cafe,one,ann,host,,1,", "`walk_to_s`"),
        ("cafe,one,,host,,1,5", "`walker` is empty"),
    ] {
        lab.write("walks/index.csv", format!("{}\n{row}", INDEX.lines().next().unwrap()));
        lab.refuses("bench intent --walks walks", &["index.csv:2", words]);
    }
    lab.write("walks/index.csv", format!("{INDEX}cafe,one,ann,host,,1,5"));
    lab.refuses("bench fit --walks walks", &["index.csv:5", "listed twice"]);
    lab.refuses("bench intent --walks walks/cafe", &["has no index.csv", "holds no participants"]);
    lab.refuses("bench fit --walks walks -o walks/cafe/one/scene.toml", &["is not a fit"]);
}

#[test]
fn a_fit_is_tried_on_other_walkers_and_gives_a_file_for_a_scene() {
    let lab = lab_with_walks();
    let found = figures(&lab, "bench fit --walks walks --rounds 3 --seeds 1 -o lab/ours.toml");
    assert!(found["fit.cost.fitted"] < found["fit.cost.default"], "{found:?}");
    assert_eq!(found["held-out.cafe.fitted.walks"], 2.0);
    lab.write("lab/own.toml", format!("intent = 'joint'\njoint.fit = 'ours.toml'\n{SCENE}"));
    let engaged_s = detected_s(&lab, "lab/own.toml --user walks/cafe/one/track.csv").unwrap();
    let scored = figures(&lab, "bench intent --walks walks --fit lab/ours.toml");
    assert!((scored["walks.cafe.joint-fit.detected_s"] - (engaged_s - 1.0)).abs() < 0.002);
}

#[test]
fn the_keys_of_a_scene_win_over_its_fit_and_a_faulty_fit_is_refused() {
    let lab = Lab::new();
    lab.write("track.csv", TRACK);
    lab.write("deaf.toml", DEAF);
    lab.write("own.toml", format!("intent = 'joint'\n{SCENE}[joint]\nfit = 'deaf.toml'\n"));
    assert_eq!(detected_s(&lab, "own.toml --user track.csv"), None);
    lab.write("own.toml", lab.read("own.toml") + "threshold = 0.5\ngaze_weight_hz = 5\n");
    assert!(detected_s(&lab, "own.toml --user track.csv").is_some());
    lab.write("deaf.toml", DEAF.replace("threshold = 1", "threshold = 7"));
    lab.refuses("check own.toml", &["own.toml:5", "deaf.toml:2", "out of range"]);
}

#[test]
fn a_study_pins_and_keeps_its_fits_and_its_data_can_be_scored() {
    let lab = Lab::new();
    lab.write("lab/hall.toml", format!("intent = 'joint'\nuser.target = 'host'\n{SCENE}"));
    lab.write("lab/a/fit.toml", DEAF);
    lab.write("lab/b/fit.toml", "[joint]\nthreshold = 0.7\n");
    let step =
        |fit| format!("[[step]]\ntype = 'trials'\nscenes = ['hall.toml']\nset = {{ joint.fit = '{fit}/fit.toml' }}\n");
    lab.write("lab/mine.toml", step("a") + &step("b"));
    lab.succeeds("study rehearse lab/mine.toml --participants 3 --data data");
    lab.succeeds("study withdraw lab/mine.toml --participant sim-003 --data data");
    lab.write("lab/a/fit.toml", "[joint]\n");
    lab.refuses("study rehearse lab/mine.toml --participants 4 --data data", &["fit fit was"]);

    std::fs::remove_dir_all(lab.path("lab")).unwrap();
    let trials = lab.rows("data/mine/sim-001/session-1/trials.csv");
    let again = |trial: usize| detected_s(&lab, &format!("data/mine/sim-001/session-1/{}", trials[trial]["folder"]));
    assert!(again(0).is_none() && again(1).is_some());
    let found = figures(&lab, "bench intent --walks data/mine");
    assert_eq!([found["walks.hall.joint.walks"], found["walks.hall.joint.held_pct"]], [4.0, 50.0]);
    let said = lab.succeeds("bench fit --walks data/mine --rounds 1 --seeds 1").0;
    assert!(said.contains("4 walks of 2 walkers from 2 simulated sessions, leaving out 1"), "{said}");
    assert!(lab.read("joint-fit.toml").contains("[joint]"));
}

#[test]
#[ignore = "needs ../shared/real/walks"]
fn joint_meets_its_targets_on_real_walks_and_atom_scores_as_another_scorer_has_it() {
    let lab = Lab::new();
    let mut command = lab.command("bench intent --csv --walks");
    let (code, printed, _) =
        crate::support::run(command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/real/walks")));
    assert_eq!(code, Some(0));
    let found: BTreeMap<_, _> =
        rows(&printed).iter().map(|row| (row["metric"].clone(), number(row, "value"))).collect();
    let of = |sets: &[&str], figure: &str| {
        let walks = |set| found[&format!("walks.{set}.joint.walks")];
        sets.iter().map(|set| walks(set) * found[&format!("walks.{set}.{figure}")]).sum::<f64>()
            / sets.iter().map(walks).sum::<f64>()
    };
    let approaches = ["cafe-host", "reception"];
    for (sets, figure, range) in [
        (&approaches[..], "joint.held_pct", 93.0..=100.0),
        (&approaches, "joint.false_agents", 0.0..=0.2),
        (&approaches, "joint.detected_s", 0.0..=1.25),
        (&["cafe-goal"], "joint.held_pct", 80.0..=100.0),
        (&["cafe-none"], "joint.false_agents", 0.0..=0.35),
        (&["ucy-pass"], "joint.false_agents", 0.0..=0.2),
        (&approaches, "atom.false_agents", 1.78..=1.82),
        (&approaches, "atom.held_pct", 45.0..=50.0),
        (&["cafe-goal"], "atom.false_agents", 2.02..=2.08),
    ] {
        assert!(range.contains(&of(sets, figure)), "{figure} is {} in {sets:?}", of(sets, figure));
    }
}
