//! The agents do what a scene's file says, and the trial's files tell what they did.

use std::path::Path;

use crate::support::{Lab, Row, columns, number};

/// Plays a track of `fixtures/agents` in a scene from there, into the folder `out`.
fn simulate(scene: &str, track: &str) -> Lab {
    let (lab, fixtures) = (Lab::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/agents"));
    for name in [scene, track] {
        lab.write(name, std::fs::read(fixtures.join(name)).unwrap());
    }
    lab.succeeds(&format!("simulate {scene} --user {track} --out out"));
    lab
}

fn measure(lab: &Lab, name: &str) -> f64 {
    number(&lab.rows("out/trial.csv")[0], name)
}

#[test]
fn a_user_who_walks_round_someone_comes_as_near_as_they_walked() {
    let lab = simulate("agent.toml", "round0.35.csv");
    assert!(columns(&lab.rows("out/agents.csv"), &["x", "z"]).iter().all(|place| place == "0.0000 1.5000"));
    assert!((measure(&lab, "nearest_approach_m") - 0.32).abs() < 0.01);
}

#[test]
fn a_user_behind_someone_is_not_looked_at_in_any_file() {
    let lab = simulate("mutual.toml", "behind.csv");
    assert_eq!([measure(&lab, "looked_at_s"), measure(&lab, "target_look_s")], [0.0; 2]);
    assert!(lab.rows("out/agents.csv").iter().all(|row| row["gaze_target"].is_empty() && row["gaze_kind"].is_empty()));
    let events = lab.read("out/events.csv");
    assert!(events.contains("a,engage") && !events.contains("look_start"));
}

#[test]
fn an_approach_ends_at_its_distance_and_its_expression_is_on_file() {
    let lab = simulate("approach.toml", "still.csv");
    assert!((measure(&lab, "nearest_approach_m") - 0.3).abs() < 0.002);
    assert!((number(lab.rows("out/agents.csv").last().unwrap(), "z") - 0.3).abs() < 0.002);
    assert_eq!(
        columns(&lab.rows("out/acts.csv"), &["time_s", "act", "for_s", "cause"]),
        ["0.0000 angry 60.000 scripted"]
    );
}

#[test]
fn every_act_that_is_shown_is_on_file_with_its_onset() {
    let lab = Lab::new();
    lab.write("still.csv", "time_s,x,z,heading_deg\n0,0,0,0\n14,0,0,0");
    lab.write(
        "acts.toml",
        "respond = true\nresponse.greeting = 'nod'
        state = [{ id = 'out', do = 'leave', for_s = 3, next = 'in' }, { id = 'in', do = 'wait' }]
        [[agent]]\nid = 'a'\nposition = [0, 2]\nheading_deg = 180
        actions = [
          { at_s = 1.005, do = 'wave' }, { at_s = 1.005, do = 'nod' }, { at_s = 2, do = 'point', at = [2, 1, 0] },
          { at_s = 3, do = 'sit' }, { at_s = 4, do = 'talk', for_s = 1 }, { at_s = 4.5, do = 'listen' },
          { at_s = 5, do = 'eat', for_s = 2 }, { at_s = 8, do = 'drink' }, { at_s = 9, do = 'expression', show = 'sad' },
          { at_s = 12, do = 'stand' }, { at_s = 20, do = 'wave' },
        ]
        [[agent]]\nid = 'late'\nposition = [9, 9]\nstate = 'out'
        actions = [{ at_s = 1, do = 'nod' }, { at_s = 2, do = 'talk' }]",
    );
    lab.succeeds("simulate acts.toml --user still.csv --out out");
    let (acts, events) = (lab.rows("out/acts.csv"), lab.rows("out/events.csv"));
    let of = |agent: &str, cause: &str| {
        let own = acts.iter().filter(|row| row["agent"] == agent && row["cause"] == cause);
        own.map(|row| format!("{} {}", number(row, "time_s"), row["act"])).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        of("a", "scripted"),
        "1.005 wave, 1.005 nod, 2 point, 3 sit, 4 talk, 4.5 listen, 5 eat, 8 drink, 9 sad, 12 stand"
    );
    let when = |kind: &str| number(events.iter().find(|row| row["kind"] == kind).unwrap(), "time_s");
    assert_eq!(of("a", "greeting"), format!("{0} nod, {0} smile", when("greet")));
    assert_eq!(of("late", "scripted"), format!("{} talk", when("enter")));
    assert_eq!(["sit", "eat", "drink", "rise"].map(when), [3.0, 5.0, 8.0, 12.0]);

    let agents = lab.rows("out/agents.csv");
    let at = |time_s: &str| agents.iter().find(|row| row["time_s"] == time_s).unwrap().clone();
    let rows: [Row; 2] = [at("2.0000"), at("6.0000")];
    assert_eq!(columns(&rows, &["z", "seated", "feet_ahead_m", "has_mug"]), ["2.0000 0 0.0000 1", "2.4000 1 0.4000 1"]);
}

#[test]
fn a_sitter_is_replayed_alike_from_files_that_have_their_hips_and_from_those_that_have_their_feet() {
    let lab = Lab::new();
    lab.write("still.csv", "time_s,x,z,heading_deg\n0,0,0,0\n4,0,0,0");
    lab.write(
        "sit.toml",
        "agent = [{ id = 'a', position = [0, 2], heading_deg = 180, actions = [{ at_s = 0.5, do = 'sit' }] }]",
    );
    lab.succeeds("simulate sit.toml --user still.csv --out out");
    let picture = |at_s: f32| {
        let camera = "--from 2,1,2.2 --towards 0,0.8,2.2 --size 96x96";
        lab.succeeds(&format!("replay out --frames film --at {at_s} --seconds 0 {camera}"));
        crate::support::files(&lab.path("film"))
            .into_values()
            .map(|png| image::load_from_memory(&png).unwrap().into_rgb8())
            .next()
            .unwrap()
    };
    let (standing, seated) = (picture(0.0), picture(3.5));
    let rows = (0..=120).map(|row| format!("{},a,0,2,180,,0.5,0\n", f64::from(row) / 30.0));
    lab.write(
        "out/agents.csv",
        "time_s,agent,x,z,heading_deg,gaze_target,p_interact,engaged\n".to_owned() + &String::from_iter(rows),
    );
    std::fs::remove_file(lab.path("out/acts.csv")).unwrap();
    // Below the head, which looks at the user in only one of them.
    let unlike = |other: &image::RgbImage| {
        let pairs = seated.pixels().zip(other.pixels()).skip(96 * 48);
        pairs.filter(|(one, other)| one[1].abs_diff(other[1]) > 30).count()
    };
    assert!(unlike(&picture(3.5)) < 10 && unlike(&standing) > 50, "{} {}", unlike(&picture(3.5)), unlike(&standing));
}
