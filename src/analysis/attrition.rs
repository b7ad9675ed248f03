//! Under which conditions sessions ended early and trials went missing. These are counts, and hold nobody's answers.

use std::collections::BTreeMap;

use super::inclusion::{ExclusionReason, SessionSummary};
use study::format::Status;

/// The counts of one condition or group.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    /// Those that were to meet the condition.
    pub sessions: usize,
    pub stopped: usize,
    pub withdrawn: usize,
    pub unfinished: usize,
    /// These three are of the sessions that count.
    pub trials: usize,
    pub skipped: usize,
    pub unreached: usize,
}

/// By condition. A session that ended apart from its several conditions is under its group, which may be empty.
#[derive(Default)]
pub struct Attrition {
    pub conditions: BTreeMap<String, Losses>,
    pub groups: BTreeMap<String, Losses>,
}

/// What became of a planned trial.
#[derive(Clone, Copy, PartialEq)]
pub enum TrialStatus {
    Run,
    Skipped,
    Unreached,
}

/// How far one session got.
#[derive(Default)]
pub struct SessionExtent<'a> {
    pub group: &'a str,
    /// Each condition that it was to meet, with what became of its trials. A table does not tell that.
    pub conditions: BTreeMap<&'a str, Vec<TrialStatus>>,
    /// The condition of the last trial that it began.
    pub last: Option<&'a str>,
}

impl Attrition {
    pub fn add(&mut self, summary: &SessionSummary, extent: &SessionExtent) {
        let is_withdrawn = summary.left_out == Some(ExclusionReason::Withdrawn);
        if summary.left_out == Some(ExclusionReason::Simulated) {
            return;
        }
        for (&condition, statuses) in &extent.conditions {
            let losses = self.conditions.entry(condition.into()).or_default();
            losses.sessions += 1;
            for status in statuses.iter().filter(|_| summary.left_out.is_none()) {
                losses.trials += 1;
                losses.skipped += usize::from(*status == TrialStatus::Skipped);
                losses.unreached += usize::from(*status == TrialStatus::Unreached);
            }
        }
        let is_stopped = summary.status == Some(Status::Stopped) && !is_withdrawn;
        if !is_withdrawn && !is_stopped && !summary.is_unfinished() {
            return;
        }
        // Who withdraws after doing everything did not leave under their last condition.
        let last = extent.last.filter(|_| !(is_withdrawn && summary.is_complete));
        let only = extent.conditions.keys().next().copied().filter(|_| extent.conditions.len() == 1);
        let losses = match last.or(only) {
            Some(condition) => self.conditions.entry(condition.into()).or_default(),
            None => self.groups.entry(extent.group.into()).or_default(),
        };
        losses.stopped += usize::from(is_stopped);
        losses.withdrawn += usize::from(is_withdrawn);
        losses.unfinished += usize::from(!is_withdrawn && !is_stopped);
    }
}
