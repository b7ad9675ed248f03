//! What can befall a trial that is under way.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::{Duration, Instant};

use glam::{Quat, Vec3};

use crate::faults::Faults;
use crate::support::speakers::Speakers;
use crate::support::{Lab, Row, Running, columns, eventually, number};
use crate::{EYES_M, Participant, SESSION, in_sandbox, pictures};

/// A study of one trial, in which nothing moves and which only a held trigger would end.
pub fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("still.toml", pictures::STILL);
    lab.write("atom.toml", "[[step]]\ntype = 'training'\nscenes = ['still.toml']\nend.after_s = 600");
    lab
}

pub fn begin_trial(lab: &Lab, flags: &str, with_mirror: bool) -> Participant {
    let mut participant =
        Participant::arrive(lab, &format!("study run atom.toml --participant P01 {flags}"), with_mirror);
    participant.app.says("/1]");
    participant.find_tile(lab);
    participant.stand(0.0);
    participant.keep_on("running", |participant| participant.pull(0));
    participant
}

pub fn rows(lab: &Lab, file: &str) -> Vec<Row> {
    lab.rows(&format!("{SESSION}/{file}.csv"))
}

pub fn await_log(lab: &Lab, kind: &str, count: usize) -> Vec<String> {
    eventually(&format!("`{kind}` is logged"), || {
        let logged: Vec<_> = rows(lab, "log").into_iter().filter(|row| row["kind"] == kind).collect();
        (logged.len() >= count).then(|| columns(&logged, &["detail"]))
    })
}

