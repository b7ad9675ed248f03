//! Erasure and withdrawal, across copies, backups and moved folders.

use std::fs;

use crate::support::{Lab, columns, copy_folder, files};

const STUDY: &str = "cast = ['anna']
step = [{ type = 'trials', scenes = ['training-room'], end.after_s = 0.1, item = [{ id = 'q', type = 'likert', text = 'Q?' }] }]";
const ERASE: &str = "study erase s --participant sim-002 --confirm sim-002";
const WITHDRAW: &str = "study withdraw s --participant sim-002";

/// Three simulated participants in `data`, and a copy of that in `backup`.
fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("s.toml", STUDY);
    lab.succeeds("study rehearse s.toml --participants 3 --data data");
    copy(&lab, "data", "backup");
    lab
}

fn copy(lab: &Lab, from: &str, to: &str) {
    copy_folder(&lab.path(from), &lab.path(to));
}

fn rename(lab: &Lab, from: &str, to: &str) {
    fs::create_dir_all(lab.path(to).parent().unwrap()).unwrap();
    fs::rename(lab.path(from), lab.path(to)).unwrap();
}

/// Those whose answers an analysis of these folders has.
fn counted(lab: &Lab, folders: &str) -> Vec<String> {
    lab.succeeds(&format!("study analyze {folders} --out analysis"));
    columns(&lab.rows("analysis/answers.csv"), &["participant"])
}

/// The files under a folder that hold the second participant's id.
fn traces(lab: &Lab, folder: &str) -> Vec<String> {
    let telling = files(&lab.path(folder)).into_iter().filter(|(_, bytes)| bytes.windows(7).any(|it| it == b"sim-002"));
    telling.map(|(path, _)| path.to_string_lossy().replace('\\', "/")).collect()
}

#[test]
fn whoever_is_erased_or_withdrawn_is_not_counted_from_any_copy() {
    for command in [ERASE, WITHDRAW] {
        let lab = lab();
        lab.succeeds(command);
        copy(&lab, "backup/s/sim-002", "loose/their folder");
        for folders in ["data backup", "backup data", ".", "data/s loose", "backup/s/sim-002 data"] {
            assert_eq!(counted(&lab, folders), ["sim-001", "sim-003"], "{command}: {folders}");
            assert_eq!(traces(&lab, "analysis").is_empty(), command == ERASE);
        }
        copy(&lab, "backup/s/sim-002", "data/s/sim-002");
        assert_eq!(counted(&lab, "data"), ["sim-001", "sim-003"], "{command}: restored");
        match command {
            ERASE => lab.refuses("study analyze data/s/sim-002 --out analysis", &["erased"]),
            _ => assert!(counted(&lab, "data/s/sim-002").is_empty()),
        }
        // Nor when the register is damaged, or is one of format 1, which notes no sessions.
        let register = lab.read("data/s/register.jsonl");
        let register = format!("{}}}\n", register.split(",\"sessions\"").next().unwrap());
        lab.write("data/s/register.jsonl", register.replacen("\"pinned", "", 1));
        assert_eq!(counted(&lab, "data backup loose"), ["sim-001", "sim-003"], "{command}: format 1");
    }
}

#[test]
fn a_restored_folder_is_withdrawn_again_by_a_rebuild_or_named_if_it_was_erased() {
    let lab = lab();
    lab.succeeds(WITHDRAW);
    copy(&lab, "backup/s/sim-002", "data/s/sim-002");
    lab.succeeds("study rebuild s");
    assert_eq!(lab.rows("data/s/sim-002/session-1/answers.csv")[0]["status"], "withdrawn");
    lab.succeeds(ERASE);
    copy(&lab, "backup/s/sim-002", "data/s/sim-002");
    lab.refuses("study rebuild s", &["sim-002", "erased"]);
    lab.succeeds(ERASE);
    assert_eq!(traces(&lab, "data"), ["s/register.jsonl"]);
}

#[test]
fn another_person_with_the_same_id_is_left_alone() {
    let lab = lab();
    lab.succeeds("study rehearse s.toml --participants 2 --data data/other-station");
    lab.succeeds(ERASE);
    assert!(lab.path("data/other-station/s/sim-002").exists());
    assert_eq!(counted(&lab, "data backup").iter().filter(|id| id.ends_with("sim-002")).count(), 1);
    // The id may be given out again.
    lab.succeeds("study rehearse s.toml --participants 3 --data data");
    assert_eq!(counted(&lab, "data/s backup"), ["sim-001", "sim-002", "sim-003"]);

    copy(&lab, "data/other-station/s/sim-002", "data/s/sim-002-b");
    lab.refuses(ERASE, &["two people", "sim-002-b"]);
    assert!(lab.path("data/s/sim-002").exists() && lab.path("data/s/sim-002-b").exists());
}

#[test]
fn a_moved_renamed_or_copied_folder_is_found_by_its_journal() {
    for place in ["data/s/second", "data/s/done/June/sim-002 (1)", "data/to check/sim-002", "data/s/sim-001/misplaced"]
    {
        let lab = lab();
        rename(&lab, "data/s/sim-002", place);
        copy(&lab, "backup/s", "data/s - Copy");
        lab.succeeds(WITHDRAW);
        for folder in [place, "data/s - Copy/sim-002"] {
            assert_eq!(lab.rows(&format!("{folder}/session-1/session.csv"))[0]["status"], "withdrawn", "{place}");
        }
        fs::remove_file(lab.path(&format!("{place}/session-1/journal.jsonl"))).unwrap();
        lab.succeeds(ERASE);
        assert_eq!(traces(&lab, "data"), ["s/register.jsonl", "s - Copy/register.jsonl"], "{place}");
        assert_eq!(counted(&lab, "data"), ["sim-001", "sim-003"]);
    }
}

#[test]
fn folders_with_swapped_names_cost_nobody_else_their_data() {
    let lab = lab();
    rename(&lab, "data/s/sim-002", "data/s/aside");
    rename(&lab, "data/s/sim-003", "data/s/sim-002");
    rename(&lab, "data/s/aside", "data/s/sim-003");
    lab.succeeds(ERASE);
    assert_eq!(counted(&lab, "data"), ["sim-001", "sim-003"]);
}

#[test]
fn a_folder_that_has_left_the_data_is_a_failure_and_is_still_never_counted() {
    for command in [ERASE, WITHDRAW] {
        let lab = lab();
        rename(&lab, "data/s/sim-002", "elsewhere/sim-002");
        lab.refuses(command, &["no session of theirs"]);
        assert_eq!(counted(&lab, "data elsewhere backup"), ["sim-001", "sim-003"]);
    }
}

#[test]
fn an_erasure_deletes_the_analyses_in_the_data_folder_and_names_other_tables() {
    let lab = lab();
    for folder in ["data/s/results", "data/results"] {
        lab.succeeds(&format!("study analyze data/s --out {folder}"));
    }
    lab.write("data/results/notes.txt", "mine");
    lab.write("data/payments.csv", "Participant;paid\nsim-002;10\n");
    assert!(lab.succeeds(WITHDRAW).1.contains("Analyse again"));
    let (_, warned) = lab.succeeds(ERASE);
    assert!(warned.contains("payments.csv") && warned.matches("is deleted").count() == 2, "{warned}");
    assert_eq!(traces(&lab, "data"), ["payments.csv", "s/register.jsonl"]);
    assert_eq!(files(&lab.path("data/results")).len(), 1);
}
