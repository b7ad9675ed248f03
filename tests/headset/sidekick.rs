//! The dog's game, played by teleport.

use glam::{Quat, Vec3};

use super::support::{Lab, columns, eventually};
use super::{Participant, SESSION, in_sandbox};

const STUDY: &str = "locomotion = ['teleport']
step = [{ type = 'training', scenes = ['tag.toml'], end.game = true }]";
const SCENE: &str = "sidekick = {}\ngame = { door = { position = [0, 9.8], heading_deg = 180 }, bolts = 1 }";

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_participant_teleports_to_the_door_and_the_dog_sees_it_coming() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("atom.toml", STUDY);
    lab.write("tag.toml", SCENE);
    let mut participant = Participant::start_training(&lab);
    let folder = format!("{SESSION}/training-1-attempt-1");
    let track = || std::fs::read_to_string(lab.path(&format!("{folder}/user.csv"))).unwrap_or_default();
    eventually("the dog has watched", || track().contains("\n2.5000,").then_some(()));
    // Each level throw carries 4.5 m.
    participant.place(Participant::HANDS[1], Vec3::new(0.0, 1.2, -0.3), Quat::IDENTITY);
    participant.show(&lab, "dog");
    participant.push_stick(&lab, [0.0, 1.0], "first-throw");
    participant.push_stick(&lab, [0.0, 1.0], "second-throw");
    participant.app.says("finished");
    participant.leave(0);
    let events = columns(&lab.rows(&format!("{folder}/events.csv")), &["kind", "subject"]);
    assert!(events.contains(&"intent open door happy".into()) && events.contains(&"end game".into()), "{events:?}");
}
