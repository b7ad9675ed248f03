//! Stops, withdrawals and gaps, by condition.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::ReportBuilder;
use crate::attrition::Losses;
use crate::data::{Dataset, Role};
use crate::words::and_list;
use crate::words::plural;

/// How many numeric answers were left blank under each condition.
fn blanks(data: &Dataset) -> BTreeMap<&str, usize> {
    let asked = data.variables.iter().filter(|it| it.role == Role::Answer && it.is_numeric() && !it.is_demographic);
    let mut blanks = BTreeMap::new();
    for blank in asked.flat_map(|it| &it.observations).filter(|it| it.value.is_none() && !it.is_skipped) {
        *blanks.entry(blank.condition.as_str()).or_default() += 1;
    }
    blanks
}

fn rows(data: &Dataset) -> impl Iterator<Item = &Losses> {
    data.attrition.conditions.values().chain(data.attrition.groups.values())
}

/// For the top of the report, if any session ended early.
pub fn headline(data: &Dataset) -> Option<Markup> {
    let total = |count: fn(&Losses) -> usize| rows(data).map(count).sum::<usize>();
    let ends = [
        (total(|it| it.stopped), "stopped by an answer"),
        (total(|it| it.withdrawn), "withdrawn"),
        (total(|it| it.unfinished), "unfinished"),
    ];
    let ends = ends.into_iter().filter(|(count, _)| *count > 0);
    let ends: Vec<_> = ends.map(|(count, how)| format!("{} {how}", plural(count, "session"))).collect();
    (!ends.is_empty()).then(|| {
        html! { p.caution { "The data holds " (and_list(&ends)) ". See them " a href="#stops-and-gaps" { "by condition" } "." } }
    })
}

pub fn section(report: &mut ReportBuilder) -> Option<Markup> {
    let data = report.data;
    let blanks = blanks(report.data);
    let is_whole = |it: &Losses| it.stopped + it.withdrawn + it.unfinished + it.skipped + it.unreached == 0;
    if blanks.is_empty() && rows(data).all(is_whole) {
        // A table does not show what it has no row for.
        let words = "No session ended early, no trial was skipped, and no rating was left blank.";
        return data.details.is_some().then(|| html! { p { (words) } });
    }
    let conditions = data.sorted(data.attrition.conditions.keys().map(String::as_str).chain(blanks.keys().copied()));
    let has_trials = rows(data).any(|it| it.trials > 0);
    let ends = |it: &Losses| html! { td { (it.stopped) } td { (it.withdrawn) } td { (it.unfinished) } };
    Some(html! {
        table.numbers {
            tr {
                th { "Condition" } th { "Sessions" } th { "Stopped" } th { "Withdrawn" } th { "Unfinished" }
                @if has_trials { th { "Trials planned" } th { "Skipped" } th { "Not reached" } }
                th { "Blank answers" }
            }
            @for condition in conditions {
                tr {
                    td { @if condition.is_empty() { "Outside trials" } @else { (condition) } }
                    @if let Some(it) = data.attrition.conditions.get(condition) {
                        td { (it.sessions) } (ends(it))
                        @if has_trials { td { (it.trials) } td { (it.skipped) } td { (it.unreached) } }
                    } @else {
                        td colspan=(if has_trials { 7 } else { 4 }) {}
                    }
                    td { (blanks.get(condition).unwrap_or(&0)) }
                }
            }
            @for (group, it) in &data.attrition.groups {
                tr {
                    td { "Before or after all trials" @if !group.is_empty() { ", in " (group) } }
                    td {} (ends(it)) td colspan=(if has_trials { 4 } else { 1 }) {}
                }
            }
        }
        p.note {
            "A session that ended early is counted under the last condition that it met. Whoever was stopped by an "
            "answer is analysed with all that they finished, that answer included. Of those who withdrew, only this "
            "count is used. Trials and blank answers are those of the sessions that are analysed. Where one condition "
            "loses more people than another, those who remain may not be alike, and no test can make up for that."
        }
    })
}
