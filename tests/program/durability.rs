//! Data against kills, a full disk, and later releases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Lab, Row, columns, files, rows};
use rand::{RngExt, SeedableRng};

const STUDY: &str = "
factor = [{ name = 'intent', level = [{ name = 'atom' }, { name = 'pedvr', set.intent = 'pedvr' }] }]
cast = ['anna']
step = [
    { type = 'consent', text = 'Agreed?' },
    { type = 'pairs', scenes = ['training-room'], repetitions = 2, end.after_s = 0.1, item = [
        { id = 'look', type = 'comparison', text = 'Look?' },
        { id = 'ease', type = 'comparison', text = 'Ease?' },
    ] },
    { type = 'demographics' },
]";

/// The rows of every view of this name, participant by participant.
fn gathered(folder: &Path, view: &str) -> Vec<Row> {
    let views = files(folder).into_iter().filter(|(path, _)| path.ends_with(view));
    views.flat_map(|(_, bytes)| rows(std::str::from_utf8(&bytes).unwrap())).collect()
}

/// What a study is run for: the answers, and the trials that count.
fn results(folder: &Path) -> [Vec<String>; 2] {
    let mut trials = gathered(folder, "trials.csv");
    trials.retain(|row| row["valid"] == "1");
    [
        columns(
            &gathered(folder, "answers.csv"),
            &["participant", "order", "condition", "repetition", "item", "value", "shown_first"],
        ),
        columns(&trials, &["participant", "trial", "condition", "seed", "duration_s"]),
    ]
}

#[test]
fn f01_two_hundred_kills_lose_no_confirmed_answer_and_change_no_order() {
    let (lab, mut chance) = (Lab::new(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    lab.write("study.toml", STUDY);
    let rehearse = |count: usize, data: &str| format!("study rehearse study.toml --participants {count} --data {data}");
    let (mut kills, mut rounds) = (0, 0);
    lab.succeeds(&rehearse(6, "calm"));
    while kills < 200 {
        let data = format!("rough-{rounds}");
        let register = lab.path(&format!("{data}/study/register.jsonl"));
        let journals =
            || (1..=6).map(|number| register.with_file_name(format!("sim-00{number}/session-1/journal.jsonl")));
        let progress =
            || journals().chain([register.clone()]).filter_map(|path| Some(path.metadata().ok()?.len())).sum::<u64>();
        let (mut growing, mut confirmed) = (BTreeMap::<PathBuf, Vec<u8>>::new(), Vec::new());
        loop {
            let before = progress();
            let mut child = lab.command(&rehearse(6, &data)).stdout(Stdio::null()).spawn().unwrap();
            // Kills are spent on the time in which it writes, not on its start.
            while progress() == before && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(200));
            }
            std::thread::sleep(Duration::from_micros(chance.random_range(0..40_000) >> chance.random_range(0..4)));
            child.kill().unwrap();
            let status = child.wait().unwrap();
            let mut now = files(&lab.path(&data));
            assert!(
                growing.iter().all(|(path, bytes)| now[path].starts_with(bytes)),
                "a journal or track was rewritten"
            );
            now.retain(|path, _| {
                !path.to_string_lossy().contains(".new-session")
                    && ["journal.jsonl", "register.jsonl", "user.csv"].iter().any(|name| path.ends_with(name))
            });
            growing = now;
            let [answers, _] = results(&lab.path(&data));
            assert!(answers.starts_with(&confirmed), "an answer was lost");
            confirmed = answers;
            if status.success() {
                break;
            }
            assert!(cfg!(windows) || status.code().is_none(), "it could not resume");
            kills += 1;
        }
        assert_eq!(results(&lab.path(&data)), results(&lab.path("calm")));
        rounds += 1;
    }
    assert_eq!(results(&lab.path("calm"))[0].len(), 6 * 7);
}

