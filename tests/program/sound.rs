//! Sound through rodio and ALSA, into a pipe that stands in for the device.

use crate::support::speakers::{Speakers, level_db};
use crate::support::{Lab, refuses, run};

#[test]
fn f44_the_test_chime_comes_from_the_left_and_then_the_right_of_the_chosen_device() {
    let lab = Lab::new();
    let speakers = Speakers::plug_in(&lab);
    let (code, out, err) = run(&mut lab.command("sound --sound-device PIPE"));
    assert!(code == Some(0) && err.is_empty(), "{err}");
    assert!(out.contains("Device: Test pipe (pipe)") && out.contains("Playing on Test pipe (pipe) at "), "{out}");
    let [left, right] = speakers.heard();
    let stretches = left.chunks(2400).zip(right.chunks(2400)).map(|(left, right)| [level_db(left), level_db(right)]);
    let loud = stretches.filter(|[left, right]| left.max(*right) > -40.0 && (left - right).abs() > 4.0);
    let mut is_left: Vec<_> = loud.map(|[left, right]| left > right).collect();
    is_left.dedup();
    assert_eq!(is_left, [true, false]);
}

#[test]
fn a_missing_device_is_told_in_one_line() {
    let lab = Lab::new();
    let (code, _, err) = run(&mut lab.command("sound"));
    assert!(code == Some(1) && err.lines().count() == 1 && err.contains("no sound device opens"), "{err}");
    refuses(lab.command("sound").env("COPRESENCE_SOUND_DEVICE", "vyve"), &["no sound device has `vyve` in its name"]);
}
