//! Replays as pictures, and recorded walks put to other models.

use std::path::Path;

use crate::support::{Lab, columns, files, number};
use image::RgbImage;

const TRIAL: &str = "data/near/sim-001/session-1/trial-01-attempt-1";
/// Under the study's `set`, anna starts nearer and to the side, and nobody is inferred to want anything.
const STUDY: &str = "
seed = 5
factor = [{ name = 'who', level = [{ name = 'near', set = { intent = 'pedvr', agent.anna.position = [1, 4] } }] }]
step = [{ type = 'trials', scenes = ['scenes/meet.toml'], set.agent.anna.speed = 0.7, end.after_s = 2 }]";
const SCENE: &str = "user.target = 'anna'
agent = [{ id = 'anna', position = [0, 9], heading_deg = 180, goal = 'user' }]";

fn rehearsed() -> Lab {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("scenes")).unwrap();
    lab.write("near.toml", STUDY);
    lab.write("scenes/meet.toml", SCENE);
    lab.succeeds("study rehearse near.toml --participants 1 --data data");
    lab
}

fn picture(lab: &Lab, line: &str) -> RgbImage {
    lab.succeeds(&format!("replay {line} --frames film --seconds 0 --size 160x120"));
    image::open(lab.path("film/frame-000000.png")).unwrap().into_rgb8()
}

/// How many pixels clearly differ.
fn difference(one: &RgbImage, other: &RgbImage) -> usize {
    let pixels = one.pixels().zip(other.pixels());
    pixels.filter(|(one, other)| one.0.iter().zip(other.0).any(|(one, other)| one.abs_diff(other) > 24)).count()
}

#[test]
fn the_same_model_gives_a_recorded_trial_again_and_another_does_not() {
    let lab = rehearsed();
    let agents = |folder: &str| {
        let names = ["time_s", "agent", "x", "z", "heading_deg", "gaze_target", "p_interact", "engaged"];
        columns(&lab.rows(&format!("{folder}/agents.csv")), &names)
    };
    let before = files(&lab.path("data"));
    lab.succeeds(&format!("simulate scenes/meet.toml --user {TRIAL}/user.csv --out named"));
    std::fs::remove_dir_all(lab.path("scenes")).unwrap();
    lab.succeeds(&format!("simulate {TRIAL} --out same"));
    assert_eq!([agents("same"), agents("named")], [agents(TRIAL), agents(TRIAL)]);

    lab.succeeds(&format!("simulate {TRIAL} --intent atom --out other"));
    lab.succeeds("simulate other --out other-again");
    assert!(agents("other") != agents(TRIAL) && agents("other") == agents("other-again"));
    assert_eq!(number(&lab.rows("other/agents.csv")[0], "x"), 1.0);
    assert_eq!(columns(&lab.rows("other/trial.csv"), &["intent"]), ["atom"]);
    lab.refuses(&format!("simulate {TRIAL} --out {TRIAL}"), &["participant's trial"]);
    lab.refuses(&format!("simulate {TRIAL} --out {TRIAL}/.."), &["participant's session"]);
    assert!(before == files(&lab.path("data")));
}

#[test]
fn a_replay_shows_what_the_files_say_and_not_what_the_models_would() {
    let lab = rehearsed();
    let line = format!("{TRIAL} --at 1.5");
    let recorded = picture(&lab, &line);
    let agents = lab.read(&format!("{TRIAL}/agents.csv"));
    // A crash has cut this file short, and anna is far behind the participant in it.
    let away = (0..60).map(|row| format!("{:.4},anna,0,-30,0,,0,0\n", f64::from(row) / 30.0)).collect::<String>();
    let header = "time_s,agent,x,z,heading_deg,gaze_target,p_interact,engaged";
    lab.write(&format!("{TRIAL}/agents.csv"), format!("{header}\n{away}2.0000,ann"));
    assert!(difference(&recorded, &picture(&lab, &line)) > 500);

    lab.write(&format!("{TRIAL}/agents.csv"), agents.replacen("anna", "hanna", 1));
    lab.refuses(&format!("replay {line} --frames film"), &["agents.csv:2", "no agent `hanna`"]);
    lab.write(&format!("{TRIAL}/agents.csv"), agents);
    lab.refuses(&format!("replay {TRIAL} --at 9 --frames film"), &["lasts 2.00 s"]);
    lab.refuses(&format!("replay {TRIAL}/.. --frames film"), &["whole session", "trial-01-attempt-1"]);
    lab.refuses("replay scenes --frames film", &["not a trial"]);
    lab.refuses("replay nowhere", &["no folder `nowhere`"]);
}

#[test]
fn from_above_a_roof_is_cut_away_and_the_overlay_shows() {
    let lab = Lab::new();
    let room = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/blender-room/room.glb");
    std::fs::copy(room, lab.path("room.glb")).unwrap();
    lab.write("room.toml", "model = [{ file = 'room.glb', elevation_m = 3, scale = 2.5, solid = false }]");
    lab.succeeds("simulate room.toml --seconds 3 --out walk");
    let is_path = |pixel: &&image::Rgb<u8>| pixel[2].saturating_sub(pixel[0]) > 50;
    let path = |line: &str| picture(&lab, line).pixels().filter(is_path).count();
    assert!(path("walk --at 3 --view top --overlay") > 30);
    assert_eq!(path("walk --at 3 --from 0,14,1 --overlay"), 0);

    std::fs::create_dir(lab.path("moved")).unwrap();
    for file in ["room.glb", "room.toml"] {
        std::fs::rename(lab.path(file), lab.path(&format!("moved/{file}"))).unwrap();
    }
    lab.refuses("replay walk --frames film", &["room.glb", "--scene"]);
    lab.refuses("replay walk --scene moved/room.toml --at 4", &["past its end"]);
}

#[test]
fn from_above_a_look_is_a_thin_line() {
    let lab = rehearsed();
    assert_eq!(lab.rows(&format!("{TRIAL}/agents.csv"))[30]["gaze_target"], "user");
    let picture = picture(&lab, &format!("{TRIAL} --at 1 --view top --overlay"));
    let amber = picture.pixels().filter(|pixel| pixel[0].saturating_sub(pixel[2]) > 100).count();
    assert!(amber < 100, "{amber} pixels");
}

#[test]
fn data_of_format_1_is_written_as_a_film_of_the_right_length() {
    let lab = Lab::new();
    let session = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/sample/sim-001/session-1");
    let film = |flags: &str| {
        let mut command = lab.command(&format!("replay --frames film --size 160x120 {flags}"));
        let (code, out, err) = crate::support::run(command.arg(session.join("trial-02-attempt-1")));
        assert!(code == Some(0) && out.contains("training-room, pedvr; 0.10 s"), "{out}{err}");
        files(&lab.path("film")).len()
    };
    assert_eq!([film("--speed 0.5"), film("--fps 10")], [7, 2]);
}
