//! A simulated visitor asks the museum's guide, aloud and with the laser.

use std::path::Path;

use super::support::speakers::{Speakers, level_db};
use super::support::voice::{best_match, decoded, envelope, install_models, models, write_question};
use super::support::{Lab, columns, eventually, files, number};
use super::{Participant, SESSION, in_sandbox};

/// The cat is straight ahead, and the guide stands on the left.
const AT_THE_CAT: &str = "set = { user = { position = [4.6, -5], heading_deg = 90 }, guide = { position = [6, -6.1], heading_deg = -50, method = 'stand' } }";
const TRIAL: &str = "trial-01-attempt-1";

fn events(lab: &Lab) -> Vec<super::support::Row> {
    let text = std::fs::read_to_string(lab.path(&format!("{SESSION}/{TRIAL}/events.csv"))).unwrap_or_default();
    super::support::rows(&text[..text.rfind('\n').map_or(0, |end| end + 1)])
}

fn has_happened(lab: &Lab, event: &str) -> bool {
    columns(&events(lab), &["source", "kind", "subject"]).iter().any(|it| it.trim() == event)
}

fn begin(lab: &Lab, keys: &str, flags: &str) -> Participant {
    lab.write(
        "atom.toml",
        format!(
            "{keys}\nquality = 'low'\n[[step]]\ntype = 'trials'\nscenes = ['museum']\nend.after_s = 600\n{AT_THE_CAT}"
        ),
    );
    let mut visitor =
        Participant::arrive(lab, &format!("study run atom.toml --participant P01 --play-area 4x4 {flags}"), false);
    visitor.find_tile(lab);
    visitor.stand(0.0);
    visitor.app.says("ready for");
    visitor.keep_on("running", |visitor| visitor.pull(0));
    visitor
}

#[test]
#[ignore = "needs root, `tools/xr-sandbox setup` and a download"]
fn a_visitor_asks_aloud_and_hears_the_answer_from_the_guides_mouth() {
    // The sandbox has no network.
    if std::env::var_os("COPRESENCE_IN_SANDBOX").is_none() {
        models("--model whisper-base");
    }
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    install_models(&lab, "");
    write_question(&lab, "visitor.wav", (15..300).step_by(30));
    let speakers = Speakers::plug_in(&lab);
    let visitor = begin(&lab, "microphone = 'listen'", "--microphone-file visitor.wav");
    eventually("the guide answers", || has_happened(&lab, "guide say cat.age").then_some(()));
    visitor.shoot("answer");
    eventually("the answer is over", || has_happened(&lab, "guide speech_end cat.age").then_some(()));
    visitor.interrupt();
    visitor.leave(0);

    let kinds = columns(&events(&lab), &["kind"]).join(" ");
    let mut rest = &kinds[..];
    for kind in ["voice_start", "listen", "voice_end", "ask", "say"] {
        rest = rest.split_once(kind).unwrap_or_else(|| panic!("no {kind} in {kinds}")).1;
    }
    let data = files(&lab.path("data"));
    let kept = |path: &Path, bytes: &[u8]| {
        path.ends_with("voice.wav") || String::from_utf8_lossy(bytes).contains("how ancient")
    };
    assert!(
        !data.iter().any(|(path, bytes)| kept(path, bytes)) && !lab.read("home/copresence.log").contains("ancient")
    );
    assert!(lab.read("data/atom/register.jsonl").contains("whisper-base ("));

    let list: serde_json::Value = serde_json::from_str(&lab.read(&format!("{SESSION}/files/assets.json"))).unwrap();
    let is_the_answer = |it: &&serde_json::Value| {
        it["name"].as_str().is_some_and(|it| it.starts_with("cat.age-") && it.ends_with(".ogg"))
    };
    let copy = list.as_array().unwrap().iter().find(is_the_answer).unwrap()["file"].as_str().unwrap();
    let (answer, rate_hz) = decoded(data[&Path::new("atom/_assets").join(copy)].clone());
    let [left, right] = speakers.heard();
    let (likeness, at) = best_match(&envelope(&left, 48_000), &envelope(&answer, rate_hz)[25..125]);
    let [left_db, right_db] = [left, right].map(|ear| level_db(&ear[at * 960..][..96_000]));
    assert!(likeness > 0.75 && left_db > right_db + 2.0, "{likeness}: {left_db} and {right_db} dB");

    let said_s = events(&lab).iter().find(|row| row["kind"] == "say").map(|row| number(row, "time_s")).unwrap();
    let mut replay = Participant::arrive(&lab, &format!("replay {SESSION}/{TRIAL} --xr --at {said_s}"), false);
    replay.look("replay");
    replay.app.says("Paused at");
}

#[test]
#[ignore = "needs root, and `tools/xr-sandbox setup`"]
fn with_nothing_installed_a_visitor_picks_a_question_with_the_laser() {
    if !in_sandbox() {
        return;
    }
    let lab = Lab::new();
    let mut visitor = begin(&lab, "", "");
    eventually("the guide attends to the cat", || has_happened(&lab, "guide interest_start cat").then_some(()));
    eventually("the menu opens", || {
        visitor.trigger(1, 1.0);
        std::thread::sleep(std::time::Duration::from_millis(350));
        visitor.trigger(1, 0.0);
        visitor.pause(2.0);
        has_happened(&lab, "user menu_open").then_some(())
    });
    visitor.look("questions");
    eventually("the guide answers", || {
        visitor.click(1, 0.0, [300.0, 465.0 + 192.0]);
        visitor.pause(2.0);
        has_happened(&lab, "guide say cat.making").then_some(())
    });
    assert!(has_happened(&lab, "user pick cat/making"));
    visitor.interrupt();
    visitor.leave(0);
}
