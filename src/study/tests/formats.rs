//! Data that earlier builds wrote. These fixtures are never changed.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::format::{AssetCopy, JournalRecord, NumberedLine, RegisterRecord};
use crate::storage::folder::open_session;
use crate::storage::{JOURNAL, views};

const SESSION: &str = "sim-001/session-1";

fn fixture(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/fixtures/format-{format}/sample"))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// Panics at a line that cannot be read.
fn written_again<T: DeserializeOwned + Serialize>(text: &str) -> String {
    let again = |line| serde_json::to_string(&serde_json::from_str::<NumberedLine<T>>(line).expect(line)).unwrap();
    text.lines().map(|line| again(line) + "\n").collect()
}

#[test]
fn every_line_of_format_1_is_read() {
    for (session, lines) in [(SESSION, 16), ("sim-002/session-1", 8)] {
        let journal = read(&fixture(1).join(session).join(JOURNAL));
        // A kill has cut the second's last line short.
        let (whole, _) = journal.rsplit_once('\n').unwrap();
        assert_eq!(written_again::<JournalRecord>(whole).lines().count(), lines);
    }
    let register = read(&fixture(1).join("register.jsonl"));
    assert_eq!(written_again::<RegisterRecord>(&register), register);
}

#[test]
fn format_2_is_written_back_to_the_same_bytes() {
    let journal = read(&fixture(2).join(SESSION).join(JOURNAL));
    assert_eq!(written_again::<JournalRecord>(&journal), journal);
    let register = read(&fixture(2).join("register.jsonl"));
    assert_eq!(written_again::<RegisterRecord>(&register), register);
    let assets = read(&fixture(2).join(SESSION).join("files/assets.json"));
    let copies: std::collections::BTreeSet<AssetCopy> = serde_json::from_str(&assets).unwrap();
    assert_eq!(serde_json::to_string_pretty(&copies).unwrap(), assets);
}

#[test]
fn what_a_rehearsal_never_writes_keeps_its_bytes_too() {
    let journal = [
        r#"{"n":1,"session_s":9.5,"kind":"resumed","run":{"utc":"2026-12-31T10:00:00Z","program":"0.2.0","#,
        r#""equipment":{"runtime":"r","headset":"h","gpu":"g","gaze_source":"head","eye_tracker":"no_extension","#,
        r#""quality":"medium","render_scale":0.7,"eye_px":[1080,1200]},"pins":{}}}"#,
        "\n",
        r#"{"n":2,"session_s":9.5,"kind":"restarted","tasks":{"start":2,"end":5},"reason":"repeated"}"#,
        "\n",
        r#"{"n":3,"session_s":9.5,"kind":"logged","source":"operator","what":"note","detail":"ok"}"#,
        "\n",
    ];
    assert_eq!(written_again::<JournalRecord>(&journal.concat()), journal.concat());
    let line = |rest: &str| format!(r#"{{"n":1,"utc":"2026-12-31T10:00:00Z","kind":{rest}}}"#) + "\n";
    for register in [
        line(r#""enrolled","participant":"P1","slot":3,"rebuilt":true"#),
        line(r#""stopped","participant":"P1""#),
        line(r#""withdrawn","participant":"P1","sessions":[[1,"2026-12-30T10:00:00Z"]]"#),
        line(r#""erased","participant":"P1","sessions":[]"#),
    ] {
        assert_eq!(written_again::<RegisterRecord>(&register), register);
    }
}

#[test]
fn the_views_of_format_2_keep_their_columns_and_cells() {
    let stored = fixture(2).join(SESSION);
    let rebuilt = tempfile::tempdir().unwrap();
    views::rebuild(rebuilt.path(), &open_session(&stored).unwrap().1).unwrap();
    let rows = |path: PathBuf| -> Vec<std::collections::BTreeMap<String, String>> {
        csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
    };
    for name in [views::ANSWERS, views::SCORES, views::TRIALS, views::LOG, views::SESSION] {
        let then = rows(stored.join(name));
        let mut now = rows(rebuilt.path().join(name));
        // A later release may add columns.
        for row in &mut now {
            row.retain(|column, _| then[0].contains_key(column));
        }
        assert_eq!(now, then, "{name}");
    }
}
