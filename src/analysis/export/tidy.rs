//! All participants' data in one set of files.

use std::collections::BTreeMap;

use super::number;
use crate::data::{Dataset, Observation, Role, Variable};
use crate::inclusion::{ExclusionReason, SessionSummary};
use crate::stored_session::StoredSession;
use study::columns::*;
use study::csv_file::CsvFile;
use study::format::Answer;
use study::item::ItemKind;
use study::progress::TrialAttempt;
use study::storage::analysis_folder::PARTICIPANTS;
use study::storage::rows::{answer_row, score_row, session_row, trial_row};
use study::storage::views::{ANSWERS, SCORES, trials_file};
use trial::files::text_cell;

/// `sessions` is empty for a table.
pub fn files(data: &Dataset, sessions: &[StoredSession]) -> Vec<CsvFile> {
    let Some(any) = sessions.first() else { return files_of_table(data) };
    let all = sessions.iter().zip(&data.sessions);
    let included = all.clone().filter(|(_, summary)| summary.left_out.is_none()).map(|(session, _)| session);
    let files = SessionFiles { any, included: included.collect(), names: numbered_names(data) };
    let participants = all.map(|(session, summary)| participant_row(session, summary));
    vec![
        files.answers(),
        files.scores(),
        files.trials(),
        CsvFile::of(PARTICIPANTS, participant_row(any, &data.sessions[0]), participants),
    ]
}

/// The variable's name, by its role and id and an answer's participant, session, step and trial.
type Names<'a> = BTreeMap<(Role, &'a str, &'a str, u32, usize, usize), &'a str>;

fn numbered_names(data: &Dataset) -> Names<'_> {
    let mut names = Names::new();
    for Variable { role, id, name, observations, .. } in data.variables.iter().filter(|it| it.name != it.id) {
        for it in observations.iter().filter(|it| !it.is_skipped) {
            names.insert((*role, id, &it.participant, it.session, it.step, it.trial), name);
        }
    }
    names
}

/// Joins the rows of the sessions' own files.
struct SessionFiles<'a> {
    /// For the headers, as perhaps no session counts.
    any: &'a StoredSession,
    included: Vec<&'a StoredSession>,
    names: Names<'a>,
}

impl SessionFiles<'_> {
    fn with_name(&self, row: Row, session: &StoredSession, answer: &Answer, role: Role, id: &str) -> Row {
        let number = session.progress.header.session;
        let key = (role, id, session.participant.as_str(), number, answer.setup.step, answer.setup.trial);
        let mut row = with_station(row, session);
        row.push((ANALYSED_AS, self.names.get(&key).copied().unwrap_or(id).into()));
        row
    }

    fn file(&self, name: &'static str, blank: Row, rows: impl IntoIterator<Item = Row>) -> CsvFile {
        CsvFile::of(name, self.with_name(blank, self.any, &Answer::default(), Role::Answer, ""), rows)
    }

    fn answers(&self) -> CsvFile {
        let rows = self.included.iter().flat_map(|session| {
            let coded =
                session.progress.valid_answers().flat_map(|given| given.answer.rows.iter().map(move |it| (given, it)));
            coded.map(|(given, coded)| {
                let row = answer_row(&session.progress, given, coded);
                self.with_name(row, session, &given.answer, Role::Answer, &given.answer.item)
            })
        });
        self.file(ANSWERS, answer_row(&self.any.progress, &Default::default(), &Default::default()), rows)
    }

    fn scores(&self) -> CsvFile {
        let mut rows = Vec::new();
        for session in &self.included {
            for (answer, score) in session.progress.placed_scores() {
                let mut row = score_row(&session.progress, answer, score);
                if score.answered < score.items {
                    set_cell(&mut row, SCORE_VALUE, "");
                }
                rows.push(self.with_name(row, session, answer, Role::Score, &score.subscale));
            }
        }
        self.file(SCORES, score_row(&self.any.progress, &Default::default(), &Default::default()), rows)
    }

    fn trials(&self) -> CsvFile {
        let trials = self
            .included
            .iter()
            .flat_map(|&session| session.progress.valid_trials().map(move |(trial, _)| (session, trial)));
        let row =
            |session: &StoredSession, trial: &TrialAttempt| with_station(trial_row(&session.progress, trial), session);
        trials_file(self.any, &Vec::from_iter(trials), row)
    }
}

fn set_cell(row: &mut Row, column: Column, text: &str) {
    if let Some((_, cell)) = row.iter_mut().find(|(own, _)| *own == column) {
        *cell = text_cell(text);
    }
}

/// A row of a session's own file, under the name that its participant has here.
fn with_station(mut row: Row, session: &StoredSession) -> Row {
    set_cell(&mut row, PARTICIPANT, &session.participant);
    row.push((STATION, text_cell(&session.station)));
    row
}

/// Of such a session nothing is passed on that tells of the person or their answers.
fn is_withdrawn(summary: &SessionSummary) -> bool {
    summary.left_out == Some(ExclusionReason::Withdrawn)
}

const INCLUDED: Column = column("included", "1 if the session is analysed, else 0");
const LEFT_OUT: Column = column("left_out", "Why it is not: simulated, withdrawn, excluded, unfinished or repeated");
const FLAGS: Column = column("flags", "What may have spoilt it, separated by semicolons");

fn inclusion_cells(summary: &SessionSummary) -> Row {
    vec![
        (INCLUDED, flag_cell(summary.left_out.is_none())),
        (LEFT_OUT, summary.left_out.map(ExclusionReason::name).unwrap_or_default()),
        (FLAGS, if is_withdrawn(summary) { String::new() } else { text_cell(&summary.flags.join("; ")) }),
    ]
}

fn participant_row(session: &StoredSession, summary: &SessionSummary) -> Row {
    let mut row = [with_station(session_row(&session.progress), session), inclusion_cells(summary)].concat();
    if is_withdrawn(summary) {
        set_cell(&mut row, EYE_HEIGHT_M, "");
    }
    row
}

fn files_of_table(data: &Dataset) -> Vec<CsvFile> {
    let is_rehearsal = data.is_rehearsal();
    let answer = |variable: &Variable, observation: &Observation| {
        let label = text_cell(&observation.label);
        let is_text = variable.kind == ItemKind::Text;
        vec![
            (PARTICIPANT, text_cell(&observation.participant)),
            (SCENE, text_cell(&observation.scene)),
            (CONDITION, text_cell(&observation.condition)),
            (ITEM, text_cell(&variable.name)),
            (ANSWER_VALUE, if is_text { label.clone() } else { number(observation.value) }),
            (LABEL, if is_text { String::new() } else { label }),
            (ITEM_TYPE, variable.kind.name()),
            (SIMULATED, flag_cell(is_rehearsal)),
            (REPETITION, if observation.repetition > 0 { observation.repetition.to_string() } else { String::new() }),
        ]
    };
    let participant = |summary: &SessionSummary| {
        let who = vec![
            (PARTICIPANT, text_cell(&summary.participant)),
            (SESSION, summary.session.to_string()),
            (STATUS, summary.status_name()),
            (SIMULATED, flag_cell(summary.simulated)),
        ];
        [who, inclusion_cells(summary)].concat()
    };
    let answers =
        data.variables.iter().flat_map(|variable| variable.observations.iter().map(|it| answer(variable, it)));
    vec![
        CsvFile::of(ANSWERS, answer(&Default::default(), &Default::default()), answers),
        CsvFile::of(PARTICIPANTS, participant(&Default::default()), data.sessions.iter().map(participant)),
    ]
}