#[test]
fn two_programs_started_at_once_do_not_run_one_participant_twice() {
    let lab = Lab::new();
    let start = |_| {
        lab.command("study rehearse atom --participants 3 --data both")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for output in [0, 1].map(start).map(|child| child.wait_with_output().unwrap()) {
        assert!(output.status.success() || String::from_utf8_lossy(&output.stderr).contains("`sim-00"), "{output:?}");
    }
    ["both", "alone"]
        .into_iter()
        .for_each(|data| drop(lab.succeeds(&format!("study rehearse atom --participants 3 --data {data}"))));
    assert_eq!(results(&lab.path("both")), results(&lab.path("alone")));
    assert_eq!(gathered(&lab.path("both"), "trials.csv").len(), 3 * 5);
}

/// A shell script that may mount, with the program as `$0`.
fn on_own_disk(lab: &Lab, script: &str) -> Command {
    let mut command = Command::new("unshare");
    command.args(["--mount", "bash", "-c", script, env!("CARGO_BIN_EXE_copresence")]);
    command.current_dir(lab.path("")).env("COPRESENCE_HOME", lab.path("home"));
    command
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_full_disk_stops_with_a_message_and_loses_nothing() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    // The disk grows by an odd amount after each failure, so that it fills at many different writes.
    let script = r#"mkdir disk && mount -t tmpfs -o size=40k tmpfs disk || exit 9
        for size in $(seq 100 92 20000); do
            "$0" study rehearse study.toml --participants 16 --data disk && exec cp -r disk full
            [ $? = 1 ] && mount -o remount,size=${size}k disk || exit 9
        done; exit 9"#;
    let (code, _, err) = crate::support::run(&mut on_own_disk(&lab, script));
    assert!(code == Some(0) && err.matches("No space left on device").count() > 10, "{err}");
    lab.succeeds("study rehearse study.toml --participants 16 --data roomy");
    assert_eq!(results(&lab.path("full")), results(&lab.path("roomy")));
}

/// The fixture is never changed: its first participant has finished, and its second was killed.
#[test]
fn a_format_1_study_opens_whole_and_resumes() {
    let (lab, stored) = (Lab::new(), files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1")));
    let is_view = |path: &Path| {
        path.extension().is_some_and(|extension| extension == "csv") && path.parent().unwrap().ends_with("session-1")
    };
    for (path, bytes) in stored.iter().filter(|(path, _)| !is_view(path)) {
        let copy = lab.path("data").join(path);
        std::fs::create_dir_all(copy.parent().unwrap()).and_then(|()| std::fs::write(copy, bytes)).unwrap();
    }
    lab.succeeds("study rebuild sample");
    for (path, bytes) in stored.iter().filter(|(path, _)| is_view(path)) {
        let (then, now) = (rows(std::str::from_utf8(bytes).unwrap()), lab.rows(&format!("data/{}", path.display())));
        assert_eq!(then.len(), now.len(), "{path:?}");
        assert!(
            then.iter().zip(&now).all(|(then, now)| then.iter().all(|(column, cell)| now.get(column) == Some(cell))),
            "{path:?}"
        );
    }
    let study = "data/sample/sim-001/session-1/files/study/sample.toml";
    lab.refuses(&format!("study rehearse {study} --participants 2 --data data"), &["program is new"]);
    // With a seed that would deal the second participant the other order.
    let deals_atom_first = |seed: &u32| {
        rows(&lab.succeeds(&format!("study plan {study} --participants 2 --seed {seed}")).0)[2]["condition"] == "atom"
    };
    let seed = (0..20).find(deals_atom_first).unwrap();
    lab.succeeds(&format!("study rehearse {study} --participants 4 --data data --seed {seed} --accept-changes"));
    let [answers, trials] = results(&lab.path("data"));
    assert_eq!(trials[2..4], ["sim-002 1 pedvr 259001288 0.1", "sim-002 2 atom 259001288 0.1"]);
    assert_eq!(answers.iter().filter(|row| row.starts_with("sim-002 2 ")).count(), answers.len() / 4);
    assert_eq!(
        columns(&gathered(&lab.path("data"), "session.csv"), &["status", "starts", "format"]),
        ["finished 1 1", "finished 2 1", "finished 1 2", "finished 1 2"]
    );
    assert!(lab.succeeds("study analyze data --out analysis").0.contains("4 simulated participants"));
    for attempt in ["sim-001/session-1/trial-01-attempt-1", "sim-002/session-1/trial-02-attempt-2"] {
        lab.succeeds(&format!("simulate data/sample/{attempt} --out again"));
    }
}

fn cut_journal(lab: &Lab, whole: &str, lines: usize) {
    let kept: String = whole.split_inclusive('\n').take(lines).collect();
    lab.write("data/study/sim-001/session-1/journal.jsonl", kept);
}

#[test]
fn wherever_a_journal_is_cut_nothing_that_holds_more_is_replaced_or_added_to() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    lab.succeeds("study rehearse study.toml --participants 1 --data data");
    let (session, whole) = (lab.path("data/study/sim-001"), lab.read("data/study/sim-001/session-1/journal.jsonl"));
    for lines in 1..whole.lines().count() {
        cut_journal(&lab, &whole, lines);
        let before = files(&session);
        lab.refuses("study rebuild study", &["cut short", "log.csv"]);
        if lines % 5 == 0 {
            lab.refuses("study rehearse study.toml --participants 1 --data data", &["cut short"]);
        }
        assert!(files(&session) == before, "cut to {lines} lines");
    }
    cut_journal(&lab, &whole, 7);
    let (_, warned) = lab.succeeds("study analyze data --out analysis --include-unfinished");
    assert!(warned.contains("`sim-001` seems to be cut short"), "{warned}");

    // Each kind of file is evidence by itself.
    for name in ["log.csv", "trials.csv", "answers.csv"] {
        lab.refuses("study rebuild study", &[name]);
        std::fs::remove_file(session.join("session-1").join(name)).unwrap();
    }
    lab.refuses("study rehearse study.toml --participants 1 --data data", &["trial-03-attempt-1"]);
    let before = files(&session);
    assert!(lab.succeeds("study withdraw study --participant sim-001").1.contains("cut short"));
    assert!(files(&session) == before);
}

#[test]
fn a_lost_register_is_written_again_with_its_pins_orders_and_withdrawals() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    lab.succeeds("study rehearse study.toml --participants 3 --data data");
    lab.succeeds("study withdraw study --participant sim-002");
    std::fs::rename(lab.path("data/study/sim-003"), lab.path("data/study/third (checked)")).unwrap();
    std::fs::remove_file(lab.path("data/study/register.jsonl")).unwrap();
    lab.write("study.toml", STUDY.replace("Look?", "Stare?"));
    lab.refuses("study rehearse study.toml --participants 4 --data data", &["study study was"]);
    assert_eq!(lab.read("data/study/register.jsonl").matches("enrolled").count(), 3);
    lab.write("study.toml", STUDY);
    lab.refuses("study rehearse study.toml --participants 4 --data data", &["third (checked)", "Move it back"]);
    std::fs::rename(lab.path("data/study/third (checked)"), lab.path("data/study/sim-003")).unwrap();
    lab.succeeds("study rehearse study.toml --participants 5 --data data");
    let seeds = columns(&gathered(&lab.path("data"), "session.csv"), &["seed"]);
    assert_eq!(seeds[3], seeds[1], "the withdrawn participant's plan is given out again");
    assert!(!seeds[..4].contains(&seeds[4]));
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn an_erasure_works_on_a_full_disk() {
    let lab = Lab::new();
    lab.write("study.toml", STUDY);
    // The register is padded to the end of its block, so that not even its next line has room.
    let script = r#"mkdir disk && mount -t tmpfs -o size=8m tmpfs disk || exit 9
        "$0" study rehearse study.toml --participants 2 --data disk && cp -r disk backup || exit 9
        register=disk/study/register.jsonl
        head -c $((4096 - $(stat -c %s $register) % 4096)) /dev/zero | tr '\0' '\n' >>$register
        cat /dev/zero >disk/filler
        "$0" study erase study --participant sim-001 --confirm sim-001 --data disk && test ! -e disk/study/sim-001 &&
            "$0" study analyze disk backup --out analysis"#;
    let (code, out, err) = crate::support::run(&mut on_own_disk(&lab, script));
    assert!(code == Some(0) && out.contains("Analysed 1 simulated participant,"), "{out}{err}");
}
