//! Notices a journal that has lost its end, by the files that were made from it.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::folder::JOURNAL;
use super::views::{ANSWERS, LOG, SCORES, TRIALS, VOIDED_ANSWERS};
use crate::columns::{Column, ITEM, LOG_KIND, OUTCOME, SESSION_S};
use crate::measures::DURATION;
use crate::progress::Progress;
use assets::source::{Kind, Source, Table};

/// Twice the views' rounding.
const ROUNDING_S: f64 = 1e-4;

/// What a view shows to have happened.
#[derive(Default)]
struct ViewExtent {
    rows: usize,
    /// Of those, the trials that came to an end.
    ended: usize,
    latest_s: f64,
}

/// A view may have been saved by a spreadsheet since. One that is no table any more shows nothing.
fn read_extent(path: &Path, column: Column) -> ViewExtent {
    let mut extent = ViewExtent::default();
    if let Ok(source) = Source::open(Kind::Table, path, Path::new("")) {
        drop(Table::stream(&source, [column.name, SESSION_S.name, DURATION.column.name], 2, |table, row| {
            extent.rows += 1;
            extent.ended += usize::from(!row.cells[2].is_empty());
            // A spreadsheet may have rounded the time up, to its last digit.
            let digits = row.cells[1].rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len().min(9));
            extent.latest_s = extent.latest_s.max(table.number(&row, 1).unwrap_or(0.0) - 0.1f64.powi(digits as i32));
            Ok(())
        }));
    }
    extent
}

fn is_trial_folder(name: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    matches!(name.split('-').collect::<Vec<_>>()[..],
        ["trial" | "training", number, "attempt", attempt] if is_number(number) && is_number(attempt))
}

/// The files and folders of a session that hold what its journal does not. A view that is merely behind is not one.
pub fn beyond_journal(folder: &Path, progress: &Progress) -> Vec<String> {
    let answers = |only_voided: bool| {
        let answers = progress.answers.iter().filter(|given| !only_voided || given.voided.is_some());
        answers.map(|given| given.answer.rows.len()).sum::<usize>()
    };
    let ended = progress.trials.iter().filter(|trial| trial.end.is_some()).count();
    let views = [
        (ANSWERS, ITEM, answers(false)),
        (VOIDED_ANSWERS, ITEM, answers(true)),
        (SCORES, ITEM, progress.scores_given),
        (TRIALS, OUTCOME, progress.trials.len()),
        (LOG, LOG_KIND, progress.log.len()),
    ];
    let is_ahead = |&(name, column, rows): &(&str, Column, usize)| {
        let extent = read_extent(&folder.join(name), column);
        extent.rows > rows || extent.ended > ended || extent.latest_s > progress.latest.session_s + ROUNDING_S
    };
    let mut names: Vec<String> = views.into_iter().filter(is_ahead).map(|(name, ..)| name.into()).collect();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_unknown = |name: &String| progress.trials.iter().all(|trial| trial.start.folder != *name);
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
