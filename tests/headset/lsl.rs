//! The Lab Streaming Layer, against its own client. The sandbox's network has nothing but loopback.

use std::process::Command;

use crate::faults::Faults;
use crate::rules::{begin_at, onsets_s, respond, write_gaze_cueing};
use crate::support::{Lab, Running, number};
use crate::{Participant, SESSION, in_sandbox};

fn recorder() -> Running {
    let mut command = Command::new("python3");
    command.args(["-c", include_str!("lsl_recorder.py")]);
    let mut recorder = Running::start(command);
    recorder.says("listening");
    recorder
}

/// Each sample of one stream, with its stamp.
fn received<'a>(recorder: &'a Running, stream: &str) -> Vec<(f64, &'a str)> {
    let samples =
        recorder.said.iter().filter_map(|line| line.strip_prefix(stream)?.strip_prefix('\t')?.split_once('\t'));
    samples.map(|(stamp_s, values)| (stamp_s.parse().unwrap(), values)).collect()
}

/// Those on which the program waits for others. Monado's are not its own.
fn listening_sockets(participant: &Participant) -> usize {
    let sockets = Command::new("ss").arg("-Hltunp").output().unwrap().stdout;
    String::from_utf8_lossy(&sockets).matches(&format!("pid={},", participant.app.child.id())).count()
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_late_recorder_gets_every_marker_at_the_files_times_and_a_stuck_one_holds_nothing_up() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    write_gaze_cueing(&lab, "lsl = true", 3, "[[step]]\ntype = 'sickness'");
    let faults = Faults::new(&lab, &["draws_nothing", "unvalidated"]);
    let mut participant = begin_at(&lab, &faults, 90);
    participant.app.says("no LSL recorder is listening");
    respond(&mut participant, &faults, 0, 0.3);
    participant.app.says("running trial 2");
    // Off the tile, the next trial waits. On a busy computer that may be a later one than the third.
    participant.stand(0.8);
    let line = participant.app.says("to the tile for trial ");
    let waiting: f64 = line.split("for trial ").nth(1).unwrap().split(':').next().unwrap().parse().unwrap();
    assert!(listening_sockets(&participant) > 0);
    let mut whole = recorder();
    participant.app.says("An LSL recorder is listening");
    let stuck = recorder();
    assert!(Command::new("bash").args(["-c", &format!("kill -STOP {}", stuck.child.id())]).status().unwrap().success());
    participant.stand(0.0);
    participant.app.says("running trial 6");
    drop(stuck);
    participant.app.says("question sickness");
    participant.keep_on("finished", |participant| {
        participant.click(1, 0.0, [120.0, 445.0]);
        participant.click(1, 0.0, [1000.0, 730.0]);
    });
    whole.says("session_end finished");
    participant.leave(0);

    let log = lab.rows(&format!("{SESSION}/log.csv"));
    let offset_s = number(log.iter().rfind(|row| row["kind"] == "lsl_offset").unwrap(), "detail");
    let mut expected = Vec::new();
    let mut heads = Vec::new();
    for trial in lab.rows(&format!("{SESSION}/trials.csv")) {
        for event in lab.rows(&format!("{SESSION}/{}/events.csv", trial["folder"])) {
            let (at_s, subject) = (number(&event, "session_s") + offset_s, &event["subject"]);
            let texts = match (event["source"].as_str(), event["kind"].as_str()) {
                ("trial", "start") => {
                    vec![format!("trial_start {} cueing", trial["trial"]), "condition default".into()]
                }
                ("trial", "end") => vec![format!("trial_end {} rule", trial["trial"])],
                ("rule", "fire") => vec![format!("rule {subject}")],
                ("rule", kind) => vec![format!("{kind} {subject}")],
                _ => Vec::new(),
            };
            expected.extend(texts.into_iter().map(|text| (at_s, text)));
        }
        heads.extend(
            lab.rows(&format!("{SESSION}/{}/user.csv", trial["folder"]))
                .into_iter()
                .filter(|_| number(&trial, "trial") >= waiting),
        );
    }
    let answer = &lab.rows(&format!("{SESSION}/answers.csv"))[0];
    expected.push((number(answer, "session_s") + offset_s, format!("answer sickness {}", answer["value"])));

    let markers = received(&whole, "markers");
    let (others, timed): (Vec<_>, Vec<_>) =
        markers.iter().partition(|(_, text)| ["session", "step", "variable"].iter().any(|it| text.starts_with(it)));
    let others: Vec<_> = others.into_iter().map(|(_, text): &(f64, &str)| *text).collect();
    assert_eq!(others.iter().filter(|text| text.starts_with("variable side ")).count(), 6);
    assert!(others.starts_with(&["session_start", "step 1 trials"]) && others.contains(&"step 2 sickness"));
    assert_eq!(
        Vec::from_iter(timed.iter().map(|(_, text)| *text)),
        Vec::from_iter(expected.iter().map(|(_, text)| text))
    );
    let worst = |differences: &mut dyn Iterator<Item = f64>| differences.map(f64::abs).fold(0.0, f64::max);
    let from_files_s = worst(&mut timed.iter().zip(&expected).map(|(got, wanted)| got.0 - wanted.0));
    let shown = timed.iter().filter(|(_, text)| text.starts_with("show "));
    let from_display_s = worst(&mut shown.zip(onsets_s(&faults)).map(|((stamp_s, _), onset_s)| stamp_s - onset_s));

    let (head, gaze) = (received(&whole, "head"), received(&whole, "gaze"));
    assert_eq!([head.len(), gaze.len()], [heads.len(); 2]);
    let head_s =
        worst(&mut head.iter().zip(&heads).map(|((stamp_s, _), row)| stamp_s - offset_s - number(row, "session_s")));
    let height_m: f64 = head[0].1.split(' ').nth(1).unwrap().parse().unwrap();
    assert!((height_m - number(&heads[0], "y")).abs() < 1e-3);
    println!(
        "{} markers: {from_files_s:.5} s from the files, {from_display_s:.5} s from the display; head {head_s:.5} s",
        markers.len()
    );
    assert!(from_files_s.max(from_display_s).max(head_s) < 0.002);
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_study_that_does_not_ask_for_it_opens_no_port() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    write_gaze_cueing(&lab, "", 1, "");
    let faults = Faults::new(&lab, &["draws_nothing", "unvalidated"]);
    let mut participant = begin_at(&lab, &faults, 90);
    participant.app.says("running trial 1");
    assert_eq!(listening_sockets(&participant), 0);
}
