//! Under which conditions sessions ended early and trials went missing. These are counts, and hold nobody's answers.

use std::collections::BTreeMap;

use super::inclusion::{Reason, SessionSummary};
use study::entry::Status;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Run,
    Skipped,
    Unreached,
}

/// How far one session got.
#[derive(Default)]
pub struct Course<'a> {
    pub group: &'a str,
    /// Each condition that it was to meet, with what became of its trials. A table does not tell that.
    pub conditions: BTreeMap<&'a str, Vec<Fate>>,
    /// The condition of the last trial that it began.
    pub last: Option<&'a str>,
}

impl Attrition {
    pub fn add(&mut self, sitting: &SessionSummary, course: &Course) {
        let is_withdrawn = sitting.left_out == Some(Reason::Withdrawn);
        if sitting.left_out == Some(Reason::Simulated) {
            return;
        }
        for (&condition, fates) in &course.conditions {
            let losses = self.conditions.entry(condition.into()).or_default();
            losses.sessions += 1;
            for fate in fates.iter().filter(|_| sitting.left_out.is_none()) {
                losses.trials += 1;
                losses.skipped += usize::from(*fate == Fate::Skipped);
                losses.unreached += usize::from(*fate == Fate::Unreached);
            }
        }
        let is_stopped = sitting.status == Some(Status::Stopped) && !is_withdrawn;
        if !is_withdrawn && !is_stopped && !sitting.is_unfinished() {
            return;
        }
        // Who withdraws after doing everything did not leave under their last condition.
        let last = course.last.filter(|_| !(is_withdrawn && sitting.is_complete));
        let only = course.conditions.keys().next().copied().filter(|_| course.conditions.len() == 1);
        let losses = match last.or(only) {
            Some(condition) => self.conditions.entry(condition.into()).or_default(),
            None => self.groups.entry(course.group.into()).or_default(),
        };
        losses.stopped += usize::from(is_stopped);
        losses.withdrawn += usize::from(is_withdrawn);
        losses.unfinished += usize::from(!is_withdrawn && !is_stopped);
    }
}
