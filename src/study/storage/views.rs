//! The CSV views of a session's journal.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::journal::write_whole;
use super::listed::ListedColumns;
use crate::entry::{Answer, Score, TrialSetup};
use crate::item::{Coded, ItemKind};
use crate::progress::{AnswerRecord, Moment, Progress, TrialRun};
use crate::review;
use trial::files::csv_line;
use trial::files::text_cell;
use trial::{Measures, Outcome, Recognition};

/// A row's cells with their columns' names, so that the two cannot drift apart.
pub type Row = Vec<(&'static str, String)>;

fn number(value: impl Into<Option<f64>>) -> String {
    value.into().map(|value| ((value * 1e4).round() / 1e4 + 0.0).to_string()).unwrap_or_default()
}

fn when(at: Moment) -> Row {
    vec![("session_s", number(at.session_s)), ("utc", format!("{:.3}", at.utc))]
}

fn who(progress: &Progress) -> Row {
    let header = &progress.header;
    vec![
        ("session", header.session.to_string()),
        ("status", progress.status_name()),
        ("simulated", u8::from(header.simulated).to_string()),
        ("group", header.group.clone()),
        ("order", header.order.to_string()),
    ]
}

/// `own` comes straight after participant, scene and condition.
fn placed(progress: &Progress, setting: &TrialSetup, attempt: u32, own: Row) -> Row {
    let lead = vec![
        ("participant", progress.header.participant.clone()),
        ("scene", text_cell(&setting.scene)),
        ("condition", setting.condition.clone()),
    ];
    let place = vec![
        ("step", setting.step.to_string()),
        ("trial", setting.trial.to_string()),
        ("position", setting.position.to_string()),
        ("repetition", setting.repetition.to_string()),
        ("attempt", attempt.to_string()),
    ];
    [lead, own, place, who(progress)].concat()
}

pub fn answer_row(
    progress: &Progress,
    AnswerRecord { at, what: answer, .. }: &AnswerRecord<Answer>,
    coded: &Coded,
) -> Row {
    let typed = answer.item_type == ItemKind::Text;
    let value = |value: Option<f64>| if typed { text_cell(&coded.label) } else { number(value) };
    let own = vec![
        ("item", coded.item.clone()),
        ("value", value(coded.value)),
        ("raw_value", value(coded.raw_value)),
        ("shown_first", answer.shown_first.clone()),
        ("label", if typed { String::new() } else { text_cell(&coded.label) }),
        ("type", answer.item_type.name()),
        ("response_s", number(answer.response_s)),
    ];
    let about = answer.about.as_ref();
    let is_right = |it: &Recognition| u8::from(coded.value.and_then(review::meant) == Some(it.intent)).to_string();
    let reaction = vec![
        ("reaction_s", number(about.map(|it| it.time_s))),
        ("recognised", about.map(|it| format!("{:?}", it.intent).to_lowercase()).unwrap_or_default()),
        ("recognised_target", about.map(|it| it.target.clone()).unwrap_or_default()),
        ("matches", about.map(is_right).unwrap_or_default()),
    ];
    [placed(progress, &answer.setting, answer.attempt, own), when(*at), reaction].concat()
}

pub fn measure_cells(measures: &Measures) -> Row {
    vec![
        ("duration_s", number(measures.duration_s)),
        ("path_length_m", number(measures.path_length_m)),
        ("nearest_approach_m", number(measures.nearest_approach_m)),
        ("nearest_bystander_m", number(measures.nearest_bystander_m)),
        ("looked_at_s", number(measures.looked_at_s)),
        ("bystanders_looked", measures.bystanders_looked.to_string()),
        ("bystander_look_s", number(measures.bystander_look_s)),
        ("false_inferences", measures.false_inferences.to_string()),
        ("false_inference_s", number(measures.false_inference_s)),
        ("target_detected_s", number(measures.target_detected_s)),
        ("target_look_s", number(measures.target_look_s)),
    ]
}

/// Empty without a guide, and the last five without a placement.
pub fn guide_cells(measures: &Measures) -> Row {
    let (guide, placed) = (measures.guide.as_ref(), measures.placed);
    vec![
        ("guide", guide.map(|guide| guide.method.clone()).unwrap_or_default()),
        ("exhibits_visited", number(guide.map(|guide| guide.exhibits_visited as f64))),
        ("at_exhibits_s", number(guide.map(|guide| guide.at_exhibits_s))),
        ("guide_hides_s", number(guide.map(|guide| guide.hides_s))),
        ("guide_out_of_view_s", number(guide.map(|guide| guide.out_of_view_s))),
        ("guide_walked_m", number(guide.map(|guide| guide.walked_m))),
        ("guide_nearest_m", number(guide.map(|guide| guide.nearest_m))),
        ("placed_for", placed.map(|placed| placed.method.name()).unwrap_or_default()),
        ("placed_distance_m", number(placed.map(|placed| f64::from(placed.distance_m)))),
        ("placed_x", number(placed.map(|placed| f64::from(placed.x)))),
        ("placed_z", number(placed.map(|placed| f64::from(placed.z)))),
        ("placed_heading_deg", number(placed.map(|placed| f64::from(placed.heading_deg)))),
    ]
}

pub fn trial_row(
    progress: &Progress,
    AnswerRecord { at, what: TrialRun { start, gaze_source, end }, voided }: &AnswerRecord<TrialRun>,
) -> Row {
    let (outcome, measures, quality) =
        end.clone().unwrap_or((Outcome::Interrupted, Default::default(), Default::default()));
    let mut measured = measure_cells(&measures);
    measured.extend([
        ("missed_frames", quality.missed_frames.to_string()),
        ("lost_tracking_s", number(quality.lost_tracking_s)),
        ("lost_focus_s", number(quality.lost_focus_s)),
        ("paused_s", number(quality.paused_s)),
        ("eye_gaze_s", number(quality.eye_gaze_s)),
    ]);
    if end.is_none() || start.folder.is_empty() {
        measured.iter_mut().for_each(|(_, cell)| cell.clear());
    }
    let valid = outcome.is_complete() && voided.is_none() && start.setting.trial > 0;
    let own = vec![("outcome", outcome.name()), ("valid", u8::from(valid).to_string())];
    let rest = vec![
        ("gaze_source", if quality.eye_gaze_s > 0.0 { "eyes".into() } else { gaze_source.clone() }),
        ("seed", start.seed.to_string()),
        ("cast", text_cell(&start.cast.join(" "))),
        ("folder", start.folder.clone()),
    ];
    [placed(progress, &start.setting, start.attempt, own), measured, rest, when(*at), guide_cells(&measures)].concat()
}

pub fn score_row(progress: &Progress, answer: &Answer, score: &Score) -> Row {
    let own = vec![
        ("item", score.subscale.clone()),
        ("value", number((score.answered > 0).then(|| score.sum / score.answered as f64))),
        ("sum", number((score.answered == score.items).then_some(score.sum))),
        ("answered", score.answered.to_string()),
        ("items", score.items.to_string()),
    ];
    placed(progress, &answer.setting, answer.attempt, own)
}

pub fn session_row(progress: &Progress) -> Row {
    let (header, (began, run)) = (&progress.header, progress.runs.first().cloned().unwrap_or_default());
    let mut ends = progress.trials.iter().filter_map(|kept| kept.what.end.as_ref());
    let saw_eyes = ends.any(|(.., quality)| quality.eye_gaze_s > 0.0);
    let own = vec![
        ("study", text_cell(&header.study)),
        ("eye_height_m", number(progress.eye_height_m)),
        ("seed", header.seed.to_string()),
        ("utc", format!("{:.3}", began.utc)),
        ("starts", progress.runs.len().to_string()),
        ("format", header.format.to_string()),
        ("program", run.program),
        ("runtime", text_cell(&run.equipment.runtime)),
        ("headset", text_cell(&run.equipment.headset)),
        ("gpu", text_cell(&run.equipment.gpu)),
        ("gaze_source", if saw_eyes { "eyes".into() } else { run.equipment.gaze_source }),
        ("eye_tracker", run.equipment.eye_tracker.name().into()),
        ("quality", run.equipment.quality.map_or("", |preset| preset.name()).into()),
        ("render_scale", number(run.equipment.render_scale.map(f64::from))),
        ("eye_width_px", number(run.equipment.eye_px.map(|[width, _]| f64::from(width)))),
        ("eye_height_px", number(run.equipment.eye_px.map(|[_, height]| f64::from(height)))),
    ];
    [vec![("participant", header.participant.clone())], who(progress), own].concat()
}

fn log_row((at, [source, kind, detail]): &(Moment, [String; 3])) -> Row {
    [when(*at), vec![("source", source.clone()), ("kind", kind.clone()), ("detail", text_cell(detail))]].concat()
}

/// `blank` is any row of the table, and gives its header.
fn table(blank: Row, rows: impl Iterator<Item = Row>) -> Vec<u8> {
    let header = csv_line(blank.into_iter().map(|(name, _)| name.into()));
    header.into_iter().chain(rows.flat_map(|row| csv_line(row.into_iter().map(|(_, cell)| cell)))).collect()
}

fn trials_table(progress: &Progress) -> Vec<u8> {
    let blank = trial_row(progress, &AnswerRecord::default());
    let listed = ListedColumns::of(&progress.trials);
    let header = csv_line(blank.iter().map(|(name, _)| (*name).into()).chain(listed.names().map(|it| text_cell(&it))));
    let line = |kept| csv_line(trial_row(progress, kept).into_iter().map(|(_, cell)| cell).chain(listed.cells(kept)));
    header.into_iter().chain(progress.trials.iter().flat_map(line)).collect()
}

fn tables(progress: &Progress) -> [(&'static str, Vec<u8>); 6] {
    let blank_answer = answer_row(progress, &AnswerRecord::default(), &Coded::default());
    let answers = |voided: bool| {
        let kept = progress.answers.iter().filter(move |kept| kept.voided.is_some() == voided);
        kept.flat_map(move |kept| kept.what.rows.iter().map(move |coded| (kept, answer_row(progress, kept, coded))))
    };
    let with_reason = |row: Row, reason: Option<String>| [row, vec![("voided", reason.unwrap_or_default())]].concat();
    let scores = progress.scores.iter().flat_map(|(&task, scores)| {
        scores.iter().filter_map(move |score| Some(score_row(progress, progress.answers_to(task).next()?, score)))
    });
    [
        ("answers.csv", table(blank_answer.clone(), answers(false).map(|(_, row)| row))),
        (
            "voided_answers.csv",
            table(
                with_reason(blank_answer, None),
                answers(true).map(|(kept, row)| with_reason(row, kept.voided.clone())),
            ),
        ),
        ("scores.csv", table(score_row(progress, &Default::default(), &Default::default()), scores)),
        ("trials.csv", trials_table(progress)),
        ("log.csv", table(log_row(&Default::default()), progress.log.iter().map(log_row))),
        ("session.csv", table(session_row(progress), std::iter::once(session_row(progress)))),
    ]
}

/// Writes the views that differ from what is on disk. Tries them all, and returns the first failure.
pub fn rebuild(folder: &Path, progress: &Progress) -> Result<()> {
    let mut result = Ok(());
    for (path, bytes) in tables(progress).map(|(name, bytes)| (folder.join(name), bytes)) {
        if !fs::read(&path).is_ok_and(|there| there == bytes) {
            result = result.and(replace(&path, &bytes));
        }
    }
    result
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, bytes).with_context(|| {
        let help =
            "The journal has every row: close any program that has the file open, and if need be run `study rebuild`";
        format!("`{}` is out of date. {help}", path.display())
    })
}
