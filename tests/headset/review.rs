//! A participant who comes back to see the dog's reactions again.

use super::support::{Lab, columns, eventually};
use super::{Participant, SESSION, in_sandbox};

const STUDY: &str = "[[step]]
type = 'trials'
scenes = ['yard.toml']
end.choice = true
review = { before_s = 1, after_s = 1, most = 1 }";
const SCENE: &str = "place = 'courtyard'
sidekick = { position = [1, 1.5], target = [{ id = 'door', affords = 'open', position = [0, 4] }] }";

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn a_participant_sees_the_dogs_reaction_again_and_says_what_they_meant() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    lab.write("atom.toml", STUDY);
    lab.write("yard.toml", SCENE);
    let mut participant = Participant::arrive(&lab, "study run atom.toml --participant P01 --play-area 5x5", false);
    participant.find_tile(&lab);
    participant.stand(0.0);
    participant.keep_on("running", |participant| participant.pull(0));
    let events = lab.path(&format!("{SESSION}/trial-01-attempt-1/events.csv"));
    // A slow frame may miss a walk, so they come and go until the dog has seen one.
    eventually("the dog reacts", || {
        participant.stand(0.0);
        participant.pause(2.0);
        for step in 1..=70 {
            participant.stand(step as f32 * 0.02);
            std::thread::sleep(std::time::Duration::from_millis(15));
        }
        participant.pause(1.0);
        std::fs::read_to_string(&events).ok().filter(|events| events.contains("sidekick,intent"))
    });
    participant.trigger(0, 1.0);
    participant.app.says("review of 1");
    participant.trigger(0, 0.0);
    participant.look("review-introduction");
    participant.go_on(1.4, "watching reaction 1");
    participant.pause(0.3);
    participant.look("review-clip");
    participant.app.says("question on reaction 1");
    participant.look("review-question");
    participant.keep_on("finished", |participant| {
        participant.click(1, 1.4, [600.0, 463.0]);
        participant.click(1, 1.4, [1000.0, 730.0]);
    });
    participant.leave(0);
    let answers = lab.rows(&format!("{SESSION}/answers.csv"));
    assert_eq!(columns(&answers, &["item", "label", "recognised_target"]), ["meant Open the door door"]);
    assert_eq!(answers[0]["matches"] == "1", answers[0]["recognised"] == "open");
}
