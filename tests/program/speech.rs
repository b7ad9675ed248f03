//! The guide's clips, as a researcher makes and checks them. A shell script stands in for Piper.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Lab, columns, refuses};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/speech");
const BUILD: &str = "voice build hall.toml --python ./piper.sh";

fn hall(vase: &str, urn: &str) -> String {
    format!(
        "guide.position = [1.2, -1]\nexhibit = [\n{{ id = 'vase', position = [0, 2], {vase} }},\n{{ id = 'urn', position = [7, 2], {urn} }},\n]\n"
    )
}

/// It says each commentary as two tones, and keeps the order that it was given.
fn lab_with_piper() -> Lab {
    let lab = Lab::new();
    let script = format!(
        r#"#!/bin/sh
[ "$1" = -c ] && exit 0
cp order.json "$(dirname "$0")"
grep -q nobody order.json && echo 'HTTP Error 404' >&2 && exit 1
for n in $(seq 0 $(($(grep -o '\["' order.json | wc -l) - 1))); do
  cp '{FIXTURES}/two-tones.ogg' $n.ogg
  echo '{{"ends_s": [1.1, 2.4], "phonemes": [[0.2, "a"], [0.8, "."], [1.4, "o"], [2.2, "$"]]}}' >$n.json
  echo $n
done
"#
    );
    lab.write("piper.sh", script);
    std::fs::set_permissions(lab.path("piper.sh"), std::fs::Permissions::from_mode(0o755)).unwrap();
    lab
}

/// When each sentence ends, from the start of the speech.
fn sentence_ends(lab: &Lab, scene: &str, seconds: u32) -> Vec<String> {
    let _ = std::fs::remove_dir_all(lab.path("out"));
    let (_, warnings) = lab.succeeds(&format!("simulate {scene} --seconds {seconds} --out out"));
    assert_eq!(warnings, "");
    let rows = lab.rows("out/events.csv");
    let times_s = |kind: &'static str| {
        rows.iter().filter(move |row| row["kind"] == kind).map(|row| crate::support::number(row, "time_s"))
    };
    let start_s = times_s("speech_start").next().unwrap();
    times_s("sentence").map(|time_s| format!("{:.1}", time_s - start_s)).collect()
}

