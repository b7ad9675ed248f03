//! The sessions that a table's rows belong to.

use std::collections::BTreeMap;

use anyhow::Result;

use super::rows::{ParsedRow, SessionKey, summary_of};
use crate::attrition::{Attrition, SessionExtent};
use crate::inclusion::{InclusionRules, SessionSummary};
use study::format::Status;
use study::item::ItemKind;

/// Each session, with how far it got. Marks the rating that stopped it, which is its last of sickness.
pub fn of(rows: &mut [ParsedRow], rules: &InclusionRules) -> Result<(BTreeMap<SessionKey, SessionSummary>, Attrition)> {
    let mut sessions = BTreeMap::<_, (SessionSummary, Vec<usize>)>::new();
    for (index, ParsedRow { row, key, .. }) in rows.iter().enumerate() {
        let summary = summary_of(key.0.clone(), row);
        let (first, own) = sessions.entry(key.clone()).or_insert((summary.clone(), Vec::new()));
        if summary.status != Some(Status::Finished) && first.status != Some(Status::Withdrawn) {
            *first = summary;
        }
        own.push(index);
    }
    let mut summaries: Vec<_> = sessions.values().map(|(summary, _)| summary.clone()).collect();
    rules.apply(&mut summaries)?;
    let mut attrition = Attrition::default();
    for (summary, (_, own)) in summaries.iter().zip(sessions.values()) {
        let stop = own.iter().rfind(|&&index| rows[index].kind == ItemKind::Sickness);
        if let Some(&index) = stop.filter(|_| summary.status == Some(Status::Stopped)) {
            rows[index].observation.is_stop = true;
        }
        let observations = own.iter().map(|&index| &rows[index].observation);
        let has_trials = observations.clone().any(|it| !it.is_outside_trials());
        let mut met = observations.filter(|it| !has_trials || !it.is_outside_trials()).map(|it| it.condition.as_str());
        let conditions = met.clone().map(|condition| (condition, Vec::new())).collect();
        attrition.add(summary, &SessionExtent { group: "", conditions, last: met.next_back() });
    }
    Ok((sessions.into_keys().zip(summaries).collect(), attrition))
}