/// The trial has to have stood still whenever the user was away, which was `times` times, and never else.
fn assert_paused(lab: &Lab, times: usize) {
    let events = columns(&rows(lab, "training-1-attempt-1/events"), &["kind"]);
    assert_eq!(events.iter().filter(|kind| *kind == "focus_lost").count(), times, "{events:?}");
    for pair in
        rows(lab, "training-1-attempt-1/user")[1..].windows(2).filter(|pair| pair[0]["focused"] == pair[1]["focused"])
    {
        assert_eq!(number(&pair[1], "time_s") > number(&pair[0], "time_s"), pair[1]["focused"] == "1", "{pair:?}");
    }
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f26_f28_a_trial_waits_through_ten_sleeps_looks_the_same_after_them_and_ends_in_order_at_ctrl_c() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let faults = Faults::new(&lab, &["steamvr"]);
    let participant = begin_trial(&lab, "", false);
    let before = pictures::settled(&lab, &faults);
    for sleep in 1..=10 {
        faults.cause("sleep");
        faults.await_total("end_session", sleep);
        faults.cause("wake");
        faults.await_more("frame", 3);
    }
    faults.cause("time_refused");
    faults.await_more("frame", 3);
    pictures::await_like(&lab, &before);
    participant.interrupt();
    assert!(participant.leave(0).contains("can resume"));
    assert_paused(&lab, 10);
    let mut calls = faults.calls("");
    calls.retain(|call| call != "frame");
    assert_eq!(calls[calls.len() - 3..], ["request_exit", "end_session", "destroy_instance"]);
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f38_taking_the_headset_off_pauses_the_trial_and_a_late_frame_is_counted() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let faults = Faults::new(&lab, &["wear_sensor"]);
    let mut participant = begin_trial(&lab, "", false);
    faults.cause("late_frame");
    faults.await_more("frame", 3);
    faults.cause("take_off");
    participant.trigger(1, 1.0);
    faults.await_more("frame", 5);
    participant.trigger(1, 0.0);
    faults.await_more("frame", 3);
    faults.cause("put_on");
    faults.await_more("frame", 3);
    participant.interrupt();
    participant.leave(0);
    assert_paused(&lab, 1);
    assert!(rows(&lab, "training-1-attempt-1/user").iter().all(|row| row["right_trigger"] != "1"));
    // A second is 60 of Monado's frames.
    assert!(number(&rows(&lab, "trials")[0], "missed_frames") >= 55.0);

    let participant = begin_trial(&lab, "--resume --ignore-wear-sensor", false);
    faults.cause("take_off");
    faults.await_more("frame", 3);
    participant.interrupt();
    participant.leave(0);
    assert_eq!(rows(&lab, "trials")[1]["lost_focus_s"], "0");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f27_a_lost_session_runtime_or_gpu_interrupts_the_trial_tells_the_operator_and_can_be_resumed() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let losses = [
        ("loss_pending", "the runtime lost the headset"),
        ("session_lost", "the headset's session has failed"),
        ("instance_loss", "the runtime is shutting down"),
        ("gpu_lost", "the GPU was lost"),
    ];
    for (index, (loss, words)) in losses.into_iter().enumerate() {
        let faults = Faults::new(&lab, if loss == "gpu_lost" { &["unvalidated"] } else { &[] });
        let participant = begin_trial(&lab, if index == 0 { "" } else { "--resume" }, loss == "gpu_lost");
        faults.set(loss);
        let said = participant.leave(1);
        assert!(said.contains(words) && said.contains("can resume") && !said.contains("panicked"), "{said}");
        assert!(await_log(&lab, "interrupt", index + 1)[index].contains(words));
        assert!(lab.read("home/copresence.log").contains(words));
        assert_eq!(columns(&rows(&lab, "trials"), &["outcome"]), vec!["interrupted"; index + 1]);
    }

    let faults = Faults::new(&lab, &["unvalidated"]);
    let participant = Participant::arrive(&lab, "run still.toml --desktop", true);
    faults.await_total("window_image", 2);
    faults.set("gpu_lost");
    let said = participant.leave(1);
    assert!(said.contains("the GPU was lost") && !said.contains("panicked"), "{said}");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f24_f25_a_runtime_that_kills_or_hangs_costs_no_data_and_no_wait() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let faults = Faults::new(&lab, &["kills_once_stopped"]);
    let mut participant = begin_trial(&lab, "", false);
    faults.set("quit");
    participant.app.ends();
    assert_eq!(participant.app.child.wait().unwrap().signal(), Some(9));
    assert!(lab.read(&format!("{SESSION}/journal.jsonl")).contains("headset_stop"));
    drop(participant);

    let faults = Faults::new(&lab, &["teardown_hangs"]);
    let participant = begin_trial(&lab, "--resume", false);
    faults.set("quit");
    assert!(participant.leave(0).contains("can resume"));
    assert_eq!(await_log(&lab, "interrupt", 1), ["the runtime closed the program"]);
    assert!(lab.read("home/copresence.log").contains("was cut short"));

    let faults = Faults::new(&lab, &[]);
    let participant = begin_trial(&lab, "--resume", false);
    faults.set("frame_hangs");
    faults.await_total("frame_hangs", 1);
    participant.interrupt();
    assert!(participant.leave(1).contains("has stopped answering"));
    assert_eq!(await_log(&lab, "resume", 2).len(), 2);
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f39_f40_a_change_of_play_area_and_the_operators_key_are_followed_and_logged() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let faults = Faults::new(&lab, &["play_area"]);
    let mut participant = begin_trial(&lab, "", true);
    assert!(await_log(&lab, "play_area", 1)[0].ends_with("play area of 4.00x3.50"));
    faults.mend("play_area");
    faults.cause("space_change");
    assert!(await_log(&lab, "space_change", 1)[0].ends_with("play area of unknown"));

    participant.stand(0.8);
    faults.await_more("frame", 3);
    let keys = ["search", "--sync", "--name", "^Copresence$", "windowfocus", "--sync"];
    assert!(Command::new("xdotool").args(keys).status().unwrap().success());
    eventually("the key is taken", || {
        assert!(Command::new("xdotool").args(["key", "F2"]).status().unwrap().success());
        std::thread::sleep(Duration::from_millis(300));
        rows(&lab, "log").into_iter().find(|row| row["kind"] == "recentre" && row["source"] == "operator")
    });
    faults.await_more("frame", 3);
    participant.interrupt();
    participant.leave(0);
    let track = rows(&lab, "training-1-attempt-1/user");
    let off_m = |row: &Row| number(row, "room_x").hypot(number(row, "room_z"));
    assert!(track.iter().any(|row| off_m(row) > 0.75) && off_m(&track[track.len() - 1]) < 0.01);
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f44_sound_comes_back_after_its_device_was_unplugged() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    lab.write("still.toml", format!("ambience = 'factory'\n{}", pictures::STILL));
    let speakers = Speakers::plug_in(&lab);
    let mut participant = begin_trial(&lab, "--sound-device bare", false);
    assert!(await_log(&lab, "sound_on", 1)[0].contains("Test device"));
    speakers.unplug();
    participant.app.says("the scene runs without sound");
    await_log(&lab, "sound_off", 1);
    let speakers = Speakers::plug_in(&lab);
    await_log(&lab, "sound_on", 2);
    participant.pause(1.0);
    participant.interrupt();
    participant.leave(0);
    assert!(speakers.heard()[0].iter().any(|sample| sample.abs() > 1e-3));
    let log = lab.read("home/copresence.log");
    assert!(log.find("the session is READY").unwrap() < log.find("sound device:").unwrap(), "{log}");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f49_a_trial_holds_through_wild_or_refused_display_times_and_no_clock_jumps() {
    if !in_sandbox() {
        return;
    }
    let (lab, began) = (lab(), Instant::now());
    let faults = Faults::new(&lab, &["steamvr"]);
    let participant = begin_trial(&lab, "", false);
    for fault in ["time_negative", "time_far_ahead", "times_refused", "frames_unwanted"] {
        faults.await_more("frame", 5);
        faults.set(fault);
        // Wherever frames are wanted they go on, by our own estimate of the time.
        faults.await_more("frame", 20);
        participant.pause(1.0);
        faults.mend(fault);
    }
    faults.await_more("frame", 5);
    participant.interrupt();
    participant.leave(0);
    let lasted_s = began.elapsed().as_secs_f64();
    assert_paused(&lab, 4);
    assert_eq!(await_log(&lab, "display_time_lost", 2).len(), 2);
    assert!(number(&rows(&lab, "log").pop().unwrap(), "session_s") < lasted_s);
    let trial = &rows(&lab, "trials")[0];
    // Monado shows 60 frames a second.
    assert!(number(trial, "lost_focus_s") > 2.0 && number(trial, "missed_frames") < 60.0 * lasted_s, "{trial:?}");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn without_a_wear_sensor_a_trial_waits_for_a_headset_that_lies_still() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let _faults = Faults::new(&lab, &[]);
    let mut participant = begin_trial(&lab, "", false);
    let has = |kind: &str| crate::roaming::recorded(&lab, "events.csv").iter().any(|row| row["kind"] == kind);
    let mut beat = 0.0_f32;
    eventually("the trial waits", || {
        for _ in 0..50 {
            beat += 1.0;
            participant.place(Participant::HEAD, Vec3::Y * (EYES_M + 0.0003 * beat.sin()), Quat::IDENTITY);
            std::thread::sleep(Duration::from_millis(5));
        }
        has("focus_lost").then_some(())
    });
    participant.stand(0.1);
    eventually("it goes on", || has("focus_found").then_some(()));
    participant.interrupt();
    participant.leave(0);
    assert_paused(&lab, 1);
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f54_a_blocked_terminal_and_log_hold_up_no_frame_and_lose_no_line() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    lab.write("atom.toml", "[[step]]\ntype = 'training'\nscenes = ['training-room']\nend.within_m = 1");
    // Monado itself would write to the terminal that it has no play area.
    let faults = Faults::new(&lab, &["cosmos_refused", "play_area_untold"]);
    // Whoever opens a pipe that has no reader waits.
    std::fs::create_dir(lab.path("home")).unwrap();
    assert!(Command::new("mkfifo").arg(lab.path("home/copresence.log")).status().unwrap().success());
    let (mut terminal, mut full) = UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(b"\n").is_ok() {}
    full.set_nonblocking(false).unwrap();
    let start = |mut command: Command| {
        command.env("OXR_NO_PRINTING", "1").env_remove("XR_ENABLE_API_LAYERS");
        let full = std::os::fd::OwnedFd::from(full);
        Running::unheard(command.stdout(full.try_clone().unwrap()).stderr(full).spawn().unwrap())
    };
    let mut participant = Participant::arrive_by(&lab, "study run atom.toml --participant P01", false, start);
    participant.find_tile(&lab);
    participant.stand(0.0);
    eventually("the session is through, and the runtime is let go", || {
        participant.pull(0);
        faults.calls("end_session").pop()
    });
    assert_eq!(columns(&rows(&lab, "trials"), &["outcome"]), ["proximity"]);
    let mut said = String::new();
    terminal.read_to_string(&mut said).unwrap();
    let lines = ["refuses the bindings", "does not tell the play area's size", "running", "Saved in"];
    assert!(lines.map(|line| said.find(line).expect(line)).is_sorted(), "{}", said.trim());
    assert_eq!(participant.app.ends(), Some(0));
}
