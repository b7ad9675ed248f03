//! What happens in a session, as short texts for a recorder of the body's signals.

use crate::format::{Answer, ItemType, JournalEntry, JournalRecord, LogLine, TrialStart, word};
use crate::session::SessionOutput;
use trial::Sample;
use trial::event::Event;

pub struct Marker {
    /// As the session's files have it.
    pub session_s: f64,
    pub text: String,
}

/// Turns a session's output into markers. Others may be listening, so they hold no id and nothing that was typed.
#[derive(Default)]
pub struct Markers {
    /// The trial that is under way.
    trial: TrialStart,
}

fn of_answer(answer: &Answer) -> Vec<String> {
    let value = |value: Option<f64>| value.filter(|_| answer.item_type != ItemType::Text).map(|it| format!(" {it}"));
    answer.rows.iter().map(|row| format!("answer {}{}", row.item, value(row.value).unwrap_or_default())).collect()
}

fn of_log_line(LogLine { source, kind, detail }: &LogLine) -> Option<String> {
    match (source.as_str(), kind.as_str()) {
        ("session", "step") => Some(format!("step {detail}")),
        ("session", "interrupt") => Some("session_end interrupted".into()),
        ("operator", "pause" | "continue" | "repeat" | "skip" | "note") => Some(format!("operator {kind}")),
        _ => None,
    }
}

impl Markers {
    pub fn of(&mut self, output: &SessionOutput) -> Vec<Marker> {
        match output {
            SessionOutput::Record(JournalRecord { session_s, entry }) => {
                self.of_entry(entry).into_iter().map(|text| Marker { session_s: *session_s, text }).collect()
            }
            SessionOutput::Sample { session_s, sample } => {
                let markers = |event| {
                    let session_s = session_s + sample.offset_s(event);
                    self.of_event(event, sample).into_iter().map(move |text| Marker { session_s, text })
                };
                sample.events.iter().flat_map(markers).collect()
            }
            SessionOutput::Voice { .. } => Vec::new(),
        }
    }

    fn of_entry(&mut self, entry: &JournalEntry) -> Vec<String> {
        match entry {
            JournalEntry::Started { .. } => vec!["session_start".into()],
            JournalEntry::Resumed { .. } => vec!["session_resume".into()],
            JournalEntry::Ended { status } => vec![format!("session_end {}", status.name())],
            // Its first sample tells when the display showed it.
            JournalEntry::TrialStarted(start) => {
                self.trial.clone_from(start);
                Vec::new()
            }
            JournalEntry::TrialEnded(end) if !end.outcome.is_complete() && !self.trial.folder.is_empty() => {
                vec![format!("trial_end {} {}", self.trial.setup.trial, word(end.outcome))]
            }
            JournalEntry::Answered(answer) => of_answer(answer),
            JournalEntry::Logged(line) => Vec::from_iter(of_log_line(line)),
            _ => Vec::new(),
        }
    }

    fn of_event(&self, event: &Event, sample: &Sample) -> Vec<String> {
        let TrialStart { setup, scene_variables, variables, .. } = &self.trial;
        match event {
            Event::Start => {
                let values = scene_variables.iter().chain(variables).map(|(name, it)| format!("variable {name} {it}"));
                let lead =
                    [format!("trial_start {} {}", setup.trial, setup.scene), format!("condition {}", setup.condition)];
                lead.into_iter().chain(values).collect()
            }
            Event::End(outcome) => vec![format!("trial_end {} {}", setup.trial, outcome.name())],
            Event::Rule(_) => vec![format!("rule {}", event.subject(&sample.scene))],
            Event::Stimulus(_) => vec![format!("{} {}", event.kind(), event.subject(&sample.scene))],
            _ => Vec::new(),
        }
    }
}
