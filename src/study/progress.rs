//! What a journal adds up to. A live session and a resumed one both learn their state here.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use jiff::{SignedDuration, Timestamp};

use super::entry::{Answer, Entry, Header, Quality, Record, Run, Score, Status, TrialStart};
use trial::{Measures, Outcome};

#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub session_s: f64,
    pub utc: Timestamp,
}

#[derive(Clone, Debug, Default)]
pub struct AnswerRecord<T> {
    pub at: Moment,
    pub what: T,
    /// Why it no longer counts.
    pub voided: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct TrialRun {
    pub start: TrialStart,
    pub gaze_source: String,
    /// Absent if the program died during the trial.
    pub end: Option<(Outcome, Measures, Quality)>,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub header: Header,
    pub runs: Vec<(Moment, Run)>,
    pub latest: Moment,
    pub eye_height_m: Option<f64>,
    pub status: Option<Status>,
    pub done: BTreeSet<usize>,
    pub skipped: BTreeSet<usize>,
    pub trials: Vec<AnswerRecord<TrialRun>>,
    pub answers: Vec<AnswerRecord<Answer>>,
    pub scores: BTreeMap<usize, Vec<Score>>,
    /// How many there have been in all, the void ones too.
    pub scores_given: usize,
    /// Source, kind and detail of all but trials and answers.
    pub log: Vec<(Moment, [String; 3])>,
}

impl Progress {
    pub fn of(records: &[Record]) -> Self {
        let mut progress = Self::default();
        records.iter().for_each(|record| progress.apply(record));
        progress
    }

    pub fn apply(&mut self, Record { session_s, entry }: &Record) {
        if let Entry::Started { run, .. } | Entry::Resumed { run } = entry {
            self.runs.push((Moment { session_s: *session_s, utc: run.utc }, run.clone()));
        }
        let anchor = self.runs.last().map(|(anchor, _)| *anchor).unwrap_or_default();
        let since = SignedDuration::try_from_secs_f64(session_s - anchor.session_s).unwrap_or_default();
        let at = Moment { session_s: *session_s, utc: anchor.utc.checked_add(since).unwrap_or(anchor.utc) };
        self.latest = at;
        match entry {
            Entry::Started { header, .. } => {
                self.header = header.clone();
                self.note("session", "start", "");
            }
            Entry::Resumed { .. } => self.note("session", "resume", ""),
            Entry::Calibrated { eye_height_m } => self.eye_height_m = Some(*eye_height_m),
            Entry::TrialStarted(start) => {
                let gaze_source =
                    self.runs.last().map(|(_, run)| run.equipment.gaze_source.clone()).unwrap_or_default();
                self.trials.push(AnswerRecord {
                    at,
                    what: TrialRun { start: start.clone(), gaze_source, end: None },
                    voided: None,
                });
            }
            Entry::TrialEnded { task, outcome, measures, quality } => {
                if let Some(trial) = self.trials.last_mut() {
                    trial.what.end = Some((*outcome, measures.clone(), quality.clone()));
                }
                self.skipped.extend((*outcome == Outcome::Skipped).then_some(task));
                self.done.extend((outcome.is_complete() || *outcome == Outcome::Skipped).then_some(task));
            }
            Entry::Answered(answer) => {
                void(&mut self.answers, "changed", |earlier| {
                    earlier.task == answer.task && earlier.item == answer.item && earlier.about == answer.about
                });
                self.answers.push(AnswerRecord { at, what: answer.clone(), voided: None });
            }
            Entry::Done { task, scores } => {
                self.done.insert(*task);
                self.scores_given += scores.len();
                self.scores.insert(*task, scores.clone());
            }
            Entry::Restarted { tasks, reason } => {
                self.done.retain(|task| !tasks.contains(task));
                self.skipped.retain(|task| !tasks.contains(task));
                self.scores.retain(|task, _| !tasks.contains(task));
                void(&mut self.answers, reason, |answer| tasks.contains(&answer.task));
                void(&mut self.trials, reason, |trial| tasks.contains(&trial.start.task));
                self.note("session", "restart", reason);
            }
            Entry::Logged { source, what, detail } => self.note(source, what, detail),
            Entry::Ended { status } => {
                self.status = Some(*status);
                self.note("session", "end", &status.name());
            }
        }
    }

    fn note(&mut self, source: &str, what: &str, detail: &str) {
        self.log.push((self.latest, [source, what, detail].map(String::from)));
    }

    pub fn status_name(&self) -> String {
        self.status.map_or("unfinished".into(), Status::name)
    }

    /// The answers to a task's questions that still count.
    pub fn answers_to(&self, task: usize) -> impl Iterator<Item = &Answer> {
        self.answers.iter().filter(move |kept| kept.voided.is_none() && kept.what.task == task).map(|kept| &kept.what)
    }

    /// The trials that are complete, not repeated later, and not training.
    pub fn valid_trials(&self) -> impl Iterator<Item = (&AnswerRecord<TrialRun>, &Measures, &Quality)> {
        let kept = self.trials.iter().filter(|kept| kept.voided.is_none() && kept.what.start.setting.trial > 0);
        kept.filter_map(|kept| {
            let (outcome, measures, quality) = kept.what.end.as_ref()?;
            outcome.is_complete().then_some((kept, measures, quality))
        })
    }

    /// The latest attempt at any of these tasks, or 0.
    pub fn last_attempt(&self, tasks: Range<usize>) -> u32 {
        let starts = self.trials.iter().map(|kept| &kept.what.start);
        starts.filter(|start| tasks.contains(&start.task)).map(|start| start.attempt).max().unwrap_or(0)
    }

    /// The session's clock at `now`. It never runs back, even if the wall clock does.
    pub fn session_s_at(&self, now: Timestamp) -> f64 {
        let since_s = if self.runs.is_empty() { 0.0 } else { now.duration_since(self.latest.utc).as_secs_f64() };
        self.latest.session_s + since_s.max(0.0)
    }
}

fn void<T>(list: &mut [AnswerRecord<T>], reason: &str, is_meant: impl Fn(&T) -> bool) {
    for kept in list.iter_mut().filter(|kept| is_meant(&kept.what)) {
        kept.voided.get_or_insert_with(|| reason.into());
    }
}
