//! A lab's own experiment, from its files to its analysis.

use std::collections::BTreeSet;

use crate::support::{Lab, columns, number};

#[test]
fn a_press_in_a_track_gives_the_same_measures_at_any_frame_rate() {
    let lab = Lab::new();
    lab.write("track.csv", "time_s,x,z,heading_deg,right_trigger\n0,0,-1,0,0\n5.5,0,-1,0,1\n20,0,-1,0,1\n");
    for fps in [45, 90, 144] {
        lab.succeeds(&format!("simulate stop-distance --user track.csv --fps {fps} --out out"));
        let trial = lab.rows("out/trial.csv");
        assert_eq!(columns(&trial, &["outcome", "duration_s", "face", "wait_s", "rt_s"]), ["rule 6.5 neutral 1.5 4"]);
        let person = lab.rows("out/agents.csv").into_iter().find(|row| number(row, "time_s") == 5.5).unwrap();
        assert!((number(&trial[0], "stop_m") - (number(&person, "z") + 1.0)).abs() < 1e-3);
    }
    let events = columns(&lab.rows("out/events.csv"), &["time_s", "source", "kind", "subject"]);
    assert!(
        events.contains(&"5.5000 rule fire stop".into()) && !events.iter().any(|it| it.contains("arrive")),
        "{events:?}"
    );
}

#[test]
fn stop_distance_is_rehearsed_and_analysed_and_a_trial_repeats_with_its_drawn_values() {
    let lab = Lab::new();
    assert!(!lab.succeeds("study rehearse stop-distance --participants 4 --data data").1.contains("never fired"));
    let session = "data/stop-distance/sim-001/session-1";
    let trials = lab.rows(&format!("{session}/trials.csv")).split_off(1);
    assert!(trials.iter().all(|row| row["face"] == row["condition"] && (0.55..1.35).contains(&number(row, "stop_m"))));
    let waits: BTreeSet<_> = trials.iter().map(|row| row["wait_s"].clone()).collect();
    assert!(waits.len() == 12 && trials.iter().all(|row| (1.0..=3.0).contains(&number(row, "wait_s"))), "{waits:?}");

    let angry = trials.iter().find(|row| row["face"] == "angry").unwrap();
    let acts = lab.rows(&format!("{session}/{}/acts.csv", angry["folder"]));
    assert_eq!(columns(&acts, &["act", "cause"]), ["angry rule"]);
    assert!((number(&acts[0], "time_s") - number(angry, "wait_s")).abs() < 0.006);
    lab.succeeds(&format!("simulate {session}/{} --out again", angry["folder"]));
    let measured = ["face", "wait_s", "rt_s", "outcome"];
    let again = lab.rows("again/trial.csv");
    assert_eq!(columns(&again, &measured), columns(std::slice::from_ref(angry), &measured));
    assert!((number(&again[0], "stop_m") - number(angry, "stop_m")).abs() < 3e-4);

    lab.succeeds("study analyze data/stop-distance --out report");
    assert!(
        lab.read("report/codebook.csv").contains("trials.csv,stop_m,,Distance to person when the rule stop fired (m)")
    );
    assert!(["stop_m", "rt_s"].iter().all(|measure| lab.read("report/stats.csv").contains(measure)));
    assert_eq!(lab.rows("report/trials.csv").iter().filter(|row| !row["stop_m"].is_empty()).count(), 48);
}

#[test]
fn check_and_a_rehearsal_tell_of_rules_that_cannot_or_did_not_fire() {
    let lab = Lab::new();
    let scene = "variables = { wait_s = 1, x = 0 }
        agent = [{ id = 'a', position = ['{x}', 3] }]
        rule = [{ id = 'go', when.at_s = '{wait_s}', then = [{ do = 'end', in_s = 1 }] }, { id = 'idle', when.event = 'a arrive' }]
        measure = [{ id = 'gap_m', type = 'distance', to = 'a', at = 'idle' }]";
    lab.write("own.toml", scene);
    let study =
        |keys: &str| lab.write("mine.toml", format!("[[step]]\ntype = 'trials'\nscenes = ['own.toml']\n{keys}"));
    for (keys, words) in [
        ("draw.wait = [1, 2]", "did you mean `wait_s`?"),
        ("draw.x = [1, 2]", "used outside the rules"),
        ("draw.wait_s = [-1, 2]", "out of range"),
        ("draw.wait_s = [1, 9]\nend.after_s = 5", "can never fire"),
        ("set.variables.wait = 2", "did you mean `wait_s`?"),
        ("set.measure.gap_m.id = 'duration_s'", "rename the measure"),
        ("set.rule.go.then = []", "give it a rule"),
    ] {
        study(keys);
        lab.refuses("check mine.toml", &["mine.toml:", words]);
    }
    study("");
    let said = lab.succeeds("study rehearse mine.toml --participants 1 --data data").1;
    assert!(
        said.contains("`idle` of `own` never fired")
            && said.contains("`gap_m` of `own` stayed empty")
            && !said.contains("`go`"),
        "{said}"
    );
    lab.write("own.toml", scene.replace("when.event = 'a arrive'", "when.at_s = 3"));
    lab.refuses("check own.toml", &["own.toml:3", "can never fire"]);
}

#[test]
fn a_full_path_in_a_variable_stays_out_of_the_data() {
    let lab = Lab::new();
    lab.write("fits/ann.toml", "[joint]\nthreshold = 0.7\n");
    lab.write("own.toml", format!("variables.fit = '{}'\njoint.fit = '{{fit}}'", lab.path("fits/ann.toml").display()));
    lab.write("mine.toml", "[[step]]\ntype = 'trials'\nscenes = ['own.toml']\nend.after_s = 1");
    lab.succeeds("study rehearse mine.toml --participants 1 --data data");
    for (path, bytes) in crate::support::files(&lab.path("data")) {
        assert!(!String::from_utf8_lossy(&bytes).contains("fits"), "{}", path.display());
    }
    std::fs::remove_dir_all(lab.path("fits")).unwrap();
    lab.succeeds("simulate data/mine/sim-001/session-1/trial-01-attempt-1 --out again");
}