#[test]
fn only_what_changed_is_made_again_and_check_flags_a_clip_older_than_its_text() {
    let lab = lab_with_piper();
    lab.write("hall.toml", hall("commentary = 'A vase. $(reboot) `Old`.'", "commentary = 'An urn. Été.'"));
    assert!(lab.succeeds("check hall.toml").1.contains("the commentary on `vase` has no clip"));
    assert!(lab.succeeds(BUILD).0.contains("Made 2 new"));
    assert!(lab.read("order.json").contains(r#"[["A vase.","$(reboot) `Old`."],["An urn.","Été."]]"#));
    assert_eq!(lab.succeeds("check hall.toml").1, "");
    assert_eq!(sentence_ends(&lab, "hall.toml", 8), ["1.1", "2.4"]);
    assert!(
        columns(&lab.rows("out/events.csv"), &["source", "kind", "subject"]).contains(&"guide speech_end vase".into())
    );

    // White space changes nothing, so Piper is not even looked for.
    lab.write("hall.toml", hall("commentary = ' A vase.   $(reboot) `Old`.'", "commentary = 'An urn. Été.'"));
    assert!(lab.succeeds("voice build hall.toml --python ./absent").0.contains("Made 0 new"));
    lab.write("hall.toml", hall("commentary = 'A vase. $(reboot) `Old`.'", "commentary = 'A jar. Été.'"));
    lab.refuses(
        "check hall.toml",
        &["the clip for `urn` is older than its text", "hall.toml:4:", "voice build hall.toml"],
    );
    assert!(lab.succeeds(BUILD).0.contains("Made 1 new") && !lab.read("order.json").contains("vase"));
    lab.write("hall.toml", lab.read("hall.toml") + "speech.pronounce.jar = 'jahr'\n");
    assert!(lab.succeeds(BUILD).0.contains("Made 1 new") && lab.read("order.json").contains("A jahr."));
    lab.write("hall.toml", lab.read("hall.toml") + "speech.voice = 'de_DE-thorsten-medium'");
    assert!(
        lab.succeeds(BUILD).0.contains("Made 2 new") && lab.read("order.json").contains("de_DE-thorsten-medium.onnx")
    );
}

#[test]
fn a_missing_piper_or_voice_and_a_damaged_clip_are_explained() {
    let (lab, scene) = (lab_with_piper(), hall("commentary = 'A vase. Old.'", ""));
    lab.write("hall.toml", &scene);
    let advice = ["Piper is not installed", "-m venv", "pip install \"piper-tts[alignment]"];
    refuses(lab.command("voice build hall.toml").env("PATH", lab.path("nowhere")), &advice);
    for (key, words) in [
        ("voice = 'en_US-nobody-medium'", ["HTTP Error 404", "Check its name"]),
        ("voice = 'mine.onnx'", ["there is no `mine.onnx`", ".onnx.json"]),
        ("voice = '../x'", ["is not a voice", "hall.toml:6:"]),
        ("pace = 9", ["from 0.5 to 2", "hall.toml:6:"]),
    ] {
        lab.write("hall.toml", format!("{scene}speech.{key}"));
        lab.refuses(BUILD, &words);
    }
    lab.refuses("voice build crossing-flow", &["has nothing to say"]);
    lab.write("hall.toml", &scene);
    lab.succeeds(BUILD);
    let timings = crate::support::files(&lab.path("speech")).into_keys().next().unwrap();
    lab.write(&format!("speech/{}", timings.display()), r#"{"sentences": ["A"], "ends_s": [-1]}"#);
    lab.refuses("check hall.toml", &["does not time its clip", "Delete `speech/vase-"]);
}

#[test]
fn a_users_own_recording_is_timed_checked_against_its_text_and_pinned() {
    let lab = Lab::new();
    let record =
        |format: &str| lab.write("Take 1.MP3", std::fs::read(format!("{FIXTURES}/two-tones.{format}")).unwrap());
    let say = |text: &str| lab.write("hall.toml", hall(&format!("clip = 'Take 1.MP3', commentary = '{text}'"), ""));
    say("A vase. It is old.");
    lab.refuses("check hall.toml", &["there is no clip file `Take 1.MP3`", "hall.toml:3:"]);
    lab.write("Take 1.MP3", "not a sound");
    lab.refuses("check hall.toml", &["`Take 1.MP3` is not a sound", "WAV, MP3 or Ogg"]);
    record("mp3");
    assert_eq!(sentence_ends(&lab, "hall.toml", 8), ["1.1", "2.4"]);
    std::fs::File::open(lab.path("Take 1.MP3")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(lab.succeeds("check hall.toml").1.contains("older than the scene's file"));
    assert!(lab.succeeds("voice build hall.toml").0.contains("Noted the text of Take 1.MP3"));
    assert_eq!(lab.succeeds("check hall.toml").1, "");

    lab.write("tour.toml", "[[step]]\ntype = 'trials'\nscenes = ['hall.toml']\nend.after_s = 0.2");
    lab.succeeds("study rehearse tour.toml --participants 1 --data data");
    record("ogg");
    lab.refuses("study rehearse tour.toml --participants 2 --data data", &["voice clip Take 1.MP3 was"]);
    record("mp3");
    say("A jar. It is old.");
    lab.refuses("check tour.toml", &["the recording for `vase` is older than its text", "hall.toml:3:"]);
}

#[test]
fn a_session_never_starts_without_its_clips_and_a_study_builds_each_conditions() {
    let lab = lab_with_piper();
    lab.write("hall.toml", hall("commentary = 'A vase. Old.'", ""));
    let levels = "{ name = 'her' }, { name = 'him', set.speech.voice = 'en_US-john-medium' }";
    let step = "[[step]]\ntype = 'trials'\nscenes = ['hall.toml']\nend.after_s = 1";
    lab.write("tour.toml", format!("factor = [{{ name = 'voice', level = [{levels}] }}]\n{step}"));
    lab.refuses("study run tour.toml --participant P1 --desktop", &["has no clip", "voice build tour.toml"]);
    assert!(lab.succeeds("voice build tour.toml --python ./piper.sh").0.contains("Made 2 new"));
    assert_eq!(lab.succeeds("check tour.toml").1, "");
}

#[test]
fn a_copy_of_a_built_in_scene_still_speaks() {
    let lab = Lab::new();
    lab.succeeds("new scene mine --from gym");
    assert!(lab.succeeds("voice build mine.toml --python ./absent").0.contains("Made 0 new"));
    assert!(!sentence_ends(&lab, "mine.toml", 14).is_empty());
}

#[test]
fn piper_is_given_prose_as_a_reader_says_it_and_a_clip_that_was_read_otherwise_is_made_again() {
    let lab = lab_with_piper();
    lab.write("hall.toml", hall("commentary = \"The bowl\\n\\nIt cost $1,200 in c. 1850.\"", ""));
    lab.succeeds(BUILD);
    assert!(lab.read("order.json").contains(r#"[["The bowl","It cost 1,200 dollars in circa 18 50."]]"#));
    assert_eq!(lab.succeeds("check hall.toml").1, "");
    let timings = crate::support::files(&lab.path("speech")).into_keys().next().unwrap();
    let as_one = r#"{"sentences": ["The bowl It cost $1,200 in c.", "1850."], "ends_s": [1.1, 2.4]}"#;
    lab.write(&format!("speech/{}", timings.display()), as_one);
    lab.refuses("check hall.toml", &["voice build hall.toml"]);
    assert!(lab.succeeds(BUILD).0.contains("Made 1 new"));
}
