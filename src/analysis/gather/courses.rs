//! What each session was to do, and how far it got.

use std::collections::{BTreeMap, BTreeSet};

use super::{Counted, Found};
use crate::attrition::{Attrition, Course, Fate};
use crate::inclusion::SessionSummary;
use study::progress::Progress;

/// The task and condition of each trial in the session's plan, but for training.
fn planned(progress: &Progress) -> impl Iterator<Item = (usize, &str)> {
    let lines = progress.header.outline.iter().enumerate();
    let trials = lines.filter_map(|(task, line)| Some((task, line.strip_prefix("trial: ")?.rsplit_once(", ")?.1)));
    let is_real = |task| progress.trials.iter().any(|it| it.what.start.task == task && it.what.start.setting.trial > 0);
    trials.filter(move |&(task, condition)| condition != "training" || is_real(task))
}

fn course(progress: &Progress) -> Course<'_> {
    let mut course = Course { group: &progress.header.group, ..Course::default() };
    for (task, condition) in planned(progress) {
        let fate = match (progress.skipped.contains(&task), progress.done.contains(&task)) {
            (true, _) => Fate::Skipped,
            (false, true) => Fate::Run,
            (false, false) => Fate::Unreached,
        };
        course.conditions.entry(condition).or_default().push(fate);
    }
    if course.conditions.is_empty() {
        course.conditions.insert(course.group, Vec::new());
    }
    let settings = progress.trials.iter().map(|kept| &kept.what.start.setting);
    course.last = settings.rev().find(|setting| setting.trial > 0).map(|setting| setting.condition.as_str());
    course
}

pub fn attrition(sessions: &[Found], roll: &[SessionSummary]) -> Attrition {
    let mut attrition = Attrition::default();
    for (found, sitting) in sessions.iter().zip(roll) {
        attrition.add(sitting, &course(&found.progress));
    }
    attrition
}

/// By step, the most trials that any session began. The study's file does not tell it where an order file lists them.
pub fn trial_counts(counted: &[Counted]) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    for (found, _) in counted {
        let mut steps = BTreeMap::<_, BTreeSet<_>>::new();
        for start in found.progress.trials.iter().map(|kept| &kept.what.start) {
            steps.entry(start.setting.step).or_default().insert(start.task);
        }
        for (step, tasks) in steps {
            let most = counts.entry(step).or_insert(0);
            *most = tasks.len().max(*most);
        }
    }
    counts
}
