//! A scene's rules, fired by a real controller.

use std::time::{Duration, Instant};

use crate::faults::Faults;
use crate::support::{Lab, columns, number};
use crate::{Participant, SESSION, in_sandbox};

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_pull_of_the_trigger_stops_the_person_and_its_time_and_distance_are_recorded() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("atom.toml", "[[step]]\ntype = 'trials'\nscenes = ['stop-distance']\nend.after_s = 30");
    let faults = Faults::new(&lab, &["draws_nothing", "unvalidated"]);
    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01 --play-area 4x4", false);
    participant.find_tile(&lab);
    participant.stand(0.0);
    participant.app.says("ready for");
    faults.await_more("frame", 30);
    participant.keep_on("running", |participant| {
        participant.trigger(0, 0.0);
        participant.pause(0.4);
        participant.trigger(0, 1.0);
    });
    // The pull that started the trial is held on, and must not count.
    let began = Instant::now();
    std::thread::sleep(Duration::from_secs_f32(4.5));
    participant.trigger(1, 1.0);
    let played_s = began.elapsed().as_secs_f64() - 1.5;
    participant.app.says("finished");
    participant.leave(0);

    let trials = lab.rows(&format!("{SESSION}/trials.csv"));
    assert_eq!(columns(&trials, &["outcome", "valid"]), ["rule 1"]);
    let [rt_s, stop_m] = ["rt_s", "stop_m"].map(|column| number(&trials[0], column));
    println!("played {played_s:.3} s, recorded {rt_s:.3} s and {stop_m:.3} m");
    // This test hears of the start only once it is on disk.
    assert!((rt_s - played_s).abs() < 0.7, "{rt_s} for {played_s}");
    // From 3 m at 0.5 m/s, after a moment's getting up to speed.
    assert!((stop_m - (3.0 - 0.5 * (rt_s - 0.2))).abs() < 0.05, "{stop_m} m after {rt_s} s");
}
