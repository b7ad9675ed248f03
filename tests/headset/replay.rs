//! A recorded trial, watched in the headset.

use glam::{Quat, Vec3};

use super::support::{Lab, number};
use super::{EYES_M, Participant, in_sandbox};

/// The middle of the n-th key under the timeline, from 0.
fn key(number: u8) -> [f32; 2] {
    [98.0 + 125.5 * f32::from(number), 747.0]
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_viewer_scrubs_a_replay_and_sees_it_as_a_model_on_the_floor() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.succeeds("simulate training-room --seconds 10 --out walk");
    let mut viewer = Participant::arrive(&lab, "replay walk --xr --at 9 --overlay --view free", true);
    viewer.app.says("Paused at 10.00");
    let times_s = lab.rows("walk/events.csv").into_iter().map(|row| number(&row, "time_s"));
    let next_s = times_s.filter(|&time_s| time_s > 1.0).fold(f64::MAX, f64::min);
    assert!(next_s < 9.0);
    // To 1 s on the timeline, and on to the next event.
    viewer.keep_on(&format!("Paused at {next_s:.2}"), |viewer| {
        viewer.click(1, 0.0, [166.0, 665.0]);
        viewer.click(1, 0.0, key(2));
    });
    viewer.look("replay-free");
    viewer.click(1, 0.0, key(7));
    viewer.pause(0.6);
    viewer.place(Participant::HEAD, Vec3::Y * EYES_M, Quat::from_rotation_x(-0.6));
    viewer.look("replay-top");
    viewer.keep_on("Paused at", |viewer| viewer.click(1, 0.0, key(2)));
    let told = std::process::Command::new("sh").args(["-c", &format!("kill {}", viewer.app.child.id())]).status();
    assert!(told.unwrap().success());
    viewer.leave(0);
}
