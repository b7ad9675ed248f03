//! A play area that moves under a study, a scene or the demo.

use std::process::Command;
use std::time::Duration;

use glam::{Quat, Vec3};

use crate::faults::Faults;
use crate::mishaps::{await_log, begin_trial, lab, rows};
use crate::support::{Lab, columns, eventually, number};
use crate::{EYES_M, Participant, in_sandbox, pictures};

const ALERT: &str = "the play area may have moved, because";
const CHECKED: &str = "The play area has been checked";

impl Participant {
    /// As SteamVR's Recenter does, with no event. A very slow frame gives a head the time to get there.
    fn jump(&mut self) -> String {
        self.keep_on(ALERT, |participant| {
            participant.stand(0.0);
            participant.pause(0.5);
            participant.put_pose(Self::HEAD, Vec3::new(1.2, EYES_M, 1.2), Quat::from_rotation_y(0.8));
        })
    }

    fn confirm_with_triggers(&mut self) {
        (0..2).for_each(|hand| self.trigger(hand, 1.0));
        self.app.says(CHECKED);
        (0..2).for_each(|hand| self.trigger(hand, 0.0));
    }

    fn confirm_at_the_desk(&mut self) {
        let line = "search --sync --name ^Copresence$ windowsize 900 500 windowmove 0 0 windowraise \
                    mousemove 680 24 sleep 1 click 1";
        self.keep_on(CHECKED, |participant| {
            assert!(Command::new("xdotool").args(line.split_whitespace()).status().unwrap().success());
            participant.shoot("desk");
        });
    }
}

fn await_fence(lab: &Lab) {
    let is_green = |image::Rgb([red, green, blue]): &&image::Rgb<u8>| *red < 90 && *green > 180 && *blue < 140;
    eventually("the fence is seen", || (pictures::picture(lab).pixels().filter(is_green).count() > 200).then_some(()));
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f48_a_trial_stands_still_from_any_move_of_the_play_area_and_begins_again_once_the_operator_has_checked() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let faults = Faults::new(&lab, &["play_area"]);
    let mut participant = begin_trial(&lab, "", true);
    for (index, cause) in ["announced", "jumped", "size"].into_iter().enumerate() {
        faults.await_more("frame", 3);
        let alert = match cause {
            "jumped" => participant.jump(),
            _ => {
                faults.set(if cause == "size" { "play_area_shrunk" } else { "space_change" });
                participant.app.says(ALERT)
            }
        };
        assert!(alert.contains(cause) && alert.contains("in the operator window"), "{alert}");
        // With a desk, nothing that the participant does ends the wait.
        (0..2).for_each(|hand| participant.trigger(hand, 1.0));
        assert_eq!(participant.app.says_within(CHECKED, Duration::from_secs(4)), None);
        (0..2).for_each(|hand| participant.trigger(hand, 0.0));
        participant.confirm_at_the_desk();
        assert!(await_log(&lab, "play_area_checked", index + 1)[index].contains(cause));
        participant.find_tile(&lab);
        participant.stand(0.0);
        participant.keep_on("running", |participant| participant.pull(0));
    }
    participant.interrupt();
    participant.leave(0);
    let trials = rows(&lab, "trials");
    assert_eq!(columns(&trials, &["outcome"]), ["repeated", "repeated", "repeated", "interrupted"]);
    for trial in &trials[..3] {
        let track = rows(&lab, &format!("{}/user", trial["folder"]));
        let (before, held) = track.split_at(track.iter().position(|row| row["paused"] == "1").unwrap());
        assert!(held.iter().all(|row| row["time_s"] == held[0]["time_s"]) && number(trial, "paused_s") > 1.0);
        // No tick of the trial has seen the jump.
        assert!(before.windows(2).all(|pair| (number(&pair[1], "x") - number(&pair[0], "x")).abs() < 0.05));
    }
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f48_a_scene_gives_way_to_the_fence_and_a_new_start_does_not_forget_it() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    // One at the start is no change.
    let faults = Faults::new(&lab, &["play_area", "space_change"]);
    let mut participant = Participant::arrive(&lab, "run still.toml --xr", false);
    faults.await_more("frame", 10);
    assert_eq!(participant.app.says_within(ALERT, Duration::from_secs(1)), None);
    assert!(participant.jump().contains("hold both triggers"));
    await_fence(&lab);
    participant.shoot("fence");
    participant.interrupt();
    participant.leave(0);

    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01", false);
    assert!(participant.app.says(ALERT).contains("earlier run"));
    participant.find_tile(&lab);
    participant.stand(0.0);
    await_fence(&lab);
    participant.shoot("fence-in-lobby");
    participant.pull(0);
    assert_eq!(participant.app.says_within("running", Duration::from_secs(2)), None);
    participant.confirm_with_triggers();
    participant.keep_on("running", |participant| participant.pull(0));
    participant.interrupt();
    participant.leave(0);

    let participant = Participant::arrive(&lab, "run still.toml --xr", false);
    faults.await_more("frame", 3);
    participant.interrupt();
    assert!(!participant.leave(0).contains(ALERT));
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f48_the_demo_waits_for_a_check_of_the_play_area() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    lab.write(
        "day.toml",
        "idle_s = 600\nstop = [{ scene = 'still.toml', for_s = 5 }, { scene = 'still.toml', for_s = 600 }]",
    );
    let faults = Faults::new(&lab, &["play_area"]);
    let mut visitor = Participant::arrive(&lab, "demo day.toml --xr", true);
    visitor.tile.0.x = 0.4;
    visitor.visit_until("has come", |visitor, is_down| visitor.stand(0.2 * is_down));
    visitor.visit_until("Stop 1 of 2", |visitor, travel| visitor.trigger(1, travel));
    faults.cause("space_change");
    visitor.app.says(ALERT);
    assert_eq!(visitor.app.says_within("Stop 2", Duration::from_secs(10)), None);
    visitor.confirm_at_the_desk();
    visitor.app.says("Stop 2");
    visitor.interrupt();
    visitor.leave(0);
}
