//! All participants' data in one set of files.

use std::collections::BTreeMap;

use super::{Sheet, number};
use crate::data::{Dataset, Observation, Role, Variable};
use crate::gather::Found;
use crate::inclusion::{Reason, SessionSummary};
use study::entry::Answer;
use study::item::ItemKind;
use study::storage::listed::ListedColumns;
use study::storage::views::{Row, answer_row, score_row, session_row, trial_row};
use trial::files::text_cell;

pub fn sheets(data: &Dataset, sessions: &[Found]) -> Vec<Sheet> {
    if sessions.is_empty() { of_table(data) } else { of_sessions(data, sessions) }
}

fn verdict(sitting: &SessionSummary) -> Row {
    vec![
        ("included", u8::from(sitting.left_out.is_none()).to_string()),
        ("left_out", sitting.left_out.map(Reason::name).unwrap_or_default()),
        ("flags", if is_withdrawn(sitting) { String::new() } else { text_cell(&sitting.flags.join("; ")) }),
    ]
}

/// Of such a session nothing is passed on that tells of the person or their answers.
fn is_withdrawn(sitting: &SessionSummary) -> bool {
    sitting.left_out == Some(Reason::Withdrawn)
}

fn clear(row: &mut Row, column: &str) {
    row.iter_mut().filter(|(name, _)| *name == column).for_each(|(_, cell)| cell.clear());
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

/// A row of a session's own view, under the name that its participant has here.
fn stationed(mut row: Row, found: &Found) -> Row {
    row[0].1 = text_cell(&found.participant);
    row.push(("station", text_cell(&found.station)));
    row
}

fn of_sessions(data: &Dataset, sessions: &[Found]) -> Vec<Sheet> {
    let (all, first, names) = (sessions.iter().zip(&data.roll), &sessions[0], numbered_names(data));
    let sheet = |name, blank: Row, rows: &dyn Fn(&Found) -> Vec<Row>| {
        let included = all.clone().filter(|(_, sitting)| sitting.left_out.is_none());
        Sheet::of(name, blank, included.flat_map(|(found, _)| rows(found)))
    };
    let named = |row: Row, found: &Found, answer: &Answer, role: Role, id: &str| {
        let (session, setting) = (found.progress.header.session, &answer.setting);
        let key = (role, id, found.participant.as_str(), session, setting.step, setting.trial);
        [stationed(row, found), vec![("analysed_as", names.get(&key).copied().unwrap_or(id).into())]].concat()
    };
    let session = |(found, sitting): (&Found, &SessionSummary)| {
        let mut row = [stationed(session_row(&found.progress), found), verdict(sitting)].concat();
        if is_withdrawn(sitting) {
            clear(&mut row, "eye_height_m");
        }
        row
    };
    let (any, blank) = (&first.progress, |row| named(row, first, &Answer::default(), Role::Answer, ""));
    vec![
        sheet("answers.csv", blank(answer_row(any, &Default::default(), &Default::default())), &|found| {
            let mut rows = Vec::new();
            for kept in found.progress.answers.iter().filter(|kept| kept.voided.is_none()) {
                let own = kept.what.rows.iter().map(|coded| answer_row(&found.progress, kept, coded));
                rows.extend(own.map(|row| named(row, found, &kept.what, Role::Answer, &kept.what.item)));
            }
            rows
        }),
        sheet("scores.csv", blank(score_row(any, &Default::default(), &Default::default())), &|found| {
            let mut rows = Vec::new();
            for (&task, scores) in &found.progress.scores {
                let Some(answer) = found.progress.answers_to(task).next() else { continue };
                for score in scores {
                    let mut row = score_row(&found.progress, answer, score);
                    if score.answered < score.items {
                        clear(&mut row, "value");
                    }
                    rows.push(named(row, found, answer, Role::Score, &score.subscale));
                }
            }
            rows
        }),
        trials(first, all.clone().filter(|(_, sitting)| sitting.left_out.is_none()).map(|it| it.0).collect()),
        Sheet::of("participants.csv", session((first, &data.roll[0])), all.clone().map(session)),
    ]
}

/// The columns of the study's order files come last.
fn trials(any: &Found, included: Vec<&Found>) -> Sheet {
    let trials = || included.iter().flat_map(|&found| found.progress.valid_trials().map(move |it| (found, it.0)));
    let listed = ListedColumns::of(trials().map(|(_, trial)| trial));
    let own = stationed(trial_row(&any.progress, &Default::default()), any).into_iter().map(|(name, _)| name.into());
    let mut sheet = Sheet::new("trials.csv", own.chain(listed.names()).collect());
    for (found, trial) in trials() {
        let own = stationed(trial_row(&found.progress, trial), found).into_iter().map(|(_, cell)| cell);
        sheet.add(own.chain(listed.cells(trial)));
    }
    sheet
}

fn of_table(data: &Dataset) -> Vec<Sheet> {
    let simulated = u8::from(data.is_rehearsal()).to_string();
    let answer = |variable: &Variable, observation: &Observation| {
        let (label, is_text) = (text_cell(&observation.label), variable.kind == ItemKind::Text);
        vec![
            ("participant", text_cell(&observation.participant)),
            ("scene", text_cell(&observation.scene)),
            ("condition", text_cell(&observation.condition)),
            ("item", text_cell(&variable.name)),
            ("value", if is_text { label.clone() } else { number(observation.value) }),
            ("label", if is_text { String::new() } else { label }),
            ("type", variable.kind.name()),
            ("simulated", simulated.clone()),
            (
                "repetition",
                Some(observation.repetition).filter(|&it| it > 0).map(|it| it.to_string()).unwrap_or_default(),
            ),
        ]
    };
    let session = |sitting: &SessionSummary| {
        let who = vec![
            ("participant", text_cell(&sitting.participant)),
            ("session", sitting.session.to_string()),
            ("status", sitting.status_name()),
            ("simulated", u8::from(sitting.simulated).to_string()),
        ];
        [who, verdict(sitting)].concat()
    };
    let answers =
        data.variables.iter().flat_map(|variable| variable.observations.iter().map(|it| answer(variable, it)));
    vec![
        Sheet::of("answers.csv", answer(&Default::default(), &Default::default()), answers),
        Sheet::of("participants.csv", session(&Default::default()), data.roll.iter().map(session)),
    ]
}
