//! What is recorded of the controllers.

use glam::{Quat, Vec3};

use crate::faults::Faults;
use crate::mishaps::{begin_trial, lab};
use crate::roaming::recorded;
use crate::support::{Lab, Row, number};
use crate::{Participant, SESSION, in_sandbox};

impl Participant {
    fn latest_row(&mut self, lab: &Lab) -> Row {
        self.settle(lab);
        recorded(lab, "user.csv").pop().unwrap()
    }
}

fn position(row: &Row, prefix: &str) -> Vec3 {
    ["x", "y", "z"].map(|axis| number(row, &format!("{prefix}_{axis}")) as f32).into()
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn f50_f51_f52_a_grip_takes_force_a_guessed_pose_is_marked_and_the_palm_is_the_grip_pose() {
    if !in_sandbox() {
        return;
    }
    let lab = lab();
    let faults = Faults::new(&lab, &["grip_apart"]);
    let mut participant = begin_trial(&lab, "", false);
    let grips = [0.0, 0.3, 0.5, 0.2, 0.1].map(|force| {
        // The capacitive sensor reads 1 all the while.
        participant.put(Participant::HANDS[1] + 76, &[1.0, force]);
        participant.latest_row(&lab)["right_grip"].clone()
    });
    assert_eq!(grips, ["0", "0", "1", "1", "0"]);

    participant.place(Participant::HANDS[1], Vec3::new(0.15, 1.45, -0.45), Quat::IDENTITY);
    let row = participant.latest_row(&lab);
    participant.look("hand");
    assert!((position(&row, "right_palm") - position(&row, "right")).abs_diff_eq(Vec3::new(0.0, -0.03, -0.1), 1e-3));
    assert_eq!([&row["left_tracked"], &row["right_tracked"]], ["1", "1"]);

    faults.set("hands_inferred");
    let guessed = participant.latest_row(&lab);
    assert_eq!([&guessed["left_tracked"], &guessed["right_tracked"]], ["0", "0"]);
    assert_eq!(position(&guessed, "right"), position(&row, "right"));
    participant.interrupt();
    participant.leave(0);

    lab.succeeds(&format!("simulate still.toml --user {SESSION}/training-1-attempt-1/user.csv --out again"));
    let again = lab.rows("again/user.csv");
    assert!(again[0]["right_tracked"] == "1" && again[again.len() - 1]["right_tracked"] == "0");
    assert_eq!(position(&again[again.len() - 1], "right_palm"), position(&row, "right_palm"));
}
