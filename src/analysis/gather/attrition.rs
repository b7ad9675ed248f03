//! What each session was to do, and how far it got.

use crate::attrition::{Attrition, SessionExtent, TrialStatus};
use crate::inclusion::SessionSummary;
use crate::stored_session::StoredSession;
use study::format::outline;
use study::progress::Progress;

/// The task and condition of each trial in the session's plan, but for training.
fn planned(progress: &Progress) -> impl Iterator<Item = (usize, &str)> {
    let lines = progress.header.outline.iter().enumerate();
    let trials = lines.filter_map(|(task, line)| Some((task, outline::condition(line)?)));
    let is_real = |task| progress.trials.iter().any(|it| it.start.task == task && !it.is_training());
    trials.filter(move |&(task, condition)| condition != "training" || is_real(task))
}

fn extent(progress: &Progress) -> SessionExtent<'_> {
    let mut extent = SessionExtent { group: &progress.header.group, ..SessionExtent::default() };
    for (task, condition) in planned(progress) {
        let status = if progress.skipped.contains(&task) {
            TrialStatus::Skipped
        } else if progress.done.contains(&task) {
            TrialStatus::Run
        } else {
            TrialStatus::Unreached
        };
        extent.conditions.entry(condition).or_default().push(status);
    }
    if extent.conditions.is_empty() {
        extent.conditions.insert(extent.group, Vec::new());
    }
    extent.last =
        progress.trials.iter().rfind(|trial| !trial.is_training()).map(|trial| trial.start.setup.condition.as_str());
    extent
}

pub fn of(sessions: &[StoredSession], summaries: &[SessionSummary]) -> Attrition {
    let mut attrition = Attrition::default();
    for (session, summary) in sessions.iter().zip(summaries) {
        attrition.add(summary, &extent(&session.progress));
    }
    attrition
}
