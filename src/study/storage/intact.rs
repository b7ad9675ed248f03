//! Notices a journal that has lost its end, by the files that were made from it.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::folder::JOURNAL;
use crate::progress::Progress;
use assets::source::{Kind, Source, Table};

/// Twice the views' rounding.
const ROUNDING_S: f64 = 1e-4;

/// What a view shows to have happened.
#[derive(Default)]
struct Shown {
    rows: usize,
    /// Of those, the trials that came to an end.
    ended: usize,
    latest_s: f64,
}

/// A view may have been saved by a spreadsheet since. One that is no table any more shows nothing.
fn shown(path: &Path, column: &'static str) -> Shown {
    let mut shown = Shown::default();
    if let Ok(source) = Source::open(Kind::Table, path, Path::new("")) {
        drop(Table::stream(&source, [column, "session_s", "duration_s"], 2, |table, row| {
            shown.rows += 1;
            shown.ended += usize::from(!row.cells[2].is_empty());
            // A spreadsheet may have rounded the time up, to its last digit.
            let digits = row.cells[1].rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len().min(9));
            shown.latest_s = shown.latest_s.max(table.number(&row, 1).unwrap_or(0.0) - 0.1f64.powi(digits as i32));
            Ok(())
        }));
    }
    shown
}

fn is_trial_folder(name: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    matches!(name.split('-').collect::<Vec<_>>()[..],
        ["trial" | "training", number, "attempt", attempt] if is_number(number) && is_number(attempt))
}

/// The files and folders of a session that hold what its journal does not. A view that is merely behind is not one.
pub fn beyond_journal(folder: &Path, progress: &Progress) -> Vec<String> {
    let answers = |only_voided: bool| {
        let kept = progress.answers.iter().filter(|kept| !only_voided || kept.voided.is_some());
        kept.map(|kept| kept.what.rows.len()).sum::<usize>()
    };
    let ended = progress.trials.iter().filter(|kept| kept.what.end.is_some()).count();
    let views = [
        ("answers.csv", "item", answers(false)),
        ("voided_answers.csv", "item", answers(true)),
        ("scores.csv", "item", progress.scores_given),
        ("trials.csv", "outcome", progress.trials.len()),
        ("log.csv", "kind", progress.log.len()),
    ];
    let is_ahead = |&(name, column, rows): &(&str, &'static str, usize)| {
        let shown = shown(&folder.join(name), column);
        shown.rows > rows || shown.ended > ended || shown.latest_s > progress.latest.session_s + ROUNDING_S
    };
    let mut names: Vec<String> = views.into_iter().filter(is_ahead).map(|(name, ..)| name.into()).collect();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_unknown = |name: &String| progress.trials.iter().all(|kept| kept.what.start.folder != *name);
    let folders = entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|it| is_trial_folder(it));
    names.extend(folders.filter(is_unknown));
    names.sort();
    names
}

/// To be passed before a view is replaced or a session goes on.
pub fn check(folder: &Path, progress: &Progress) -> Result<()> {
    let names = beyond_journal(folder, progress);
    if names.is_empty() {
        return Ok(());
    }
    bail!(
        "`{}` seems to be cut short, because these hold more than it does: {}. Nothing was changed. Restore the journal \
         from a backup. If there is none, move those out of the folder and keep them: they are the only record",
        folder.join(JOURNAL).display(),
        names.join(", ")
    )
}
