//! What a session keeps of the things that it ran: models, characters, clips, lists and the program's pin.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Lab, columns, copy_folder, files, number};

const TRIAL: &str = "own/sim-001/session-1/trial-01-attempt-1";

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The study `own` in the folder `study`, where a wall leaves an agent in view.
fn lab() -> Lab {
    let lab = Lab::new();
    copy_folder(&source("tests/fixtures/changed-model"), &lab.path("study"));
    put_wall(&lab, "aside");
    lab
}

fn put_wall(lab: &Lab, place: &str) {
    lab.write("study/wall.gltf", lab.read(&format!("study/wall-{place}.gltf")));
}

fn looked_at_s(lab: &Lab, table: &str) -> f64 {
    number(&lab.rows(table)[0], "looked_at_s")
}

#[test]
fn a_trial_repeats_with_the_model_that_it_ran() {
    let lab = lab();
    lab.succeeds("study rehearse study/own.toml --participants 1 --data data");
    put_wall(&lab, "between");
    lab.refuses("study rehearse study/own.toml --participants 2 --data data", &["model wall.gltf was"]);
    lab.succeeds("study rehearse study/own.toml --participants 2 --data data --accept-changes");
    let mut looks = Vec::new();
    for participant in ["sim-001", "sim-002"] {
        let session = format!("data/own/{participant}/session-1");
        lab.succeeds(&format!("simulate {session}/trial-01-attempt-1 --out same"));
        lab.succeeds("simulate same --out again");
        looks.push(looked_at_s(&lab, &format!("{session}/trials.csv")));
        assert_eq!(
            ["same", "again"].map(|it| looked_at_s(&lab, &format!("{it}/trial.csv"))),
            [looks[looks.len() - 1]; 2]
        );
    }
    assert!(looks[0] > 1.0 && looks[1] == 0.0, "{looks:?}");
}

#[test]
fn without_its_copy_a_trial_is_not_repeated_with_another_model() {
    let lab = lab();
    lab.succeeds("study rehearse study/own.toml --participants 1 --data data");
    lab.succeeds("simulate study/room.toml --seconds 1 --out walk");
    put_wall(&lab, "between");
    lab.refuses("simulate walk --out again", &["another `wall.gltf`"]);
    let wall = files(&lab.path("data/own/_assets")).into_iter().min_by_key(|(_, bytes)| bytes.len()).unwrap().0;
    lab.write(&format!("data/own/_assets/{}", wall.display()), "spoilt");
    lab.refuses(&format!("simulate data/{TRIAL} --out again"), &["wall.gltf", "damaged"]);
    fs::remove_dir_all(lab.path("data/own/_assets")).unwrap();
    fs::copy(lab.path("study/wall.gltf"), lab.path("wall.gltf")).unwrap();
    lab.refuses(&format!("simulate data/{TRIAL} --out again"), &["another `wall.gltf`"]);
}

#[test]
fn a_session_names_no_path_and_replays_the_same_on_another_computer() {
    let lab = lab();
    for (from, to) in [("anna", "study/a/hero.glb"), ("guide", "study/b/hero.glb"), ("coach", "Visitor.glb")] {
        fs::create_dir_all(lab.path(to).parent().unwrap()).unwrap();
        fs::copy(source(&format!("assets/cast/{from}.glb")), lab.path(to)).unwrap();
    }
    lab.succeeds("cast import Visitor.glb");
    let clip = files(&source("assets/speech")).into_iter().find(|(path, _)| path.extension().unwrap() == "ogg");
    lab.write("study/talk.ogg", clip.unwrap().1);
    let more = "
        [[agent]]\nid = 'b'\nposition = [-0.6, 2]\ncharacter = 'a/hero.glb'
        [[agent]]\nid = 'c'\nposition = [0.6, 2]\ncharacter = 'b/hero.glb'
        [[exhibit]]\nid = 'vase'\nposition = [3, 3]\ncommentary = 'A vase.'\nclip = 'talk.ogg'
        [guide]\nposition = [4, 0]\ncharacter = 'anna'";
    lab.write("study/room.toml", format!("cast = ['Visitor']\n{}{more}", lab.read("study/room.toml")));
    let study = lab.path("study/own.toml");
    lab.succeeds(&format!("study rehearse {} --participants 2 --data data", study.display()));
    assert_eq!(lab.rows("data/own/sim-001/session-1/trials.csv")[0]["cast"], "Visitor hero.glb 2-hero.glb anna");
    // The wall, the recording, the participant's body and three characters, as the guide and one hero are the same.
    assert_eq!(files(&lab.path("data/own/_assets")).len(), 6);
    let home = lab.path("").file_name().unwrap().to_string_lossy().into_owned();
    for (path, bytes) in files(&lab.path("data")) {
        assert!(!String::from_utf8_lossy(&bytes).contains(&home), "{path:?} names a path");
    }

    let other = Lab::new();
    copy_folder(&lab.path("data"), &other.path("received"));
    let picture = |lab: &Lab, trial: &str| {
        let (_, warned) = lab.succeeds(&format!("replay {trial} --at 1 --seconds 0 --size 160x120 --frames film"));
        assert!(!warned.contains("warning"), "{warned}");
        files(&lab.path("film"))
    };
    let at_home = picture(&lab, &format!("data/{TRIAL}"));
    drop(lab);
    assert!(picture(&other, &format!("received/{TRIAL}")) == at_home);
    other.succeeds(&format!("simulate received/{TRIAL} --out what-if"));
    fs::remove_dir_all(other.path("received")).unwrap();
    assert!(other.succeeds("simulate what-if --out again").1.is_empty());
}

