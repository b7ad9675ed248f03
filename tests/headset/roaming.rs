//! Getting around a scene that is larger than the room.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};

use super::support::{Lab, Row, columns, eventually, number, rows};
use super::{EYES_M, Participant, SESSION, in_sandbox};

const STUDY: &str = "locomotion = ['teleport', 'snap-turn', 'reset']
step = [{ type = 'training', scenes = ['square.toml'], end.choice = true }]";
const SCENE: &str = "place = 'courtyard'\nagent = [{ id = 'anna', position = [-3, 8], heading_deg = 160 }]";

pub fn recorded(lab: &Lab, file: &str) -> Vec<Row> {
    let text = std::fs::read_to_string(lab.path(&format!("{SESSION}/training-1-attempt-1/{file}"))).unwrap_or_default();
    rows(&text[..text.rfind('\n').unwrap_or(0)])
}

impl Participant {
    /// Of the study in `atom.toml`, in a small room.
    pub fn start_training(lab: &Lab) -> Self {
        let mut participant = Self::arrive(lab, "study run atom.toml --participant P01 --play-area 2.5x2.5", false);
        participant.find_tile(lab);
        participant.stand(0.0);
        participant.app.says("ready for");
        participant.keep_on("running", |participant| {
            participant.trigger(0, 0.0);
            participant.pause(0.4);
            participant.trigger(0, 1.0);
        });
        participant.trigger(0, 0.0);
        participant.assert_validated();
        participant
    }

    /// Waits until the program has seen all so far, however slow its frames: the left hand moves, and is recorded.
    pub fn settle(&mut self, lab: &Lab) {
        for height_m in [0.7, 0.8] {
            self.place(Self::HANDS[0], Vec3::new(-0.25, height_m, 0.0), Quat::IDENTITY);
            let is_there = |row: &Row| row["left_y"].parse() == Ok(height_m);
            eventually("the hand is seen", || recorded(lab, "user.csv").pop().filter(is_there));
        }
    }

    pub fn show(&mut self, lab: &Lab, name: &str) {
        self.settle(lab);
        self.look(name);
    }

    pub fn push_stick(&mut self, lab: &Lab, way: [f32; 2], name: &str) {
        self.put(Self::HANDS[1] + 84, &way);
        self.show(lab, name);
        self.put(Self::HANDS[1] + 84, &[0.0, 0.0]);
        self.settle(lab);
    }
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_participant_teleports_snap_turns_and_is_reset_at_the_edge() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("atom.toml", STUDY);
    lab.write("square.toml", SCENE);
    let mut participant = Participant::start_training(&lab);

    participant.place(Participant::HANDS[1], Vec3::new(0.2, 1.2, -0.3), Quat::IDENTITY);
    participant.settle(&lab);
    participant.push_stick(&lab, [0.0, 1.0], "arc");
    participant.push_stick(&lab, [1.0, 0.0], "snapped");
    // The tile faces a corner, whose margin begins 1.06 m ahead.
    for step in 1..=24 {
        participant.stand(step as f32 * 0.05);
        participant.pause(0.05);
    }
    participant.show(&lab, "reset");
    for third in 1..=3 {
        let turn = Quat::from_rotation_y(third as f32 * PI / 3.0);
        participant.place(Participant::HEAD, Vec3::new(0.0, EYES_M, -1.2), turn);
        participant.show(&lab, &format!("turn-{third}"));
    }
    participant.keep_on("finished", |participant| participant.trigger(0, 1.0));
    participant.leave(0);

    let [mut events, track] = ["events.csv", "user.csv"].map(|file| recorded(&lab, file));
    events.retain(|row| row["source"] == "user");
    assert_eq!(columns(&events, &["kind"]), ["teleport", "snap_turn", "reset_start", "reset_end"]);
    let ground = |row: &Row| Vec2::from(["x", "z"].map(|column| number(row, column) as f32));
    let landed = track.iter().find(|row| row["moved_by"] == "teleport").unwrap();
    // A level throw from 1.2 m carries 4.21 m.
    assert!((ground(landed) - ground(&track[0])).distance(Vec2::new(-0.2, 4.51)) < 0.02, "{landed:?}");
    let last = &track[track.len() - 1];
    assert!(
        (number(last, "heading_deg") + 30.0).abs() < 0.1 && number(last, "room_heading_deg").abs() > 179.9,
        "{last:?}"
    );
    let walked_m = number(&lab.rows(&format!("{SESSION}/trials.csv"))[0], "path_length_m");
    assert!((0.9..1.21).contains(&walked_m), "{walked_m}");
    lab.succeeds(&format!("simulate square.toml --user {SESSION}/training-1-attempt-1/user.csv --out again"));
    assert!((number(&lab.rows("again/trial.csv")[0], "path_length_m") - walked_m).abs() < 0.01);
}
