//! The studies of the guide, shortened.

use glam::{Quat, Vec3};

use super::support::{Lab, columns, number};
use super::{Participant, SESSION, in_sandbox};

const SCENE: &str = "exhibit = [{ id = 'vase', position = [0, 2] }]\nguide = { position = [-3, 3], heading_deg = 180 }";

impl Participant {
    fn start_trial(&mut self) -> String {
        self.stand(0.0);
        self.app.says("ready for");
        self.look("ready");
        self.hold_trigger_until("running")
    }

    /// A hold counts only after a release, which a slow frame can miss.
    pub fn hold_trigger_until(&mut self, until: &str) -> String {
        let line = self.keep_on(until, |participant| {
            participant.trigger(0, 0.0);
            participant.pause(0.4);
            participant.trigger(0, 1.0);
        });
        self.trigger(0, 0.0);
        line
    }

    /// From the start tile.
    fn point_at(&mut self, target: Vec3) {
        let from = Vec3::new(0.2, 1.2, -0.3);
        self.place(Self::HANDS[1], from, Quat::from_rotation_arc(Vec3::NEG_Z, (target - from).normalize()));
    }
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_participant_goes_through_a_short_paval_session() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    let short = include_str!("../../study/paval.toml")
        .replace("[\"museum\", \"factory\", \"gym\"]", "[\"vase.toml\"]")
        .replace("least_s = 120", "least_s = 5")
        .replace("type = \"demographics\"", "type = \"break\"");
    lab.write("vase.toml", SCENE);
    lab.write("atom.toml", short);
    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01 --play-area 4x4", false);
    participant.app.says("consent");
    participant.assert_validated();
    participant.look("consent");
    ["calibration", "break", "to the tile"].into_iter().for_each(|next| participant.go_on(0.0, next));
    participant.find_tile(&lab);
    participant.start_trial();
    participant.hold_trigger_until("instructions");
    participant.look("task");
    participant.go_on(0.0, "to the tile");

    let (items, mut aimed) = (["static_position", "static_orientation", "dynamic_position"], Vec::new());
    for (points, after) in [([0, 10, 5], "to the tile"), ([3, 4, 2], "to the tile"), ([9, 8, 7], "question comment")] {
        let trial = participant.start_trial();
        participant.look("tour");
        participant.hold_trigger_until("question static_position");
        for (index, (item, point)) in items.into_iter().zip(points).enumerate() {
            participant.keep_on(items.get(index + 1).unwrap_or(&after), |participant| {
                participant.click(1, 0.0, [40.0 + (point as f32 + 0.5) * 1120.0 / 11.0, 445.0]);
                participant.look(item);
                participant.click(1, 0.0, [1000.0, 730.0]);
            });
            aimed.push(format!("{} {item} {point}", trial.rsplit(", ").next().unwrap()));
        }
    }
    participant.go_on(0.0, "finished");
    participant.leave(0);

    assert_eq!(columns(&lab.rows(&format!("{SESSION}/answers.csv"))[..9], &["condition", "item", "value"]), aimed);
    for row in &lab.rows(&format!("{SESSION}/trials.csv"))[1..] {
        assert!(row["guide"] == row["condition"] && row["outcome"] == "choice", "{row:?}");
        assert!(number(row, "duration_s") >= 5.0 && number(row, "guide_walked_m") > 1.0, "{row:?}");
    }
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_participant_places_and_turns_the_guide_with_a_controller() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("vase.toml", SCENE);
    lab.write("atom.toml", "step = [{ type = 'training', scenes = ['vase.toml'], end.placement = 'paval' }]");
    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01 --play-area 3x3", false);
    participant.find_tile(&lab);
    participant.start_trial();
    participant.assert_validated();
    participant.point_at(Vec3::new(1.3, 0.0, -1.6));
    for travel in [1.0, 0.0] {
        participant.settle(&lab);
        participant.trigger(1, travel);
    }
    participant.push_stick(&lab, [1.0, 0.0], "placed");
    participant.point_at(Vec3::new(0.0, 1.4, -2.0));
    participant.show(&lab, "on-the-vase");
    participant.trigger(1, 1.0);
    participant.app.says("finished");
    participant.leave(0);
    let row = &lab.rows(&format!("{SESSION}/trials.csv"))[0];
    let found = Vec3::from(["placed_distance_m", "placed_x", "placed_z"].map(|column| number(row, column) as f32));
    assert!(
        found.abs_diff_eq(Vec3::new(2.0, 1.3, 0.4), 0.03) && number(row, "placed_heading_deg").abs() > 0.5,
        "{row:?}"
    );
}