#[test]
fn full_paths_in_a_study_and_its_scene_stay_out_of_the_session() {
    let lab = lab();
    let folder = lab.path("study").display().to_string();
    fs::copy(source("assets/cast/anna.glb"), lab.path("study/hero.glb")).unwrap();
    let clip = files(&source("assets/speech")).into_iter().find(|(path, _)| path.extension().unwrap() == "ogg");
    lab.write("study/talk.ogg", clip.unwrap().1);
    lab.write("study/wide.toml", crate::guide::WIDE);
    fs::create_dir(lab.path("study/other")).unwrap();
    lab.write("study/other/wall.gltf", lab.read("study/wall-between.gltf"));
    lab.write("study/orders.csv", "participant,trial,scene,condition\n1,1,room,wide\n1,2,room,plain\n");
    let scene = format!(
        "user = {{ target = 'a', avatar = '{folder}/hero.glb' }}
        agent = [{{ id = 'a', position = [0, 4.5], heading_deg = 180, character = '{folder}/hero.glb' }}]
        model = [{{ file = '{folder}/wall.gltf', position = [0, 3.8] }},
            {{ file = '{folder}/other/wall.gltf', position = [0, -3] }}]
        exhibit = [{{ id = 'vase', position = [3, 3], commentary = 'A vase.', clip = '{folder}/talk.ogg' }}]
        guide = {{ position = [4, 0], character = 'anna' }}"
    );
    lab.write("study/room.toml", scene);
    let study = format!(
        "[[factor]]\nname = 'fit'\nlevel = [{{ name = 'wide', set = {{ guide.fit = '{folder}/wide.toml' }} }}, {{ name = 'plain' }}]
        [[step]]\ntype = 'trials'\nscenes = ['{folder}/room']\norder = '{folder}/orders.csv'\nend = {{ after_s = 3 }}"
    );
    lab.write("study/own.toml", study);
    lab.succeeds("study rehearse study/own.toml --participants 1 --data data");
    let home = lab.path("").file_name().unwrap().to_string_lossy().into_owned();
    for (path, bytes) in files(&lab.path("data")) {
        assert!(!String::from_utf8_lossy(&bytes).contains(&home), "{path:?} names a path");
    }

    let other = Lab::new();
    copy_folder(&lab.path("data"), &other.path("received"));
    drop(lab);
    other.succeeds(&format!("simulate received/{TRIAL} --out again"));
    let agents = |folder: &str| columns(&other.rows(&format!("{folder}/agents.csv")), &["x", "z", "gaze_target"]);
    assert!(agents("again") == agents(&format!("received/{TRIAL}")));
    assert!(looked_at_s(&other, "again/trial.csv") > 1.0);
    other.succeeds("study analyze received --out analysis");
}

#[test]
fn another_program_of_the_same_version_is_a_change() {
    let lab = lab();
    lab.succeeds("study rehearse study/own.toml --participants 1 --data data");
    let program = lab.path(&format!("other{}", std::env::consts::EXE_SUFFIX));
    // By `cp`, as a file that any thread of the tests has open for writing cannot be run.
    let rehearse = |script: &str| {
        let mut make = Command::new("sh");
        assert!(make.args(["-c", script, env!("CARGO_BIN_EXE_copresence")]).arg(&program).status().unwrap().success());
        let mut command = Command::new(&program);
        command.args("study rehearse study/own.toml --participants 2 --data data".split(' '));
        crate::support::run(command.current_dir(lab.path("")).env("COPRESENCE_HOME", lab.path("home")))
    };
    assert_eq!(rehearse(r#"cp "$0" "$1""#).0, Some(0));
    let (code, _, refusal) = rehearse(r#"echo >>"$1""#);
    assert!(code == Some(1) && refusal.contains("program was"), "{refusal}");

    let simulate = format!("simulate data/{TRIAL} --out again");
    assert!(!lab.succeeds(&simulate).0.contains("Another build"));
    let mut command = Command::new(&program);
    assert!(
        crate::support::run(command.args(simulate.split(' ')).current_dir(lab.path(""))).1.contains("Another build")
    );
}

#[test]
fn the_further_columns_of_an_order_file_reach_the_data() {
    let lab = Lab::new();
    copy_folder(&source("tests/fixtures/order-file"), &lab.path(""));
    lab.succeeds("study rehearse cue-study.toml --participants 2 --data data");
    lab.succeeds("study analyze data --out analysis");
    let expected = ["left 300 Left", "right 700 Right", "right 300 Right", "left 700 Left"];
    for table in ["data/cue-study/sim-002/session-1/trials.csv", "analysis/trials.csv"] {
        assert_eq!(columns(&lab.rows(table), &["condition", "soa_ms", "correct"])[..4], expected);
    }
    let codebook = lab.rows("analysis/codebook.csv");
    assert!(codebook.iter().any(|row| row["column"] == "soa_ms" && row["meaning"].contains("order file")));

    lab.write(
        "list.csv",
        "My list\r\nParticipant;Trial;Scene;Condition;Valid;Gap s;Note\r\n1;1;crowd;left;no;-0,5;=A1\r\n",
    );
    lab.succeeds("study rehearse cue-study.toml --participants 1 --data saved");
    let trials = lab.rows("saved/cue-study/sim-001/session-1/trials.csv");
    assert_eq!(columns(&trials, &["valid", "list_valid", "gap_s", "note"]), ["1 no -0.5 '=A1"]);
}
