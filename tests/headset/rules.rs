//! A scene's rules, fired by a real controller.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::faults::Faults;
use crate::support::{Lab, Row, columns, eventually, number};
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

/// The built-in scene, with a pulse on the frame that shows the dot, by which the runtime tells that frame's time.
pub fn write_gaze_cueing(lab: &Lab, top: &str, repetitions: usize, rest: &str) {
    let shown = r#"{ do = "show", sign = "{side}" }"#;
    let scene = include_str!("../../scenes/gaze-cueing.toml")
        .replace(shown, &format!("{shown}, {{ do = 'pulse', hand = 'left' }}"));
    lab.write("cueing.toml", scene);
    lab.write("list.csv", "side,cue\nleft,left\nright,left\n");
    let step = "[[step]]\ntype = 'trials'\nscenes = ['cueing.toml']\nlist = 'list.csv'\norder = 'fixed'\nstart = 'auto'\ngap_s = 0";
    lab.write("atom.toml", format!("{top}\n{step}\ndraw.wait_s = [0.3, 0.5]\nrepetitions = {repetitions}\n{rest}"));
}

/// Of each trial's first frame with a pulse.
pub fn onsets_s(faults: &Faults) -> Vec<f64> {
    faults.times_s("pulse").chunk_by(|one, next| next - one < 0.7).map(|pulses| pulses[0]).collect()
}

/// Pulls the left trigger `wait_s` after the next dot. Returns from when until when, on the monotonic clock.
pub fn respond(participant: &mut Participant, faults: &Faults, number: usize, wait_s: f64) -> Range<f64> {
    let onset_s = eventually("the dot shows", || onsets_s(faults).get(number).copied());
    std::thread::sleep(Duration::from_secs_f64((onset_s + wait_s - labstream::clock()).max(0.0)));
    let played_s = labstream::clock();
    participant.trigger(0, 1.0);
    faults.await_total("press ", number + 1);
    participant.trigger(0, 0.0);
    played_s..labstream::clock()
}

/// Off the tile until the rate is set, so that no trial begins before that.
pub fn begin_at(lab: &Lab, faults: &Faults, hz: u32) -> Participant {
    let mut participant = Participant::arrive(lab, "study run atom.toml --participant P01 --play-area 4x4", false);
    participant.stand(0.8);
    participant.find_tile(lab);
    faults.await_more("frame", 30);
    faults.pace(hz);
    participant.stand(0.0);
    participant
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn gaze_cueing_records_the_reaction_times_that_were_played_at_45_90_and_144_hz() {
    const TRIALS: usize = 10;
    if !in_sandbox() {
        return;
    }
    for hz in [45, 90, 144] {
        let lab = Lab::new();
        write_gaze_cueing(&lab, "quality = 'low'", TRIALS / 2, "");
        let faults = Faults::new(&lab, &["draws_nothing", "unvalidated"]);
        let mut participant = begin_at(&lab, &faults, hz);
        let played_s =
            Vec::from_iter((0..TRIALS).map(|it| respond(&mut participant, &faults, it, 0.3 + 0.0173 * it as f64)));
        participant.app.says("finished");
        participant.leave(0);

        let (trials, onsets_s, told_s) =
            (lab.rows(&format!("{SESSION}/trials.csv")), onsets_s(&faults), faults.times_s("press"));
        assert_eq!(
            columns(&trials, &["response", "response_correct"]),
            ["left_trigger 1", "left_trigger 0"].repeat(TRIALS / 2)
        );
        let mut errors_s = Vec::new();
        for (index, trial) in trials.iter().enumerate() {
            let rt_s = number(trial, "rt_s");
            assert!((rt_s - (told_s[index] - onsets_s[index])).abs() < 4e-4, "{rt_s} at {hz} Hz");
            // Monado stamps a press when it is next asked, which on a busy computer may be frames later.
            let Range { start, end } = played_s[index];
            assert!((start - 0.001..end).contains(&told_s[index]), "{} is not from {start} to {end}", told_s[index]);
            errors_s.push(rt_s - (start - onsets_s[index]));
        }
        errors_s.sort_by(f64::total_cmp);
        let ready_s =
            |two: &[Row]| number(&two[1], "session_s") - number(&two[0], "session_s") - number(&two[0], "duration_s");
        let missed: f64 = trials.iter().map(|trial| number(trial, "missed_frames")).sum();
        println!(
            "{hz} Hz, {missed} missed: errors of {errors_s:.4?} s, gaps of {:.3?} s",
            Vec::from_iter(trials.windows(2).map(ready_s))
        );
    }
}
